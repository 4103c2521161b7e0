"""The dice of the players' own rolls: each roll's tray, its photo, and corrections."""

import time
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from operator import le
from typing import Literal

from moondice.campaign.errors import AmendConflict
from moondice.devices.photos.photo import PhotoReading
from moondice.devices.tray.reading import ReadDie, Reading, rolled_reading
from moondice.devices.tray.tray import Tray
from moondice.host.authority import Authority, Request
from moondice.host.dice_feed import DiceFeed
from moondice.host.pictures import Picture, picture_of
from moondice.rules.dice import Die, Pool, Source, Throw, tally
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.rolling import discard_throw, from_seat, on_roll, throw_dice
from moondice.rules.engine.waiting import find_open
from moondice.rules.errors import Forbidden, RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import is_roll
from moondice.rules.model.pending import LAST_ROLL, Roll
from moondice.rules.views.seat.rolls import SeatRoll
from moondice.rules.views.seat.throws import Lying, SeatDie, Throws, thrower
from moondice.rules.views.seat.view import seat_viewer

What = Literal["add", "set", "remove", "clear", "accept", "roll"]

_RESULTS_KEPT = 24
_TOO_LATE = "Play has moved on from that roll. Ask the GM to change it."
_HAS_DICE = "That roll has its dice already."


class SeatDice:
    """Plays the players' moves around whatever the GM has in hand, and looks after their dice.

    A roll has one tray, whoever fills it. So the GM who takes it in hand finds its dice there.
    """

    def __init__(self, authority: Authority, feed: DiceFeed) -> None:
        self._authority, self._feed = authority, feed
        # The campaign keeps only the newest result, but players roll at the same time.
        self._results: list[Roll] = []
        authority.opened.listen(self._results.clear)
        authority.changed.listen(self._follow_results)
        self._follow_results(frozenset([LAST_ROLL]))

    def throws(self, seat: Id) -> Throws:
        game, lying = self._authority.game, {}
        for roll in game.campaign.open_rolls:
            if self._feed.tray.holds_dice_for(roll.serial) and thrower(game, roll) == seat:
                with self._tray(roll) as tray:
                    lying[roll.serial] = _lying(tray)
        return Throws(lying, tuple(self._results))

    def play(self, change: Move) -> None:
        seat, dice_down = self._authority.acting_seat, bool(self._feed.tray.held)
        self._authority.submit(Request(move(from_seat, seat, change, dice_down)))

    def amend(self, serial: int, change: Move) -> None:
        last = self._authority.game.campaign.last
        if last is None or last.serial != serial:
            raise RuleError(_TOO_LATE)
        busy = bool(self._authority.game.campaign.roll or self._feed.tray.held)
        try:
            self._authority.amend(change, serial, keep_hand=busy)
        except AmendConflict:
            raise RuleError(_TOO_LATE) from None

    def count_ready_dice(self) -> None:
        """Count any dice that make their pool now, as they may once a push has been taken back."""
        rolls = self._authority.game.campaign.open_rolls
        for serial in filter(self._feed.tray.holds_dice_for, [one.serial for one in rolls]):
            with suppress(RuleError):  # refused dice stay in their tray, to be accepted by hand
                roll = find_open(self._authority.game, serial)
                with self._tray(roll) as tray:
                    ready = tray.full_throw() and not roll.throw
                if ready:
                    self._count(roll)

    def change(self, shown: SeatRoll, what: What, index: int, die: Die | None) -> None:
        """`index` is among the dice that are `shown`. `die` is the one to add, or to put there."""
        if what in ("set", "remove") and not 0 <= index < len(shown.dice):
            raise RuleError("There is no such die.")
        if shown.stage != "throw":
            if what not in ("set", "remove"):
                raise RuleError(_HAS_DICE)
            self._correct(shown, index, die)
            return
        roll = find_open(self._authority.game, shown.serial)
        with self._tray(roll) as tray:
            if tray.held and tray.source is Source.ROLLED and what not in ("add", "accept"):
                raise Forbidden("The app rolled those dice, so only the GM can change them.")
            if what == "add" and die:
                tray.add(Reading((ReadDie.of(die),), Source.CLICKED), time.monotonic())
            elif what == "roll":
                tray.add(rolled_reading(self._pool(roll)), time.monotonic())
            elif what == "clear":
                tray.clear()
            elif what != "accept":
                tray.correct(index, die)
            elif not shown.may_accept:
                raise RuleError(shown.trouble or "No dice have been thrown yet.")
        self._count(roll, accepted=what == "accept")

    def take_photo(self, asked: Roll, pool: Pool, reading: Future[PhotoReading]) -> None:
        """`asked` and `pool` are the roll as it was when the photo came."""
        photo = reading.result()
        if not photo.reading.dice:
            raise RuleError("No dice were found in that photo. Take it from above, and closer.")
        game = self._authority.game
        roll = next((one for one in game.campaign.open_rolls if one.serial == asked.serial), None)
        seat = self._authority.acting_seat
        theirs = roll and thrower(game, roll) == seat and seat_viewer(game, seat).sees_roll(roll)
        if roll is None or roll.throw or not theirs:
            raise RuleError("That roll has been made or called off, so the photo was not used.")
        read = photo.reading
        if (roll.trait, self._pool(roll)) != (asked.trait, pool):
            doubt = "The roll changed while the photo was read: please check."
            read = replace(read, sure=False, doubt=doubt)
        with self._tray(roll) as tray:
            tray.add(read, time.monotonic())
        self._count(roll, photo=picture_of(photo))

    def _pool(self, roll: Roll) -> Pool:
        return roll_pool(self._authority.game, roll)

    def _tray(self, roll: Roll) -> AbstractContextManager[Tray]:
        return self._feed.tray.turned_to(roll.serial, self._pool(roll))

    def _count(self, roll: Roll, accepted: bool = False, photo: Picture | None = None) -> None:
        """Give the roll its tray's dice if they are ready. A refused throw stays in the tray."""
        pool, in_hand = self._pool(roll), self._feed.tray.roll == roll.serial
        with self._tray(roll) as tray:
            throw = tray.as_they_lie() if accepted else tray.full_throw()
        try:
            if throw:
                self.play(move(on_roll, roll.serial, move(throw_dice, throw)))
                with self._feed.tray.turned_to(roll.serial, pool) as tray:
                    tray.clear()
                if in_hand:  # so that a camera's report of the same dice counts as left over
                    self._feed.tray.release(roll.serial, time.monotonic())
        finally:
            self._feed.note_sent(roll.serial, photo)

    def _correct(self, shown: SeatRoll, index: int, die: Die | None) -> None:
        """Change a die that has counted. If that spoils the pool, the dice go back to the tray."""
        game, serial = self._authority.game, shown.serial
        if not shown.dice[index].correctable:
            raise Forbidden("Only the GM can change that die.")
        roll = game.campaign.last if shown.result else find_open(game, serial)
        if roll is None or roll.throw is None or roll.serial != serial:
            raise RuleError(_TOO_LATE)
        old = roll.throw.dice
        index -= len(shown.dice) - len(old)
        dice = (*old[:index], *filter(None, [die]), *old[index + 1 :])
        if dice == old:
            return
        stands = die is not None and die.kind == old[index].kind
        throw: Throw | None = roll.throw.but(dice=dice, corrected=True) if dice else None
        change = move(throw_dice, throw) if throw and stands else move(discard_throw)
        if shown.result:
            self.amend(serial, change)
        else:
            self.play(move(on_roll, serial, change))
        if throw and not stands:
            roll = find_open(self._authority.game, serial)
            with self._tray(roll) as tray:
                tray.put_back(throw)
            self._count(roll)

    def _follow_results(self, ids: frozenset[Id]) -> None:
        campaign, results = self._authority.game.campaign, self._results
        if gone := {id for id in ids if not is_roll(id) and campaign.get(id) is None}:
            results[:] = [
                one for one in results if gone.isdisjoint((*one.needs(), *one.settings.values()))
            ]
        if LAST_ROLL not in ids:
            return
        serials, last = [one.serial for one in results], campaign.last
        reopened = {one.serial for one in campaign.open_rolls}
        if last and last.serial in serials:
            del results[serials.index(last.serial) :]
        elif last is None and results and (results[-1].is_secret or results[-1].serial in reopened):
            results.pop()  # to clear the others too would show that a private roll had been made
        elif last is None or self._authority.undoing:
            results.clear()
        results += [last] if last else []
        del results[:-_RESULTS_KEPT]


def _lying(tray: Tray) -> Lying:
    correctable = tray.source is not Source.ROLLED
    dice = tuple(
        SeatDie(die.value, die.is_moon, read.sure, read.readable, correctable=correctable)
        for read, die in zip(tray.held, tray.dice, strict=True)
    )
    # Only the GM may let a throw count that has more dice than its pool.
    pool = tray.pool
    within = pool is not None and all(map(le, tally(tray.dice), (pool.ordinary, pool.moon)))
    return Lying(dice, tray.trouble, may_accept=within and not tray.unread)
