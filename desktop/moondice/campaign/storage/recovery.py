"""Replaying a crash's log on a copy, and judging whether the log belongs to the file."""

import sqlite3
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from moondice.campaign.errors import CampaignError
from moondice.campaign.storage.causes import cause_of
from moondice.campaign.storage.file import CampaignFile, read_stamp, uses_wal
from moondice.campaign.storage.found import (
    FoundFile,
    orphaned_logs,
    read_at_one_instant,
    read_each,
    require_file,
)


def read_as_found(path: Path) -> FoundFile:
    """The file, and what any log from a crash makes of it. Neither is changed."""
    require_file(path)
    real = path.resolve()
    try:
        data, logs = read_at_one_instant(real)
        orphans = {} if logs else read_each(orphaned_logs(real.parent))
        if not logs and not orphans:
            return FoundFile(data, {})
        return recover(path, data, logs) if logs else adopt(path, data, orphans)
    except OSError as error:
        raise CampaignError(f"{path.name} cannot be read: {cause_of(error)}.") from error


def recover(path: Path, data: bytes, logs: dict[Path, bytes]) -> FoundFile:
    replayed = _replay(data, logs)
    if replayed == data:
        return FoundFile(data, logs)
    with ExitStack() as copies:
        found, result = (_if_whole(path, one, copies) for one in (data, replayed))
        if result is None or (result.format == 1 and not _agrees_with_history(result)):
            return FoundFile(data, logs, stray=True)
        if found and found.revision == result.revision and found.has_same_records(result):
            return FoundFile(data, logs)
        # If the log turns a damaged file into a whole one, it is that file's own log.
        if found is None or _belongs(data, logs, found, result):
            return FoundFile(data, logs, recovered=replayed)
        # From format 2 on, `_belongs` is conclusive, so only format 1 keeps the log's version.
        return FoundFile(
            data, logs, stray=True, other_version=replayed if result.format == 1 else None
        )


def adopt(path: Path, data: bytes, orphans: dict[Path, bytes]) -> FoundFile:
    """Recover a renamed file with whichever of these ownerless logs belongs to it."""
    revision = str(read_stamp(data).get("revision", "")).encode()
    for log, content in orphans.items():
        if uses_wal(data) if _is_wal(log) else revision in content:
            found = recover(path, data, {log: content})
            if found.recovered:
                return found
    return FoundFile(data, {})


def _is_wal(log: Path) -> bool:
    return log.name.endswith("-wal")


def _replay(data: bytes, logs: dict[Path, bytes]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="moondice-") as folder:
        copy = Path(folder) / "copy"
        copy.write_bytes(data)
        for log, content in logs.items():
            copy.with_name("copy-wal" if _is_wal(log) else "copy-journal").write_bytes(content)
        # Reading replays a journal, and closing moves a write-ahead log into the file.
        with closing(sqlite3.connect(copy)) as db, suppress(sqlite3.Error, UnicodeDecodeError):
            db.execute("SELECT count(*) FROM sqlite_master").fetchall()
        wal = copy.with_name("copy-wal")
        unfinished = wal.exists() and wal.stat().st_size > 0
        return b"" if unfinished else copy.read_bytes()


def _if_whole(path: Path, data: bytes, copies: ExitStack) -> CampaignFile | None:
    with suppress(CampaignError):
        copy = copies.enter_context(closing(CampaignFile.in_memory(path, data)))
        copy.verify_indexes()
        return copy
    return None


def _belongs(
    data: bytes, logs: dict[Path, bytes], found: CampaignFile, result: CampaignFile
) -> bool:
    if any(_is_wal(log) and content for log, content in logs.items()):
        # A backup, or a file that was closed, is never in write-ahead mode.
        return uses_wal(data) and _follows_from(found, result)
    # The journal holds the file as it was, which names the revision that was being written.
    upcoming = result.value("SELECT upcoming FROM file") if result.format > 1 else None
    return found.revision in (result.revision, upcoming)


def _follows_from(earlier: CampaignFile, later: CampaignFile) -> bool:
    """Whether play could have led from `earlier` to `later`. Format 1 allows no surer test."""

    def both(sql: str) -> tuple[set[Any], set[Any]]:
        return set(earlier.rows(sql)), set(later.rows(sql))

    for kept_forever in ("SELECT id, time, receipt FROM journal", "SELECT key FROM pictures"):
        old, new = both(kept_forever)
        if not old <= new:
            return False
    last_step = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence"
    if (last := earlier.value(last_step)) > later.value(last_step):
        return False
    # Steps may be forgotten, but an old one is never changed, and its number never given again.
    old, new = both(f"SELECT step, entity, before, after FROM changes WHERE step <= {int(last)}")
    if not new <= old:
        return False
    old, new = both("SELECT id, json FROM entities")
    played = {id for (id,) in set.union(*both("SELECT DISTINCT entity FROM changes"))}
    return {id for id, _ in old ^ new} <= played


def _agrees_with_history(file: CampaignFile) -> bool:
    """Pages from two versions can make a sound database whose sheets and history disagree."""
    sheets = dict(file.rows("SELECT id, json FROM entities"))
    changes = "SELECT entity, {} FROM changes JOIN steps ON step = id WHERE {}"
    # An entity should match the `after` of its newest step that is not undone, or failing that
    # the `before` of its oldest undone step.
    expected = dict(file.rows(changes.format("before", "undone ORDER BY id DESC")))
    expected.update(file.rows(changes.format("after", "NOT undone ORDER BY id")))
    return all(sheets.get(id) == state for id, state in expected.items())
