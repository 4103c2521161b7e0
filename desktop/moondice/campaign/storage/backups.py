"""Backups: zipped copies in the user's data folder, thinned by age.

They lie in `backups/PATH/CAMPAIGN/`. PATH comes from the file's path, and finds them when the file
is too damaged to give its id. CAMPAIGN is that id, and finds them when the file has moved. Their
pictures are set aside in `backups/pictures/CAMPAIGN/`. Backups of format 1 lie in `PATH` itself,
and hold their own pictures.
"""

import hashlib
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from moondice.campaign.errors import CampaignError, Damaged
from moondice.campaign.storage.causes import cause_of
from moondice.campaign.storage.disk import free_name, write_new, write_over
from moondice.campaign.storage.file import CampaignFile, PictureSource, is_token, read_stamp
from moondice.campaign.storage.picture_store import PictureStore, all_backups_folder

ALWAYS_KEPT = 5
# Up to each age, one backup is kept per hour, day or week. Of older ones, one per month.
_THINNING = (
    (timedelta(days=1), "%Y %j %H"),
    (timedelta(days=14), "%Y %j"),
    (timedelta(days=90), "%G %V"),
)
_STAMP = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(r"(\d{8}T\d{6}\.\d{6}Z)-(\w*)(?: (.+))?")


@dataclass(frozen=True)
class Backup:
    """One ZIP, which holds a campaign file with its pictures set aside."""

    path: Path
    when: datetime
    revision: str
    occasion: str = ""  # such as “before format 2”; a backup that has one is never thinned

    def read(self) -> CampaignFile:
        """A copy in memory. Raises `Damaged` unless it is sound."""
        try:
            with zipfile.ZipFile(self.path) as archive:
                data = archive.read(archive.namelist()[0])
        except (OSError, EOFError, IndexError, zipfile.BadZipFile, zlib.error) as error:
            raise Damaged(f"The backup {self.path.name} cannot be read.", self.path) from error
        copy = CampaignFile.in_memory(self.path, data)
        copy.picture_source = PictureStore(copy.id).get
        return copy

    def restore(self, to: Path) -> None:
        """Write it as a new file, so that restoring can lose nothing."""
        with closing(self.read()) as copy:
            write_new(to, copy.image())

    def restored_path(self, campaign: Path) -> Path:
        day = self.when.astimezone().strftime("%Y-%m-%d")
        return free_name(campaign.with_stem(f"{campaign.stem} (backup of {day})"))

    def kept_for(self, occasion: str) -> "Backup":
        path = self.path.rename(self.path.with_stem(f"{self.path.stem} {occasion}"))
        return replace(self, path=path, occasion=occasion)

    def made_as(self, campaign: Path) -> str:
        """The name of the file that was backed up, if its path was not `campaign`; else empty."""
        home = backup_folder(campaign)
        if self.path.is_relative_to(home):
            return ""
        return self.path.relative_to(home.parent).parts[0].rpartition("-")[0]


def backup_folder(campaign: Path) -> Path:
    """The folder of the backups of every campaign that has lain at this path."""
    real = campaign.resolve()
    digest = hashlib.sha256(os.fsencode(real)).hexdigest()[:8]
    return all_backups_folder() / f"{real.stem[:40]}-{digest}"


def backups_in(folders: Iterable[Path]) -> list[Backup]:
    """Newest first."""
    found = []
    for folder in folders:
        with suppress(OSError):
            for path in folder.glob("*.zip"):
                if name := _NAME.fullmatch(path.stem):
                    with suppress(ValueError):
                        when = datetime.fromisoformat(name[1])
                        found.append(Backup(path, when, name[2], name[3] or ""))
    return sorted(found, key=lambda backup: backup.when, reverse=True)


def newest_made_at(campaign: Path) -> Backup | None:
    """The last backup that was made of a file at this path, whichever campaign that was."""
    home = backup_folder(campaign)
    return next(iter(backups_in([home, *_matching(home, "*")])), None)


def backups_of(campaign: Path, id: str = "") -> list[Backup]:
    """A campaign's backups, newest first, whatever path its file had when they were made.

    With no `id`, the campaign is the one that is now at the path `campaign`.
    """
    home = backup_folder(campaign)
    folders = set()
    if not id:
        id, of_format_1 = _identify(campaign)
        folders |= {home} if of_format_1 else set()
    if id:
        folders |= set(_matching(home.parent, f"*/{id}"))
        # An upgraded campaign's id is its last revision in format 1.
        folders |= {backup.parent for backup in _matching(home.parent, f"*/*-{id}*.zip")}
    return backups_in(folders)


def _matching(folder: Path, pattern: str) -> list[Path]:
    try:
        return list(folder.glob(pattern))
    except OSError:
        return []


def _identify(campaign: Path) -> tuple[str, bool]:
    """The campaign's id, and whether it is of format 1: from the file, or else its last backup."""
    with suppress(OSError):
        stamp = read_stamp(campaign.read_bytes()) if campaign.is_file() else {}
        if is_token(id := stamp.get("campaign", stamp.get("revision"))):
            return str(id), "campaign" not in stamp
    newest = newest_made_at(campaign)
    if newest is None or newest.path.parent == backup_folder(campaign):
        return "", True
    return newest.path.parent.name, False


def thinned_out(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """The backups that can be deleted, from a list that is newest first."""
    spare, stretches = [], set()
    for index, backup in enumerate(backups):
        pattern = next((one for age, one in _THINNING if now - backup.when < age), "%Y-%m")
        stretch = (pattern, backup.when.strftime(pattern))
        if stretch in stretches and index >= ALWAYS_KEPT and not backup.occasion:
            spare.append(backup)
        stretches.add(stretch)
    return spare


def save_backup(
    campaign: Path, data: bytes, occasion: str = "", pictures: PictureSource = lambda key: None
) -> Backup:
    """Back up `data`. Damaged data is refused, so that it never displaces a good backup.

    `pictures` gives any picture that `data` has set aside.
    """
    with closing(CampaignFile.in_memory(campaign, data)) as copy:
        revision, id = copy.revision, copy.id
        if id and copy.picture_keys():
            copy.picture_source = pictures
            _share_pictures(copy)
            data = copy.records()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(os.fsencode(campaign.name).decode(errors="replace"), data)
    now, folder = datetime.now(UTC), backup_folder(campaign) / id
    name = f"{now.strftime(_STAMP)}-{revision} {occasion}".strip()
    backup = Backup(folder / f"{name}.zip", now, revision, occasion)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CampaignError(f"{folder} cannot be written: {cause_of(error)}.") from error
    write_over(backup.path, packed.getvalue())
    # Backups of format 1 have no id, so they may be another campaign's, and are never thinned.
    for spare in thinned_out(backups_in([folder]), now) if id else ():
        if spare != backup:
            with suppress(OSError):
                spare.path.unlink()
    return backup


def _share_pictures(copy: CampaignFile) -> None:
    """Set aside each picture that the store holds or can be given. The others stay in the ZIP."""
    store = PictureStore(copy.id)
    for key in copy.picture_keys():
        if store.keep(key, copy.picture):
            copy.set_picture_aside(key)
        else:
            copy.hold_picture(key)
