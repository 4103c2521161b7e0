"""Clocks: ticking them, their kinds, and what the GM can do with one by hand."""
