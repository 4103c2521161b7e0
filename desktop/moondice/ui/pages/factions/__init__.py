"""The Factions page: the powers of the city, and its people."""
