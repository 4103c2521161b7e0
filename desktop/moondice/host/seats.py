"""The players' seats. Each may do only what its own page offers, if the offer is unchanged."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import get_args

from moondice.campaign.errors import CampaignError
from moondice.campaign.events import Event
from moondice.devices.photos.photo import PhotoReading
from moondice.host.authority import Authority
from moondice.host.dice_feed import DiceFeed
from moondice.host.notices import Notices
from moondice.host.photos import Photos
from moondice.host.seat_dice import SeatDice, What
from moondice.host.seat_page import Target, entered
from moondice.host.seat_revisions import Look, Revision, Revisions
from moondice.host.seat_story import SeatStory
from moondice.rules.dice import Die
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.waiting import find_open
from moondice.rules.errors import Forbidden, RuleError, Stale
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Setting
from moondice.rules.views.seat.pieces import Button, Figure, SeatField, Tab
from moondice.rules.views.seat.rolls import SeatRoll
from moondice.rules.views.seat.view import SeatView, seat_view, seat_viewer

_NOT_YOURS = "That is not your move to make."


@dataclass(frozen=True)
class Tap:
    """A button that was pressed, or a field that was given a value. A Pick's value is an index."""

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


class Seats:
    """Gives each seat its page, and turns its taps into moves.

    A tap on an older revision counts if the thing that was tapped has not changed, so players do
    not get in each other's way. The same tap on the same revision counts once.
    """

    def __init__(
        self, authority: Authority, notices: Notices, feed: DiceFeed, photos: Photos
    ) -> None:
        self._authority, self._notices, self._photos = authority, notices, photos
        self._dice, self._story = SeatDice(authority, feed), SeatStory(authority)
        self._revisions: defaultdict[Id, Revisions] = defaultdict(Revisions)
        self._being_read: set[Id] = set()  # the seats whose photo is being read
        self.changed: Event[[]] = Event()  # some seat's look may have changed
        authority.opened.listen(self._start_afresh)
        authority.changed.listen(lambda ids: self.changed.announce())
        feed.changed.listen(self.changed.announce)

    def look(self, seat: Id, tab: Tab) -> Look:
        return self._current(seat, tab).look

    def tap(self, seat: Id, tap: Tap) -> None:
        """Make the move, or raise a `RuleError` whose words are for the player."""
        then, before, now = self._targets(seat, tap.tab, tap.key, tap.seen)
        piece = now.piece
        once = tap.key, tap.value if isinstance(piece, SeatField) else None
        if not isinstance(piece, Button | SeatField):
            raise Forbidden(_NOT_YOURS)
        if once in then.spent or before.piece != piece:
            raise Stale
        if isinstance(piece, Button) and piece.refusal:
            raise RuleError(piece.refusal)
        chosen = piece.move if isinstance(piece, Button) else entered(piece, tap.value)
        with self._acting(seat):
            if isinstance(piece, SeatField) and now.roll and now.roll.result:
                self._dice.amend(now.roll.serial, chosen)
            else:
                self._dice.play(chosen)
            self._spend(seat, then, once)
            self._dice.count_ready_dice()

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
        """Read a photo of dice on another thread. `done` then gets "", or what went wrong."""
        try:
            shown = self._roll_to_photograph(seat, key)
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
        """The picture with this key, if the seat's page shows it now."""
        for tab in reversed(get_args(Tab)):
            target = self._current(seat, tab).page.targets.get(key)
            if target and isinstance(target.piece, Figure):
                if data := self._story.picture(target.piece.picture):
                    return data
                break
        raise Forbidden("That picture is not on show.")

    def _start_afresh(self) -> None:
        self._revisions.clear()
        self._story = SeatStory(self._authority)

    def _current(self, seat: Id, tab: Tab) -> Revision:
        game = self._authority.game
        if seat not in game.campaign.characters:
            raise Forbidden("That seat is not at this table.")
        throws = self._dice.throws(seat) if tab == "now" else None

        def make_view() -> SeatView:
            story = self._story.told() if tab == "story" else None
            return seat_view(game, seat, tab, throws, story)

        return self._revisions[seat].current(tab, (game, throws), make_view)

    def _targets(self, seat: Id, tab: Tab, key: str, seen: int) -> tuple[Revision, Target, Target]:
        """The revision that was seen, what the key stood for in it, and what it stands for now."""
        now, then = self._current(seat, tab), self._revisions[seat].given(seen)
        if key not in then.page.targets:
            raise Forbidden(_NOT_YOURS)
        if key not in now.page.targets:
            raise Stale
        return then, then.page.targets[key], now.page.targets[key]

    def _spend(self, seat: Id, then: Revision, tap: Hashable) -> None:
        self._revisions[seat].spend(then, tap)
        self.changed.announce()

    def _roll_to_photograph(self, seat: Id, key: str) -> SeatRoll:
        if seat in self._being_read:
            raise RuleError("Your last photo is still being read. Wait a moment.")
        if (target := self._current(seat, "now").page.targets.get(key)) is None:
            raise RuleError("That roll has changed or gone, so the photo was not used.")
        roll = _own_roll(target)
        if roll.stage != "throw":
            raise RuleError("That roll has its dice already, so the photo was not used.")
        return roll

    @contextmanager
    def _acting(self, seat: Id) -> Iterator[None]:
        """Act as this seat, and reword any refusal, since it may name a file or a secret."""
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
    """What must not have changed under a tap on the dice. Adding a die ignores the dice already
    there, so that a player can tap several faces quickly."""
    dice = () if tap.what == "add" else roll.dice
    return roll.serial, roll.stage, roll.detail, roll.pool, dice
