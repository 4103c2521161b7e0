"""The Handouts page: pictures, maps and letters to show the table."""
