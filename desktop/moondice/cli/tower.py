"""`moondice tower`: print what a dice tower sends."""

import argparse
import json
import sys
import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from moondice.host.prefs import Prefs
from moondice.rules.errors import RuleError

if TYPE_CHECKING:
    from moondice.devices.tower.meanings import Thrown, Trigger

_DEMO_EVERY = 1.0  # seconds between the demo tower's throws


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("tower", help="print what a dice tower sends")
    parser.add_argument(
        "port",
        nargs="?",
        metavar="PORT",
        help="such as /dev/ttyUSB0, COM3 or demo (default: the tower chosen in the app)",
    )
    parser.add_argument("--baud", type=_positive, metavar="B", help="(default: find it)")
    parser.add_argument("--count", type=_positive, metavar="N", help="end after N events")
    parser.add_argument("--pattern", help="your tower's own form of line, such as 'face={die}'")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from moondice.devices.tower.link import LinkState, TowerLink
    from moondice.devices.tower.meanings import Heard, Thrown, Trigger
    from moondice.devices.tower.pattern import LinePattern
    from moondice.devices.tower.ports import list_ports, port_named
    from moondice.devices.tower.setup import TowerSetup

    if args.port:
        setup = TowerSetup(port=port_named(args.port, list_ports()))
    else:
        setup = Prefs.of_this_user().get("tower", TowerSetup)
    if setup.port is None:
        known = ", ".join(f"{p.device} {p.description}".strip() for p in list_ports()) or "none"
        raise RuleError(f"No tower is set up: give its port, or demo. Ports here: {known}.")
    left: int | None = args.count
    said = ""

    def on_heard(lines: list[Heard]) -> None:
        nonlocal left
        for heard in lines:
            if not isinstance(heard.meaning, Thrown | Trigger):
                print(f"{heard.meaning}  [{heard.line}]", file=sys.stderr, flush=True)
                continue
            # This command has no pool to fill, so dice sent one per line are printed one by one.
            parts = heard.meaning.parts if isinstance(heard.meaning, Thrown) else ()
            events: Sequence[Thrown | Trigger] = parts or [heard.meaning]
            for event in events:
                print(_as_json(event) if args.json else event, flush=True)
                if isinstance(event, Thrown) and event.guessed_form:
                    advise(event.guessed_form)
                if left is not None and (left := left - 1) == 0:
                    link.stop()
                    return

    @cache
    def advise(form: str) -> None:
        advice = f'If that was a throw, --pattern "{form}" reads only lines like it, as sure.'
        print(advice, file=sys.stderr, flush=True)

    def on_state(state: LinkState) -> None:
        nonlocal said
        if state.message != said:
            print(said := state.message, file=sys.stderr, flush=True)

    baud, pattern = args.baud or setup.baud, args.pattern or setup.pattern.strip()
    link = TowerLink(setup.port, on_heard, on_state, baud=baud, first_guess=setup.found_baud)
    link.pattern = LinePattern(pattern) if pattern else None
    over = threading.Event()

    def drop_demo_dice() -> None:
        while link.demo and not over.wait(_DEMO_EVERY):
            link.demo.drop()

    threading.Thread(target=drop_demo_dice, daemon=True).start()
    try:
        link.run(must_open=True)
    except KeyboardInterrupt:
        pass  # With no --count, this is the ordinary way to end.
    finally:
        over.set()
    return 0


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text[:12]) < 10**9):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 up, not {text[:20]!r}")
    return int(text)


def _as_json(event: "Thrown | Trigger") -> str:
    from moondice.devices.tower.meanings import Trigger

    if isinstance(event, Trigger):
        return json.dumps({"event": "trigger"})
    dice = [{"value": die.value, "kind": die.kind or "ordinary"} for die in event.dice]
    return json.dumps({"event": "throw", "dice": dice, "sure": event.sure})
