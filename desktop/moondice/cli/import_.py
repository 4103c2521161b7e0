"""`moondice import`: read a campaign, a character, factions or a pack."""

import argparse
from contextlib import closing
from pathlib import Path

from moondice.cli.errors import complain


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("import", help="read a campaign, a character, factions or a pack")
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="the campaign: a new one for a whole campaign's .json, and otherwise one that exists",
    )
    parser.add_argument(
        "source",
        type=Path,
        metavar="SRC",
        help=".json (a campaign or a character), .csv (factions) or .toml (a pack)",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from moondice.campaign.exchange.incoming import NOTHING_NEW, Addition, read_import
    from moondice.campaign.open_campaign import OpenCampaign

    found = read_import(args.source)
    if not isinstance(found, Addition):
        found.create(args.file)
        print(f"Made {args.file}: {found.summary}.")
        return 0
    with closing(OpenCampaign.open(args.file)) as campaign:
        receipt = found.add_to(campaign)
    print(receipt.title or NOTHING_NEW, *(line.text for line in receipt.lines), sep="\n  ")
    if backup := campaign.left_behind:
        complain(f"{args.file} lacks some of what was played here. That is kept in {backup.path}")
    for warning in filter(None, [campaign.disk.remark, found.warning]):
        complain(warning)
    return 0
