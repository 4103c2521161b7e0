"""Carries readings from every source through the tray to the roll."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from moondice.campaign.errors import AmendConflict
from moondice.devices.photos.logo import LogoSetting
from moondice.devices.tray.reading import ReadDie, Reading, is_sensor, rolled_reading, typed_reading
from moondice.devices.tray.tray import STRAY_LIFE, Tray
from moondice.rules.dice import Die, Source, Throw
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.roll_card import RollCard, show_roll
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.rolling import discard_throw, set_roll, throw_dice
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Roll, Setting

if TYPE_CHECKING:
    from moondice.ui.desk import Desk


@dataclass(frozen=True)
class Picture:
    """A photo or a camera's frame. The dice's boxes are in its pixels."""

    image: QImage
    dice: tuple[ReadDie, ...] = ()
    caption: str = ""


class DiceFeed(QObject):
    changed = Signal()
    picture_changed = Signal()
    paused_changed = Signal()
    thrown = Signal(object)  # the Throw, once it has counted for a roll

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._desk = desk
        self.tray = Tray()
        self.logo = LogoSetting(desk.prefs)
        self.logo.listeners.append(self._follow_logo)
        self.paused = False
        self._photo: Picture | None = None
        self._live: Picture | None = None
        self._was_open = False
        self._fading = QTimer(self, singleShot=True, interval=round(STRAY_LIFE * 1100))
        self._fading.timeout.connect(self._fade)
        self._settling = QTimer(self, singleShot=True, interval=0)
        self._settling.timeout.connect(self.pass_on)
        self._in_hand: int | None = None  # its serial
        desk.changed.connect(self._follow_roll)
        desk.changed.connect(self._change_hands)
        desk.opened.connect(self.tray.reset)
        desk.opened.connect(self._forget)

    @property
    def roll(self) -> Roll | None:
        """The roll on show: the open one, or else the last, unless stray dice cover it."""
        campaign = self._desk.game.campaign
        return campaign.roll or (None if self.tray.held else campaign.last)

    @property
    def dice(self) -> tuple[Die, ...]:
        roll = self.roll
        return roll.throw.dice if roll and roll.throw and not self.tray.held else self.tray.dice

    def card(self) -> RollCard:
        """What the panel and Ctrl+K both offer."""
        roll = self.roll
        as_rolled = self._desk.campaign.as_rolled(roll) if roll else None
        return show_roll(self._desk.game, roll, as_rolled)

    @property
    def picture(self) -> Picture | None:
        return self._photo or self._live

    def set_live(self, picture: Picture | None) -> None:
        """The camera's picture, shown whenever no photo is."""
        self._live = picture
        self.picture_changed.emit()

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        self.paused_changed.emit()

    def add(self, reading: Reading, photo: Picture | None = None) -> bool:
        roll = self._desk.game.campaign.roll
        deciding = roll is not None and roll.throw is not None
        # Players fidget while they think, and that must not replace the throw.
        if is_sensor(reading.source) and (self.paused or deciding):
            return False
        if not self._desk.attempt(lambda: self.tray.add(reading, time.monotonic())):
            return False
        self._show_photo(photo)
        self._fading.start()
        if deciding:
            self._desk.do(discard_throw)
        self.pass_on()
        return True

    def add_typed(self, text: str) -> bool:
        return self._desk.attempt(lambda: self.add(typed_reading(text, self.tray.pool)))

    def add_clicked(self, die: Die) -> None:
        self.add(Reading((ReadDie.of(die),), Source.CLICKED))

    def roll_for_me(self) -> None:
        def throw() -> None:
            if self.tray.pool is None:
                raise RuleError("No roll is open. Click an action or an attribute first.")
            self.add(rolled_reading(self.tray.pool))

        self._desk.attempt(throw)

    def accept(self) -> None:
        """Take the held dice as they lie."""
        if self.tray.held and self.tray.pool and not self.tray.unread:
            self._commit(self.tray.as_they_lie())

    def discard(self) -> None:
        """Drop the last throw, and reopen its roll."""
        roll = self.roll
        self._forget()
        if roll and roll.throw:
            self.change(move(discard_throw))

    def correct(self, place: int, die: Die | None) -> None:
        roll = self.roll
        if self.tray.held or roll is None or roll.throw is None:
            self.tray.correct(place, die)
            self.pass_on()
            return
        old = roll.throw.dice
        dice = (*old[:place], *filter(None, [die]), *old[place + 1 :])
        if not dice:
            self.discard()
            return
        throw = roll.throw.but(dice=dice, corrected=True)
        same_kind = die is not None and die.kind == old[place].kind
        if same_kind or throw.called or roll_pool(self._desk.game, roll).fits(dice):
            self.change(move(throw_dice, throw))
        elif self.change(move(discard_throw)):
            self.tray.put_back(throw)
            self.changed.emit()

    def set_control(self, key: str, value: Setting) -> None:
        """Change the roll on show. Dice that no longer make its pool go back to the tray."""
        before = self.roll
        if before is None or before.settings.get(key) == value:
            return
        if not (self.change(move(set_roll, key, value)) and before.throw):
            return
        roll, last = self._desk.game.campaign.roll, self._desk.game.campaign.last
        if last and last.throw == before.throw and last.settings.get(key) == value:
            return  # It resolved with its dice, so any open roll is the next of a chain.
        if roll and not roll.throw and (roll.kind, roll.settings.get(key)) == (before.kind, value):
            self.tray.put_back(before.throw)
            self.changed.emit()

    def change(self, change: Move) -> bool:
        """Play a move on the open roll, or amend the last one with it."""
        if self._desk.game.campaign.roll:
            return self._desk.submit(change)
        conflicts = []

        def amend() -> None:
            try:
                self._desk.campaign.amend(change)
            except AmendConflict as conflict:
                conflicts.append(conflict)
                self._offer_ways_round(change, conflict)

        return self._desk.attempt(amend) and not conflicts

    def _offer_ways_round(self, change: Move, conflict: AmendConflict) -> None:
        desk, campaign = self._desk, self._desk.campaign
        meant = campaign.game.campaign.last

        def check() -> None:
            last = campaign.game.campaign.last
            if not (last and meant and last.serial == meant.serial):
                raise RuleError("That roll is no longer the newest, so it cannot be amended.")

        def undo_back() -> None:
            check()
            campaign.undo_back_to_roll()
            campaign.amend(change)

        def mend_record() -> None:
            check()
            campaign.amend(change, record_only=True)

        ways = [
            ("Undo back to it", lambda: desk.attempt(undo_back)),
            ("Mend only the record", lambda: desk.attempt(mend_record)),
        ]
        desk.tell(str(conflict), actions=ways)

    def _commit(self, throw: Throw) -> None:
        roll = self.tray.roll
        # The tray keeps its dice if the move is refused, so that nobody has to throw again.
        if self._desk.do(throw_dice, throw):
            self.tray.release(roll, time.monotonic())
            self.thrown.emit(throw)
        self.changed.emit()

    def pass_on(self) -> None:
        """Give the tray's dice to the roll, if they are ready."""
        self._settling.stop()
        if throw := self.tray.full_throw():
            self._commit(throw)
            self._settling.stop()
        else:
            self.changed.emit()

    def _follow_roll(self, ids: frozenset[Id]) -> None:
        game = self._desk.game
        roll = game.campaign.roll
        pool = roll_pool(game, roll) if roll else None
        if self.tray.follow(roll.serial if roll else None, pool, self._replaces_roll(roll)):
            # Not at once: the move that changed the pool is still being announced.
            self._settling.start()
        gone = roll is None and game.campaign.last is None
        if not self.tray.held and (gone or (roll and not roll.throw and not self._was_open)):
            self._show_photo(None)
        self._was_open = roll is not None

    def _replaces_roll(self, roll: Roll | None) -> bool:
        """Whether a click has put this roll in the place of the one that the tray collects for."""
        campaign, before = self._desk.game.campaign, self.tray.roll
        if roll is None or before is None or roll.owed or roll.serial <= before:
            return False
        return all(one.serial != before for one in campaign.open_rolls)

    def _change_hands(self, ids: frozenset[Id]) -> None:
        """A roll that comes in hand with its throw takes neither stray dice nor their photo."""
        roll, was = self._desk.game.campaign.roll, self._in_hand
        self._in_hand = roll.serial if roll else None
        if roll and roll.serial != was:
            if roll.throw and self.tray.held:
                self._forget()
            elif not self.tray.held and (roll.throw or was is not None):
                self._show_photo(None)

    def _follow_logo(self) -> None:
        if self.logo.value:
            self.tray.set_logo(self.logo.value)
        self.pass_on()

    def _fade(self) -> None:
        if self.tray.fade(time.monotonic()):
            self._forget()

    def _forget(self) -> None:
        self.tray.clear()
        self._show_photo(None)
        self.changed.emit()

    def _show_photo(self, photo: Picture | None) -> None:
        if photo is not self._photo:
            self._photo = photo
            self.picture_changed.emit()
