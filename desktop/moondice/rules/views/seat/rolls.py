"""The rolls on a player's page: their own, to set up and throw, and the others', to watch."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TypeVar

from moondice.rules.core.rolls.effort import EffortSettings, push_cost
from moondice.rules.core.score.group import members_of
from moondice.rules.dice import Die, Pool, Source
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.rolling import best_choices, choose, on_roll
from moondice.rules.engine.waiting import call_off, offers_left, take_in_hand, waiting_offers
from moondice.rules.model.pending import LAST_ROLL, OPEN_ROLL, Roll
from moondice.rules.views.audience import SeenLine, Viewer
from moondice.rules.views.options import Cost
from moondice.rules.views.roll import SeenChoice, SeenRoll, seen_roll
from moondice.rules.views.roll_card import card_pool
from moondice.rules.views.seat.pieces import Button, SeatField
from moondice.rules.views.seat.roll_fields import roll_fields
from moondice.rules.views.seat.teamwork import assist_buttons
from moondice.rules.views.seat.throws import Lying, SeatDie, Stage, Throws, owner, thrower
from moondice.rules.words import dotted

T = TypeVar("T")

# A player may correct the dice that they entered, but not those that the app rolled.
_PLAYERS_SOURCES = (Source.PHOTO, Source.CLICKED)


@dataclass(frozen=True)
class SeatRoll:
    """A roll at any stage. Only one that is `own` has a pool to throw, odds and choices."""

    title: str
    stage: Stage
    detail: str = ""
    story: str = ""  # what the roll is for, and any bargain's price
    own: bool = False  # this player throws for it; at the "throw" stage it takes their dice
    urgent: bool = False  # the table waits for this player
    fields: tuple[SeatField, ...] = ()  # those whose control is `folded` are seldom needed
    call: str = ""  # “Throw 3 black and 2 moon”
    terms: str = ""
    chances: tuple[Fraction, ...] = ()  # from failure to critical
    odds: str = ""
    warnings: tuple[SeenLine, ...] = ()
    pool: Pool | None = None
    dice: tuple[SeatDie, ...] = ()
    trouble: str = ""  # why the dice in the tray have not counted
    may_accept: bool = False  # the player may accept those dice as they are
    choices: tuple[Button, ...] = ()
    weighed: tuple[SeenChoice, ...] = ()  # on someone else's roll: the choices that they have
    result: SeenChoice | None = None
    meaning: str = ""
    steps: tuple[Button, ...] = ()  # calling it off, assisting, or what follows its result
    serial: int = 0  # only for the host, which removes it before the page is sent
    key: str = ""


def seat_rolls(viewer: Viewer, table: Viewer, throws: Throws) -> tuple[SeatRoll, ...]:
    """What waits for the player comes first. Others' rolls are as the `table` sees them.

    Which roll the GM has in hand makes no difference, since that may be a private one.
    """
    game = viewer.game
    rolls = sorted(filter(viewer.sees_roll, game.campaign.open_rolls), key=lambda one: one.serial)
    found = []
    for roll in rolls:
        lying = throws.lying.get(roll.serial)
        found.append(
            _cached(viewer, roll, ("open", lying), partial(_open_roll, viewer, table, roll, lying))
        )
    found += viewer.veiled(list(_results(viewer, table, throws.results)))
    return tuple(sorted(filter(None, found), key=lambda one: (not one.urgent, not one.own)))


def rolls_awaiting(viewer: Viewer) -> int:
    """How many of `seat_rolls` are urgent, without the work of showing them."""
    rolls = filter(viewer.sees_roll, viewer.game.campaign.open_rolls)
    return sum(_cached(viewer, one, "awaits", partial(_awaits, viewer, one)) for one in rolls)


def _cached(viewer: Viewer, roll: Roll, what: Hashable, work_out: Callable[[], T]) -> T:
    """The veiled result of `work_out`, cached while other players only set up their own rolls.

    The cache key includes the other rolls that can affect this one: group rolls, and thrown rolls,
    for which coin may have been set aside.
    """
    game = viewer.game

    def bearing() -> frozenset[str]:
        rolls = game.campaign.open_rolls
        return frozenset(_state(one) for one in rolls if one.throw or members_of(one))

    state = game.remembered(("state", roll.serial, not roll.result), lambda: _state(roll))
    key = what, viewer.audience, state, game.remembered("rolls that bear on others", bearing)
    return game.remembered_across_rolls(key, lambda: viewer.veiled(work_out()))


def _state(roll: Roll) -> str:
    return roll.model_dump_json(exclude={"id"})  # a roll looks the same whether in hand or waiting


def _awaits(viewer: Viewer, roll: Roll) -> bool:
    if thrower(viewer.game, roll) == viewer.audience.seat:
        return True
    asked = EffortSettings.of(roll).wants_help
    return asked and any(not one.chosen for one in assist_buttons(viewer, roll))


def _open_roll(viewer: Viewer, table: Viewer, roll: Roll, lying: Lying | None) -> SeatRoll | None:
    seat = viewer.audience.seat
    if thrower(viewer.game, roll) == seat:
        return _own_roll(viewer, roll, lying)
    watched = _watched(table, roll)
    if watched is None:
        return None
    return replace(
        watched,
        urgent=_awaits(viewer, roll),
        fields=roll_fields(viewer, roll, watched.stage) if roll.who == seat else (),
        steps=(*assist_buttons(viewer, roll), *_calling_off(viewer, roll, lying)),
    )


def _in_hand(viewer: Viewer, roll: Roll) -> tuple[Viewer, Roll]:
    """Choices are previewed on the roll in hand, so look at the game as if this one were."""
    if roll.id == OPEN_ROLL or roll.result or not roll.throw:
        return viewer, roll

    def work_out() -> Game:
        draft = Draft(viewer.game)
        take_in_hand(draft, roll.serial)
        return Game(draft.campaign, draft.rulebook)

    game = viewer.game.remembered(("in hand", roll.serial), work_out)
    return Viewer(game, viewer.audience), roll.but(id=OPEN_ROLL)


def _watched(table: Viewer, roll: Roll) -> SeatRoll | None:
    def work_out() -> SeatRoll | None:
        seen = seen_roll(*_in_hand(table, roll))
        return replace(_plain(roll, seen), weighed=seen.choices) if seen else None

    return _cached(table, roll, "watched", work_out)


def _plain(roll: Roll, seen: SeenRoll, correctable: int = 0) -> SeatRoll:
    """Only the last `correctable` dice are this throw's. A group's best so far come first."""
    kept, first = seen.result.kept if seen.result else (), len(seen.dice) - correctable
    return SeatRoll(
        title=seen.title,
        stage="result" if seen.result else "choose" if seen.choices else "throw",
        detail=seen.detail,
        story=seen.story,
        call=seen.to_throw,
        warnings=seen.warnings,
        dice=tuple(
            SeatDie(die.value, die.is_moon, kept=index in kept, correctable=index >= first)
            for index, die in enumerate(seen.dice)
        ),
        result=seen.result,
        serial=roll.serial,
    )


def _correctable(roll: Roll) -> int:
    return len(roll.throw.dice) if roll.throw and roll.throw.source in _PLAYERS_SOURCES else 0


def _own_roll(viewer: Viewer, roll: Roll, lying: Lying | None) -> SeatRoll | None:
    viewer, roll = _in_hand(viewer, roll)
    if (seen := seen_roll(viewer, roll)) is None:
        return None
    game, shown = viewer.game, _plain(roll, seen, _correctable(roll))
    fields = roll_fields(viewer, roll, shown.stage)
    shown = replace(shown, own=True, urgent=True, fields=fields, pool=roll_pool(game, roll))
    if roll.throw:
        pairs = zip(seen.choices, best_choices(game, roll), strict=True)
        dice = roll.throw.dice
        choices = (
            _choice(one, move(on_roll, roll.serial, move(choose, choice)), dice)
            for one, choice in pairs
        )
        return replace(shown, choices=tuple(choices))
    pool = card_pool(game, roll)
    shown = replace(
        shown,
        terms=dotted(viewer.words(pool.terms), _stress_to_pay(game, roll)),
        chances=pool.chances,
        odds=viewer.words(pool.odds),
        steps=(*assist_buttons(viewer, roll), *_calling_off(viewer, roll, lying)),
    )
    if lying is None:
        return shown
    return replace(shown, dice=lying.dice, trouble=lying.trouble, may_accept=lying.may_accept)


def _choice(seen: SeenChoice, taken: Move, dice: Sequence[Die]) -> Button:
    costs = (
        *(Cost(line.text) for line in seen.lines),
        *(Cost(line.text, grave=True) for line in seen.warnings),
    )
    kept = tuple(dice[index] for index in seen.kept)
    button = Button(seen.headline, taken, costs, silver=seen.silver, dice=kept)
    return replace(button, caption=seen.caption, outcome=seen.outcome)


def _stress_to_pay(game: Game, roll: Roll) -> str:
    payer = game.campaign.characters.get(roll.who)
    cost = push_cost(game, roll) if payer and payer.id == thrower(game, roll) else 0
    return f"stress {payer.stress} → {payer.stress + cost}" if payer and cost else ""


def _calling_off(viewer: Viewer, roll: Roll, lying: Lying | None) -> tuple[Button, ...]:
    """A roll that is owed is the GM's to call off, and so is one for which dice have fallen."""
    if owner(viewer.game, roll) != viewer.audience.seat or roll.owed or roll.throw or lying:
        return ()
    return (Button("Call it off", move(call_off, roll.serial)),)


def _results(viewer: Viewer, table: Viewer, latest: Sequence[Roll]) -> Iterator[SeatRoll | None]:
    """The newest result, the player's own newest, and any that still offers them something."""
    game, seat = viewer.game, viewer.audience.seat
    stored = {one.serial: one for one in game.campaign.results}
    seen = [one for one in latest if one.kind in game.rules.rolls and viewer.sees_roll(one)]
    own = [one for one in seen if seat in (one.who, thrower(game, one))]
    shown = {one.serial: one for one in (*seen[-1:], *own[-1:])}
    offers = game.remembered("players' next steps", lambda: _players_offers(game))
    for serial, roll in (shown | stored).items():
        newest = bool(seen) and serial == seen[-1].serial
        steps = tuple(
            Button(one.label, one.move, refusal=one.refusal, silver=one.silver)
            for one in offers.get(serial, ())
            if one.by == seat and viewer.sees_roll(roll) and viewer.words(one.label)
        )
        if serial in shown or steps:
            result = _result(viewer, table, roll, newest)
            yield result and replace(result, steps=steps)


def _result(viewer: Viewer, table: Viewer, roll: Roll, newest: bool) -> SeatRoll | None:
    amendable = newest and owner(viewer.game, roll) == viewer.audience.seat
    fields = roll_fields(viewer, roll, "result") if amendable else ()
    if thrower(viewer.game, roll) != viewer.audience.seat:
        watched = _watched(table, roll)
        return watched and replace(watched, fields=fields)
    if (seen := seen_roll(viewer, roll)) is None or roll.result is None:
        return None
    shown = _plain(roll, seen, _correctable(roll) if newest else 0)
    return replace(shown, own=True, fields=fields, meaning=viewer.words(roll.result.meaning))


def _players_offers(game: Game) -> dict[int, list[Offer]]:
    """The offers under each result that some player may take, by the result's serial."""

    def offers_of(roll: Roll) -> list[Offer]:
        offers = offers_left if roll.id == LAST_ROLL else waiting_offers
        return [one for one in offers(game, roll) if one.by]

    return {roll.serial: offers_of(roll) for roll in game.campaign.results}
