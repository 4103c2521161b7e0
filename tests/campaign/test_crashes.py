"""What a crash leaves beside a campaign, and what may happen to the file before it is next opened.

`1-crashes.tar.xz` was left by killing the release that wrote format 1, and is never remade:

- `crew` has its last moves in its `-wal`. `crew.json` is what was on show, and `backups/` its own.
- `closed` is `crew` as it was closed the evening before, and `earlier` a copy from in mid-play.
- `elsewhere` and `quiet` are later copies that were played on. `quiet` only opened a roll.
- `stick` was killed in mid-commit on a removable drive, and has its `-journal`.
"""

import os
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pytest

from moondice.campaign.check import check_campaign, newest_good_backup
from moondice.campaign.errors import Damaged, NotSaved
from moondice.campaign.exchange.incoming import read_import
from moondice.campaign.open_campaign import OpenCampaign
from moondice.campaign.storage.backups import backup_folder, backups_of
from moondice.campaign.storage.snapshot import snapshot
from moondice.cli import main
from moondice.rules.core.table.edits import edit
from tests.campaign.filing import WREN, opened, read_only, small_file
from tests.campaign.make_fixture import FOLDER


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def wren_in(path):
    with snapshot(path) as file:
        return file.campaign().characters[WREN]


def kept_as_found(path):
    (kept,) = (backup_folder(path) / "as found").iterdir()
    with zipfile.ZipFile(kept) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def only_read(path, tmp_path):
    """Checks and exports it, which must change nothing."""
    before = contents(path.parent)
    assert main(["check", str(path)]) == 0
    assert main(["export", str(path), str(tmp_path / "out.json"), "--force"]) == 0
    assert contents(path.parent) == before


@pytest.fixture(scope="module")
def _torn(tmp_path_factory):
    if os.name != "posix":
        pytest.skip("it needs POSIX signals")
    folder = tmp_path_factory.mktemp("torn")
    path = small_file(folder / "crew.moondice")
    script = "import sys, tests.campaign.killing as k; k.die_in_mid_commit(sys.argv[1])"
    env = {**os.environ, "XDG_DATA_HOME": str(folder / "data")}
    ran = subprocess.run([sys.executable, "-c", script, path], cwd=FOLDER.parents[2], env=env)
    assert ran.returncode == -signal.SIGXFSZ
    return folder


@pytest.fixture
def torn(_torn, tmp_path):
    """Killed as it took Wren from 6 stress to 7, with part of that move in the file."""
    shutil.copytree(_torn, tmp_path / "torn")
    with pytest.raises(Damaged):
        check_campaign(shutil.copy(_torn / "crew.moondice", tmp_path / "without its journal"))
    return tmp_path / "torn" / "crew.moondice"


@pytest.fixture
def old(tmp_path):
    with tarfile.open(FOLDER / "1-crashes.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (path := tmp_path / "old" / member.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    return lambda name: tmp_path / "old" / (name if "." in name else f"{name}.moondice")


def test_a_half_written_move_is_taken_back_and_the_file_kept_as_found(torn, tmp_path):
    found = contents(torn.parent)
    only_read(torn, tmp_path)
    with opened(torn) as campaign:
        assert (campaign.game.character(WREN).stress, campaign.disk.remark) == (6, "")
        assert wren_in(shutil.copy(torn, tmp_path / "the one file")).stress == 6
    assert list(contents(torn.parent)) == [torn.name]
    assert kept_as_found(torn).items() <= found.items()
    assert set(kept_as_found(torn)) == {"crew.moondice", "crew.moondice-journal"}


def test_a_file_that_is_renamed_after_a_kill_finds_its_journal(torn):
    with opened(torn.rename(torn.with_stem("renamed"))) as campaign:
        assert campaign.game.character(WREN).stress == 6
    assert not list(torn.parent.glob("*-journal"))


@pytest.mark.parametrize(
    ("backup", "moves"),
    [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2)],
    ids=["older", "a sibling", "the same", "one move on", "two moves on"],
)
def test_a_file_that_arrives_after_a_kill_is_untouched(torn, tmp_path, backup, moves):
    with zipfile.ZipFile(sorted((torn.parent / "data").rglob("*.zip"))[backup]) as archive:
        other = Path(archive.extract(torn.name, tmp_path / "other"))
    with opened(other) as elsewhere:
        for move in range(moves):
            elsewhere.do(edit, WREN, alias=f"Sparrow {move}")
    theirs = other.read_bytes()
    torn.write_bytes(theirs)
    only_read(torn, tmp_path)
    with opened(torn) as campaign:
        assert campaign.game.campaign == elsewhere.game.campaign
        assert ("another version" in campaign.disk.remark) == ((backup, moves) != (1, 0))
    assert contents(torn.parent) == {torn.name: theirs}


def test_a_log_that_is_synced_in_during_play_is_not_replayed(torn, campaign, old):
    for stress, log in enumerate([Path(f"{torn}-journal"), old("crew.moondice-wal")]):
        campaign.do(edit, WREN, alias=f"Sparrow {stress}")
        log.rename(campaign.path.with_suffix(log.suffix))
        campaign.do(edit, WREN, stress=stress)
        with snapshot(campaign.path) as file:
            assert file.has_same_records(campaign.disk)


def test_a_new_campaign_takes_nothing_from_a_crashed_one_of_its_name(torn):
    torn.unlink()
    with opened(small_file(torn)) as campaign:
        assert (campaign.game.character(WREN).stress, campaign.disk.remark) == (5, "")


@pytest.mark.parametrize("name", ["crew", "renamed"])
def test_a_crash_of_format_1_opens_whole_from_its_write_ahead_log(old, tmp_path, name, capsys):
    path, shown = old("crew").rename(old(name)), read_import(old("crew.json"))
    only_read(path, tmp_path)
    assert "before you copy it" in capsys.readouterr().err
    assert check_campaign(path) == shown.summary
    with opened(path) as campaign:
        assert not campaign.disk.remark
        assert wren_in(shutil.copy(path, tmp_path / "the one file")).stash == 4
        now = campaign.game.campaign
        assert (now.characters, now.roll.kind) == (shown.campaign.characters, "fortune")
        assert now.packs["pack-1"].items[0].name == "Épée"
        campaign.redo()
        stashes = [campaign.game.character(WREN).stash]
        while campaign.undo_title and stashes[-1] != 1:
            campaign.undo()
            stashes.append(campaign.game.character(WREN).stash)
        assert list(dict.fromkeys(stashes)) == [5, 4, 3, 2, 1]
    assert not list(path.parent.glob("crew.moondice-*"))
    assert "crew.moondice-wal" in kept_as_found(path)


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions")
def test_a_crash_in_a_read_only_folder_can_be_looked_at_and_is_mended_later(old):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("crew.moondice", "crew.moondice-wal"):
            shutil.copy(old(part), folder)
        before, path = contents(folder), folder / "crew.moondice"
        check_campaign(path)  # which imports what it needs, while it may
        with read_only(folder):
            campaign = OpenCampaign.open(path)
            assert campaign.game.character(WREN).stash == 4
            with pytest.raises(NotSaved, match="read-only"):
                campaign.do(edit, WREN, stash=6)
            assert contents(folder) == before
        campaign.do(edit, WREN, stash=6)
        campaign.close()
        assert (wren_in(path).stash, list(contents(folder))) == (6, [path.name])


def test_a_crash_of_format_1_opens_whole_from_its_journal(old):
    with opened(old("stick")) as campaign:
        assert (campaign.game.character(WREN).stash, campaign.disk.remark) == (2, "")


def test_an_empty_write_ahead_log_is_cleared_without_a_word(old):
    with opened(path := old("elsewhere")) as campaign:
        assert (campaign.game.character(WREN).alias, campaign.disk.remark) == ("Sparrow", "")
        campaign.do(edit, WREN, stash=9)
        assert not list(path.parent.glob("elsewhere.moondice-*"))


@pytest.mark.parametrize("arriving", ["closed", "earlier", "elsewhere", "quiet"])
def test_an_old_write_ahead_log_is_not_applied_to_a_file_that_arrives(old, tmp_path, arriving):
    theirs, log = old(arriving).read_bytes(), old("crew.moondice-wal").read_bytes()
    (alone := tmp_path / "alone").write_bytes(theirs)
    (path := old("crew")).write_bytes(theirs)
    only_read(path, tmp_path)
    with opened(path) as campaign, snapshot(alone) as expected:
        assert expected.has_same_records(campaign.disk)
        assert "another version" in campaign.disk.remark
    assert kept_as_found(path) == {"crew.moondice": theirs, "crew.moondice-wal": log}


def test_a_log_that_would_set_a_sheet_against_its_history_is_not_used(old):
    """The versions differ in a page that the log does not hold, so the database would be sound."""
    path = old("crew")
    theirs = path.read_bytes().replace(b"Long ago", b"Far away", 1)
    path.write_bytes(theirs)
    with opened(path) as campaign:
        assert campaign.game.character(WREN).stash == 3
        assert "The log is kept in" in campaign.disk.remark


def test_where_it_cannot_be_told_both_versions_are_kept(old):
    """The file that the log was written for comes back as a backup, which has no log."""
    data = (path := old("crew")).read_bytes()
    path.write_bytes(data[:18] + b"\1\1" + data[20:])
    with opened(path) as campaign:
        assert campaign.game.character(WREN).stash == 3
        assert "crew (from a crash).moondice" in campaign.disk.remark
    assert wren_in(old("crew (from a crash)")).stash == 4


def test_an_old_file_that_was_parted_from_its_log_is_not_just_called_whole(old, tmp_path, capsys):
    assert main(["check", str(shutil.copy(old("crew"), tmp_path / "copy"))]) == 0
    assert "may lack the last few moves" in capsys.readouterr().err


def test_a_damaged_file_and_a_log_that_does_not_mend_it_are_both_left(old):
    (path := old("crew")).write_bytes(old("closed").read_bytes()[:9000])
    before = contents(path.parent)
    with pytest.raises(Damaged):
        OpenCampaign.open(path)
    assert contents(path.parent) == before


@pytest.mark.parametrize("moved_first", [False, True])
def test_backups_of_format_1_are_kept_and_follow_their_campaign(old, tmp_path, moved_first):
    path = old("closed")
    shutil.copytree(path.parent / "backups", backup_folder(path))
    made = backups_of(path)
    assert len(made) == 2
    if moved_first:
        path = path.rename(tmp_path / "first.moondice")
    for stash in range(2, 9):
        with opened(path) as campaign:
            campaign.do(edit, WREN, stash=stash)
    assert set(made) < set(backups_of(path.rename(tmp_path / "moved.moondice")))
    made[0].restore(tmp_path / "restored")
    with opened(tmp_path / "restored") as restored:
        assert restored.game.character(WREN).stash == 1


def test_a_damaged_file_of_format_1_is_offered_its_old_backup(old):
    shutil.copytree(old("closed").parent / "backups", backup_folder(old("closed")))
    old("closed").write_bytes(b"")
    assert newest_good_backup(old("closed")).path == max(backup_folder(old("closed")).iterdir())
