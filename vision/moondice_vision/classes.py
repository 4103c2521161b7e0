"""The classifier's classes: what a crop can be centred on."""

NOT_A_DIE = 0
PIPS = range(1, 7)
NUMERALS = range(7, 13)
LOGO = 13
UNREADABLE = 14  # a cube whose top face is blank, hidden or smeared
CLASS_COUNT = 15
