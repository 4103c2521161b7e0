"""The record of play. It only grows: an entry that no longer holds is marked, never removed.

A later note or correction is an entry too, which `read_story` shows on the entry that it is about.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from moondice.campaign.storage.file import CampaignFile
from moondice.rules.core.table.notes import NOTE, note_in, with_correction
from moondice.rules.engine.game import Receipt
from moondice.rules.model.pending import Line

_IS_REMARK = """instr(receipt, '"remark":{')"""
_AMENDMENTS_OF = """
SELECT later.id FROM journal AS old JOIN journal AS later ON later.id > old.id
WHERE old.id IN (SELECT value FROM json_each(?)) AND old.superseded
    AND json_extract(later.receipt, '$.roll.serial') = json_extract(old.receipt, '$.roll.serial')
"""
_NO_LAST_ID = 2**63 - 1

# The last few entries are read again after every move.
_receipt_from = lru_cache(maxsize=256)(Receipt.from_json)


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
    # These two are not stored: `read_story` fills them in from later entries.
    note: str = ""  # the GM's note on this entry; empty if the entry is itself a note
    remarks: tuple[int, ...] = ()  # the ids of the later entries that note or correct this one

    @property
    def stands(self) -> bool:
        return not (self.undone or self.superseded)

    @property
    def in_full(self) -> Receipt:
        """The receipt, with lines for its roll's position, effect and purpose, and its note."""
        result = self.receipt.roll.result if self.receipt.roll else None
        story = (result.detail, *result.story) if result else ()
        note = Line(text=NOTE + self.note, secret=True) if self.note else None
        return self.receipt.but(lines=tuple(filter(None, (*story, *self.receipt.lines, note))))

    @property
    def words(self) -> str:
        """What a search looks through."""
        receipt = self.in_full
        lines = [self.score, receipt.title, *(line.text for line in receipt.lines)]
        return "\n".join(lines).casefold()


def evening_heading(entry: Entry) -> str:
    name = f"Evening {entry.evening}" if entry.evening else "Before the first evening"
    return f"{name} · {entry.when.day} {entry.when:%B %Y}"


def add_entry(file: CampaignFile, entry: Entry) -> int:
    """Gives the new entry's id. The id in `entry` is ignored."""
    return file.write(
        "INSERT INTO journal VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        entry.when.isoformat(timespec="seconds"),
        entry.evening,
        entry.score,
        entry.undone,
        entry.superseded,
        entry.words,
        entry.receipt.to_json(),
    )


def last_of_each_evening(file: CampaignFile) -> list[Entry]:
    """Newest first."""
    lasts = file.rows("SELECT max(id) FROM journal GROUP BY evening ORDER BY 1 DESC")
    return [read_entries(file, 1, id + 1)[0] for (id,) in lasts]


def read_entries(file: CampaignFile, limit: int = -1, before: int | None = None) -> list[Entry]:
    """Entries as they are stored, newest first."""
    return _select(file, "id < ?", [before or _NO_LAST_ID], limit)


def read_story(
    file: CampaignFile, limit: int = -1, before: int | None = None, search: str = ""
) -> list[Entry]:
    """Entries with their later notes and corrections applied, newest first.

    An entry must hold every word of `search`, ignoring case.
    """
    before, wanted = before or _NO_LAST_ID, search.casefold().split()
    ordinary = f"id < ? AND NOT {_IS_REMARK}"
    if not wanted:
        entries = _select(file, ordinary, [before], limit)
        return _remarked(entries, _remarks_after(file, entries[-1].id) if entries else [])
    # A remark makes an entry's stored `words` out of date, so such entries are searched in Python.
    remarks = _remarks_after(file, 0)
    ids = sorted({one.receipt.remark.entry for one in remarks if one.receipt.remark})
    ids += [id for (id,) in file.rows(_AMENDMENTS_OF, str(ids))]
    holds_all = " AND ".join("instr(words, ?)" for _ in wanted)
    test = f"{ordinary} AND (id IN (SELECT value FROM json_each(?)) OR {holds_all})"
    most = limit + len(ids) if limit >= 0 else limit
    entries = _remarked(_select(file, test, [before, str(ids), *wanted], most), remarks)
    found = [one for one in entries if one.id not in ids or all(w in one.words for w in wanted)]
    return found[:limit] if limit >= 0 else found


def _remarks_after(file: CampaignFile, id: int) -> list[Entry]:
    """The notes and corrections after entry `id` that have not been undone, oldest first."""
    return _select(file, f"id > ? AND NOT undone AND {_IS_REMARK}", [id])[::-1]


def _remarked(entries: list[Entry], remarks: Sequence[Entry]) -> list[Entry]:
    stored = {one.id: one for one in entries}
    now = dict(stored)
    newest_of = {
        one.receipt.roll.serial: one.id for one in entries[::-1] if one.stands and one.receipt.roll
    }
    for later in remarks:
        remark = later.receipt.remark
        if remark is None:
            continue
        follows_to = newest_of.get(remark.serial) if remark.serial else None
        for id in now.keys() & {remark.entry, follows_to}:
            entry = replace(now[id], remarks=(*now[id].remarks, later.id))
            if remark.corrected:
                entry = replace(entry, receipt=with_correction(stored[id].receipt, later.receipt))
            elif not note_in(entry.receipt):
                entry = replace(entry, note=remark.note)
            elif remark.note:
                entry = replace(entry, receipt=entry.receipt.but(title=NOTE + remark.note))
            now[id] = entry
    return list(now.values())


def _select(
    file: CampaignFile, test: str, values: Sequence[object], limit: int = -1
) -> list[Entry]:
    rows = file.rows(
        "SELECT id, time, evening, score, receipt, undone, superseded FROM journal "
        f"WHERE {test} ORDER BY id DESC LIMIT ?",
        *values,
        limit,
    )
    entries = []
    for id, time, number, score, json, undone, superseded in rows:
        try:
            when, receipt = datetime.fromisoformat(time), _receipt_from(json)
        except (ValueError, TypeError) as error:
            raise file.bad_record(f"journal entry {id}", error) from error
        entries.append(Entry(id, when, number, score, receipt, bool(undone), bool(superseded)))
    return entries
