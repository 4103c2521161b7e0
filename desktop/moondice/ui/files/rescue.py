"""Copies and backups, and offering them when a file fails."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from moondice.campaign.backups import Backup, newest_good_backup
from moondice.campaign.disk import free_name
from moondice.campaign.errors import CampaignError, Damaged, NotSaved
from moondice.rules.errors import RuleError
from moondice.ui.desk import Desk
from moondice.ui.files import dialogs

_PAUSE_MS = 3000


def backup_time(backup: Backup) -> str:
    when = backup.when.astimezone()
    return f"{when.day} {when:%B %Y, %H:%M}"


def save_copy(desk: Desk, go_on: bool = False) -> None:
    campaign = desk.campaign
    suggested = free_name(dialogs.home_of(desk) / f"{campaign.path.stem} copy.moondice")
    if not (path := dialogs.where_to("Save a copy", suggested, replace=False)):
        return
    try:
        campaign.save_copy(path)
    except CampaignError as error:
        again = ("Try another place…", partial(save_copy, desk, go_on))
        desk.tell(str(error), bad=True, actions=[again])
        return
    if not go_on:
        desk.tell(f"Saved {path}.", actions=[("Go on in the copy", partial(desk.open, path))])
    elif desk.open(path):
        desk.tell(f"Play goes on in {path}. Make the refused move again.")


def restore(desk: Desk, backup: Backup, of: Path) -> None:
    """Beside the campaign or, if that place is out of reach, in the campaigns folder."""

    def write() -> None:
        try:
            backup.restore(path := backup.restored_path(of))
        except CampaignError:
            backup.restore(path := backup.restored_path(dialogs.home_of(desk) / of.name))
        if desk.open(path):
            desk.tell(f"This is the backup of {backup_time(backup)}, in a new file: {path}")

    desk.attempt(write)


class Watch(QObject):
    """Looks after the open file, and adds a way out to the refusals that come from one."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._told = desk, False
        desk.refused.connect(self._offer)
        desk.changed.connect(self._check_backups)
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self._settle)
        desk.changed.connect(self._wait_for_a_pause)

    def _wait_for_a_pause(self) -> None:
        self.pause.start()

    def _settle(self) -> None:
        if self._desk.file:
            self._desk.file.settle()

    def _offer(self, error: RuleError) -> None:
        desk = self._desk
        in_play = isinstance(error, Damaged) and desk.file and error.path == desk.file.path
        if desk.file and (in_play or isinstance(error, NotSaved)):
            way_out = ("Save a copy and go on…", partial(save_copy, desk, go_on=True))
            desk.tell(str(error), bad=True, actions=[way_out])
        elif isinstance(error, Damaged) and (backup := newest_good_backup(error.path)):
            about = f"{error} The newest good backup is of {backup_time(backup)}."
            way_out = ("Open the backup", partial(restore, desk, backup, error.path))
            desk.tell(about, bad=True, actions=[way_out])

    def _check_backups(self) -> None:
        trouble = self._desk.file.backups.trouble if self._desk.file else ""
        if trouble and not self._told:
            # Later, since the move that is being shown clears any notice.
            words = f"Your moves are saved, but no backup could be made. {trouble}"
            QTimer.singleShot(0, self, partial(self._desk.tell, words, bad=True))
        self._told = bool(trouble)
