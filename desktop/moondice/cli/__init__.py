"""The command line. Each command is a module with `add_to(commands)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NoReturn

from moondice import __version__
from moondice.cli import app, check, doctor, export, import_, new, odds, roll, scan, tower
from moondice.rules.frozen import RuleError

# In the order of --help. Each imports Qt, OpenCV and the campaign only inside its `run`.
COMMANDS = (
    new,
    roll,
    odds,
    scan,
    tower,
    export,
    import_,
    check,
    doctor,
)

_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _complain(f"{message}. See {self.prog} --help.")
        sys.exit(2)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A legacy console, or a file name that is not UTF-8, must not end in a traceback.
            stream.reconfigure(errors="replace")
    args = _parse(sys.argv[1:] if argv is None else argv)
    try:
        status: int = args.run(args)
        print(end="", flush=True)
    except RuleError as error:
        return _complain(str(error))
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _complain(f"{where}{error.strerror or error}.")
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser: argparse.ArgumentParser = _Parser(
        prog="moondice",
        usage="moondice [CAMPAIGN]\n       moondice COMMAND ...",
        description="A table companion for Blades in the Dark that reads real dice. "
        "With no command it opens the app, on CAMPAIGN or else on the last campaign.",
    )
    parser.add_argument("--version", action="version", version=f"moondice {__version__}")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", prog="moondice", required=True
    )
    for command in COMMANDS:
        command.add_to(commands)
    first = words[0] if words else None
    if first is not None and (first in commands.choices or first.startswith("-")):
        return parser.parse_args(words)
    if first is not None and not Path(first).suffix and not os.path.lexists(first):
        guess = get_close_matches(first, commands.choices, n=1)
        hint = f" (did you mean {guess[0]}?)" if guess else ""
        parser.error(f"“{first}” is neither a command nor a campaign{hint}")
    if len(words) > 1:
        parser.error(f"the app opens one campaign and takes no options, such as “{words[1]}”")
    return argparse.Namespace(run=app.run, campaign=Path(first) if first else None)


def _complain(message: str) -> int:
    print("moondice:", " ".join(message.splitlines()), file=sys.stderr)
    return 1
