"""The Table page: everything that is touched in the middle of play."""
