"""What one player's phone shows, and so all that they may do."""
