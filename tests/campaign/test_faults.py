"""What the laptop, the app and the user can do to a campaign by accident."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from moondice.campaign.check import check_campaign, newest_good_backup
from moondice.campaign.create import create_campaign
from moondice.campaign.errors import AlreadyOpen, CampaignError, Damaged, NotSaved, TooNew
from moondice.campaign.exchange.outgoing import write_export
from moondice.campaign.open_campaign import OpenCampaign
from moondice.campaign.storage import disk_file
from moondice.campaign.storage.backups import backup_folder
from moondice.campaign.storage.disk import free_name, write_new
from moondice.campaign.storage.snapshot import snapshot
from moondice.rules.core.table.edits import edit
from tests.campaign.filing import WREN, opened, read_only, reopened, run_sql, small_file

posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX files and processes")
ROOT = Path(__file__).parents[2]


def on_disk(path):
    with snapshot(path) as file:
        return file.campaign()


def goes_on_elsewhere(campaign, to):
    """A copy has the sheets, the journal and the undo, and takes new moves."""
    campaign.save_copy(to)
    with opened(to) as copy:
        assert copy.game.campaign == campaign.game.campaign
        assert [entry.receipt.title for entry in copy.journal()] == ["Wren: stress 5 → 6"]
        copy.undo()
        assert copy.game.character(WREN).stress == 5


@posix
def test_every_move_shown_as_done_survives_a_kill(tmp_path):
    """For the full 200 kills, see docs/contributing/file-format.md."""
    command = [sys.executable, "-m", "tests.campaign.killing", tmp_path / "crew", "15"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.startswith("15 kills")


@contextmanager
def each_connection(change):
    """Calls `change` with each connection that is made to save a move."""

    def connect(*args, connect=disk_file.connect):
        change(db := connect(*args))
        return db

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(disk_file, "connect", connect)
        yield


def test_a_move_is_synced_and_in_the_one_file_at_once(campaign, tmp_path):
    """A power cut, unlike a kill, also loses whatever was not synced."""
    statements = []
    with each_connection(lambda db: db.set_trace_callback(statements.append)):
        campaign.do(edit, WREN, stress=6)
    assert "synchronous = EXTRA" in statements[0]
    assert not list(campaign.path.parent.glob("*.moondice-*"))
    copy = shutil.copy(campaign.path, tmp_path / "just the one file")
    assert on_disk(copy).characters[WREN].stress == 6


def test_a_closed_campaign_leaves_nothing_beside_it(campaign):
    campaign.do(edit, WREN, stress=6)
    campaign.close()
    assert list(campaign.path.parent.iterdir()) == [campaign.path]


@contextmanager
def full_database(campaign):
    with each_connection(lambda db: db.execute("PRAGMA max_page_count = 1")):
        yield "the disk is full"


@contextmanager
def failing_writes(campaign):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (campaign.path.stat().st_size, limits[1]))
    try:
        yield "the drive is full"
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("fault", [full_database, failing_writes])
def test_a_full_disk_refuses_the_move_and_screen_and_file_agree(campaign, tmp_path, fault):
    campaign.do(edit, WREN, stress=6)
    campaign.backups.finish()
    shown, heard = campaign.game.campaign, []
    campaign.subscribe(heard.append)
    with fault(campaign) as cause, pytest.raises(NotSaved, match=cause):
        campaign.do(edit, WREN, notes="long " * 50_000)
    assert campaign.game.campaign == shown == on_disk(campaign.path)
    assert not heard
    goes_on_elsewhere(campaign, tmp_path / "copy.moondice")
    campaign.do(edit, WREN, stress=7)
    assert on_disk(campaign.path).characters[WREN].stress == 7


@posix
def test_a_read_only_folder_refuses_moves_until_it_is_writable(tmp_path):
    with tempfile.TemporaryDirectory() as folder:
        path = small_file(Path(folder) / "crew.moondice")
        with opened(path) as campaign:
            campaign.do(edit, WREN, stress=6)
            campaign.backups.finish()
            with read_only(path.parent):
                for attempt in (lambda: campaign.do(edit, WREN, stress=7), campaign.undo):
                    with pytest.raises(NotSaved, match="read-only"):
                        attempt()
            assert campaign.game.campaign == on_disk(path)
            goes_on_elsewhere(campaign, tmp_path / "copy.moondice")
            campaign.do(edit, WREN, stress=7)


@posix
def test_a_pulled_drive_loses_nothing_and_play_resumes_when_it_is_back(campaign, tmp_path):
    campaign.do(edit, WREN, stress=6)
    drive, pocket = campaign.path.parent, tmp_path / "pocket"
    shutil.copytree(drive, pocket)
    shutil.rmtree(drive)
    with pytest.raises(NotSaved, match="drive was removed"):
        campaign.do(edit, WREN, stress=7)
    goes_on_elsewhere(campaign, tmp_path / "copy.moondice")
    pocket.rename(drive)
    campaign.do(edit, WREN, stress=7)
    assert on_disk(campaign.path).characters[WREN].stress == 7


@posix
def test_a_deleted_file_takes_no_more_moves(campaign, tmp_path):
    campaign.do(edit, WREN, stress=6)
    campaign.path.unlink()
    with pytest.raises(NotSaved, match="moved"):
        campaign.do(edit, WREN, stress=7)
    goes_on_elsewhere(campaign, tmp_path / "copy.moondice")


def test_with_no_file_and_no_backup_a_copy_still_has_everything(campaign, tmp_path):
    campaign.do(edit, WREN, stress=6)
    campaign.backups.finish()
    shutil.rmtree(backup_folder(campaign.path))
    campaign.path.write_bytes(b"gone" * 2000)
    goes_on_elsewhere(campaign, tmp_path / "copy.moondice")


def test_the_second_to_open_it_is_told_but_may_read(campaign):
    with pytest.raises(AlreadyOpen):
        OpenCampaign.open(campaign.path)
    factions = campaign.path.with_suffix(".csv")
    factions.write_text("name\nThe Hive")
    refused = subprocess.run(
        [sys.executable, "-m", "moondice", "import", campaign.path, factions],
        capture_output=True,
        text=True,
    )
    assert refused.returncode == 1
    assert "open in another Moondice" in refused.stderr
    assert check_campaign(campaign.path).startswith("2 characters, 0 factions")
    with reopened(campaign) as again:
        again.do(edit, WREN, stress=6)


@posix
def test_a_writer_that_the_lock_cannot_see_still_cannot_overwrite(campaign):
    campaign.path.with_name(".crew.moondice.lock").unlink()
    with opened(campaign.path) as second:
        campaign.do(edit, WREN, stress=6)
        with pytest.raises(NotSaved, match="another program has changed"):
            second.do(edit, WREN, alias="Sparrow")
    assert on_disk(campaign.path) == campaign.game.campaign


def overwrite_unnoticed(theirs, ours):
    """As a copy does within one tick of the file system's clock."""
    before = ours.stat()
    shutil.copyfile(theirs, ours)
    os.utime(ours, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert ours.stat().st_size == before.st_size


def another_version(of, at):
    with opened(shutil.copy(of, at)) as elsewhere:
        elsewhere.do(edit, WREN, alias="Sparrow")
    return at


def ours_beside(campaign):
    (kept,) = campaign.path.parent.glob("*this table*")
    return kept


@pytest.mark.parametrize("swap", [shutil.copyfile, os.replace, overwrite_unnoticed])
@pytest.mark.parametrize("then", ["a move", "idling", "closing"])
def test_a_file_swapped_just_after_a_move_is_untouched_and_ours_is_kept(
    campaign, tmp_path, swap, then
):
    theirs = another_version(campaign.path, tmp_path / "other").read_bytes()
    campaign.do(edit, WREN, stress=6)
    swap(tmp_path / "other", campaign.path)
    assert check_campaign(campaign.path)
    if then == "a move":
        with pytest.raises(NotSaved, match="another program has changed"):
            campaign.do(edit, WREN, stress=7)
    elif then == "idling":
        campaign.disk.poll()
        assert ours_beside(campaign).name in campaign.disk.warning
    journal = campaign.journal()
    campaign.close()
    assert campaign.path.read_bytes() == theirs
    with opened(ours_beside(campaign)) as ours:
        assert (ours.game.campaign, ours.journal()) == (campaign.game.campaign, journal)
        ours.undo()
        assert ours.game.character(WREN).stress == 5


# Windows itself refuses to replace a file that is open.
@pytest.mark.parametrize("swap", [shutil.copyfile, pytest.param(os.replace, marks=posix)])
def test_a_file_swapped_while_a_move_is_being_saved_is_untouched(campaign, tmp_path, swap):
    theirs = another_version(campaign.path, tmp_path / "other").read_bytes()
    campaign.do(edit, WREN, stress=6)
    os.utime(campaign.path, (1, 1))

    def meddle(sql):
        if sql.startswith("UPDATE file SET revision"):
            swap(tmp_path / "other", campaign.path)

    with each_connection(lambda db: db.set_trace_callback(meddle)), pytest.raises(NotSaved):
        campaign.do(edit, WREN, stress=7)
    campaign.close()
    assert campaign.path.read_bytes() == theirs
    assert on_disk(ours_beside(campaign)).characters[WREN].stress == 6


@pytest.mark.parametrize("moves_before", [0, 1, 2, 3])
@pytest.mark.parametrize("arriving", ["played on elsewhere", "one move older"])
@pytest.mark.parametrize("typed_words", [False, True])
def test_an_overwrite_during_a_commit_is_told_at_once_and_ours_is_kept(
    path, tmp_path, moves_before, arriving, typed_words
):
    other = shutil.copy(path, tmp_path / "other")
    with opened(path) as earlier:
        earlier.do(edit, WREN, stress=6)
    with opened(path) as campaign:
        for number in range(moves_before):
            shutil.copy(path, other)
            campaign.do(edit, WREN, alias=str(number))
        if arriving == "played on elsewhere":
            another_version(path, other)

        def meddle(sql):
            if sql == "COMMIT":  # after the last check, and before SQLite writes its pages
                shutil.copyfile(other, path)

        with each_connection(lambda db: db.set_trace_callback(meddle)):
            if typed_words:
                campaign.keep_words(edit, WREN, notes="Owes Lyssa")
            else:
                with pytest.raises(NotSaved, match="may be damaged"):
                    campaign.do(edit, WREN, notes="Owes Lyssa")
        assert "may be damaged" in campaign.disk.warning
        assert on_disk(ours_beside(campaign)) == campaign.game.campaign
        assert bool(campaign.game.character(WREN).notes) == typed_words
        left = path.read_bytes()
    assert path.read_bytes() == left


@pytest.mark.parametrize("then", ["a pause", "closing"])
def test_an_overwrite_that_a_commit_hid_is_found_by_reading_back(campaign, monkeypatch, then):
    monkeypatch.setattr(disk_file, "PAUSE_SECONDS", 0)
    campaign.do(edit, WREN, stress=6)
    mixed = campaign.path.with_name("mixed")
    mixed.write_bytes(campaign.path.read_bytes().replace(b"Brack", b"Other"))
    overwrite_unnoticed(mixed, campaign.path)
    (campaign.disk.poll if then == "a pause" else campaign.close)()
    assert on_disk(ours_beside(campaign)) == campaign.game.campaign


def test_a_file_edited_by_another_program_is_not_written_to(campaign):
    campaign.do(edit, WREN, stress=6)
    run_sql(campaign.path, "UPDATE journal SET score = 'Theirs'")
    os.utime(campaign.path, (1, 1))
    with pytest.raises(NotSaved, match="another program has changed"):
        campaign.do(edit, WREN, stress=7)


def test_a_file_replaced_while_closed_leaves_our_version_as_a_backup_for_good(path, tmp_path):
    other = another_version(path, tmp_path / "other")
    with opened(path) as campaign:
        campaign.do(edit, WREN, stress=6)
    other.replace(path)
    with opened(path) as campaign:
        ours = campaign.left_behind
    for coin in (1, 0) * 4:
        with opened(path) as campaign:
            assert campaign.left_behind is None
            campaign.do(edit, WREN, coin=coin)
    with closing(ours.read()) as copy:
        assert copy.campaign().characters[WREN].stress == 6


def test_a_file_that_was_played_on_elsewhere_leaves_nothing_behind(campaign, tmp_path):
    campaign.do(edit, WREN, stress=6)
    campaign.close()
    another_version(campaign.path, tmp_path / "other").replace(campaign.path)
    with opened(campaign.path) as again:
        assert again.left_behind is None


@pytest.mark.parametrize("then", ["a move", "idling", "closing"])
def test_words_typed_while_the_file_is_away_are_saved_on_the_next_try(campaign, tmp_path, then):
    campaign.path.rename(tmp_path / "away")
    campaign.keep_words(edit, WREN, notes="Owes Lyssa")
    assert "not in crew.moondice yet" in campaign.disk.warning
    (tmp_path / "away").rename(campaign.path)
    tries = {
        "a move": lambda: campaign.do(edit, WREN, stress=6),
        "idling": campaign.disk.poll,
        "closing": campaign.close,
    }
    tries[then]()
    assert on_disk(campaign.path).characters[WREN].notes == "Owes Lyssa"
    assert not campaign.disk.warning


def test_words_typed_on_a_full_disk_are_saved_with_the_next_move(campaign):
    with full_database(campaign):
        campaign.keep_words(edit, WREN, notes="long " * 9000)
    assert "disk is full" in campaign.disk.warning
    campaign.do(edit, WREN, stress=6)
    assert on_disk(campaign.path) == campaign.game.campaign


def test_words_that_never_reached_the_file_are_offered_when_it_is_next_opened(campaign, tmp_path):
    campaign.path.rename(tmp_path / "away")
    campaign.keep_words(edit, WREN, notes="Owes Lyssa")
    campaign.close()
    with opened((tmp_path / "away").rename(campaign.path)) as again:
        again.left_behind.restore(tmp_path / "restored")
    assert on_disk(tmp_path / "restored").characters[WREN].notes == "Owes Lyssa"


def test_words_typed_after_a_swap_go_to_our_version(campaign, tmp_path):
    theirs = another_version(campaign.path, tmp_path / "other").read_bytes()
    (tmp_path / "other").replace(campaign.path)
    campaign.keep_words(edit, WREN, notes="Owes Lyssa")
    assert on_disk(ours_beside(campaign)).characters[WREN].notes == "Owes Lyssa"
    campaign.close()
    assert campaign.path.read_bytes() == theirs


@posix
def test_a_file_renamed_in_mid_play_has_every_move(campaign):
    campaign.do(edit, WREN, stress=6)
    renamed = campaign.path.rename(campaign.path.with_stem("renamed"))
    with pytest.raises(NotSaved, match="moved"):
        campaign.do(edit, WREN, stress=7)
    assert on_disk(renamed) == campaign.game.campaign


def test_a_file_that_was_only_touched_plays_on(campaign):
    campaign.do(edit, WREN, stress=6)
    os.utime(campaign.path, (1, 1))
    campaign.do(edit, WREN, stress=7)
    assert on_disk(campaign.path) == campaign.game.campaign


def other_database(data):
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE entities (id, json)")
        return db.serialize()


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda data: b"", id="empty"),
        pytest.param(lambda data: data[:50], id="cut in the header"),
        pytest.param(lambda data: data[: len(data) // 2], id="cut in half"),
        pytest.param(lambda data: data[:-100], id="cut at the end"),
        pytest.param(lambda data: data[:-8192] + bytes(8192), id="zeroed pages"),
        pytest.param(lambda data: random.Random(1).randbytes(len(data)), id="noise"),
        pytest.param(lambda data: data.replace(b'"stress":6', b'"stress":x'), id="garbled sheet"),
        pytest.param(other_database, id="another program's database"),
    ],
)
def test_a_damaged_file_is_left_untouched_and_its_backup_has_every_move(campaign, spoil):
    campaign.do(edit, WREN, stress=6)
    campaign.close()
    path = campaign.path
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    for attempt in (OpenCampaign.open, check_campaign):
        with pytest.raises(Damaged, match=r"crew\.moondice"):
            attempt(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (spoiled, [path])
    backup = newest_good_backup(path)
    backup.restore(restored := backup.restored_path(path))
    assert on_disk(restored) == campaign.game.campaign


def test_a_file_from_a_newer_version_is_refused_with_that_reason(path):
    run_sql(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(TooNew, match="newer Moondice"):
        OpenCampaign.open(path)
    assert path.read_bytes() == before


def test_a_bug_in_a_move_changes_nothing(campaign):
    def buggy(draft):
        edit(draft, WREN, stress=6)
        raise ZeroDivisionError

    def unreadable(draft):
        draft.put(draft.character(WREN).model_copy(update={"stash": -1}))

    before = campaign.game.campaign
    with pytest.raises(ZeroDivisionError):
        campaign.do(buggy)
    with pytest.raises(CampaignError, match="cannot be saved"):
        campaign.do(unreadable)
    assert campaign.game.campaign == before == on_disk(campaign.path)


def test_a_bug_in_one_view_is_reported_and_the_others_still_hear(campaign, monkeypatch):
    heard, reported = [], []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: reported.append(kind))
    campaign.subscribe(lambda ids: 1 / 0)
    campaign.subscribe(heard.append)
    campaign.do(edit, WREN, stress=6)
    assert (heard, reported) == ([{WREN}], [ZeroDivisionError])


def test_making_a_campaign_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(CampaignError, match="already exists"):
        create_campaign(path, sample=True)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["луна 月.moondice", "100% #1.moondice"])
def test_any_file_name_will_do(tmp_path, name):
    create_campaign(tmp_path / name)
    with opened(tmp_path / name) as campaign:
        assert campaign.game.table.name == name.removesuffix(".moondice")


def test_a_place_that_the_system_will_not_look_at_is_a_refusal_and_no_bug(tmp_path):
    """A name that is too long fails as a forbidden folder or a dead share does, even for root."""
    nowhere = tmp_path / ("x" * 300)
    absent = "|There is no campaign" if sys.platform == "win32" else ""  # as Windows may call it
    with pytest.raises(CampaignError, match=f"cannot be read{absent}"):
        opened(nowhere)
    with pytest.raises(CampaignError, match="cannot be written"):
        write_export(nowhere, b"")
    with pytest.raises(CampaignError, match="cannot be written"):
        write_new(free_name(nowhere), b"")


@pytest.mark.parametrize(("table", "column"), [("entities", "json"), ("journal", "receipt")])
def test_a_field_that_a_later_moondice_added_is_not_just_called_damage(campaign, table, column):
    campaign.do(edit, WREN, stress=2)
    campaign.close()
    run_sql(campaign.path, f"UPDATE {table} SET {column} = json_set({column}, '$.mood', 1)")
    with pytest.raises(Damaged, match="newer Moondice"):
        check_campaign(campaign.path)
