"""The roll panel, which stands beside every page."""
