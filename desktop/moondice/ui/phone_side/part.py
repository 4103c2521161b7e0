"""What the phones add to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.host.phone_control import PLAIN_HTTP, PhoneControl
from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.phone_side.lamp import CODE_KEY, TITLE, PhonesLamp
from moondice.ui.widgets.layout import WhenShown


def install(desk: Desk) -> None:
    if (phones := desk.phones) is None:
        return
    settings, command = partial(desk.show_page, "Settings", TITLE), partial(Command, menu="Screen")
    desk.parts.fill("status", partial(PhonesLamp, desk, phones, settings))
    desk.parts.fill("rail", partial(_door, desk))
    desk.parts.settings[TITLE] = partial(_section, desk, phones)

    def toggle() -> None:
        if phones.on:
            phones.switch_off()
            desk.tell("The phones are off.")
        elif phones.choose() and desk.screen.faces_players:
            words = f"The phones are on, at {phones.switch.address}. {PLAIN_HTTP}"
            desk.tell(words, actions=[("Choose another address", settings)])
        else:
            settings()  # Settings shows the QR code, or says what went wrong

    def toggle_code() -> None:
        if phones.on and desk.screen.faces_players:
            phones.toggle_code()
        else:
            settings()

    desk.parts.commands += [
        command("Switch the phones on or off", toggle),
        command("Put up the phones’ QR code, or take it down", toggle_code, keys=CODE_KEY),
        command("Set up the phones", settings),
    ]


def _door(desk: Desk) -> QWidget:
    def make() -> QWidget:
        from moondice.ui.phone_side.door import SeatRequestView

        return SeatRequestView(desk)

    holder = WhenShown(make)
    holder.hide()
    desk.phones_changed.connect(lambda: holder.setVisible(bool(desk.host.lobby.requests)))
    return holder


def _section(desk: Desk, phones: PhoneControl) -> QWidget:
    from moondice.ui.phone_side.section import PhonesSection

    return PhonesSection(desk, phones)
