"""`moondice import`: read campaigns, characters, spreadsheets, packs and other tools' files."""

import argparse
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from moondice.cli.errors import complain, harmless
from moondice.cli.wildcards import expanded

_ENCODING = (
    "{} was assumed to be in the encoding {}. If letters look wrong, undo the import and name "
    "another, as in --encoding cp1250 or --encoding utf-8."
)


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "import", help="read a campaign, characters, a spreadsheet, a pack or Foundry's files"
    )
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="the campaign: a new one for a whole campaign's .json, and otherwise one that exists",
    )
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SRC",
        help="the files, each known by its content; - reads standard input",
    )
    parser.add_argument("--preview", action="store_true", help="report, and change nothing")
    parser.add_argument("--encoding", default="", help="of text files, such as cp1250")
    parser.add_argument(
        "--played",
        choices=("keep", "replace", "add"),
        help="for a character or crew that has been played here: keep ours (the default), "
        "replace it, or add the file's character beside it",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from moondice.campaign.exchange.contents import Given, piped
    from moondice.campaign.exchange.incoming import Addition, is_long, read_import
    from moondice.campaign.exchange.names import some_of
    from moondice.campaign.exchange.report import NOTHING_NEW
    from moondice.campaign.open_campaign import OpenCampaign
    from moondice.campaign.rulebook import RULEBOOK
    from moondice.campaign.storage.snapshot import snapshot
    from moondice.rules.engine.game import Game

    sources: list[Given] = [
        piped(sys.stdin.buffer) if one == "-" else Path(one) for one in expanded(args.sources)
    ]

    def progress(words: str) -> None:
        if sys.stderr.isatty() and is_long(sources):
            print(harmless(words), file=sys.stderr)

    found = read_import(*sources, encoding=args.encoding, progress=progress)
    if not isinstance(found, Addition):
        if not args.preview:
            found.create(args.file)
        print(harmless(f"{'Would make' if args.preview else 'Made'} {args.file}: {found.summary}."))
        if found.assumed:
            complain(_ENCODING.format(sources[0].name, found.assumed))
        return 0
    found = replace(found, otherwise=args.played or "keep")
    progress("Matching it to the campaign…")
    warnings = []
    if args.preview:
        with snapshot(args.file, complain) as file:
            report = found.preview(Game(file.campaign(), RULEBOOK))
    else:
        with closing(OpenCampaign.open(args.file)) as campaign:
            report = found.add_to(campaign)
        if backup := campaign.left_behind:
            lacks = f"{args.file} lacks some of what was played here."
            warnings.append(f"{lacks} That is kept in {backup.path}")
        warnings.append(campaign.disk.remark)
    nothing = "Nothing changes." if report.questions or not report.unchanged else NOTHING_NEW
    lines = [report.title or nothing, *report.added, *report.changed]
    if report.title and report.unchanged:
        lines.append(f"Unchanged: {some_of(report.unchanged)}")
    print(*map(harmless, lines), sep="\n  ")
    if args.preview:
        print("That is a preview. Nothing was imported.")
    warnings += [
        *(_ENCODING.format(one.name, one.assumed) for one in found.files if one.assumed),
        *(f"Guessed in {text}" for text in report.guessed),
        *(f"Left out of {text}" for text in report.left_out),
    ]
    if report.questions and not args.played:
        warnings.append("To overwrite a sheet that was played here, add --played replace.")
    for warning in filter(None, warnings):
        complain(warning)
    return 0
