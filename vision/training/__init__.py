"""Makes the dice reader's models. Not installed: see docs/contributing/reader.md."""
