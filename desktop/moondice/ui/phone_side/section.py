"""The Settings section for phones: the switch, the QR code and the seats."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from moondice.host.lobby import SeatRequest
from moondice.host.phone_control import PLAIN_HTTP, PhoneControl
from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.phone_side.door import describe_request, let_in
from moondice.ui.phone_side.lamp import CODE_KEY, TITLE
from moondice.ui.second_screen.second import SecondScreen
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, Chips
from moondice.ui.widgets.lamp import Lamp
from moondice.ui.widgets.layout import STRETCH, Card, Keyed, boxed, column, divider, row
from moondice.ui.widgets.qr import QrCode
from moondice.ui.widgets.switch import SwitchRow
from moondice.ui.widgets.text import Label, heading, paragraph

_SUMMARY = "Each player gets their own sheet, over the room’s Wi-Fi, with nothing to install."
_SCAN = "Players join the same Wi-Fi as this computer, then point their cameras at the code."
_WHAT_TO_TRY = (
    "Check that the phone is on the same Wi-Fi as this computer, with no VPN.",
    "If this computer has other addresses, choose another one here.",
    "Let Moondice through this computer’s firewall, which may be asking you now. On Windows, "
    "allow public networks too, since it counts any new Wi-Fi as one.",
    "Guest, café and campus networks often keep devices apart. Start a hotspot on any phone, "
    "join this computer and the other phones to it, and choose its address here.",
)


class SeatLine(QWidget):
    """A character, the state of their phone, and the button that takes the seat back."""

    def __init__(self, desk: Desk, seat: Id) -> None:
        super().__init__()
        self.name, self.lamp = Label("", "name"), Lamp()
        self.name.setFixedWidth(170)
        self.take_back = Chip(
            "Take the seat back", partial(desk.host.links.take_back, seat), role="small"
        )
        self.setLayout(row(self.name, self.lamp, STRETCH, self.take_back))


class RequestLine(Card):
    """One phone's request for a seat, with buttons to let it in or turn it away."""

    def __init__(self, desk: Desk, request: SeatRequest) -> None:
        super().__init__(fill="raised")
        name, self.words = Label(request.name, "name"), Label("", "small", wrap=True)
        welcome = Chip("Let in", partial(let_in, desk, request), look="primary", role="small")
        refuse = Chip("Turn away", partial(desk.host.lobby.turn_away, request), role="small")
        for button in (welcome, refuse):
            button.setAccessibleName(f"{button.text()}: {request.name}")
        line = row(welcome, refuse, pad=8)
        line.insertLayout(0, column(name, self.words, gap=0), 1)
        self.setLayout(line)


class PhonesSection(View):
    """The switch and the address, the code to scan, and who has which seat."""

    watches = ("character",)

    def __init__(self, desk: Desk, phones: PhoneControl) -> None:
        super().__init__(desk)
        self._phones, self._url_in_code = phones, ""
        self.switch = SwitchRow(TITLE, f"{_SUMMARY} {PLAIN_HTTP}", self._toggle)
        self.trouble = paragraph(tone="warning")
        self.addresses = Chips(phones.choose)
        self.code = QrCode("The QR code by which phones join", 270)
        self.url = Label("", "small", "quiet", wrap=True)
        self.put_up = Chip("", phones.toggle_code, key=CODE_KEY)
        self._no_screen = paragraph("With no second screen, turn this one to the players.")
        beside = column(
            paragraph(_SCAN, "text"),
            self.url,
            row(self.put_up, STRETCH),
            self._no_screen,
            6,
            heading("This computer’s address"),
            self.addresses,
            STRETCH,
        )
        joining = row(self.code, gap=theme.PAD)
        joining.addLayout(beside, 1)
        tries = (paragraph(f"{n}.  {words}", "text") for n, words in enumerate(_WHAT_TO_TRY, 1))
        title = Label("No phone has got through yet", "lead", "warning")
        self.advice = Card(column(title, *tries, gap=4, pad=12))
        self.seats: Keyed[Id, SeatLine] = Keyed(column(gap=4), partial(SeatLine, desk))
        self.requests: Keyed[SeatRequest, RequestLine] = Keyed(column(), partial(RequestLine, desk))
        seats = (divider(), heading("Seats"), self.seats.layout, self.requests.layout)
        self._while_on = boxed(column(joining, self.advice, *seats, gap=theme.PAD))
        self.setLayout(column(self.switch, self.trouble, self._while_on, gap=theme.PAD))
        desk.phones_changed.connect(self.invalidate)
        if second := desk.findChild(SecondScreen):
            second.changed.connect(self._show_put_up)
            second.redrawn.connect(self._show_put_up)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()  # the computer may have joined another network

    def refresh(self) -> None:
        phones = self._phones
        self.switch.set_state(phones.on)
        self.trouble.show_text(phones.trouble)
        self._while_on.setVisible(phones.on)
        if phones.on:
            self._show_joining()
            self._show_seats()

    def _show_joining(self) -> None:
        phones, switch = self._phones, self._phones.switch
        if switch.join_url != self._url_in_code:
            self._url_in_code = switch.join_url
            self.code.show_rows(phones.code().rows)
            self.url.set_text(switch.join_url)
        networks = {
            one.address: f"{one.address} ({', '.join(filter(None, (one.name, one.doubt)))})"
            for one in switch.addresses()
        }
        networks.setdefault(switch.address, switch.address)
        self.addresses.set_options(networks, switch.address)
        self.advice.setVisible(phones.nobody_came)
        self._show_put_up()

    def _show_put_up(self) -> None:
        if self.isVisible() and self._phones.on:
            screen = self.desk.screen
            up, down = "Put it on the players’ screen", "Take it off the players’ screen"
            self.put_up.set_text(down if screen.shows_code else up)
            self.put_up.setVisible(screen.faces_players)
            self._no_screen.setVisible(not screen.up)

    def _show_seats(self) -> None:
        lobby, links = self.desk.host.lobby, self.desk.host.links
        everyone = dict.fromkeys([*lobby.seats().values(), *sorted(links.seated)])
        for seat, line in self.seats.show(everyone).items():
            line.name.set_text(name := self.game.name_of(seat))
            line.take_back.setAccessibleName(f"Take the seat back: {name}")
            line.take_back.setVisible(seat in links.seated)
            if seat in lobby.connected:
                line.lamp.set_state("Connected", "on")
            elif seat in links.seated:
                line.lamp.set_state("Their phone is locked or out of range", "waiting")
            else:
                line.lamp.set_state("No phone", "off")
        for request, asking in self.requests.show(lobby.requests).items():
            words, displaces = describe_request(self.desk, request)
            asking.words.set_text(words, "warning" if displaces else "quiet")

    def _toggle(self) -> None:
        if self._phones.on:
            self._phones.switch_off()
        else:
            self._phones.choose()
