"""Factions and people from spreadsheets: cells, then tables, then what the rows mean."""
