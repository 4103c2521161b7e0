"""What the pages of sheets and lists share."""
