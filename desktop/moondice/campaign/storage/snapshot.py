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
    """A consistent copy in memory, in the current format. The file is never changed.

    The app may have the file open. `tell` is given any warning about what a crash left behind.
    """
    found = read_as_found(path)
    with closing(CampaignFile.in_memory(path, found.data)) as copy:
        migrate(copy)
        yield copy
    if tell and (remark := remark_on(path, found)):
        tell(remark)
