"""The rows of the `changes` table: an entity's JSON before and after a step.

As text, these would be most of a campaign's file, and so of its memory and of the time to open it.
So a long state is deflated. `after` uses `before` as its zlib dictionary, so it takes few bytes.
"""

import zlib

from moondice.campaign.storage.file import CampaignFile
from moondice.rules.frozen import Id

Change = tuple[int, Id, str | None, str | None]  # the step, the entity, before and after

_SHORT = 500  # a state of fewer characters, such as a clock's, stays as text
_ZLIB_LEVEL = 3  # the default level takes 50% longer, and saves only 10% more


def add_change(
    file: CampaignFile, step: int, id: Id, before: str | None, after: str | None
) -> None:
    """Must be called inside a transaction."""
    states = _packed(before), _packed(after, like=before)
    file.write("INSERT INTO changes VALUES (?, ?, ?, ?)", step, id, *states)


def read_changes(file: CampaignFile, step: int | None = None) -> list[Change]:
    """The changes of one step or, with no `step`, all of them, oldest first."""
    select = "SELECT step, entity, before, after FROM changes"
    if step is None:
        rows = file.rows(f"{select} ORDER BY rowid")
    else:
        rows = file.rows(f"{select} WHERE step = ?", step)
    changes = []
    for number, id, packed_before, packed_after in rows:
        try:
            before = _unpacked(packed_before)
            changes.append((number, id, before, _unpacked(packed_after, like=before)))
        except (zlib.error, ValueError, AttributeError) as error:
            raise file.bad_record(f"the record “{id}”", error) from error
    return changes


def _packed(state: str | None, like: str | None = None) -> str | bytes | None:
    if state is None or len(state) < _SHORT:
        return state
    packer = zlib.compressobj(_ZLIB_LEVEL, zdict=(like or "").encode())
    return packer.compress(state.encode()) + packer.flush()


def _unpacked(stored: str | bytes | None, like: str | None = None) -> str | None:
    if not isinstance(stored, bytes):
        return stored
    unpacker = zlib.decompressobj(zdict=(like or "").encode())
    state = unpacker.decompress(stored)
    if not unpacker.eof:
        raise ValueError("its end is missing")
    return state.decode()
