"""A player's own notes on their sheet. Only they and the GM read them."""

from moondice.rules.engine.game import Draft
from moondice.rules.engine.moves import move_kind
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id

LONGEST_NOTES = 4000


@move_kind
def write_player_notes(draft: Draft, who: Id, value: str) -> None:
    """Notes that were loaded over the limit can still be edited, as long as they do not grow."""
    character, text = draft.character(who), value.replace("\r\n", "\n")
    if len(text) > max(LONGEST_NOTES, len(character.player_notes)):
        over = f"these have {len(text):,}"
        raise RuleError(f"Notes can hold {LONGEST_NOTES:,} characters, and {over}. Shorten them.")
    if text != character.player_notes:
        draft.put(character.but(player_notes=text))
        draft.name(f"{character.name}: player notes changed", secret=True)
