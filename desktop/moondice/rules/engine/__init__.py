"""How moves, rolls and prompts run, and how rules plug in. It knows no particular rule."""
