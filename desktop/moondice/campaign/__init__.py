"""A campaign on disk, with its history, its packs, and import and export."""
