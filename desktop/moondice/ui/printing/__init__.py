"""Sheets on paper, and the players' screen as a picture."""
