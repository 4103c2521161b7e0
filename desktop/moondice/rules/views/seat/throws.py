"""Who throws for a roll, and the dice that the host holds for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from moondice.rules.engine.game import Game
from moondice.rules.engine.roll_kind import kind_of_roll
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Roll

Stage = Literal["throw", "choose", "result"]


@dataclass(frozen=True)
class SeatDie:
    """A die on a player's page."""

    value: int
    moon: bool = False
    sure: bool = True
    readable: bool = True  # False for a cube whose face could not be made out
    kept: bool = False  # the result rests on it
    correctable: bool = False


@dataclass(frozen=True)
class Lying:
    """The dice in an open roll's tray, which have not counted yet."""

    dice: tuple[SeatDie, ...]
    trouble: str  # why they have not counted
    may_accept: bool


@dataclass(frozen=True)
class Throws:
    """What the host knows of the dice, and the campaign does not hold."""

    lying: Mapping[int, Lying] = field(default_factory=dict)  # by the serials of their rolls
    results: Sequence[Roll] = ()  # the latest resolved rolls, oldest first


def owner(game: Game, roll: Roll) -> Id:
    """The character whose player sets the roll up and pays for it: for a cohort, its owner."""
    cohort = game.campaign.cohorts.get(roll.who)
    return cohort.owner or "" if cohort else roll.who


def thrower(game: Game, roll: Roll) -> Id:
    """The character whose player throws: the `owner`, except that a healer throws for a patient."""
    return kind_of_roll(game, roll).roller(game, roll) or owner(game, roll)
