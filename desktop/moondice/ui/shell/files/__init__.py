"""Import, export, backups, and what is offered when a file fails."""
