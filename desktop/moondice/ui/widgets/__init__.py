"""Painted widgets that know the theme and nothing of the campaign."""
