"""Reading a campaign without holding it, and checking that it is whole."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from moondice.campaign.history.journal import read_entries
from moondice.campaign.soundness import fault_in
from moondice.campaign.storage.file import CampaignFile
from moondice.campaign.storage.found import read_as_found
from moondice.campaign.storage.migrations import migrate
from moondice.campaign.storage.versions import remark_on
from moondice.rules.model.campaign import Campaign
from moondice.rules.words import count


@contextmanager
def snapshot(path: Path, tell: Callable[[str], object] | None = None) -> Iterator[CampaignFile]:
    """A copy in memory, of one instant and in today's format. The file is never changed.

    The app may have it open. If a crash has left its mark on the file, `tell` is told.
    """
    found = read_as_found(path)
    with closing(CampaignFile.in_memory(path, found.data)) as copy:
        migrate(copy)
        yield copy
    if tell and (remark := remark_on(path, found)):
        tell(remark)


def check_campaign(path: Path, tell: Callable[[str], object] | None = None) -> str:
    with snapshot(path, tell) as file:
        return check_records(file)


def check_records(file: CampaignFile) -> str:
    """Read every record. Gives a count of them, or raises `Damaged` at the first fault."""
    file.verify_indexes()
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
