"""The windows. They show state and ask for moves; no rule lives here."""
