"""Bringing a campaign of an older format up to this one.

To change the format, raise `schema.FORMAT` and add a `Migration` from the old number. Each of its
conversions has a module in this package. They work on plain data, never on today's models, so that
they stay right when those change again.
"""

from collections.abc import Callable
from dataclasses import dataclass

from moondice.campaign.errors import CampaignError
from moondice.campaign.storage import schema
from moondice.campaign.storage.file import CampaignFile
from moondice.campaign.storage.migrations.given_ids import count_given_ids
from moondice.campaign.storage.migrations.moon_flag import split_the_moon_flag
from moondice.campaign.storage.migrations.named_clocks import tie_the_last_result
from moondice.campaign.storage.migrations.stored import StoredCampaign, read_stored, write_stored
from moondice.campaign.storage.migrations.waiting_rolls import let_rolls_wait
from moondice.campaign.storage.migrations.xp_form import name_who_is_asked_for_xp

# What a conversion raises when its data is not as the old format should be.
MALFORMED = (LookupError, TypeError, ValueError, AttributeError)


@dataclass(frozen=True)
class Migration:
    """From one format to the next: changes to the tables, then to the data, each in order."""

    sql: tuple[str, ...] = ()
    conversions: tuple[Callable[[StoredCampaign], None], ...] = ()


# By the format that each one starts from.
MIGRATIONS: dict[int, Migration] = {
    1: Migration(
        sql=(
            "ALTER TABLE file ADD COLUMN upcoming TEXT NOT NULL DEFAULT ''",
            "ALTER TABLE file ADD COLUMN campaign TEXT NOT NULL DEFAULT ''",
            # Backups of format 1 are named by their revisions, so this id leads back to them.
            "UPDATE file SET campaign = revision",
            "ALTER TABLE steps ADD COLUMN by_phone INTEGER NOT NULL DEFAULT 0",
            "CREATE TABLE seal_a AS SELECT '' AS token",
            "CREATE TABLE seal_b AS SELECT '' AS token",
        ),
        conversions=(
            tie_the_last_result,
            let_rolls_wait,
            split_the_moon_flag,
            name_who_is_asked_for_xp,
            count_given_ids,  # last, so that it counts whatever the others make
        ),
    ),
}


def convert(stored: StoredCampaign, format: int) -> None:
    """Bring the data of an export of that format up to date."""
    for number in range(format, schema.FORMAT):
        for conversion in MIGRATIONS[number].conversions:
            conversion(stored)


def migrate(file: CampaignFile) -> None:
    """In one transaction, convert the sheets, the states kept for undo, and the journal."""
    if (format := file.format) == schema.FORMAT:
        return
    try:
        with file.transaction():
            for number in range(format, schema.FORMAT):
                _apply(MIGRATIONS[number], file)
            file.write(f"PRAGMA user_version = {schema.FORMAT}")
    except MALFORMED as error:
        if isinstance(error, CampaignError):
            raise
        raise file.damaged(f"a record is not as format {format} should be") from error


def _apply(migration: Migration, file: CampaignFile) -> None:
    for statement in migration.sql:
        file.write(statement)
    stored = read_stored(file)
    for conversion in migration.conversions:
        conversion(stored)
    write_stored(file, stored)
