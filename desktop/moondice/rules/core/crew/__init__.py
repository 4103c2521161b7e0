"""The crew, and the factions and people around it."""
