"""The journal as Markdown, for the group's chat."""

import re
from itertools import groupby

from moondice.campaign.errors import CampaignError
from moondice.campaign.history.journal import evening_heading, read_story
from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.storage.file import CampaignFile
from moondice.rules.engine.game import Game
from moondice.rules.views.audience import Audience, SeenLine, Viewer
from moondice.rules.views.journal import SeenEntry, seen_journal

_SECRET = " *(secret)*"


def escaped(text: str) -> str:
    """On one line, and with nothing that Markdown or HTML would act on."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$@]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^([0-9]+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", text)


def recap(file: CampaignFile, evening: int | None = None, secrets: bool = False) -> str:
    """One evening, or all of them. What was undone or amended away is left out."""
    game, entries = Game(file.campaign(), RULEBOOK), read_story(file)[::-1]
    if evening is not None and all(one.evening != evening for one in entries):
        last = f" Its last is evening {entries[-1].evening}." if entries else ""
        raise CampaignError(f"The journal has nothing for evening {evening}.{last}")
    # Filter the whole journal, since another evening may have made a secret of part of this one.
    standing = [one for one in entries if one.stands]
    seen = seen_journal(game, Audience(gm=secrets), [one.in_full for one in standing])
    rows = {one.id: _rows(entry) for one, entry in zip(standing, seen, strict=True) if entry}
    told = [one for one in standing if one.id in rows and evening in (None, one.evening)]
    veiled = Viewer(game, Audience(gm=secrets)).veiled
    blocks = [f"# {escaped(veiled(game.table.name))}"]
    for _, group in groupby(told, lambda entry: entry.evening):
        night = list(group)
        blocks.append(f"## {evening_heading(night[0])}")
        for score, part in groupby(night, lambda entry: entry.score):
            if score or blocks[-1].startswith("-"):
                blocks.append(f"### {escaped(veiled(score)) or 'Between scores'}")
            blocks.append("\n".join(row for one in part for row in rows[one.id]))
    return "\n\n".join(blocks if told else [*blocks, "Nothing has happened yet."]) + "\n"


def _rows(entry: SeenEntry) -> list[str]:
    def row(line: SeenLine, marked: bool) -> str:
        return f"- {escaped(line.text)}{_SECRET if marked else ''}"

    lines = (row(line, line.secret and not entry.title.secret) for line in entry.lines)
    return [row(entry.title, entry.title.secret), *(f"  {line}" for line in lines)]
