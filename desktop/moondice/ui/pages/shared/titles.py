"""The titles by which one page sends the GM to a section of another."""

FAIRNESS = "Fair dice?"
