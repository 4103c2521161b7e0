"""Help: the manual and the About box."""
