"""Reading a campaign's file without opening it for play."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from moondice.campaign.storage.file import CampaignFile
from moondice.campaign.storage.migrations import migrate
from moondice.campaign.storage.recovery import read_as_found
from moondice.campaign.storage.versions import remark_on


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
