"""Watching the open campaign's file."""

from functools import partial

from moondice.campaign.errors import Damaged, NotSaved
from moondice.campaign.storage.watch import CHANGED
from moondice.host.authority import Authority
from moondice.host.notices import Notices
from moondice.host.rescue import Rescue, backup_time
from moondice.host.threads import Post, Timer
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id

_POLL_EVERY = 0.5  # seconds


class FileNotices:
    """Tells the GM what becomes of the open file, and offers a way out when it fails."""

    def __init__(self, authority: Authority, notices: Notices, rescue: Rescue, post: Post) -> None:
        self._authority, self._rescue, self._post = authority, rescue, post
        self._tell = notices.tell
        self._warned, self._told_of_backups = "", False
        self._polling = Timer(post, self._poll, _POLL_EVERY)
        authority.opened.listen(self._begin)
        authority.changed.listen(self._after_a_move)
        notices.refused.listen(self._offer_a_way_out)

    def _begin(self) -> None:
        self._warned = ""
        if self._authority.file:
            self._polling.start()
            self._post(self._tell_of_a_version_left_behind)

    def _poll(self) -> None:
        if file := self._authority.file:
            self._polling.start()
            file.disk.poll()
            self._tell_news()

    def _after_a_move(self, ids: frozenset[Id]) -> None:
        file = self._authority.file
        if file and (file.disk.warning or file.disk.remark or file.backups.trouble):
            self._warned = ""
            self._post(self._tell_news)  # later, since showing this move clears any notice
        elif file:
            self._warned, self._told_of_backups = "", False

    def _tell_news(self) -> None:
        if (file := self._authority.file) is None:
            return
        disk, warned = file.disk, self._warned
        self._warned = disk.warning
        if disk.warning:
            if disk.warning != warned:
                self._tell(disk.warning, bad=True, actions=self._rescue.ways_out())
        elif disk.remark:
            self._tell(disk.remark, bad=True)
            disk.remark = ""
        elif warned:
            self._tell(f"{file.path.name} can be saved again, and has every move.")
        elif file.backups.trouble and not self._told_of_backups:
            self._told_of_backups = True
            words = f"Your moves are saved, but no backup could be made. {file.backups.trouble}"
            self._tell(words, bad=True)

    def _tell_of_a_version_left_behind(self) -> None:
        file = self._authority.file
        if file and (backup := file.left_behind):
            about = (
                f"{file.path.name} lacks some of what was played on this computer. "
                f"That version is kept, as the backup of {backup_time(backup)}. {file.disk.remark}"
            )
            file.left_behind, file.disk.remark = None, ""
            way_out = "Open the backup", partial(self._rescue.restore, backup, file.path)
            self._tell(about.strip(), bad=True, actions=[way_out])

    def _offer_a_way_out(self, error: RuleError) -> None:
        from moondice.campaign.check import newest_good_backup

        file = self._authority.file
        in_play = isinstance(error, Damaged) and file and error.path == file.path
        if file and (in_play or isinstance(error, NotSaved)):
            disk, about = file.disk, str(error)
            disk.look()
            self._warned = disk.warning
            if disk.trouble == CHANGED:
                about += f" {disk.our_version.whereabouts}"
            self._tell(about, bad=True, actions=self._rescue.ways_out())
        elif isinstance(error, Damaged) and (backup := newest_good_backup(error.path)):
            about = f"{error} The newest good backup is of {backup_time(backup)}."
            way_out = "Open the backup", partial(self._rescue.restore, backup, error.path)
            self._tell(about, bad=True, actions=[way_out])
