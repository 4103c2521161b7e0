"""What takes over the players' screen, such as a transformation."""

from dataclasses import dataclass

from moondice.rules.engine.game import Game
from moondice.rules.engine.points import point
from moondice.rules.frozen import Id


@dataclass(frozen=True)
class Moment:
    """Something that takes over the screen until it is dealt with."""

    title: str
    text: str = ""
    silver: bool = False


@point
def moments(game: Game) -> list[tuple[Id, Moment]]:
    """Oldest first, each with its character's id. One is withheld while they have a secret."""
    return []
