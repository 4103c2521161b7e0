"""Widgets and painting that every window uses. They know the theme, and never the desk."""
