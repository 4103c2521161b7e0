"""Copies and backups, and offering them when a file fails."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from moondice.campaign.check import newest_good_backup
from moondice.campaign.errors import CampaignError, Damaged, NotSaved
from moondice.campaign.storage.backups import Backup
from moondice.campaign.storage.disk import free_name
from moondice.campaign.storage.watch import CHANGED
from moondice.rules.errors import RuleError
from moondice.ui.desk import Desk
from moondice.ui.shell.files import dialogs
from moondice.ui.widgets.buttons import Action

_POLL_MS = 500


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
        desk.tell(f"Play goes on in {path}. If a move was refused, make it again.")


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


def _go_on_in_our_version(desk: Desk) -> None:
    if typing := QApplication.focusWidget():
        typing.clearFocus()  # which adds what was being typed to the version that is kept
    path = desk.campaign.disk.our_version.path
    if path is None or not path.exists():
        save_copy(desk, go_on=True)
    elif desk.open(path):
        desk.tell(f"Play goes on in {path}. If a move was refused, make it again.")


def _open_the_other_version(desk: Desk) -> None:
    path = desk.campaign.path
    desk.use(None)
    if desk.open(path):
        desk.campaign.left_behind = None  # the GM has just been told where ours is


def _ways_out(desk: Desk) -> list[tuple[str, Action]]:
    if desk.campaign.disk.trouble != CHANGED:
        return [("Save a copy and go on…", partial(save_copy, desk, go_on=True))]
    return [
        ("Go on in ours", partial(_go_on_in_our_version, desk)),
        ("Open the other", partial(_open_the_other_version, desk)),
    ]


class FileNotices(QObject):
    """Tells the GM what becomes of the open file, and offers a way out when it fails."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._warned, self._told_of_backups = "", False
        self.timer = QTimer(self, interval=_POLL_MS)
        self.timer.timeout.connect(self._poll)
        desk.opened.connect(self._begin)
        desk.closing.connect(self.timer.stop)
        desk.refused.connect(self._offer)
        desk.changed.connect(self._after_a_move)

    def _begin(self) -> None:
        self._warned = ""
        if self._desk.file:
            self.timer.start()
            QTimer.singleShot(0, self, self._tell_of_a_version_left_behind)
        else:
            self.timer.stop()

    def _poll(self) -> None:
        if self._desk.file:
            self._desk.file.disk.poll()
            self._tell_news()

    def _after_a_move(self) -> None:
        file = self._desk.file
        if file and (file.disk.warning or file.disk.remark or file.backups.trouble):
            self._warned = ""
            # Later, since the move that is being shown clears any notice.
            QTimer.singleShot(0, self, self._tell_news)
        elif file:
            self._warned, self._told_of_backups = "", False

    def _tell_news(self) -> None:
        desk, file = self._desk, self._desk.file
        if file is None:
            return
        disk, warned = file.disk, self._warned
        self._warned = disk.warning
        if disk.warning:
            if disk.warning != warned:
                desk.tell(disk.warning, bad=True, actions=_ways_out(desk))
        elif disk.remark:
            desk.tell(disk.remark, bad=True)
            disk.remark = ""
        elif warned:
            desk.tell(f"{file.path.name} can be saved again, and has every move.")
        elif file.backups.trouble and not self._told_of_backups:
            self._told_of_backups = True
            words = f"Your moves are saved, but no backup could be made. {file.backups.trouble}"
            desk.tell(words, bad=True)

    def _tell_of_a_version_left_behind(self) -> None:
        desk, file = self._desk, self._desk.file
        if file and (backup := file.left_behind):
            about = (
                f"{file.path.name} lacks some of what was played on this computer. "
                f"That version is kept, as the backup of {backup_time(backup)}. {file.disk.remark}"
            )
            file.left_behind, file.disk.remark = None, ""
            way_out = ("Open the backup", partial(restore, desk, backup, file.path))
            desk.tell(about.strip(), bad=True, actions=[way_out])

    def _offer(self, error: RuleError) -> None:
        desk = self._desk
        in_play = isinstance(error, Damaged) and desk.file and error.path == desk.file.path
        if desk.file and (in_play or isinstance(error, NotSaved)):
            disk, about = desk.file.disk, str(error)
            disk.look()
            self._warned = disk.warning
            if disk.trouble == CHANGED:
                about += f" {disk.our_version.whereabouts}"
            desk.tell(about, bad=True, actions=_ways_out(desk))
        elif isinstance(error, Damaged) and (backup := newest_good_backup(error.path)):
            about = f"{error} The newest good backup is of {backup_time(backup)}."
            way_out = ("Open the backup", partial(restore, desk, backup, error.path))
            desk.tell(about, bad=True, actions=[way_out])
