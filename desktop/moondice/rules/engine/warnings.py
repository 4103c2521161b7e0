"""Warnings before a choice that would have a grave result, such as a trauma.

Nothing here knows what causes such a thing. Each choice is previewed, and the result is examined.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from pydantic import ValidationError

from moondice.rules.choices import Choice
from moondice.rules.dice import MOST_DICE, Die, DieKind, Pool, Source, Throw
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.points import point
from moondice.rules.engine.prompts import answer, show_prompt
from moondice.rules.engine.roll_kind import resolve_roll, roll_pool
from moondice.rules.engine.rolling import all_choices, choose
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.pending import OPEN_ROLL, Line, Roll, Setting
from moondice.rules.words import capital, listed


@dataclass(frozen=True)
class Peril:
    """Something grave that would befall a character: “trauma”."""

    what: str
    who: Id
    sure: bool = True
    secret: bool = False
    part_of_secret: bool = False  # the warning would give away that character's secret
    silver: bool = False


class Extra(NamedTuple):
    """A setting of a roll that somebody would pay for, such as a push, with its label."""

    label: str
    key: str
    value: Setting = True
    # Extras with the same price, such as “2 stress”, bring the same perils, so one is previewed.
    price: str = ""


@point
def perils(game: Game, before: Game) -> list[Peril]:
    """What has befallen anyone since `before`."""
    return []


@point
def paid_extras(game: Game, roll: Roll, worst: Game) -> list[Extra]:
    """The extras that might bring a peril. Previewing every setting would be too slow.

    `worst` is the game after the lowest dice, with the roll as it is.
    """
    return []


def move_warnings(game: Game, rule: Move) -> tuple[Line, ...]:
    """The warnings for any move, counting the rolls that it would open."""
    return _lines(game, {peril: [] for peril in _foresee(game, rule)[0]})


def warned_label(game: Game, offer: Offer) -> str:
    """The offer's label with its warnings appended, for a menu, which has no other room."""
    return " · ".join([offer.label, *(line.text for line in move_warnings(game, offer.move))])


def choice_warnings(game: Game, choice: Choice) -> tuple[Line, ...]:
    """The warnings for a choice on the roll in hand."""
    key = "choice warnings", choice
    return game.remembered(key, lambda: move_warnings(game, move(choose, choice)))


def option_warnings(
    game: Game, id: Id, answers: Mapping[str, Setting] | None = None
) -> tuple[Line, ...]:
    """The warnings for a prompt. Each names the options that cause it, unless all of them do."""
    options = _option_perils(game, id, answers)
    causes: dict[Peril, list[str]] = {}
    for label, found in options:
        for peril in found:
            causes.setdefault(peril, []).append(label)
    return _lines(game, {one: [] if len(by) == len(options) else by for one, by in causes.items()})


def warnings_by_option(
    game: Game, id: Id, answers: Mapping[str, Setting] | None = None
) -> dict[str, tuple[Line, ...]]:
    """The warnings for each of a prompt's options, by the option's label."""
    return {
        label: _lines(game, {peril: [] for peril in found})
        for label, found in _option_perils(game, id, answers)
    }


def _option_perils(
    game: Game, id: Id, answers: Mapping[str, Setting] | None
) -> list[tuple[str, list[Peril]]]:
    def work_out() -> list[tuple[str, list[Peril]]]:
        options = enumerate(show_prompt(game, id, answers).options)
        return [(one.label, _foresee(game, move(answer, id, n, answers))[0]) for n, one in options]

    return game.remembered(("option perils", id, tuple((answers or {}).items())), work_out)


def roll_warnings(game: Game, roll: Roll) -> tuple[Line, ...]:
    """The warnings for the roll as it is set up, and for each extra that could still be added.

    A roll that has its dice is warned of only for the extras: its choices have their own warnings.
    """
    # A group's members are told apart by their serials. A roll on its own needs none.
    others = tuple((roll.serial, one.to_json()) for one in game.campaign.waiting_rolls)
    key = roll_warnings, roll.kind, roll.about, tuple(roll.settings.items()), others
    causes = game.remembered_across_rolls(key, lambda: _roll_perils(game, roll))
    return _lines(game, {peril: by for peril, by in causes.items() if by or not roll.throw})


def amendment_warnings(before: Game, roll: Roll, now: Game) -> tuple[Line, ...]:
    """For the extras that could still be added to a finished roll, which was made in `before`."""
    # Its outcome is known, so most results are spared any preview.
    return roll_warnings(before, roll) if paid_extras(before, roll, now) else ()


def _roll_perils(game: Game, roll: Roll) -> dict[Peril, list[str]]:
    """Each peril with the labels of the extras that bring it, or none if the roll itself does."""
    afresh = roll.but(id=OPEN_ROLL, throw=None, result=None)
    no_results = game.campaign.replacing(dict.fromkeys(one.id for one in game.campaign.results))
    game = Game(no_results, game.rulebook)  # or each preview would take time over their offers
    already, worst = _foresee(game, partial(_put_in_hand, roll=afresh))
    causes: dict[Peril, list[str]] = {one: [] for one in already}
    extras = [
        one for one in paid_extras(game, afresh, worst) if roll.settings.get(one.key) != one.value
    ]
    if not extras:
        return causes
    # Most rolls leave the same sheets whatever is thrown, and an extra only adds its price to that.
    best = _preview(game, partial(_put_in_hand, roll=afresh), face=6)[0]
    dice_matter, by_price = best.campaign != worst.campaign, dict[object, list[Peril]]()
    for extra in extras:
        if (price := extra.price or extra) not in by_price:
            hold = partial(_put_in_hand, roll=afresh.set(**{extra.key: extra.value}))
            by_price[price] = _foresee(game, hold, dice_matter)[0]
        for peril in by_price[price]:
            if peril not in already:
                causes.setdefault(peril, []).append(extra.label)
    return causes


def _put_in_hand(draft: Draft, roll: Roll) -> None:
    draft.put(roll)


def _foresee(
    game: Game, rule: Callable[[Draft], object], dice_matter: bool = True
) -> tuple[list[Peril], Game]:
    """A move's perils, and the game after all 1s. A peril is sure if all 6s bring it too."""
    worst, pools = _preview(game, rule, face=1)
    low = high = perils(worst, game)
    # Low dice are the worst, except when moon dice are thrown alone.
    if (low and pools and (dice_matter or len(pools) > 1)) or any(one.moon_alone for one in pools):
        high = perils(_preview(game, rule, face=6)[0], game)
    found: dict[Peril, Peril] = {}
    for one in (*low, *high):
        found[replace(one, sure=False)] = replace(one, sure=one.sure and one in low and one in high)
    return list(found.values()), worst


class _Unread(Draft):
    """A draft whose receipt nobody will read, so its lines are not searched for hidden names."""

    def tie(self, line: Line) -> Line:
        return line


def _preview(game: Game, rule: Callable[[Draft], object], face: int) -> tuple[Game, list[Pool]]:
    """The game after a move and the rolls that follow from it, and the pools that were thrown.

    Every die shows this face, and moon dice are turned down.
    """
    draft, pools = _Unread(game), []
    try:
        rule(draft)
        while OPEN_ROLL in draft.touched and (roll := draft.campaign.roll) and not roll.throw:
            pools.append(pool := roll_pool(draft, roll))
            kind: DieKind = "moon" if pool.moon_alone else "ordinary"
            number = min(pool.moon if pool.moon_alone else pool.ordinary, MOST_DICE)
            throw = Throw(dice=(Die(value=face, kind=kind),) * number, source=Source.ROLLED)
            roll = roll.but(throw=throw)
            choice = all_choices(draft, roll)[0]
            # As `choose` does, without wording a result that nobody will read.
            draft.remove(OPEN_ROLL)
            resolve_roll(draft, roll, choice)
    except (RuleError, ValidationError):
        return game, []  # the move would be refused, and say why
    return draft, pools


def _lines(game: Game, causes: Mapping[Peril, list[str]]) -> tuple[Line, ...]:
    return tuple(_line(game, peril, by) for peril, by in causes.items())


def _line(game: Game, peril: Peril, causes: Iterable[str]) -> Line:
    text = f"{peril.what} for {game.name_of(peril.who)}"
    text = text if peril.sure else f"risk of {text}"
    text = f"{listed(by, 'or')}: {text}" if (by := list(causes)) else capital(text)
    secret_of = peril.who if peril.part_of_secret else None
    return Line(
        text=text, secret=peril.secret, about=peril.who, secret_of=secret_of, silver=peril.silver
    )
