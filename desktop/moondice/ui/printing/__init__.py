"""The sheets of the characters, the crew and the factions, as a PDF."""
