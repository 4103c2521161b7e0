"""Reads the words of a command line. Each command is a module with `add_to` and `run`."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import NoReturn

from moondice import __version__
from moondice.cli import app, check, doctor, export, import_, new, odds, roll, scan, tower
from moondice.cli.errors import complain
from moondice.cli.failed_start import show_system_dialog

# In the order of --help. A command imports Qt, the rulebook or a device only when it runs, so
# that the other commands start quickly, and work where Qt cannot load.
_COMMANDS = (new, roll, odds, scan, tower, export, import_, check, doctor)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message}. See {self.prog} --help.")
        if sys.stderr is None:  # Several files were dropped on a windowed program, say.
            show_system_dialog(f"{message[0].upper()}{message[1:]}.")
        self.exit(2)


def parse(words: Sequence[str]) -> Callable[[], int]:
    """What the words ask for, ready to be run."""
    parser: argparse.ArgumentParser = _Parser(
        prog="moondice",
        usage="moondice [CAMPAIGN] [--phones HOST:PORT]\n       moondice COMMAND ...",
        description="A table companion for Blades in the Dark that reads real dice. "
        "With no command it opens the app, on CAMPAIGN or else on the last campaign.",
    )
    parser.add_argument("--version", action="version", version=f"moondice {__version__}")
    app.add_options(parser)
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", prog="moondice", required=True
    )
    for command in _COMMANDS:
        command.add_to(commands)
    options = _Parser(prog="moondice", add_help=False, allow_abbrev=False)
    app.add_options(options)
    phones = None
    if words and words[0] not in commands.choices:
        given, words = options.parse_known_args(words)
        phones = given.phones
    first = words[0] if words else None
    if phones and first in commands.choices:
        parser.error(f"--phones goes with the app, not with “{first}”")
    if first is not None and (first in commands.choices or first.startswith("-")):
        args = parser.parse_args(words)
        return partial(args.run, args)
    if first is not None and not Path(first).suffix and not os.path.lexists(first):
        guess = get_close_matches(first, commands.choices, n=1)
        hint = f" (did you mean {guess[0]}?)" if guess else ""
        parser.error(f"“{first}” is neither a command nor a campaign{hint}")
    if len(words) > 1:
        parser.error(f"the app opens one campaign and takes only --phones, not “{words[1]}”")
    return partial(app.run, Path(first) if first else None, phones)
