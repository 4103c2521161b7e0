"""Finding what a phone could tap, in a seat's look."""

from dataclasses import is_dataclass

from moondice.rules.views.seat.pieces import Button, SeatField


def pieces(part):
    if isinstance(part, Button | SeatField):
        yield part
    elif isinstance(part, tuple) or is_dataclass(part):
        for inner in part if isinstance(part, tuple) else vars(part).values():
            yield from pieces(inner)


def key_of(look, words):
    """The key of the first button or field whose label holds these words."""
    for piece in pieces(look.view):
        label = piece.label if isinstance(piece, Button) else piece.control.label
        if words.lower() in label.lower():
            return piece.key
    raise LookupError(words)
