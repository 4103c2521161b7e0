"""A campaign on disk, with its history, its packs, and the ways in and out of it."""
