"""The players' seats. Each may do only what its own page offers, while that is as it was seen."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import get_args

from moondice.campaign.errors import CampaignError
from moondice.campaign.events import Event
from moondice.devices.photos.photo import PhotoReading
from moondice.host.authority import Authority
from moondice.host.dice_feed import DiceFeed
from moondice.host.notices import Notices
from moondice.host.photos import Photos
from moondice.host.seat_dice import SeatDice, What
from moondice.host.seat_page import SeatPage, Target, entered
from moondice.host.seat_story import SeatStory
from moondice.rules.dice import Die
from moondice.rules.engine.game import Game
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.waiting import find_open
from moondice.rules.errors import Forbidden, RuleError, Stale
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Setting
from moondice.rules.views.seat.pieces import Button, Field, Figure, Tab
from moondice.rules.views.seat.rolls import SeatRoll, Throws
from moondice.rules.views.seat.view import SeatView, seat_view, seat_viewer

LARGEST_PHOTO = 25_000_000  # bytes

_REVISIONS_KEPT = 32
_NOT_YOURS = "That is not your move to make."


@dataclass(frozen=True)
class Look:
    """One tab of a seat's page, and the revision to send back with a tap on it."""

    revision: int
    view: SeatView


@dataclass(frozen=True)
class Tap:
    """A button that was pressed, or a field that was given a value. A Pick's is an index."""

    tab: Tab
    key: str
    seen: int
    value: Setting | None = None


@dataclass(frozen=True)
class DiceTap:
    """Something done to the dice of the roll with this key."""

    key: str
    seen: int
    what: What
    index: int = 0  # of the die to set or remove
    value: int = 0  # the face to add or set
    moon: bool = False


@dataclass
class _Shown:
    """A revision of one tab, and the taps that have been made on it."""

    look: Look
    page: SeatPage
    basis: tuple[Game, Throws | None]  # what it was last worked out from
    spent: set[Hashable] = field(default_factory=set)


class _Seat:
    """The revisions that one seat has been given."""

    def __init__(self) -> None:
        # They rise, even across a restart, and are few enough digits for JavaScript.
        self.newest = time.time_ns() // 1000
        self.current: dict[Tab, _Shown] = {}
        self.given: dict[int, _Shown] = {}


class Seats:
    """Gives each seat its page, and turns its taps into moves.

    A seat's revision moves only when its page changes or it has made a move, so it tells nothing
    of what is hidden. A tap on an older one counts if the thing that was tapped has not changed,
    so players do not get in each other's way. The same tap on the same revision counts once.
    """

    def __init__(
        self, authority: Authority, notices: Notices, feed: DiceFeed, photos: Photos
    ) -> None:
        self._authority, self._notices, self._photos = authority, notices, photos
        self._dice, self._story = SeatDice(authority, feed), SeatStory(authority)
        self._seats: defaultdict[Id, _Seat] = defaultdict(_Seat)
        self._being_read: set[Id] = set()  # the seats that have a photo with the reader
        self.changed: Event[[]] = Event()  # some seat's look may have changed
        authority.opened.listen(self._start_afresh)
        authority.changed.listen(lambda ids: self.changed.announce())
        feed.changed.listen(self.changed.announce)

    def look(self, seat: Id, tab: Tab) -> Look:
        return self._shown(seat, tab).look

    def tap(self, seat: Id, tap: Tap) -> None:
        """Make the move, or raise a `RuleError` whose words are for the player."""
        then, before, now = self._targets(seat, tap.tab, tap.key, tap.seen)
        piece = now.piece
        once = tap.key, tap.value if isinstance(piece, Field) else None
        if not isinstance(piece, Button | Field):
            raise Forbidden(_NOT_YOURS)
        if once in then.spent or before.piece != piece:
            raise Stale
        if isinstance(piece, Button) and piece.refusal:
            raise RuleError(piece.refusal)
        chosen = piece.move if isinstance(piece, Button) else entered(piece, tap.value)
        with self._acting(seat):
            if isinstance(piece, Field) and now.roll and now.roll.result:
                self._dice.amend(now.roll.serial, chosen)
            else:
                self._dice.play(chosen)
            self._spend(seat, then, once)
            self._dice.pass_on()

    def dice(self, seat: Id, tap: DiceTap) -> None:
        then, before, now = self._targets(seat, "now", tap.key, tap.seen)
        roll, once = _own_roll(now), replace(tap, seen=0)
        if once in then.spent or _terms_of(_own_roll(before), tap) != _terms_of(roll, tap):
            raise Stale
        die = None
        if tap.what in ("add", "set"):
            if not 1 <= tap.value <= 6:
                raise RuleError("Dice run from 1 to 6.")
            die = Die(value=tap.value, kind="moon" if tap.moon else "ordinary")
        with self._acting(seat):
            self._dice.change(roll, tap.what, tap.index, die)
            self._spend(seat, then, once)

    def photo(self, seat: Id, key: str, data: bytes, done: Callable[[str], object]) -> None:
        """Read it off the host's thread. `done` then gets "", or what went wrong."""
        try:
            shown = self._roll_to_photograph(seat, key, data)
        except RuleError as error:
            done(str(error))
            return
        game, file = self._authority.game, self._authority.file
        roll = find_open(game, shown.serial)
        pool = roll_pool(game, roll)

        def take(reading: Future[PhotoReading]) -> None:
            refusal = "That photo could not be read. Tap the faces instead."
            try:
                if self._authority.file is not file:
                    raise RuleError("The GM has closed that campaign, so the photo was not used.")
                with self._acting(seat):
                    self._dice.take_photo(roll, pool, reading)
                refusal = ""
            except RuleError as error:
                refusal = str(error)
            finally:
                self._being_read.discard(seat)
                done(refusal)

        self._being_read.add(seat)
        self._photos.start_reading(lambda: data, take)

    def picture(self, seat: Id, key: str) -> bytes:
        """Only one that the seat's page shows now."""
        for tab in reversed(get_args(Tab)):
            target = self._shown(seat, tab).page.targets.get(key)
            if target and isinstance(target.piece, Figure):
                if data := self._story.picture(target.piece.picture):
                    return data
                break
        raise Forbidden("That picture is not on show.")

    def _start_afresh(self) -> None:
        self._seats.clear()
        self._story = SeatStory(self._authority)

    def _shown(self, seat: Id, tab: Tab) -> _Shown:
        game = self._authority.game
        if seat not in game.campaign.characters:
            raise Forbidden("That seat is not at this table.")
        given, throws = self._seats[seat], self._dice.throws(seat) if tab == "now" else None
        shown = given.current.get(tab)
        if shown and shown.basis == (game, throws):
            return shown
        view = seat_view(game, seat, tab, throws, self._story.told() if tab == "story" else None)
        page = shown.page if shown and shown.page.source == view else SeatPage(view)
        if shown and (page is shown.page or page.view == shown.look.view):
            shown.page, shown.basis = page, (game, throws)
            return shown
        return self._give(given, page, (game, throws))

    def _give(self, seat: _Seat, page: SeatPage, basis: tuple[Game, Throws | None]) -> _Shown:
        seat.newest += 1
        shown = _Shown(Look(seat.newest, page.view), page, basis)
        seat.current[page.view.tab] = seat.given[seat.newest] = shown
        on_show = {one.look.revision for one in seat.current.values()}
        for old in [one for one in list(seat.given)[:-_REVISIONS_KEPT] if one not in on_show]:
            del seat.given[old]
        return shown

    def _targets(self, seat: Id, tab: Tab, key: str, seen: int) -> tuple[_Shown, Target, Target]:
        """The revision that was seen, what the key stood for in it, and what it stands for now."""
        now, then = self._shown(seat, tab), self._seats[seat].given.get(seen)
        if then is None:
            raise Stale
        if key not in then.page.targets:
            raise Forbidden(_NOT_YOURS)
        if key not in now.page.targets:
            raise Stale
        return then, then.page.targets[key], now.page.targets[key]

    def _spend(self, seat: Id, then: _Shown, tap: Hashable) -> None:
        """The next look has a new revision, even if it looks the same, so a tap can be repeated."""
        then.spent.add(tap)
        self._seats[seat].current.pop(then.look.view.tab, None)
        self.changed.announce()

    def _roll_to_photograph(self, seat: Id, key: str, data: bytes) -> SeatRoll:
        if seat in self._being_read:
            raise RuleError("Your last photo is still being read. Wait a moment.")
        if len(data) > LARGEST_PHOTO:
            raise RuleError("That photo is over 25 MB. Take a smaller one, or tap the faces.")
        if (target := self._shown(seat, "now").page.targets.get(key)) is None:
            raise RuleError("That roll has changed or gone, so the photo was not used.")
        roll = _own_roll(target)
        if roll.stage != "throw":
            raise RuleError("That roll has its dice already, so the photo was not used.")
        return roll

    @contextmanager
    def _acting(self, seat: Id) -> Iterator[None]:
        """A refusal is worded for the GM, and may name a file or something hidden."""
        try:
            with self._authority.acting_for(seat):
                yield
        except (Stale, Forbidden):
            raise
        except CampaignError as error:
            self._notices.tell(str(error), bad=True)
            raise RuleError("That could not be saved. The GM has been told why.") from error
        except RuleError as error:
            viewer = seat_viewer(self._authority.game, seat)
            raise RuleError(viewer.words(str(error), "That cannot be done just now.")) from error


def _own_roll(target: Target) -> SeatRoll:
    if not (isinstance(target.piece, SeatRoll) and target.piece.own):
        raise Forbidden(_NOT_YOURS)
    return target.piece


def _terms_of(roll: SeatRoll, tap: DiceTap) -> Hashable:
    """What must not have changed under a tap on the dice. Faces may be added in a quick run."""
    dice = () if tap.what == "add" else roll.dice
    return roll.serial, roll.stage, roll.detail, roll.pool, dice
