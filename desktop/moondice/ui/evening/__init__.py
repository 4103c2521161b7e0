"""The checklist, and what downtime leaves on the sheets."""
