"""The GM's window with phones: one player is to throw, and another asks to be let in."""

from pathlib import Path

from shots import keep, launch

from tests.phones.client import Phone as Browser
from tests.phones.loopback import Loopback
from tests.ui.phoning import Phone, over_http, wait_until


def make(folder: Path) -> None:
    gm = launch(folder, switch=Loopback)
    gm.desk.phones.choose()
    lobby, wren, brack = gm.desk.host.lobby, Phone(gm, "Wren"), Phone(gm, "Brack")
    links = (gm.desk.phones.switch.seat_url(one.seat) for one in (wren, brack))
    streams = [over_http(Browser(link).events) for link in links]
    wren.open("Prowl")
    lobby.ask(gm.named("Tallow").id)
    wait_until(lambda: gm.desk.phones.awaited and len(lobby.connected) == len(streams))
    keep(gm.window, "seats")
    for stream in streams:
        stream.close()
    gm.window.close()
