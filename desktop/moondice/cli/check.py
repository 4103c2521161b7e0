"""`moondice check`: say whether a campaign is whole."""

import argparse
from pathlib import Path

from moondice.cli.errors import complain


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("check", help="say whether a campaign is whole")
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from moondice.campaign.check import check_campaign, newest_good_backup
    from moondice.campaign.errors import Damaged

    try:
        print(f"{args.file} is whole: {check_campaign(args.file, complain)}.")
    except Damaged as error:
        if backup := newest_good_backup(args.file):
            cure = f"Open it in the app to restore the newest good backup, or unzip {backup.path}"
            raise Damaged(f"{error} {cure}", args.file) from error
        raise
    return 0
