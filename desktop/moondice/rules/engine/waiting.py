"""What waits while the table turns to someone else: open rolls, and the offers of results."""

from functools import partial
from typing import NamedTuple

from moondice.rules.dice import write_dice
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import point
from moondice.rules.engine.roll_kind import kind_of_roll, next_steps
from moondice.rules.errors import RuleError
from moondice.rules.model.campaign import number_of
from moondice.rules.model.pending import OPEN_ROLL, WAITING_ROLL, Roll


class Waiting(NamedTuple):
    """A roll that is not on show, and what can be done about it."""

    roll: Roll
    title: str
    offers: list[Offer]
    put_away: Offer


def find_open(game: Game, serial: int) -> Roll:
    for roll in game.campaign.open_rolls:
        if roll.serial == serial:
            return roll
    raise RuleError("That roll has already been made, or was called off.")


def find_result(game: Game, serial: int) -> Roll:
    for roll in game.campaign.results:
        if roll.serial == serial:
            return roll
    raise RuleError("That offer has already been taken, or was put away.")


def keep_waiting(draft: Draft, roll: Roll) -> None:
    """Add a roll to those that wait. The caller has removed it from under its old id."""
    id = f"{WAITING_ROLL}-{roll.serial}"
    if not roll.serial or draft.campaign.get(id):  # possible in a hand-written import
        id = draft.new_id(WAITING_ROLL)
    draft.put(roll.but(id=id, serial=number_of(id)))


def set_aside(draft: Draft) -> None:
    """Let the roll in hand wait, with its dice."""
    if roll := draft.campaign.roll:
        draft.remove(OPEN_ROLL)
        keep_waiting(draft, roll)


@move_kind
def take_in_hand(draft: Draft, serial: int) -> None:
    """Make a waiting roll the roll in hand. The one that was in hand is set aside."""
    roll = find_open(draft, serial)
    if roll.id != OPEN_ROLL:
        draft.remove(roll.id)
        set_aside(draft)
        draft.put(roll.but(id=OPEN_ROLL))


@move_kind
def call_off(draft: Draft, serial: int) -> None:
    """Drop an open roll. If it had dice or was owed, the journal tells the GM."""
    roll = find_open(draft, serial)
    if roll.throw or roll.owed:
        draft.name(f"Called off: {_open_title(draft, roll)}", secret=True)
    draft.remove(roll.id)
    roll_cancelled(draft, roll)


@point
def roll_cancelled(draft: Draft, roll: Roll) -> None:
    """Runs when an open roll has been called off."""


@move_kind
def put_offers_away(draft: Draft, serial: int) -> None:
    draft.remove(find_result(draft, serial).id)


def mark_answered(draft: Draft, serial: int) -> None:
    """Withdraw a result's offers that are marked `lapses`. Its other offers stay."""
    for roll in draft.campaign.results:
        if roll.serial == serial and not roll.answered:
            draft.put(roll.but(answered=True))


def waiting_offers(game: Game, roll: Roll) -> list[Offer]:
    """What a result still offers once it is no longer on show."""
    return offers_left(game, roll) if roll.result and kind_of_roll(game, roll).offers_wait else []


def offers_under(game: Game, roll: Roll) -> list[Offer]:
    """A result's next steps; none if the roll has no result yet."""
    if roll.result is None:
        return []
    # Cached, since many results may be waiting, and every move looks at them all.
    work_out = partial(next_steps, game, roll, roll.result.choice)
    key = next_steps, roll.model_dump_json(exclude={"id", "answered"})
    return game.remembered_across_rolls(key, work_out)


def offers_left(game: Game, roll: Roll) -> list[Offer]:
    """The result's next steps, without those that have lapsed."""
    return [one for one in offers_under(game, roll) if not (one.lapses and roll.answered)]


def all_waiting(game: Game, on_show: Roll | None) -> list[Waiting]:
    """For the GM: the open rolls, oldest first, then the results, with earned offers first."""
    found = []
    for roll in game.campaign.waiting_rolls:
        take = Offer("Choose" if roll.throw else "Throw", move(take_in_hand, roll.serial))
        drop = Offer("Call off", move(call_off, roll.serial))
        found.append(Waiting(roll, _open_title(game, roll), [take], drop))
    for roll in reversed(game.campaign.results):
        if roll != on_show and roll.result and (offers := waiting_offers(game, roll)):
            title = f"{roll.result.title}: {roll.result.headline}"
            drop = Offer("Put away", move(put_offers_away, roll.serial))
            found.append(Waiting(roll, title, offers, drop))
    return sorted(found, key=lambda one: one.offers[0].lapses)


def _open_title(game: Game, roll: Roll) -> str:
    title = kind_of_roll(game, roll).title(game, roll)
    return f"{title}: {write_dice(roll.throw.dice)}" if roll.throw else title
