"""The one way from a view to the campaign."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from moondice.campaign.open_campaign import OpenCampaign
from moondice.host.authority import Authority, Request
from moondice.host.prefs import Prefs
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import Move, MoveKind, move
from moondice.rules.engine.warnings import warned_label
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.ui.dice_feed import DiceFeed
from moondice.ui.parts import Parts
from moondice.ui.photos import Photos
from moondice.ui.widgets.buttons import Action, MenuItem
from moondice.ui.widgets.text import handing_over_words, is_for_typing

P = ParamSpec("P")


@dataclass(frozen=True)
class Notice:
    text: str
    bad: bool = False
    actions: Sequence[tuple[str, Action]] = ()


class Desk(QObject):
    changed = Signal(object)  # a frozenset of the ids that changed
    opened = Signal()
    refused = Signal(object)  # the RuleError, once it has been told
    closing = Signal()  # the app is ending: stop threads and let go of devices
    # For the main window.
    noticed = Signal(object)
    page_wanted = Signal(str, str)
    words_wanted = Signal(str, object, object)

    def __init__(self, prefs: Prefs, folder: Path) -> None:
        super().__init__()
        self.prefs = prefs
        self.folder = folder  # where new campaigns go
        self.parts = Parts()
        self.authority = Authority()
        self.authority.opened.listen(self.opened.emit)
        self.authority.changed.listen(self.changed.emit)
        self.dice = DiceFeed(self)
        self.photos = Photos(self)

    @property
    def file(self) -> OpenCampaign | None:
        return self.authority.file

    @property
    def game(self) -> Game:
        return self.authority.game

    @property
    def campaign(self) -> OpenCampaign:
        return self.authority.campaign

    def open(self, path: Path) -> bool:
        """The campaign that is open stays so if the new one cannot be opened."""
        return self.authority.is_open(path) or self.attempt(
            lambda: self.use(OpenCampaign.open(path))
        )

    def use(self, file: OpenCampaign | None) -> None:
        if (typing := QApplication.focusWidget()) and is_for_typing(typing):
            typing.clearFocus()  # which commits what was typed, to the campaign it was meant for
        self.authority.use(file)

    def close(self) -> None:
        self.closing.emit()
        self.authority.close()

    def submit(self, chosen: Move, seen: int | None = None) -> bool:
        """Send a move to the host. If it is refused, say why and give False."""
        request, typed = Request(chosen, seen=seen), handing_over_words.get()
        return self.attempt(lambda: self.authority.submit(request, typed))

    def do(
        self, kind: MoveKind[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> bool:
        """Make a move from its kind and arguments, and submit it."""
        typed = handing_over_words.get()
        return self.attempt(
            lambda: self.authority.submit(Request(move(kind, *args, **kwargs)), typed)
        )

    def doing(self, kind: MoveKind[..., object], /, *first: object) -> Callable[..., bool]:
        """A callback that submits a move, given whatever arguments follow these."""
        return lambda *rest: self.do(kind, *first, *rest)

    def attempt(self, action: Action) -> bool:
        try:
            action()
        except RuleError as error:
            self.tell(str(error), bad=True)
            self.refused.emit(error)
            return False
        return True

    def take(self, offer: Offer, seen: int | None = None) -> None:
        if offer.refusal:
            self.tell(offer.refusal, bad=True)
        else:
            self.submit(offer.move, seen)

    def menu_of(self, offers: Iterable[Offer]) -> list[MenuItem]:
        seen = self.authority.revision  # the game may change while the menu is open
        return [
            (warned_label(self.game, offer), partial(self.take, offer, seen)) for offer in offers
        ]

    def undo(self) -> None:
        self.attempt(self.authority.undo)

    def redo(self) -> None:
        self.attempt(self.authority.redo)

    def tell(
        self, text: str, *, bad: bool = False, actions: Sequence[tuple[str, Action]] = ()
    ) -> None:
        """Say something at the foot of the window, without holding up play."""
        self.noticed.emit(Notice(text, bad, actions))

    def show_page(self, name: str, subject: Id = "") -> None:
        self.page_wanted.emit(name, subject)

    def ask_words(
        self,
        question: str,
        on_enter: Callable[[str], object],
        preview: Callable[[str], str] | None = None,
    ) -> None:
        """One key, the words, Enter. If `on_enter` gives False, the words stay to be mended.

        `preview` says, as they are typed, what Enter would make of them.
        """
        self.words_wanted.emit(question, on_enter, preview)
