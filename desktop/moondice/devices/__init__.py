"""Sources of dice, and the tray that collects their readings. No Qt and no game."""
