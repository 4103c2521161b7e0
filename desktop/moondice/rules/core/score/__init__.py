"""A score, from its plan to its consequences."""
