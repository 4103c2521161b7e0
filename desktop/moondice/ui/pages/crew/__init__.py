"""The Crew page: its sheet, the claims map, and the guide that makes a crew."""
