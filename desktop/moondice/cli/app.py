"""`moondice [CAMPAIGN] [--phones HOST:PORT]`: open the app."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from moondice.cli.system import window_problem
from moondice.rules.errors import RuleError

if TYPE_CHECKING:
    from moondice.host.host import Host
    from moondice.host.phone_switch import PhoneSwitch

_LAST_PORT = 65535


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--phones",
        metavar="HOST:PORT",
        type=_host_and_port,
        help="open the app with the phones on, and print their links; "
        "0.0.0.0 picks the room's network, and port 0 picks a port",
    )


def run(campaign: Path | None, phones: tuple[str, int] | None = None) -> int:
    if campaign and not campaign.exists():
        raise RuleError(f"There is no campaign at {campaign}. To make one: moondice new FILE")
    if problem := window_problem():
        raise RuleError(problem)
    # The host comes first. Once PySide6 is loaded, it reads the source of each module imported.
    import moondice.host.host  # noqa: F401
    from moondice.ui.app import start

    app, window = start(campaign, _make_switch)
    if phones:
        desk = window.desk
        assert desk.phones
        try:
            if desk.authority.file is None:
                # The window has said why, but nobody may be there to see it.
                if campaign:
                    desk.authority.open(campaign)
                raise RuleError("--phones needs a campaign. To make one: moondice new FILE")
            desk.phones.switch_on(*phones)
        except RuleError:
            window.close()
            raise
        print(_links(desk.host, desk.phones.switch), flush=True)
    return app.exec()


def _make_switch(host: "Host") -> "PhoneSwitch":
    from moondice.phones.switch import Switch

    return Switch(host)


def _links(host: "Host", switch: "PhoneSwitch") -> str:
    seats = {name: switch.seat_url(seat) for name, seat in host.lobby.seats().items()}
    return json.dumps({"join": switch.join_url, "seats": seats})


def _host_and_port(words: str) -> tuple[str, int]:
    host, colon, port = words.rpartition(":")
    if not (colon and port.isascii() and port.isdigit() and int(port) <= _LAST_PORT):
        raise argparse.ArgumentTypeError(
            f"“{words}” is not HOST:PORT, such as 192.168.1.20:8000, with a port up to {_LAST_PORT}"
        )
    return host.removeprefix("[").removesuffix("]"), int(port)
