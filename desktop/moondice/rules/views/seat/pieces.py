"""The few pieces that a seat's page is made of, so that a front end can draw any rule."""

from dataclasses import dataclass
from typing import Literal

from moondice.rules.choices import Outcome
from moondice.rules.dice import Die
from moondice.rules.engine.controls import Control
from moondice.rules.engine.moves import Move
from moondice.rules.model.handout import Pin
from moondice.rules.model.pending import Setting
from moondice.rules.views.audience import SeenClock
from moondice.rules.views.options import Cost
from moondice.rules.views.sheet import Marks

Tab = Literal["now", "sheet", "gear", "crew", "story"]


@dataclass(frozen=True)
class Button:
    """Something that the player may do, with what it gives and costs."""

    label: str
    move: Move
    costs: tuple[Cost, ...] = ()
    chosen: bool = False  # among alternatives, the one that is now in force
    filled: bool = False  # drawn like a chosen button, though it is not one of several alternatives
    refusal: str = ""  # why it cannot be taken just now
    silver: bool = False
    dice: tuple[Die, ...] = ()
    caption: str = ""  # the small line above the label
    outcome: Outcome | None = None  # on a choice of dice: the outcome that it gives
    key: str = ""  # what the phone sends back; the host fills it in


@dataclass(frozen=True)
class SeatField:
    """A control that is the player's to set.

    The host replaces the move's argument `value` with what was entered.
    """

    control: Control
    value: Setting
    move: Move
    key: str = ""


@dataclass(frozen=True)
class SeatRow:
    """A line to read, perhaps with marks, a clock or small buttons beside it."""

    label: str
    text: str = ""
    marks: Marks | None = None
    clock: SeenClock | None = None
    grave: bool = False
    silver: bool = False
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True)
class Figure:
    """A picture. The host swaps the campaign's key in `picture` for one made for this seat."""

    picture: str
    caption: str = ""
    pins: tuple[Pin, ...] = ()


Piece = SeatRow | Button | SeatField | Figure


@dataclass(frozen=True)
class SeatCard:
    """A titled group of pieces."""

    title: str
    pieces: tuple[Piece, ...] = ()
    caption: str = ""  # the small line above the title
    text: str = ""
    urgent: bool = False  # the table waits for this player
    grave: bool = False  # `text` says what is about to befall the character
    silver: bool = False
    folded: bool = False  # shown as its title until it is opened
