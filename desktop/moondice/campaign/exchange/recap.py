"""The journal as Markdown, for the group's chat."""

import re
from collections.abc import Iterator
from itertools import groupby

from moondice.campaign.errors import CampaignError
from moondice.campaign.file import CampaignFile
from moondice.campaign.journal import Entry, evening_heading, read_entries
from moondice.rules.sheets.campaign import Campaign
from moondice.rules.sheets.pending import Line


def escaped(text: str) -> str:
    """On one line, and with nothing that Markdown or HTML would act on."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$@]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^([0-9]+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", text)


def recap(file: CampaignFile, evening: int | None = None, secrets: bool = False) -> str:
    """One evening, or all of them. What was undone or amended away is left out."""
    campaign, entries = file.campaign(), read_entries(file, evening=evening)[::-1]
    if evening is not None and not entries:
        raise CampaignError(f"The journal has nothing for evening {evening}.")
    told = [one for one in entries if one.stands and (secrets or not one.receipt.secret)]
    blocks = [f"# {escaped(campaign.table.name)}"]
    for _, group in groupby(told, lambda entry: entry.evening):
        night = list(group)
        blocks.append(f"## {evening_heading(night[0])}")
        for score, part in groupby(night, lambda entry: entry.score):
            if score or blocks[-1].startswith("-"):
                blocks.append(f"### {escaped(score) or 'Between scores'}")
            blocks.append("\n".join(row for one in part for row in _rows(campaign, one, secrets)))
    return "\n\n".join(blocks if told else [*blocks, "Nothing has happened yet."]) + "\n"


def _rows(campaign: Campaign, entry: Entry, secrets: bool) -> Iterator[str]:
    def is_secret(line: Line) -> bool:
        # Its subject may have been hidden since.
        subject = campaign.get(line.about or "")
        return line.secret or bool(subject and subject.is_secret)

    receipt, mark = entry.receipt, " *(secret)*"
    yield f"- {escaped(receipt.title)}{mark * receipt.secret}"
    for line in receipt.lines:
        if secrets or not is_secret(line):
            yield f"  - {escaped(line.text)}{mark * (is_secret(line) and not receipt.secret)}"
