"""One table's house rules. Each is a switch of its own."""
