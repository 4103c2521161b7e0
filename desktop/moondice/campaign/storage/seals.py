"""Two tokens in a campaign's file, which show whether it was overwritten during a commit.

A commit writes its pages over whatever the file holds by then, and so hides another program's
overwrite: the file's time and revision are this table's again. Each seal therefore has a table,
and so a page, to itself. A commit renews one seal and leaves the other. If that other one has
changed afterwards, the rest of the file is not ours either.
"""

import sqlite3

from moondice.campaign.storage.schema import SEAL_TABLES

Seals = tuple[str, ...]


def read_seals(db: sqlite3.Connection) -> Seals:
    tokens = ", ".join(f"(SELECT token FROM {table})" for table in SEAL_TABLES)
    return tuple(db.execute(f"SELECT {tokens}").fetchone())


def write_seals(db: sqlite3.Connection, seals: Seals) -> None:
    """The page of a seal that stays the same is not written."""
    for table, token in zip(SEAL_TABLES, seals, strict=True):
        db.execute(f"UPDATE {table} SET token = :new WHERE token != :new", {"new": token})


def renewed(seals: Seals, saved: str, upcoming: str) -> Seals:
    """Keep the newer seal, and put the upcoming revision in the other.

    The first move after opening a file takes two commits, which renew both seals. So a copy that
    was played on elsewhere shares neither seal with this file.
    """
    first, second = seals
    newer = upcoming if upcoming in seals else saved
    return (first, upcoming) if first == newer else (upcoming, second)
