"""The frame around the pages: the rail, the menus, the status bar and the welcome."""
