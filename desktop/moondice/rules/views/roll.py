"""A roll, from the call for dice to its result, as an audience sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from moondice.rules.choices import Choice, Outcome
from moondice.rules.dice import Die, Pool, Throw, call_for_missing
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.points import point
from moondice.rules.engine.roll_kind import choice_caption, kind_of_roll, roll_pool, roll_story
from moondice.rules.engine.rolling import best_choices, choose
from moondice.rules.engine.warnings import choice_warnings, roll_warnings
from moondice.rules.model.campaign import MANY, kind_of
from moondice.rules.model.pending import Line, Roll, RollResult
from moondice.rules.views.audience import SeenLine, Viewer
from moondice.rules.views.disguise import plain_pool, plain_throw
from moondice.rules.words import dotted


@dataclass(frozen=True)
class SeenChoice:
    """One way to read a throw: on offer, or taken."""

    caption: str
    headline: str
    outcome: Outcome | None  # None where the roll is not graded from failure to critical
    kept: tuple[int, ...]
    lines: tuple[SeenLine, ...]
    silver: bool = False
    warnings: tuple[SeenLine, ...] = ()


@dataclass(frozen=True)
class SeenRoll:
    """A roll at one of its three stages: a call for dice, choices, or a result."""

    title: str
    detail: str = ""
    to_throw: str = ""
    dice: tuple[Die, ...] = ()
    choices: tuple[SeenChoice, ...] = ()
    result: SeenChoice | None = None
    warnings: tuple[SeenLine, ...] = ()  # before the throw
    story: str = ""  # what the roll is for, and any bargain's price


def seen_roll(viewer: Viewer, roll: Roll, lying: Sequence[Die] = ()) -> SeenRoll | None:
    """`lying` are the dice thrown for the roll so far, if they are too few."""
    if not viewer.sees_roll(roll):
        return None
    game = viewer.game
    kind = kind_of_roll(game, roll)
    story = dotted(*map(viewer.words, roll_story(game, roll)))
    seen = SeenRoll(roll_title(viewer, roll), viewer.words(kind.detail(game, roll)), story=story)
    roller = kind.roller(game, roll)
    disguised = bool(roller) and viewer.hides(roller)
    if roll.throw and roll.result:
        seen = _with_result(viewer, roll, roll.throw, roll.result, seen, disguised)
    elif roll.throw and not disguised:
        choices = tuple(seen_choice(viewer, roll, one) for one in best_choices(game, roll))
        seen = replace(seen, dice=roll.throw.dice, choices=choices)
    else:
        # Showing a choice would give secret moon dice away, so a disguised roll goes on showing
        # its call for dice until it has a result.
        pool = roll_pool(game, roll)
        if disguised:
            lying = [Die(value=die.value) for die in lying if pool.moon_alone or not die.is_moon]
            pool = plain_pool(pool)
        warnings = viewer.lines(roll_warnings(game, roll.but(throw=None)))
        seen = replace(seen, to_throw=throw_call(pool, lying), warnings=warnings)
    return seen if disguised else reword_roll(game, roll, seen)


def result_on_show(viewer: Viewer, shown: Roll | None) -> Roll | None:
    """The result that players see, given the one that was `shown` until now.

    After a private roll the earlier result stays up: taking it down would show that one was made.
    """
    campaign = viewer.game.campaign
    if campaign.last is None or viewer.sees_roll(campaign.last):
        return campaign.last
    if shown is None or shown.serial == campaign.last.serial:
        return None
    # The earlier result cannot be shown if something that it names has been deleted since.
    ids = [one for one in shown.settings.values() if kind_of(str(one)) in MANY and "-" in str(one)]
    whole = all(campaign.get(str(id)) for id in (*shown.needs(), *ids))
    return shown if whole and shown.kind in viewer.game.rules.rolls else None


def waiting_rolls(viewer: Viewer) -> tuple[str, ...]:
    """The titles of the rolls that are open but not in hand, oldest first."""
    rolls = filter(viewer.sees_roll, viewer.game.campaign.waiting_rolls)
    return tuple(roll_title(viewer, roll) for roll in rolls)


@point
def reword_roll(game: Game, roll: Roll, seen: SeenRoll) -> SeenRoll:
    """Lets a variant reword a roll. It is not called while the roller's secret is being kept."""
    return seen


def roll_title(viewer: Viewer, roll: Roll) -> str:
    kind = kind_of_roll(viewer.game, roll)
    title = roll.result.title if roll.result else kind.title(viewer.game, roll)
    return viewer.words(title, kind.name)


def _with_result(
    viewer: Viewer, roll: Roll, throw: Throw, result: RollResult, seen: SeenRoll, disguised: bool
) -> SeenRoll:
    """A group's result may rest on dice from an earlier throw, which then come first."""
    game, choice = viewer.game, result.choice
    verdict = kind_of_roll(game, roll).verdict(game, roll, choice)
    earlier, kept = verdict.dice[: len(verdict.dice) - len(verdict.kept)], verdict.kept
    if disguised:
        throw, plain_kept = plain_throw(throw, choice, result.zero)
        kept = plain_kept if kept else ()
    lines = viewer.lines(result.lines)
    if earlier:
        # Two earlier dice may come from two people, and `verdict.who` names only one of them.
        # The other may have secret moon dice, so show both as ordinary.
        if viewer.hides(verdict.who) or len(earlier) > 1:
            earlier = tuple(Die(value=die.value) for die in earlier)
        lines = (SeenLine(f"{game.name_of(verdict.who)}’s throw counts."), *lines)
    reading = SeenChoice(
        caption="",
        headline=viewer.words(result.headline),
        outcome=verdict.outcome,
        kept=(*range(len(earlier)), *(len(earlier) + index for index in kept)),
        lines=lines,
        silver=choice.moon_used > 0 and not disguised,
    )
    return replace(seen, dice=(*earlier, *throw.dice), result=reading)


def throw_call(pool: Pool, lying: Sequence[Die] = ()) -> str:
    """What the GM says before the throw."""
    if lying and (missing := call_for_missing(pool, lying)):
        return missing
    if pool.is_zero and pool.moon:
        return f"Throw 2 black, keeping the lower, and {pool.moon} moon"
    return f"Throw {pool}" + (", keep the lower" if pool.is_zero else "")


def costs_of(game: Game, choice: Choice) -> tuple[Line, ...]:
    """What taking a choice on the open roll would do."""
    return game.remembered(("costs", choice), lambda: play(game, choose, choice).receipt.lines)


def seen_choice(viewer: Viewer, roll: Roll, choice: Choice) -> SeenChoice:
    game = viewer.game
    kind = kind_of_roll(game, roll)
    return SeenChoice(
        caption=choice_caption(game, roll, choice),
        headline=viewer.words(kind.headline(game, roll, choice)),
        outcome=kind.verdict(game, roll, choice).outcome,
        kept=choice.kept,
        lines=viewer.lines(costs_of(game, choice)),
        silver=choice.moon_used > 0,
        warnings=viewer.lines(choice_warnings(game, choice)),
    )
