"""Writing an export safely."""

from pathlib import Path

from moondice.campaign.disk import write_over
from moondice.campaign.errors import CampaignError


def write_export(path: Path, data: bytes) -> None:
    """It replaces an older export, but never a campaign, whatever that is called."""
    if path.is_file():
        with path.open("rb") as old:
            if old.read(15) == b"SQLite format 3":
                raise CampaignError(f"{path} is a campaign. Export to another name.")
    write_over(path, data)
