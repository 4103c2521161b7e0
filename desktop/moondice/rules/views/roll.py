"""A roll, from the call for dice to its result, as an audience sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from moondice.rules.choices import Choice, Outcome
from moondice.rules.dice import Die, Pool, call_for_missing
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.plugs import point
from moondice.rules.engine.roll_kind import choice_caption, kind_of_roll, roll_pool
from moondice.rules.engine.rolling import best_choices, choose
from moondice.rules.sheets.pending import Line, Roll, RollResult
from moondice.rules.views.audience import SeenLine, Viewer
from moondice.rules.views.disguise import plain_pool, plain_throw


@dataclass(frozen=True)
class SeenChoice:
    """One way to read a throw: on offer, or taken."""

    caption: str
    headline: str
    outcome: Outcome | None  # None where the roll is not graded from failure to critical
    kept: tuple[int, ...]
    lines: tuple[SeenLine, ...]
    moon: bool = False


@dataclass(frozen=True)
class SeenRoll:
    """It has a call for dice, or choices, or a result."""

    title: str
    detail: str = ""
    to_throw: str = ""
    dice: tuple[Die, ...] = ()
    choices: tuple[SeenChoice, ...] = ()
    result: SeenChoice | None = None


def seen_roll(viewer: Viewer, roll: Roll, lying: Sequence[Die] = ()) -> SeenRoll | None:
    """`lying` are the dice thrown for it so far, if they are too few."""
    if not viewer.sees_roll(roll):
        return None
    game = viewer.game
    kind = kind_of_roll(game, roll)
    title = roll.result.title if roll.result else kind.title(game, roll)
    seen = SeenRoll(viewer.words(title, kind.name), viewer.words(kind.detail(game, roll)))
    roller = kind.roller(game, roll)
    if roller and viewer.hides(roller):
        return _disguised(viewer, roll, seen, lying)
    if roll.throw is None:
        seen = replace(seen, to_throw=_call(roll_pool(game, roll), lying))
    elif roll.result:
        seen = replace(seen, dice=roll.throw.dice, result=_result(viewer, roll, roll.result))
    else:
        choices = tuple(_choice(viewer, roll, one) for one in best_choices(game, roll))
        seen = replace(seen, dice=roll.throw.dice, choices=choices)
    return with_moon_words(game, roll, seen)


@point
def with_moon_words(game: Game, roll: Roll, seen: SeenRoll) -> SeenRoll:
    """Lets a variant reword a roll. It is never asked about secret moon dice."""
    return seen


def _disguised(viewer: Viewer, roll: Roll, seen: SeenRoll, lying: Sequence[Die]) -> SeenRoll:
    """Anyone else's dice and result come together, so the call stays up until the choice."""
    if not (roll.throw and roll.result):
        pool = roll_pool(viewer.game, roll)
        counted = [Die(value=die.value) for die in lying if pool.moon_alone or not die.is_moon]
        return replace(seen, to_throw=_call(plain_pool(pool), counted))
    throw, kept = plain_throw(roll.throw, roll.result.choice, roll.result.zero)
    result = replace(_result(viewer, roll, roll.result), kept=kept, moon=False)
    return replace(seen, dice=throw.dice, result=result)


def throw_call(game: Game, roll: Roll) -> str:
    """What the GM says before the throw."""
    return _call(roll_pool(game, roll))


def _call(pool: Pool, lying: Sequence[Die] = ()) -> str:
    if lying and (missing := call_for_missing(pool, lying)):
        return missing
    if pool.is_zero and pool.moon:
        return f"Throw 2 black, keeping the lower, and {pool.moon} moon"
    return f"Throw {pool}" + (", keep the lower" if pool.is_zero else "")


def costs_of(game: Game, choice: Choice) -> tuple[Line, ...]:
    """What taking a choice on the open roll would do."""
    return play(game, choose, choice).receipt.lines


def _choice(viewer: Viewer, roll: Roll, choice: Choice) -> SeenChoice:
    game = viewer.game
    headline = kind_of_roll(game, roll).headline(game, roll, choice)
    seen = _reading(viewer, roll, choice, headline, costs_of(game, choice))
    return replace(seen, caption=choice_caption(game, roll, choice))


def _result(viewer: Viewer, roll: Roll, result: RollResult) -> SeenChoice:
    return _reading(viewer, roll, result.choice, result.headline, result.lines)


def _reading(
    viewer: Viewer, roll: Roll, choice: Choice, headline: str, lines: Sequence[Line]
) -> SeenChoice:
    return SeenChoice(
        caption="",
        headline=viewer.words(headline),
        outcome=choice.outcome if kind_of_roll(viewer.game, roll).graded else None,
        kept=choice.kept,
        lines=viewer.lines(lines),
        moon=choice.moon_used > 0,
    )
