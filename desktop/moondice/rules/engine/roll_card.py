"""All that can be done with the roll on show, so that every front end offers the same."""

from dataclasses import dataclass

from moondice.rules.choices import Choice
from moondice.rules.engine.controls import Control, Offer
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.roll_kind import choice_caption, kind_of_roll, next_steps, roll_controls
from moondice.rules.engine.rolling import best_choices, choose
from moondice.rules.engine.waiting import Waiting, all_waiting
from moondice.rules.engine.warnings import roll_warnings
from moondice.rules.model.pending import Line, Roll


@dataclass(frozen=True)
class RollCard:
    """The roll on show, if there is one, and what waits beside it."""

    controls: list[Control]
    warnings: tuple[Line, ...]
    choices: list[Offer]
    next_steps: list[Offer]
    waiting: list[Waiting]


def show_roll(game: Game, roll: Roll | None, as_rolled: tuple[Game, Roll] | None) -> RollCard:
    """`as_rolled` is the game and the roll before it paid its costs, which amendments go by."""
    waiting = all_waiting(game, roll)
    if roll is None or as_rolled is None:
        return RollCard([], (), [], [], waiting)
    controls, warnings = roll_controls(*as_rolled), roll_warnings(*as_rolled)
    if roll.result:
        return RollCard(controls, warnings, [], next_steps(game, roll, roll.result.choice), waiting)
    choices = [_offer(game, roll, one) for one in best_choices(game, roll)]
    return RollCard(controls, warnings, choices, [], waiting)


def _offer(game: Game, roll: Roll, choice: Choice) -> Offer:
    headline = kind_of_roll(game, roll).headline(game, roll, choice)
    return Offer(f"{choice_caption(game, roll, choice)}: {headline}", move(choose, choice))
