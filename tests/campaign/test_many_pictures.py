"""A campaign with too many pictures to hold in memory keeps every promise of a small one."""

import os
import random
import shutil
import zipfile

import pytest

from moondice.campaign.check import check_campaign, newest_good_backup
from moondice.campaign.errors import Damaged, NotSaved
from moondice.campaign.storage.picture_store import PictureStore, all_backups_folder
from moondice.campaign.storage.snapshot import snapshot
from moondice.campaign.storage.without_pictures import FEW_PICTURES, read_records
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.handouts import add_picture
from tests.campaign.filing import WREN, opened, run_sql, small_file

PICTURES = [random.Random(seed).randbytes(500_000) for seed in range(8)]
ALL = sum(map(len, PICTURES))


@pytest.fixture
def path(tmp_path):
    with opened(small_file(tmp_path / "crew.moondice")) as campaign:
        for picture in PICTURES:
            campaign.do(add_picture, "A street", campaign.put_picture(picture))
        assert len(campaign.disk.records()) < FEW_PICTURES + 700_000
    return campaign.path


def pictures_in(path):
    """From the file alone, as on a computer that has none of its backups."""
    with snapshot(path) as file:
        return [file.picture(one.picture) for one in file.campaign().handouts.values()]


def stored():
    return sorted((all_backups_folder() / "pictures").glob("*/*"))


def test_pictures_stay_in_the_file_and_out_of_memory(path):
    with opened(path) as campaign:
        assert len(campaign.disk.records()) < 100_000
        handouts = campaign.game.campaign.handouts.values()
        assert [campaign.picture(one.picture) for one in handouts] == PICTURES
        campaign.undo()
        campaign.do(edit, WREN, stress=1)
        os.utime(path, (1, 1))
        campaign.disk.look(thoroughly=True)
        assert not campaign.disk.warning
        with snapshot(path) as whole:
            assert whole.has_same_records(campaign.disk)
            counters = "SELECT * FROM sqlite_sequence"
            assert whole.rows(counters) == campaign.disk.rows(counters)
    assert pictures_in(path) == PICTURES[:-1]


def test_backups_hold_each_picture_once_and_each_restores_whole(path, tmp_path):
    with opened(path) as campaign:
        for stress in range(4):
            campaign.do(edit, WREN, stress=stress)
            campaign.backups.finish()
        backups = campaign.backups.all()[:5]
    held = sum(one.stat().st_size for one in all_backups_folder().rglob("*") if one.is_file())
    assert ALL < held < 1.05 * ALL
    path.unlink()
    for number, backup in enumerate(backups):
        backup.restore(restored := tmp_path / f"{number}.moondice")
        assert pictures_in(restored) == PICTURES and check_campaign(restored)


@pytest.mark.parametrize("store", ["kept", "empty, as on a new computer", "unwritable"])
def test_this_tables_version_has_every_picture_when_the_file_is_replaced(path, tmp_path, store):
    if store != "kept":
        shutil.rmtree(all_backups_folder() / "pictures")
    if store == "unwritable":
        (all_backups_folder() / "pictures").touch()
    with opened(path) as campaign:
        small_file(tmp_path / "other.moondice").replace(path)
        with pytest.raises(NotSaved):
            campaign.do(edit, WREN, stress=1)
        assert pictures_in(campaign.disk.our_version.path) == PICTURES
    campaign.backups.newest.restore(tmp_path / "restored.moondice")
    assert pictures_in(tmp_path / "restored.moondice") == PICTURES


def test_a_garbled_copy_among_the_backups_is_not_used_and_is_mended(path):
    garbled = stored()[0]
    garbled.write_bytes(b"rot")
    assert newest_good_backup(path)
    with opened(path) as campaign:
        assert campaign.picture(garbled.name) in PICTURES
        campaign.do(edit, WREN, stress=1)
    assert PictureStore(campaign.disk.id).get(garbled.name) in PICTURES


@pytest.mark.parametrize(
    "change", ["UPDATE journal SET words = ''", "UPDATE pictures SET data = x'00' WHERE rowid = 3"]
)
def test_another_programs_change_is_noticed(path, change):
    with opened(path) as campaign:
        run_sql(path, change)
        with pytest.raises(NotSaved, match="another program"):
            campaign.do(edit, WREN, stress=1)


def test_a_damaged_file_is_refused(path):
    whole = path.read_bytes()
    for damaged in (whole[:-100], whole[:-8192], whole[:4096] + bytes(4096) + whole[8192:]):
        path.write_bytes(damaged)
        assert read_records(path) is None
        with pytest.raises(Damaged):
            opened(path)


def test_a_backup_that_is_unpacked_by_hand_gets_its_pictures_back_on_opening(path, tmp_path):
    with zipfile.ZipFile(newest_good_backup(path).path) as archive:
        archive.extractall(tmp_path / "unpacked")
    unpacked = tmp_path / "unpacked" / path.name
    with opened(unpacked):
        assert pictures_in(unpacked) == PICTURES
