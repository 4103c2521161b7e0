"""What has happened: the journal, undo and redo, and amending the last roll."""
