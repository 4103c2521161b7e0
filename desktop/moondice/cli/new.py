"""`moondice new`: make a campaign file."""

import argparse
from pathlib import Path


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("new", help="make a campaign; never overwrites")
    parser.add_argument("file", type=Path, metavar="FILE", help="such as crew.moondice")
    parser.add_argument("--sample", action="store_true", help="start with a crew in mid-score")
    parser.add_argument(
        "--edition",
        choices=["published", "quick-start"],
        default="published",
        help="the rules to play by, which cannot be changed later (default: published)",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from moondice.campaign.create import create_campaign

    create_campaign(args.file, sample=args.sample, edition=args.edition)
    print(f"Made {args.file}.")
    return 0
