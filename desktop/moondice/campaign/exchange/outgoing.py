"""Writing an export safely."""

from pathlib import Path

from moondice.campaign.errors import CampaignError
from moondice.campaign.storage.causes import cause_of
from moondice.campaign.storage.disk import write_new, write_over


def write_export(path: Path, data: bytes, replace: bool = False) -> None:
    """Replace an existing file only if told to, and never a campaign, whatever its suffix."""
    if _is_database(path):
        raise CampaignError(f"{path} is a campaign. Export to another name.")
    if replace:
        write_over(path, data)
    else:
        write_new(path, data, "Choose another name, or add --force to replace it.")


def _is_database(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as old:
            return old.read(15) == b"SQLite format 3"
    except OSError as error:
        raise CampaignError(f"{path} cannot be written: {cause_of(error)}.") from error
