"""The tables of a campaign file, which docs/contributing/file-format.md describes."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"Moon")
FORMAT = 2
RECORD_TABLES = ("entities", "steps", "changes", "journal", "pictures")
SEAL_TABLES = ("seal_a", "seal_b")

_TABLES = """
CREATE TABLE entities (id TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run INTEGER NOT NULL,
    title TEXT NOT NULL,
    awaits TEXT NOT NULL,
    role TEXT NOT NULL,
    amends INTEGER,
    entry INTEGER,
    supersedes INTEGER,
    undone INTEGER NOT NULL DEFAULT 0,
    by_phone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX steps_by_run ON steps (run);
CREATE INDEX steps_undone ON steps (id) WHERE undone;
CREATE TABLE changes (
    step INTEGER NOT NULL,
    entity TEXT NOT NULL,
    before TEXT,
    after TEXT,
    PRIMARY KEY (step, entity)
);
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    evening INTEGER NOT NULL,
    score TEXT NOT NULL,
    undone INTEGER NOT NULL,
    superseded INTEGER NOT NULL,
    words TEXT NOT NULL,
    receipt TEXT NOT NULL
);
CREATE TABLE pictures (key TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE file (revision TEXT NOT NULL, upcoming TEXT NOT NULL, campaign TEXT NOT NULL);
CREATE TABLE seal_a AS SELECT '' AS token;
CREATE TABLE seal_b AS SELECT '' AS token;
"""


def create_tables(db: sqlite3.Connection) -> None:
    db.executescript(
        f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {_TABLES}"
    )
