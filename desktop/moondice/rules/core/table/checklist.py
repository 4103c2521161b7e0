"""What a phase asks of the table, and who has done what."""

from dataclasses import dataclass, field

from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Game
from moondice.rules.engine.points import point
from moondice.rules.frozen import Id


@dataclass(frozen=True)
class ChecklistItem:
    """One row of the checklist. Players may see its title and detail, unless it is secret."""

    title: str
    detail: str = ""
    done: bool = False
    offers: list[Offer] = field(default_factory=list)
    secret: bool = False
    # If a player chooses among the offers: the question on their screen, and a note of any price.
    question: str = ""
    terms: str = ""
    who: Id = ""  # the character whose player is asked, and may take its offers from their seat


@point
def checklist(game: Game) -> list[ChecklistItem]:
    """The items of the current phase. Each part of the rules adds its own."""
    return []


def current_checklist(game: Game) -> list[ChecklistItem]:
    """The checklist, worked out once for all the views that follow every move."""
    return game.remembered("checklist", lambda: checklist(game))


def score_item(game: Game, deed: str, title: str, detail: str, offer: Offer) -> ChecklistItem:
    """An item that is done once in each score. It then shows how it went."""
    done = game.table.done("score", deed)
    return (
        ChecklistItem(title, done[-1].note, done=True)
        if done
        else ChecklistItem(title, detail, offers=[offer])
    )
