"""What the Characters, Crew and Factions pages share."""
