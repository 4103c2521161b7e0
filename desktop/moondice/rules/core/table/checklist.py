"""What a phase asks of the table, and who has done what."""

from dataclasses import dataclass, field

from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Game
from moondice.rules.engine.points import point


@dataclass(frozen=True)
class Step:
    """One row. Players may see its title and detail, unless it is secret."""

    title: str
    detail: str = ""
    done: bool = False
    offers: list[Offer] = field(default_factory=list)
    secret: bool = False


@point
def checklist(game: Game) -> list[Step]:
    """The steps of the current phase. Each part of the rules adds its own."""
    return []


def steps_in_hand(game: Game) -> list[Step]:
    """The checklist, worked out once for all the views that follow every move."""
    return game.remembered("checklist", lambda: checklist(game))


def score_step(game: Game, deed: str, title: str, detail: str, offer: Offer) -> Step:
    """A step of the score that is done once. It then shows how it went."""
    done = game.table.done("score", deed)
    return Step(title, done[-1].note, done=True) if done else Step(title, detail, offers=[offer])
