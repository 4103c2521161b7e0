"""Carries readings from every source through the tray to the roll."""

import time
from typing import TYPE_CHECKING

from moondice.campaign.events import Event
from moondice.devices.photos.logo import LogoSetting
from moondice.devices.tray.reading import ReadDie, Reading, is_sensor, rolled_reading, typed_reading
from moondice.devices.tray.tray import STRAY_LIFE, Tray
from moondice.host.amender import Amender
from moondice.host.authority import Authority, Request
from moondice.host.notices import Notices
from moondice.host.prefs import Prefs
from moondice.host.threads import Post, Timer
from moondice.rules.core.rolls.story import StorySettings
from moondice.rules.dice import Die, Source, Throw
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.rolling import (
    clear_result,
    close_roll,
    discard_throw,
    set_roll,
    throw_dice,
)
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import is_roll
from moondice.rules.model.pending import LAST_ROLL, Roll, Setting
from moondice.rules.views.roll_card import RollCard, show_no_roll, show_roll

if TYPE_CHECKING:
    from moondice.host.pictures import Picture

# The tray is asked a little after a stray throw's life has ended, since timers may run early.
_FADE_AFTER = STRAY_LIFE * 1.1


class DiceFeed:
    """Holds the tray, gives each full throw to the roll in hand, and corrects dice afterwards."""

    def __init__(self, authority: Authority, notices: Notices, prefs: Prefs, post: Post) -> None:
        self._authority, self._attempt = authority, notices.attempt
        self.changed: Event[[]] = Event()
        self.picture_changed: Event[[]] = Event()
        self.paused_changed: Event[[]] = Event()
        self.thrown: Event[[Throw]] = Event()  # once the throw has counted for a roll
        self.tray = Tray()
        self.logo = LogoSetting(prefs)
        self.logo.listeners.append(self._follow_logo)
        self.paused = False
        self.change = Amender(authority, notices).change
        self._photo: Picture | None = None
        self._sent: dict[int, Picture] = {}  # the photos that players sent, by their rolls' serials
        self._live: Picture | None = None
        self._was_open = False
        self._fading = Timer(post, self.fade, _FADE_AFTER)
        self._settling = Timer(post, self.pass_on)
        self._serial_in_hand: int | None = None
        authority.changed.listen(self._follow_roll)
        authority.changed.listen(self._change_hands)
        authority.opened.listen(self.tray.reset)
        authority.opened.listen(self._sent.clear)
        authority.opened.listen(self._forget)
        authority.changed.listen(self._follow_sent_photos)

    @property
    def roll(self) -> Roll | None:
        """The roll on show: the open one, or else the last, unless stray dice cover it."""
        campaign = self._authority.game.campaign
        return campaign.roll or (None if self.tray.held else campaign.last)

    @property
    def dice(self) -> tuple[Die, ...]:
        roll = self.roll
        return roll.throw.dice if roll and roll.throw and not self.tray.held else self.tray.dice

    def card(self) -> RollCard:
        """What the roll panel and Ctrl+K both show."""
        game, roll = self._authority.game, self.roll
        if roll is None:
            return show_no_roll(game, self.dice)
        return show_roll(game, roll, self._authority.campaign.as_rolled(roll))

    @property
    def picture(self) -> "Picture | None":
        return self._photo or self._sent_photo() or self._live

    def _sent_photo(self) -> "Picture | None":
        """A player's photo is shown with their roll, for as long as the dice are from it."""
        roll = self.roll
        if roll is None or roll.serial not in self._sent:
            return None
        source = self.tray.source if self.tray.held else roll.throw and roll.throw.source
        return self._sent[roll.serial] if source is Source.PHOTO else None

    def note_sent(self, serial: int, photo: "Picture | None" = None) -> None:
        """A player has changed the dice of this roll, perhaps with a photo."""
        if photo:
            self._sent[serial] = photo
        if self.roll and self.roll.serial == serial and (photo or not self.tray.held):
            self._photo = None
        self.picture_changed.announce()
        self.changed.announce()

    def _follow_sent_photos(self, ids: frozenset[Id]) -> None:
        campaign = self._authority.game.campaign
        if self._sent and any(map(is_roll, ids)):
            in_play = {one.serial for one in (*campaign.open_rolls, campaign.last) if one}
            for serial in self._sent.keys() - in_play:
                del self._sent[serial]
            self.picture_changed.announce()

    def set_live(self, picture: "Picture | None") -> None:
        """The camera's picture, shown whenever no photo is."""
        self._live = picture
        self.picture_changed.announce()

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        self.paused_changed.announce()

    def add(self, reading: Reading, photo: "Picture | None" = None) -> bool:
        """Put a reading in the tray. Says whether it was taken."""
        roll = self._authority.game.campaign.roll
        deciding = roll is not None and roll.throw is not None
        # Players fidget while they think, and that must not replace the throw.
        if is_sensor(reading.source) and (self.paused or deciding):
            return False
        if not self._attempt(lambda: self.tray.add(reading, time.monotonic())):
            return False
        if photo and roll:
            self._sent.pop(roll.serial, None)
        self._show_photo(photo)
        self._fading.start()
        if deciding:
            self._submit(move(discard_throw))
        self.pass_on()
        return True

    def add_typed(self, text: str) -> bool:
        return self._attempt(lambda: self.add(typed_reading(text, self.tray.pool)))

    def add_clicked(self, die: Die) -> None:
        self.add(Reading((ReadDie.of(die),), Source.CLICKED))

    def roll_for_me(self) -> None:
        def throw() -> None:
            if self.tray.pool is None:
                raise RuleError("No roll is open. Click an action or an attribute first.")
            self.add(rolled_reading(self.tray.pool))

        self._attempt(throw)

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

    def correct(self, index: int, die: Die | None) -> None:
        """Replace one of the dice on show, or with None remove it."""
        roll = self.roll
        if self.tray.held or roll is None or roll.throw is None:
            self.tray.correct(index, die)
            self.pass_on()
            return
        old = roll.throw.dice
        dice = (*old[:index], *filter(None, [die]), *old[index + 1 :])
        if not dice:
            self.discard()
            return
        throw = roll.throw.but(dice=dice, corrected=True)
        same_kind = die is not None and die.kind == old[index].kind
        if same_kind or throw.called or roll_pool(self._authority.game, roll).fits(dice):
            self.change(move(throw_dice, throw))
        elif self.change(move(discard_throw)):
            self.tray.put_back(throw)
            self.changed.announce()

    def set_control(self, key: str, value: Setting, holds_typing: bool = False) -> None:
        """Change the roll on show. Dice that no longer make its pool go back to the tray."""
        before = self.roll
        if before is None or before.settings.get(key) == value:
            return
        words_only = StorySettings.declares(key)
        if not (self.change(move(set_roll, key, value), holds_typing, words_only) and before.throw):
            return
        roll, last = self._authority.game.campaign.roll, self._authority.game.campaign.last
        if last and last.throw == before.throw and last.settings.get(key) == value:
            return  # The roll resolved with its dice, so any open roll is the next of a chain.
        if roll and not roll.throw and (roll.kind, roll.settings.get(key)) == (before.kind, value):
            self.tray.put_back(before.throw)
            self.changed.announce()

    def put_away(self) -> None:
        """Close the open roll, or else drop stray dice, or else clear the last result."""
        campaign = self._authority.game.campaign
        if campaign.roll:
            self._submit(move(close_roll))
        elif self.tray.held:
            self.discard()
        elif campaign.last:
            self._submit(move(clear_result))

    def _submit(self, chosen: Move) -> bool:
        return self._attempt(lambda: self._authority.submit(Request(chosen)))

    def _commit(self, throw: Throw) -> None:
        roll = self.tray.roll
        # The tray keeps its dice if the move is refused, so that nobody has to throw again.
        if self._attempt(lambda: self._authority.submit(Request(move(throw_dice, throw)))):
            self.tray.release(roll, time.monotonic())
            self.thrown.announce(throw)
        self.changed.announce()

    def pass_on(self) -> None:
        """Give the tray's dice to the roll, if they are ready."""
        self._settling.stop()
        if throw := self.tray.full_throw():
            self._commit(throw)
            self._settling.stop()
        else:
            self.changed.announce()

    def _follow_roll(self, ids: frozenset[Id]) -> None:
        game = self._authority.game
        roll = game.campaign.roll
        pool = roll_pool(game, roll) if roll else None
        if self.tray.follow(roll.serial if roll else None, pool, self._replaces_roll(roll)):
            # Later, because the move that changed the pool is still being announced.
            self._settling.start()
        gone = roll is None and game.campaign.last is None
        if not self.tray.held and (gone or (roll and not roll.throw and not self._was_open)):
            self._show_photo(None)
        self._was_open = roll is not None

    def _replaces_roll(self, roll: Roll | None) -> bool:
        """Whether a click has put this roll in the place of the one that the tray collects for."""
        campaign, before = self._authority.game.campaign, self.tray.roll
        if roll is None or before is None or roll.owed or roll.serial <= before:
            return False
        return all(one.serial != before for one in campaign.open_rolls)

    def _change_hands(self, ids: frozenset[Id]) -> None:
        """When another roll is taken in hand, drop the dice and the photo that are not for it."""
        roll, was = self._authority.game.campaign.roll, self._serial_in_hand
        self._serial_in_hand = roll.serial if roll else None
        if roll and roll.serial != was:
            if roll.throw and self.tray.held:
                self._forget()
            elif not self.tray.held and (roll.throw or was is not None):
                self._show_photo(None)
        last = self._authority.game.campaign.last
        # A player can finish a waiting roll that was never in the GM's hand.
        theirs = self._authority.acting_seat and LAST_ROLL in ids and last and last.serial != was
        if theirs and not (roll or self.tray.held):
            self._show_photo(None)

    def _follow_logo(self) -> None:
        if self.logo.value:
            self.tray.set_logo(self.logo.value)
        self.pass_on()

    def fade(self) -> None:
        """Drop dice that no roll has claimed in time."""
        if self.tray.fade(time.monotonic()):
            self._forget()

    def _forget(self) -> None:
        self.tray.clear()
        self._show_photo(None)
        self.changed.announce()

    def _show_photo(self, photo: "Picture | None") -> None:
        if photo is not self._photo:
            self._photo = photo
            self.picture_changed.announce()
