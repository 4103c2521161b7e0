"""What follows a score."""
