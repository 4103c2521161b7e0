"""The camera and the tower in the window."""
