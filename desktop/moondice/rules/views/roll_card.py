"""The roll on show as the GM has it, with all that can be done to it.

The roll panel and Ctrl+K both show this card. Its title, call and choices come from the same
functions as those of the players' screen, so none of them can disagree.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from moondice.rules.choices import Choice, judge
from moondice.rules.dice import MOST_DICE, Die, write_dice
from moondice.rules.engine.controls import Control, Offer
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.roll_kind import (
    kind_of_roll,
    roll_controls,
    roll_pool,
    roll_terms,
)
from moondice.rules.engine.rolling import all_choices, best_choices, choose
from moondice.rules.engine.waiting import Waiting, all_waiting, offers_under
from moondice.rules.engine.warnings import amendment_warnings, roll_warnings
from moondice.rules.model.pending import Roll, RollResult
from moondice.rules.odds import outcome_odds
from moondice.rules.views.audience import THE_GM, SeenLine, Viewer
from moondice.rules.views.roll import SeenChoice, roll_title, seen_choice, throw_call
from moondice.rules.words import capital, signed

_OUTCOMES = ("fail", "partial", "success", "critical")


class CardResult(NamedTuple):
    """What a throw comes to when it is read one way, with the dice that count and its meaning."""

    seen: SeenChoice
    dice: tuple[Die, ...]
    meaning: str = ""


class CardChoice(NamedTuple):
    """A way to read the open roll's throw, and the offer that takes it."""

    result: CardResult
    offer: Offer


class CardPool(NamedTuple):
    """What to throw, where those dice come from, and the odds."""

    call: str
    terms: str
    chances: tuple[Fraction, ...]  # from failure to critical; empty where the roll is not graded
    odds: str


class RollCard(NamedTuple):
    """The roll on show, if there is one, and what waits beside it."""

    title: str
    waiting: Sequence[Waiting]
    controls: Sequence[Control] = ()
    warnings: Sequence[SeenLine] = ()
    pool: CardPool | None = None  # until there is a result
    choices: Sequence[CardChoice] = ()
    result: CardResult | None = None
    has_other_choices: bool = False
    next_steps: Sequence[Offer] = ()


def show_roll(game: Game, roll: Roll, as_rolled: tuple[Game, Roll]) -> RollCard:
    """`as_rolled` is the game and the roll before it was resolved, where amending starts from."""
    viewer, result = Viewer(game, THE_GM), roll.result
    best = [] if result else best_choices(game, roll)
    warnings = amendment_warnings(*as_rolled, game) if result else roll_warnings(game, roll)
    return RollCard(
        title=roll_title(viewer, roll),
        waiting=all_waiting(game, roll),
        controls=roll_controls(*as_rolled),
        warnings=viewer.lines(warnings),
        pool=None if result else card_pool(game, roll),
        choices=[_choice(viewer, roll, one) for one in best],
        result=_result(viewer, roll, result) if result else None,
        has_other_choices=len(all_choices(game, roll)) > max(1, len(best)),
        next_steps=offers_under(game, roll),
    )


def show_no_roll(game: Game, stray: Sequence[Die]) -> RollCard:
    """Dice that nobody asked for are read as a plain roll."""
    if not stray:
        return RollCard("Roll", all_waiting(game, None))
    best = judge(stray)[0]
    seen = SeenChoice("", capital(best.outcome), best.outcome, best.kept, ())
    result = CardResult(seen, tuple(stray[index] for index in best.kept))
    return RollCard("A plain roll", all_waiting(game, None), result=result)


def other_choices(game: Game, roll: Roll) -> list[Offer]:
    """Every reading of the throw that the card leaves out, such as keeping a worse die."""
    shown = [roll.result.choice] if roll.result else best_choices(game, roll)
    kind, dice = kind_of_roll(game, roll), roll.throw.dice if roll.throw else ()
    return [
        Offer(
            f"{write_dice([dice[index] for index in one.kept])}: {kind.headline(game, roll, one)}",
            move(choose, one),
        )
        for one in all_choices(game, roll)
        if one not in shown
    ]


def kept_dice(game: Game, roll: Roll) -> tuple[int, ...]:
    """The indexes, in the roll's throw, of the dice that its result rests on."""
    result = roll.result
    return kind_of_roll(game, roll).verdict(game, roll, result.choice).kept if result else ()


def _choice(viewer: Viewer, roll: Roll, choice: Choice) -> CardChoice:
    game, seen = viewer.game, seen_choice(viewer, roll, choice)
    kind = kind_of_roll(game, roll)
    result = CardResult(
        seen, kind.verdict(game, roll, choice).dice, kind.meaning(game, roll, choice)
    )
    return CardChoice(result, Offer(f"{seen.caption}: {seen.headline}", move(choose, choice)))


def _result(viewer: Viewer, roll: Roll, result: RollResult) -> CardResult:
    judged = kind_of_roll(viewer.game, roll).verdict(viewer.game, roll, result.choice)
    seen = SeenChoice("", result.headline, judged.outcome, judged.kept, viewer.lines(result.lines))
    return CardResult(seen, judged.dice, result.meaning)


def card_pool(game: Game, roll: Roll) -> CardPool:
    kind, pool = kind_of_roll(game, roll), roll_pool(game, roll)
    terms = ", ".join(
        f"{term.label} {signed(term.dice) if index else term.dice}"
        for index, term in enumerate(roll_terms(game, roll))
    )
    knowable = 0 < pool.size <= MOST_DICE
    chances: tuple[Fraction, ...] = ()
    words = []
    if kind.graded and knowable:
        odds = outcome_odds(pool)
        chances = odds[:4]
        words = [f"{float(odds[n]):.0%} {word}" for n, word in enumerate(_OUTCOMES)]
        if odds.tempted:
            words.append(f"{float(odds.tempted):.0%} tempted")
    forecast = kind.forecast(game, roll, pool) if knowable else ""
    odds_in_words = "\n".join(filter(None, [" · ".join(words), forecast]))
    return CardPool(throw_call(pool), "" if pool.moon_alone else terms, chances, odds_in_words)
