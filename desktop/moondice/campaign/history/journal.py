"""The record of play. It only grows: an entry that no longer holds is marked, never removed."""

from dataclasses import dataclass
from datetime import datetime

from moondice.campaign.storage.file import CampaignFile
from moondice.rules.engine.game import Receipt


@dataclass(frozen=True)
class Entry:
    """One move in the journal: its receipt, when it was made, and whether it still stands."""

    id: int
    when: datetime
    evening: int
    score: str
    receipt: Receipt
    undone: bool = False
    superseded: bool = False  # a roll that was amended

    @property
    def stands(self) -> bool:
        return not (self.undone or self.superseded)


def evening_heading(entry: Entry) -> str:
    name = f"Evening {entry.evening}" if entry.evening else "Before the first evening"
    return f"{name} · {entry.when.day} {entry.when:%B %Y}"


def add_entry(file: CampaignFile, entry: Entry) -> int:
    """Gives the new entry's id. The id in `entry` is ignored."""
    receipt = entry.receipt
    words = "\n".join([entry.score, receipt.title, *(line.text for line in receipt.lines)])
    return file.write(
        "INSERT INTO journal VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        entry.when.isoformat(timespec="seconds"),
        entry.evening,
        entry.score,
        entry.undone,
        entry.superseded,
        words.casefold(),
        receipt.to_json(),
    )


def last_of_each_evening(file: CampaignFile) -> list[Entry]:
    """Newest first."""
    lasts = file.rows("SELECT max(id) FROM journal GROUP BY evening ORDER BY 1 DESC")
    return [read_entries(file, 1, id + 1)[0] for (id,) in lasts]


def read_entries(
    file: CampaignFile,
    limit: int = -1,
    before: int | None = None,
    search: str = "",
) -> list[Entry]:
    """Newest first. An entry must hold every word of the search, in any case."""
    tests: list[tuple[str, object]] = [("instr(words, ?)", w) for w in search.casefold().split()]
    if before is not None:
        tests.append(("id < ?", before))
    rows = file.rows(
        "SELECT id, time, evening, score, receipt, undone, superseded FROM journal "
        f"WHERE {' AND '.join(test for test, _ in tests) or 1} ORDER BY id DESC LIMIT ?",
        *(value for _, value in tests),
        limit,
    )
    entries = []
    for id, time, number, score, json, undone, superseded in rows:
        try:
            when, receipt = datetime.fromisoformat(time), Receipt.from_json(json)
        except (ValueError, TypeError) as error:
            raise file.bad_record(f"journal entry {id}", error) from error
        entries.append(Entry(id, when, number, score, receipt, bool(undone), bool(superseded)))
    return entries
