"""The Rules page and the GM screen."""
