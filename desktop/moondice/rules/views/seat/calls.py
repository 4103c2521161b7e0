"""The decisions that are one player's, other than a roll."""

from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.views.audience import Viewer
from moondice.rules.views.seat.pieces import Card


def seat_calls(viewer: Viewer) -> tuple[Card, ...]:
    return ()


def awaited(game: Game) -> dict[Id, str]:
    """For each character whom the table waits for, in a few words, what it waits for."""
    return {}
