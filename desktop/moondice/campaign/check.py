"""Checking that a campaign, or a backup of it, is whole."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from moondice.campaign.errors import CampaignError
from moondice.campaign.history.journal import read_entries
from moondice.campaign.storage.backups import Backup, backups_of
from moondice.campaign.storage.changes import read_changes
from moondice.campaign.storage.consistency import fault_in
from moondice.campaign.storage.file import CampaignFile
from moondice.campaign.storage.migrations import migrate
from moondice.campaign.storage.snapshot import snapshot
from moondice.rules.model.campaign import Campaign
from moondice.rules.words import count


def check_campaign(path: Path, tell: Callable[[str], object] | None = None) -> str:
    with snapshot(path, tell) as file:
        return check_records(file)


def check_records(file: CampaignFile, with_pictures: bool = True) -> str:
    """Read every record. Gives a count of them, or raises `Damaged` at the first fault."""
    file.verify_indexes()
    campaign, entries = file.campaign(), read_entries(file)
    pictures = filter(None, map(file.picture, file.picture_keys()))
    if fault := fault_in(campaign, pictures if with_pictures else None):
        raise file.damaged(fault)
    for _, id, before, after in read_changes(file):
        file.entities({id: before})
        file.entities({id: after})
    return summary(campaign, len(entries))


def newest_good_backup(campaign: Path) -> Backup | None:
    """The newest backup that passes the check, preferring those made of the file at this path."""
    for backup in sorted(backups_of(campaign), key=lambda one: bool(one.made_as(campaign))):
        with suppress(CampaignError), closing(backup.read()) as copy:
            migrate(copy)
            # Skip shared pictures: a single lost picture would rule out every backup.
            check_records(copy, with_pictures=not copy.pictures_set_aside())
            return backup
    return None


def summary(campaign: Campaign, entries: int) -> str:
    counts = [
        count(len(campaign.of_kind(kind)), kind) for kind in ("character", "faction", "clock")
    ]
    return ", ".join([*counts, count(entries, "journal entry", "journal entries")])
