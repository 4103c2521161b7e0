"""`moondice export`: write a campaign out, by the suffix asked for."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from moondice.cli.errors import complain
from moondice.cli.system import library_problem
from moondice.rules.errors import RuleError
from moondice.rules.words import listed

if TYPE_CHECKING:
    from moondice.campaign.storage.file import CampaignFile

_SUFFIXES = (".json", ".csv", ".md", ".pdf", ".png")
_OPTIONS = {
    "character": (".json", ".pdf"),
    "evening": (".md",),
    "secrets": (".json", ".md", ".pdf"),
    "paper": (".pdf",),
}


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("export", help="write JSON, CSV, Markdown, PDF or PNG")
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign")
    parser.add_argument(
        "out",
        type=Path,
        metavar="OUT",
        help=".json everything; .csv factions; .md the journal; .pdf the sheets; "
        ".png the players' screen",
    )
    parser.add_argument("--character", metavar="NAME", help="only this one (.json, .pdf)")
    parser.add_argument("--evening", type=int, metavar="N", help="only this one (.md)")
    parser.add_argument(
        "--secrets",
        action="store_true",
        default=None,
        help="with the GM's notes and secrets (.md, .pdf, one character's .json)",
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=["a4", "letter"], help="(.pdf; default: your region's)"
    )
    parser.add_argument("--force", action="store_true", help="replace OUT if it exists")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from moondice.campaign.exchange.outgoing import write_export
    from moondice.campaign.storage.snapshot import snapshot

    suffix = args.out.suffix.lower()
    if suffix not in _SUFFIXES:
        raise RuleError(f"{args.out} should end in {listed(_SUFFIXES, 'or')}.")
    for option, suffixes in _OPTIONS.items():
        if getattr(args, option) is not None and suffix not in suffixes:
            raise RuleError(f"--{option} goes only with {listed(suffixes, 'or')}.")
    with snapshot(args.file, complain) as file:
        write_export(args.out, _exported(file, suffix, args), replace=args.force)
    print(f"Wrote {args.out}.")
    return 0


def _exported(file: "CampaignFile", suffix: str, args: argparse.Namespace) -> bytes:
    from moondice.campaign.exchange import characters, factions, recap, whole

    name = args.character
    who = "" if name is None else characters.character_named(file.campaign(), name)
    if suffix == ".json" and who:
        return characters.character_json(file, who, bool(args.secrets))
    if suffix == ".json":
        return whole.campaign_json(file)
    if suffix == ".csv":
        return factions.factions_csv(file.campaign())
    if suffix == ".md":
        return recap.recap(file, args.evening, bool(args.secrets)).encode()
    return _painted(file, suffix, who, args)


def _painted(file: "CampaignFile", suffix: str, who: str, args: argparse.Namespace) -> bytes:
    if problem := library_problem(x11=False):
        raise RuleError(problem)
    from moondice.campaign.rulebook import RULEBOOK
    from moondice.rules.engine.game import Game
    from moondice.ui.printing import documents
    from moondice.ui.printing.paper import local_paper
    from moondice.ui.second_screen import png

    documents.without_a_display()
    game = Game(file.campaign(), RULEBOOK)
    if suffix == ".png":
        return png.players_png(game, file.picture)
    paper = args.paper or local_paper()
    return documents.sheets_pdf(game, file.picture, paper, only=who, secrets=bool(args.secrets))
