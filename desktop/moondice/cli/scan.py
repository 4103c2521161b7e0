"""`moondice scan`: read the dice in photos and videos."""

import argparse
import json
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from moondice.cli.wildcards import expanded

if TYPE_CHECKING:
    from moondice.devices.scanner import Finding

# Seconds of work before progress is worth showing, and between reports in a log.
_QUIET_FOR = 1.0
_LOG_EVERY = 10.0

UNKNOWN_LOGO = "A logo was taken for a 6. Say what it stands for with --logo 6 or --logo 1."


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("scan", help="read the dice in photos or videos")
    parser.add_argument("files", nargs="+", metavar="PHOTO|VIDEO")
    parser.add_argument(
        "--annotate", type=Path, metavar="DIR", help="write pictures of what was seen into DIR"
    )
    add_logo_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.set_defaults(run=run)


def add_logo_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--logo",
        type=int,
        choices=(6, 1),
        metavar="6|1",
        help="what a logo on a die stands for (default: an unsure 6)",
    )


def run(args: argparse.Namespace) -> int:
    from moondice.devices.photos.photo import PhotoError
    from moondice.devices.scanner import Scanner

    scanner = Scanner(args.annotate, logo=args.logo)
    sources = expanded(args.files)
    progress = Progress(len(sources))
    write = _as_json if args.json else _as_text
    failed = saw_logo = False
    paths = list(map(Path, sources))
    for done, source in enumerate(sources):
        try:
            found = False
            for finding in scanner.scan(paths[done], progress.show, paths[done + 1 :]):
                found = True
                saw_logo |= any(die.face == "logo" and die.readable for die in finding.scan.dice)
                progress.wipe()
                print(write(source, finding), flush=True)
            if not found and not args.json:
                progress.wipe()
                print(f"{source}: no throw", flush=True)
        except PhotoError as error:
            failed = True
            progress.wipe()
            print(f"moondice: {error}", file=sys.stderr)
        progress.done += 1
        progress.show()
    progress.wipe()
    if saw_logo and args.logo is None:
        print(f"moondice: warning: {UNKNOWN_LOGO}", file=sys.stderr)
    return int(failed)


class Progress:
    """One line on standard error: redrawn on a terminal, and repeated seldom anywhere else."""

    def __init__(self, files: int) -> None:
        self.done = 0
        self._files = files
        self._terminal = sys.stderr.isatty()
        self._due = time.monotonic() + (_QUIET_FOR if self._terminal else _LOG_EVERY)
        self._drawn = 0

    def show(self, frame: int = 0, frames: int = 0) -> None:
        now = time.monotonic()
        if now < self._due or self.done == self._files:
            return
        text = f"Reading file {self.done + 1} of {self._files}"
        if frame:
            text += f", frame {frame}" + (f" of {frames}" if frames >= frame else "")
        if self._terminal:
            print(f"\r{text:<{self._drawn}}", end="", file=sys.stderr, flush=True)
            self._drawn = max(self._drawn, len(text))
        else:
            print(text, file=sys.stderr, flush=True)
            self._due = now + _LOG_EVERY

    def wipe(self) -> None:
        if self._drawn:
            print(f"\r{'':<{self._drawn}}\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0


def _as_json(source: str, finding: "Finding") -> str:
    dice = [
        {
            "value": die.value,
            "kind": "moon" if die.moon else "ordinary",
            "colour": die.colour,
            "face": die.face,
            "readable": die.readable,
            "sure": die.sure,
            "box": die.box,
        }
        for die in finding.scan.dice
    ]
    return json.dumps(
        {
            "source": source,
            "frame": finding.frame or 0,
            "sure": finding.scan.sure,
            "ms": round(finding.ms, 1),
            "dice": dice,
        }
    )


def _as_text(source: str, finding: "Finding") -> str:
    from moondice.devices.photos.reader_bridge import in_table_order

    dice = " ".join(
        f"{'m' if die.moon else ''}{die.value if die.readable else ''}{'' if die.sure else '?'}"
        for die in in_table_order(finding.scan.dice)
    )
    where = source if finding.frame is None else f"{source}, frame {finding.frame}"
    return f"{where}: {dice or 'no dice'}{'' if finding.scan.sure else ' (unsure)'}"
