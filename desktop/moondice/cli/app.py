"""`moondice [CAMPAIGN] [--phones HOST:PORT]`: open the app."""

import argparse
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from moondice.cli import failed_start
from moondice.cli.errors import complain
from moondice.cli.system import window_problem
from moondice.rules.errors import RuleError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from moondice.host.host import Host
    from moondice.host.phone_switch import PhoneSwitch
    from moondice.ui.shell.window import MainWindow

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
    # No dialog with --phones: only scripts use that option, and they read the exit status.
    dialog = not phones and failed_start.needs_dialog()
    try:
        app, window = _start(campaign, dialog)
    except RuleError as error:
        failed_start.log(str(error))
        return _fail(str(error), dialog)
    except Exception as error:
        return _fail(failed_start.explain(error), dialog)
    if phones:
        desk = window.desk
        assert desk.phones
        try:
            if desk.authority.file is None:
                # Open the campaign again to raise its error here: nobody may be at the window.
                if campaign:
                    desk.authority.open(campaign)
                raise RuleError("--phones needs a campaign. To make one: moondice new FILE")
            desk.phones.switch_on(*phones)
        except RuleError:
            window.close()
            raise
        print(_links(desk.host, desk.phones.switch), flush=True)
    return app.exec()


def _start(campaign: Path | None, dialog: bool) -> tuple["QApplication", "MainWindow"]:
    if campaign and not campaign.exists():
        raise RuleError(f"There is no campaign at {campaign}. To make one: moondice new FILE")
    if problem := window_problem():
        raise RuleError(problem)
    # No other package may plug into pydantic and see the campaign. Looking for one is slow, too.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    # Import the host before PySide6, which slows later imports by reading each module's source.
    import moondice.host.host  # noqa: F401
    from moondice.ui.app import start
    from moondice.ui.shell.failure import before_abort

    def last_words(said: str) -> None:
        where = failed_start.log(said)
        complain(message := f"Qt cannot draw on this screen. Install Moondice again. {where}")
        if dialog:
            failed_start.show_system_dialog(message)

    with before_abort(last_words):
        return start(campaign, _make_switch)


def _fail(message: str, dialog: bool) -> int:
    status = complain(message)
    if dialog and (window_problem() or not _shown_by_qt(message)):
        failed_start.show_system_dialog(message)
    return status


def _shown_by_qt(message: str) -> bool:
    try:
        from moondice.ui.shell.failure import before_abort, show_failure
    except Exception:  # Qt may be the very thing that is broken.
        return False
    with before_abort(lambda _: failed_start.show_system_dialog(message)):
        show_failure(failed_start.TITLE, message)
    return True


def _make_switch(host: "Host") -> "PhoneSwitch":
    from moondice.phones.switch import ServerSwitch

    return ServerSwitch(host)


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
