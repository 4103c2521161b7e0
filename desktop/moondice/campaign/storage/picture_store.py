"""The one copy of each picture that all of a campaign's backups share."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from moondice.campaign.errors import CampaignError
from moondice.campaign.storage.disk import write_over
from moondice.campaign.storage.file import is_picture_key, picture_key


def all_backups_folder() -> Path:
    return user_data_path("moondice", appauthor=False) / "backups"


class PictureStore:
    """A folder of one campaign's pictures, each named by its key. Any thread may use it."""

    def __init__(self, campaign_id: str) -> None:
        self.folder = all_backups_folder() / "pictures" / campaign_id

    def keys(self) -> set[str]:
        try:
            return {one.name for one in self.folder.iterdir()}
        except OSError:
            return set()

    def get(self, key: str) -> bytes | None:
        """None if it is missing or garbled."""
        with suppress(OSError):
            data = (self.folder / key).read_bytes() if is_picture_key(key) else b""
            if picture_key(data) == key:
                return data
        return None

    def keep(self, key: str, source: Callable[[str], bytes | None]) -> bool:
        """Add the picture from `source`, or mend it. Says whether it is now stored intact."""
        if self.get(key):
            return True
        data = source(key)
        if not data or picture_key(data) != key:
            return False
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_over(self.folder / key, data)
        except (OSError, CampaignError):
            return False
        return True
