"""The published game. Each module is one family of rules; `book` lists them in order."""
