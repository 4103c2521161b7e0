"""The ways to go on playing when a campaign's file fails: copies, backups and other versions."""

from functools import partial
from pathlib import Path

from moondice.campaign.errors import CampaignError
from moondice.campaign.events import Event
from moondice.campaign.storage.backups import Backup
from moondice.campaign.storage.watch import CHANGED
from moondice.host.authority import Authority
from moondice.host.campaigns import Campaigns
from moondice.host.notices import NoticeAction, Notices


def backup_time(backup: Backup) -> str:
    when = backup.when.astimezone()
    return f"{when.day} {when:%B %Y, %H:%M}"


class Rescue:
    """Saves copies, restores backups, and moves play into them."""

    def __init__(self, authority: Authority, notices: Notices, campaigns: Campaigns) -> None:
        self._authority, self._notices, self._campaigns = authority, notices, campaigns
        # The front end should ask where a copy goes, then call `save_copy` with this `go_on`.
        self.copy_wanted: Event[[bool]] = Event()

    def save_copy(self, path: Path, go_on: bool = False) -> None:
        """With `go_on`, play goes on in the copy."""
        tell = self._notices.tell
        try:
            self._authority.campaign.save_copy(path)
        except CampaignError as error:
            again = "Try another place…", partial(self.copy_wanted.announce, go_on)
            tell(str(error), bad=True, actions=[again])
            return
        if go_on:
            self._go_on_in(path)
        else:
            open_copy = "Go on in the copy", partial(self._campaigns.open, path)
            tell(f"Saved {path}.", actions=[open_copy])

    def restore(self, backup: Backup, of: Path) -> None:
        """Restore a backup beside its campaign or else in the campaigns folder, and open it."""

        def write() -> None:
            try:
                backup.restore(path := backup.restored_path(of))
            except CampaignError:
                backup.restore(path := backup.restored_path(self._campaigns.home() / of.name))
            if self._campaigns.open(path):
                when = backup_time(backup)
                self._notices.tell(f"This is the backup of {when}, in a new file: {path}")

        self._notices.attempt(write)

    def ways_out(self) -> list[NoticeAction]:
        """What the GM can do about the open file's trouble."""
        if self._authority.campaign.disk.trouble != CHANGED:
            return [("Save a copy and go on…", partial(self.copy_wanted.announce, True))]
        return [
            ("Go on in ours", self._go_on_in_our_version),
            ("Open the other", self._open_the_other_version),
        ]

    def _go_on_in(self, path: Path) -> None:
        if self._campaigns.open(path):
            self._notices.tell(f"Play goes on in {path}. If a move was refused, make it again.")

    def _go_on_in_our_version(self) -> None:
        self._authority.leaving.announce()  # so that the version which is kept has what was typed
        path = self._authority.campaign.disk.our_version.path
        if path is None or not path.exists():
            self.copy_wanted.announce(True)
        else:
            self._go_on_in(path)

    def _open_the_other_version(self) -> None:
        path = self._authority.campaign.path
        self._authority.use(None)
        if self._campaigns.open(path):
            # The GM has just been told where our version is, so do not tell them again.
            self._authority.campaign.left_behind = None
