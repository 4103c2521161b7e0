"""Between scores."""
