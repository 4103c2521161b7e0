"""Connects the window to the host: events become Qt signals, and moves become callbacks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from PySide6.QtCore import QObject, Qt, QTimer, Signal, SignalInstance
from PySide6.QtWidgets import QApplication

from moondice.campaign.open_campaign import OpenCampaign
from moondice.host.authority import Request
from moondice.host.host import Host
from moondice.host.phone_control import PhoneControl
from moondice.host.prefs import Prefs
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import Move, MoveKind, move
from moondice.rules.engine.warnings import warned_label
from moondice.rules.model.pending import Setting
from moondice.ui.parts import Parts
from moondice.ui.widgets.buttons import MenuItem
from moondice.ui.widgets.text import handing_over_words, is_for_typing

if TYPE_CHECKING:
    from moondice.host.phone_switch import MakeSwitch
    from moondice.host.sensors import Sensors

P = ParamSpec("P")


class Desk(QObject):
    """Adapts the host to Qt. Widgets use its signals, since Qt disconnects a deleted widget."""

    changed = Signal(object)  # a frozenset of the ids that changed
    opened = Signal()
    closing = Signal()  # the app is ending
    dice_changed = Signal()
    picture_changed = Signal()  # the photo or live picture beside the roll
    paused_changed = Signal()
    photos_busy_changed = Signal()
    handout_added = Signal(str)
    camera_changed = Signal()
    camera_picture_changed = Signal()
    tower_changed = Signal()
    tower_heard = Signal()
    import_changed = Signal()
    # Phones went on or off, or who is connected, asking to join or waited for has changed.
    phones_changed = Signal()
    # Just before and after the widgets hear of something that a phone did.
    phone_acting = Signal()
    phone_acted = Signal()
    # For the main window.
    prompt_wanted = Signal(str)
    noticed = Signal(object)  # a Notice
    page_wanted = Signal(str, str)
    words_wanted = Signal(str, object, object)

    _posted = Signal(object, float)

    def __init__(self, prefs: Prefs, folder: Path, make_switch: "MakeSwitch | None" = None) -> None:
        super().__init__()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self.host = host = Host(prefs, folder, self._post)
        self.prefs, self.parts = prefs, Parts()
        self.authority, self.campaigns, self.rescue = host.authority, host.campaigns, host.rescue
        self.dice, self.photos, self.screen = host.dice, host.photos, host.screen
        self.phones = PhoneControl(host, make_switch) if make_switch else None
        self.open, self.use = host.campaigns.open, host.authority.use
        self.tell, self.attempt = host.notices.tell, host.notices.attempt
        self.show_page = host.notices.show_page
        self._for_a_phone = False
        self._undo_asked_at: int | None = None

        host.authority.leaving.listen(_commit_typing)
        host.authority.opened.listen(self.opened.emit)
        host.authority.changed.listen(partial(self._relay, self.changed))
        host.notices.told.listen(self.noticed.emit)
        host.notices.page_wanted.listen(self.page_wanted.emit)
        host.dice.changed.listen(partial(self._relay, self.dice_changed))
        host.dice.picture_changed.listen(partial(self._relay, self.picture_changed))
        host.dice.paused_changed.listen(self.paused_changed.emit)
        host.photos.busy_changed.listen(self.photos_busy_changed.emit)
        host.handouts.added.listen(self.handout_added.emit)
        host.sensors_made.listen(self._follow_sensors)
        if host.sensors_in_use:
            self._follow_sensors(host.sensors_in_use)
        host.importing.changed.listen(self.import_changed.emit)
        if self.phones:
            self.phones.changed.listen(self._relay_phones)

    @property
    def file(self) -> OpenCampaign | None:
        return self.authority.file

    @property
    def game(self) -> Game:
        return self.authority.game

    @property
    def campaign(self) -> OpenCampaign:
        return self.authority.campaign

    @property
    def sensors(self) -> "Sensors":
        return self.host.sensors

    @property
    def folder(self) -> Path:
        return self.campaigns.folder

    @property
    def from_phone(self) -> bool:
        """Whether the change being announced is a phone's. If so, no focus or scroll may move."""
        return bool(self.authority.acting_seat) or self._for_a_phone

    @contextmanager
    def for_a_phone(self) -> Iterator[None]:
        """Make `from_phone` true in this block, for a phone's changes that are no seat's move."""
        before, self._for_a_phone = self._for_a_phone, True
        try:
            yield
        finally:
            self._for_a_phone = before

    def close(self) -> None:
        self.closing.emit()
        self.host.close()

    def submit(self, chosen: Move, seen: int | None = None) -> bool:
        """Send a move to the host. If it is refused, say why and give False."""
        return self.attempt(lambda: self._send(chosen, seen))

    def do(
        self, kind: MoveKind[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> bool:
        """Make a move from its kind and arguments, and submit it."""
        return self.attempt(lambda: self._send(move(kind, *args, **kwargs)))

    def doing(self, kind: MoveKind[..., object], /, *first: object) -> Callable[..., bool]:
        """A callback that submits a move, given whatever arguments follow these."""
        return lambda *rest: self.do(kind, *first, *rest)

    def take(self, offer: Offer, seen: int | None = None) -> None:
        if offer.refusal:
            self.tell(offer.refusal, bad=True)
        else:
            self.submit(offer.move, seen)

    def set_on_roll(self, key: str, value: Setting) -> None:
        """A callback for the controls of the roll on show."""
        self.dice.set_control(key, value, handing_over_words.get())

    def menu_of(self, offers: Iterable[Offer]) -> list[MenuItem]:
        seen = self.authority.revision  # the game may change while the menu is open
        return [
            (warned_label(self.game, offer), partial(self.take, offer, seen)) for offer in offers
        ]

    def undo(self) -> None:
        """Undo the last move. If it came from a phone, first name it and ask the GM to confirm."""
        file, revision = self.file, self.authority.revision
        if file and file.undo_by_phone and revision != self._undo_asked_at:
            self._undo_asked_at = revision
            words = f"The last move came from a phone: {file.undo_title}."
            self.tell(f"{words} Undo again to take it back.", actions=[("Undo it", self.undo)])
        else:
            self.undo_as_shown()

    def undo_as_shown(self) -> None:
        """Undo without asking, for a button whose label already names the move."""
        self.attempt(self.authority.undo)

    def redo(self) -> None:
        self.attempt(self.authority.redo)

    def ask_words(
        self,
        label: str,
        on_enter: Callable[[str], object],
        preview: Callable[[str], str] | None = None,
    ) -> None:
        """Open a line to type in. If `on_enter` gives False, the line stays open for correction.

        `preview` says, as they are typed, what Enter would make of them.
        """
        self.words_wanted.emit(label, on_enter, preview)

    def _follow_sensors(self, sensors: "Sensors") -> None:
        sensors.camera.changed.listen(self.camera_changed.emit)
        sensors.camera.picture_changed.listen(self.camera_picture_changed.emit)
        sensors.tower_changed.listen(self.tower_changed.emit)
        sensors.tower_heard.listen(self.tower_heard.emit)

    def _relay(self, signal: SignalInstance, *news: object) -> None:
        if not self.from_phone:
            signal.emit(*news)
            return
        self.phone_acting.emit()
        signal.emit(*news)
        self.phone_acted.emit()

    def _relay_phones(self) -> None:
        if self.phones and self.phones.on:
            with self.for_a_phone():
                self._relay(self.phones_changed)
        else:
            self.phones_changed.emit()

    def _send(self, chosen: Move, seen: int | None = None) -> None:
        self.authority.submit(Request(chosen, seen=seen), handing_over_words.get())

    def _post(self, call: Callable[[], object], delay: float = 0.0) -> None:
        self._posted.emit(call, delay)

    def _call(self, call: Callable[[], object], delay: float) -> None:
        if delay:
            QTimer.singleShot(round(delay * 1000), self, call)
        else:
            call()


def _commit_typing() -> None:
    """Take the focus from any text field, which makes the field submit its words."""
    if (typing := QApplication.focusWidget()) and is_for_typing(typing):
        typing.clearFocus()
