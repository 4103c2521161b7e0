"""The GM's own lines in the journal."""

from moondice.rules.engine.game import Draft, Receipt
from moondice.rules.engine.moves import move_kind
from moondice.rules.errors import RuleError

_MARK = "Note: "


@move_kind
def write_note(draft: Draft, words: str) -> None:
    if not words.strip():
        raise RuleError("A note needs some words.")
    draft.name(_MARK + words.strip(), secret=True)


def note_in(receipt: Receipt) -> str:
    """The words, if this is a note."""
    is_note = receipt.secret and receipt.title.startswith(_MARK)
    return receipt.title.removeprefix(_MARK) if is_note else ""
