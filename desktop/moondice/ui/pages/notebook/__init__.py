"""The GM's notebook: its page in the window, and a panel for it beside the Table."""
