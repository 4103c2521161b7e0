"""Readings from every source of dice, and the tray in which they become one throw."""
