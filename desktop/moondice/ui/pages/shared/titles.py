"""The words by which a command or a page sends the GM to one part of another page."""

FAIRNESS = "Fair dice?"
NEW = "new"  # given to the Characters page instead of an id, to open the guide
SEARCH = "\0search"  # given to the Rules page instead of words, to put the keyboard in the search
