"""The GM's notebook: a page of the window, and one of its pages beside the Table."""
