"""The Settings page, and the sections that belong to no other part."""
