"""Subjects for `desk.show_page`, by which a command or a page opens one part of another page."""

FAIRNESS = "Fair dice?"
NEW = "new"  # given to the Characters page instead of an id, to open the guide
SEARCH = "\0search"  # given to the Rules page instead of words, to focus its search field
