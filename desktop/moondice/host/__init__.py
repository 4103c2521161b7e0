"""The running game and its devices, with no Qt."""
