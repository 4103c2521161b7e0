"""The journal as Markdown, for the group's chat."""

import re
from itertools import groupby

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.hindsight import Hindsight
from moondice.campaign.file import CampaignFile
from moondice.campaign.journal import evening_heading, read_entries
from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.engine.game import Game, Receipt

_SECRET = " *(secret)*"


def escaped(text: str) -> str:
    """On one line, and with nothing that Markdown or HTML would act on."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$@]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^([0-9]+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", text)


def recap(file: CampaignFile, evening: int | None = None, secrets: bool = False) -> str:
    """One evening, or all of them. What was undone or amended away is left out."""
    game, entries = Game(file.campaign(), RULEBOOK), read_entries(file, from_evening=evening)
    if evening is not None and not entries:
        last = "".join(f" Its last is evening {one.evening}." for one in read_entries(file, 1))
        raise CampaignError(f"The journal has nothing for evening {evening}.{last}")
    # Later evenings are judged too, since they may have made a secret of something in this one.
    hindsight = Hindsight(game)
    standing = [one for one in entries if one.stands]
    rows = {one.id: _rows(one.receipt, hindsight.public(one.receipt), secrets) for one in standing}
    told = [one for one in reversed(standing) if rows[one.id] and evening in (None, one.evening)]
    blocks = [f"# {escaped(game.table.name)}"]
    for _, group in groupby(told, lambda entry: entry.evening):
        night = list(group)
        blocks.append(f"## {evening_heading(night[0])}")
        for score, part in groupby(night, lambda entry: entry.score):
            if score or blocks[-1].startswith("-"):
                blocks.append(f"### {escaped(score) or 'Between scores'}")
            blocks.append("\n".join(row for one in part for row in rows[one.id]))
    return "\n\n".join(blocks if told else [*blocks, "Nothing has happened yet."]) + "\n"


def _rows(receipt: Receipt, public: list[bool], secrets: bool) -> list[str]:
    """A secret title takes its lines with it."""
    title_public, *lines_public = public
    if not (title_public or secrets):
        return []
    rows = [f"- {escaped(receipt.title)}{'' if title_public else _SECRET}"]
    for line, line_public in zip(receipt.lines, lines_public, strict=True):
        if line_public or secrets:
            mark = _SECRET if title_public and not line_public else ""
            rows.append(f"  - {escaped(line.text)}{mark}")
    return rows
