"""The journal as Markdown, for the group's chat."""

import re
from collections.abc import Iterator
from itertools import groupby

from moondice.campaign.errors import CampaignError
from moondice.campaign.file import CampaignFile
from moondice.campaign.journal import Entry, evening_heading, read_entries
from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.engine.game import Game
from moondice.rules.players import is_public


def escaped(text: str) -> str:
    """On one line, and with nothing that Markdown or HTML would act on."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$@]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^([0-9]+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", text)


def recap(file: CampaignFile, evening: int | None = None, secrets: bool = False) -> str:
    """One evening, or all of them. What was undone or amended away is left out."""
    game, entries = Game(file.campaign(), RULEBOOK), read_entries(file, evening=evening)[::-1]
    if evening is not None and not entries:
        raise CampaignError(f"The journal has nothing for evening {evening}.")
    standing = (one for one in entries if one.stands)
    told = [one for one in standing if secrets or is_public(game, one.receipt.heading)]
    blocks = [f"# {escaped(game.table.name)}"]
    for _, group in groupby(told, lambda entry: entry.evening):
        night = list(group)
        blocks.append(f"## {evening_heading(night[0])}")
        for score, part in groupby(night, lambda entry: entry.score):
            if score or blocks[-1].startswith("-"):
                blocks.append(f"### {escaped(score) or 'Between scores'}")
            blocks.append("\n".join(row for one in part for row in _rows(game, one, secrets)))
    return "\n\n".join(blocks if told else [*blocks, "Nothing has happened yet."]) + "\n"


def _rows(game: Game, entry: Entry, secrets: bool) -> Iterator[str]:
    receipt, mark = entry.receipt, " *(secret)*"
    told = is_public(game, receipt.heading)
    yield f"- {escaped(receipt.title)}{mark * (not told)}"
    for line in receipt.lines:
        if (public := is_public(game, line)) or secrets:
            yield f"  - {escaped(line.text)}{mark * (told and not public)}"
