"""The card for a phone's request for a seat. It is in the rail, so it covers and moves nothing."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.host.lobby import SeatRequest
from moondice.ui.desk import Desk
from moondice.ui.phone_side.lamp import TITLE
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import Card, column
from moondice.ui.widgets.text import Label, set_tip

_PAD = 7


def describe_request(desk: Desk, request: SeatRequest) -> tuple[str, bool]:
    """The request in words, and whether granting it would take the seat from another phone."""
    if request.seat is None:
        return "A phone asks for a new character.", False
    if request.seat in desk.host.lobby.connected:
        return "A phone asks for this seat. Another has it now.", True
    if request.seat in desk.host.links.seated:
        return "A phone asks for this seat. One that is away has it.", True
    return "A phone asks for this seat.", False


def let_in(desk: Desk, request: SeatRequest) -> None:
    # A new character's guide is for the player to fill in, so it must not take the GM's focus.
    with desk.for_a_phone():
        desk.attempt(partial(desk.host.lobby.let_in, request))


class SeatRequestView(QWidget):
    """Shows the oldest request for a seat until it is answered. Settings lists all the requests."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.name, self.words = Label("", "name"), Label("", "small", wrap=True)
        self.let_in = Chip("Let in", look="primary", role="small")
        self.turn_away = Chip("Turn away", look="plain", role="small")
        every = partial(desk.show_page, "Settings", TITLE)
        self.more = Chip("", every, look="plain", role="small")
        # The card grows upward, so with the buttons last they stay put however many phones ask.
        pieces = (self.more, self.name, self.words, 3, self.let_in, self.turn_away)
        card = Card(column(*pieces, gap=1, pad=_PAD), "raised")
        card.set_edge("ember")
        self.setLayout(column(card, 6, gap=0))
        self.setFixedWidth(theme.RAIL_WIDTH - 8)
        desk.phones_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        lobby = self._desk.host.lobby
        if not lobby.requests:
            return
        first, *rest = lobby.requests
        words, displaces = describe_request(self._desk, first)
        self.name.set_text(first.name)
        set_tip(self, f"{first.name}, from {first.phone}" if first.phone else first.name)
        self.words.set_text(words, "warning" if displaces else "quiet")
        # Set the text's height here: the rail centres this widget, and would use the wrong width.
        self.words.setMinimumHeight(0)
        self.words.setMinimumHeight(self.words.heightForWidth(self.width() - 2 * _PAD))
        self.let_in.on_click = partial(let_in, self._desk, first)
        self.let_in.setAccessibleName(f"Let in: {first.name}")
        self.let_in.setAccessibleDescription(words)
        self.turn_away.on_click = partial(lobby.turn_away, first)
        self.turn_away.setAccessibleName(f"Turn away: {first.name}")
        self.more.set_text(f"{len(rest)} more")
        self.more.setVisible(bool(rest))
