"""The one way from a view to the campaign."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from moondice.campaign.open_campaign import OpenCampaign
from moondice.campaign.rulebook import RULEBOOK
from moondice.host.prefs import Prefs
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.warnings import warned_label
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import MANY, SINGLES, Campaign
from moondice.ui.dice_feed import DiceFeed
from moondice.ui.parts import Parts
from moondice.ui.photos import Photos
from moondice.ui.widgets.buttons import Action, MenuItem
from moondice.ui.widgets.text import handing_over_words, is_for_typing

P = ParamSpec("P")

EVERYTHING = frozenset([*SINGLES, *MANY])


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
        self.file: OpenCampaign | None = None
        self._no_game = Game(Campaign.of([]), RULEBOOK)
        self.dice = DiceFeed(self)
        self.photos = Photos(self)

    @property
    def game(self) -> Game:
        return self.file.game if self.file else self._no_game

    @property
    def campaign(self) -> OpenCampaign:
        if self.file is None:
            raise RuleError("Open a campaign first.")
        return self.file

    def open(self, path: Path) -> bool:
        """The campaign that is open stays so if the new one cannot be opened."""
        if self.file and self.file.path.resolve() == path.resolve():
            return True
        return self.attempt(lambda: self.use(OpenCampaign.open(path)))

    def use(self, file: OpenCampaign | None) -> None:
        if (typing := QApplication.focusWidget()) and is_for_typing(typing):
            typing.clearFocus()  # which commits what was typed, to the campaign it was meant for
        if self.file:
            self.file.close()
        self.file = file
        if file:
            file.subscribe(self.changed.emit)
        self.opened.emit()
        self.changed.emit(EVERYTHING)

    def close(self) -> None:
        self.closing.emit()
        if self.file:
            self.file.close()
            self.file = None

    def do(
        self, rule: Callable[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> bool:
        """Play a move and save it. If it is refused, say why and give False."""
        if handing_over_words.get():
            return self.attempt(lambda: self.campaign.keep_words(rule, *args, **kwargs))
        return self.attempt(lambda: self.campaign.do(rule, *args, **kwargs))

    def doing(self, rule: Callable[..., object], /, *first: object) -> Callable[..., bool]:
        """A callback that plays a move, given whatever arguments follow these."""
        return lambda *rest: self.do(rule, *first, *rest)

    def attempt(self, action: Action) -> bool:
        try:
            action()
        except RuleError as error:
            self.tell(str(error), bad=True)
            self.refused.emit(error)
            return False
        return True

    def take(self, offer: Offer) -> None:
        if offer.refusal:
            self.tell(offer.refusal, bad=True)
        else:
            self.do(offer.move)

    def menu_of(self, offers: Iterable[Offer]) -> list[MenuItem]:
        return [(warned_label(self.game, offer), partial(self.take, offer)) for offer in offers]

    def undo(self) -> None:
        if self.file and self.file.undo_title:
            self.attempt(self.file.undo)

    def redo(self) -> None:
        if self.file and self.file.redo_title:
            self.attempt(self.file.redo)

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
