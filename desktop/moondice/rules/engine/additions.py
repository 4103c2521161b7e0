"""Points where any rule can add badges, facts and offers, so that no view names a variant."""

from collections.abc import Callable
from dataclasses import dataclass

from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import Move
from moondice.rules.engine.points import point
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock
from moondice.rules.model.faction import Faction


@dataclass(frozen=True)
class Badge:
    """A note on a character's card, with a small clock if it has a size."""

    name: str
    detail: str = ""
    filled: int = 0
    size: int = 0
    fill: Callable[[int], Move] | None = None
    silver: bool = False  # drawn in the moon's colour
    secret: bool = False


@dataclass(frozen=True)
class Fact:
    """A line of a character's printed sheet, and of their poster unless it is secret."""

    label: str
    value: str
    secret: bool = False


@point
def character_facts(game: Game, character: Character) -> list[Fact]:
    return []


@point
def character_badges(game: Game, character: Character) -> list[Badge]:
    """Badges must not depend on any roll, since characters' cards are cached across rolls."""
    return []


@point
def character_offers(game: Game, character: Character) -> list[Offer]:
    """The menu on a character's card and sheet."""
    return []


@point
def crew_offers(game: Game) -> list[Offer]:
    return []


@point
def faction_offers(game: Game, faction: Faction) -> list[Offer]:
    return []


@point
def clock_offers(game: Game, clock: Clock) -> list[Offer]:
    return []


@point
def roll_offers(game: Game) -> list[Offer]:
    """The roll panel's menu of rolls that start from no sheet."""
    return []


@point
def table_offers(game: Game) -> list[Offer]:
    """The buttons on the Table page for the current phase. They must not depend on any roll."""
    return []
