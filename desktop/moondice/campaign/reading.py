"""Reading a campaign without holding it, and checking that it is whole."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from moondice.campaign.disk_file import DiskFile
from moondice.campaign.file import CampaignFile
from moondice.campaign.journal import read_entries
from moondice.campaign.migrations import migrate
from moondice.campaign.soundness import fault_in
from moondice.rules.sheets.campaign import Campaign
from moondice.rules.words import count


@contextmanager
def snapshot(path: Path) -> Iterator[CampaignFile]:
    """A copy in memory, of one instant and in today's format. The app may have the file open."""
    with closing(DiskFile.connect(path)) as file:
        data = file.image()
    with closing(CampaignFile.in_memory(path, data)) as copy:
        migrate(copy)
        yield copy


def check_campaign(path: Path) -> str:
    with snapshot(path) as file:
        return check_records(file)


def check_records(file: CampaignFile) -> str:
    """Read every record. Gives a count of them, or raises `Damaged` at the first fault."""
    if file.value("PRAGMA integrity_check(1)") != "ok":
        raise file.damaged("an index does not match its table")
    campaign, entries = file.campaign(), read_entries(file)
    pictures = [data for (data,) in file.rows("SELECT CAST(data AS BLOB) FROM pictures")]
    if fault := fault_in(campaign, pictures):
        raise file.damaged(fault)
    for id, before, after in file.rows("SELECT entity, before, after FROM changes"):
        file.entities({id: before})
        file.entities({id: after})
    return summary(campaign, len(entries))


def summary(campaign: Campaign, entries: int) -> str:
    counts = [count(len(campaign.shelf(kind)), kind) for kind in ("character", "faction", "clock")]
    return ", ".join([*counts, count(entries, "journal entry", "journal entries")])
