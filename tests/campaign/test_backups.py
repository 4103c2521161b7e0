"""Backups, and the migration of older files."""

import json
import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from moondice.campaign.check import newest_good_backup
from moondice.campaign.exchange.incoming import read_import
from moondice.campaign.exchange.whole import campaign_json
from moondice.campaign.history import undo as history
from moondice.campaign.open_campaign import OpenCampaign
from moondice.campaign.storage import backups, scheduler, schema
from moondice.campaign.storage.backups import Backup, backups_of, thinned_out
from moondice.campaign.storage.migrations import MIGRATIONS, Migration
from moondice.campaign.storage.snapshot import snapshot
from moondice.rules.core.table.edits import edit
from tests.campaign.filing import WREN, opened, reopened, small_file


def test_a_backup_is_made_on_opening_and_closing_but_only_of_something_new(campaign):
    campaign.do(edit, WREN, stress=6)
    with reopened(campaign):
        pass
    assert len(backups_of(campaign.path)) == 2


def test_a_backup_is_made_in_mid_evening(campaign, monkeypatch):
    campaign.backups.finish()
    monkeypatch.setattr(scheduler, "EVERY", timedelta(0))
    campaign.do(edit, WREN, stress=6)
    campaign.backups._collect()
    assert len(backups_of(campaign.path)) == 2


def test_a_damaged_backup_is_passed_over(campaign):
    campaign.do(edit, WREN, stress=6)
    campaign.close()
    newest, older = backups_of(campaign.path)
    data = bytearray(newest.path.read_bytes())
    data[len(data) // 2] ^= 0xFF
    newest.path.write_bytes(data)
    assert newest_good_backup(campaign.path) == older


def play_evenings(path, alias, evenings=7):
    """Enough to thin the backups, which all fall in one hour or two."""
    for evening in range(evenings):
        with opened(path) as campaign:
            campaign.do(edit, WREN, alias=f"{alias} {evening}")


def alias_in(backup):
    with closing(backup.read()) as copy:
        return copy.campaign().characters[WREN].alias


def test_a_new_campaign_of_the_same_name_leaves_the_backups_of_the_old_one(path):
    play_evenings(path, "First", 2)
    first = backups_of(path)
    path.unlink()
    assert alias_in(newest_good_backup(path)) == "First 1"
    play_evenings(small_file(path), "Second")
    assert all(backup.path.exists() for backup in first)
    assert set(first).isdisjoint(backups_of(path))


def test_backups_follow_a_campaign_that_is_moved_even_if_it_is_then_damaged(path, tmp_path):
    play_evenings(path, "First", 2)
    made = backups_of(path)
    moved = path.rename(tmp_path / "renamed.moondice")
    play_evenings(small_file(path), "Second", 1)
    assert backups_of(moved) == made
    moved.write_bytes(moved.read_bytes()[:4096] + bytes(4096) + moved.read_bytes()[8192:])
    assert alias_in(backup := newest_good_backup(moved)) == "First 1"
    assert backup.made_as(moved) == "crew"


def test_a_copy_neither_thins_the_backups_of_its_original_nor_stands_in_for_them(path, tmp_path):
    play_evenings(path, "Original", 2)
    made = backups_of(path)
    play_evenings(shutil.copy(path, tmp_path / "copy.moondice"), "Copy")
    assert all(backup.path.exists() for backup in made)
    assert alias_in(newest_good_backup(path)) == "Original 1"


def test_play_goes_on_when_no_backup_can_be_made(path):
    folder = backups.backup_folder(path)
    folder.parent.mkdir(parents=True)
    folder.write_text("in the way")
    with opened(path) as campaign:
        campaign.do(edit, WREN, stress=6)
        campaign.backups.finish()
        assert "cannot be written" in campaign.backups.trouble


def test_a_year_of_backups_thins_by_age():
    now = datetime(2026, 12, 31, 23, 59, tzinfo=UTC)
    times = [now - timedelta(minutes=30 * step) for step in range(365 * 48)]
    made = [Backup(Path(), when, "", "upgrade" * (when == times[5000])) for when in times]
    spare = set(thinned_out(made, now))
    kept = [one for one in made if one not in spare]

    def aged(low, high):
        return sum(timedelta(low) <= now - one.when < timedelta(high) for one in kept)

    assert kept[:5] == made[:5]
    assert made[5000] in kept
    # 24 hours and two more of the newest; 13 days; the weeks of 3 October to 17 December.
    assert (aged(0, 1), aged(1, 14), aged(14, 90)) == (26, 13, 12)
    assert {one.when.month for one in kept} == set(range(1, 13))
    assert aged(90, 365) == 10 + 1


def test_old_steps_are_forgotten_but_the_journal_keeps_them(campaign, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 2)
    for stress in (1, 2, 3):
        campaign.do(edit, WREN, stress=stress)
    for _ in range(3):
        campaign.undo()
    assert (campaign.game.character(WREN).stress, len(campaign.journal())) == (1, 3)


def upgrade_to(monkeypatch, *conversions):
    monkeypatch.setitem(MIGRATIONS, schema.FORMAT, Migration(conversions=conversions))
    monkeypatch.setattr(schema, "FORMAT", schema.FORMAT + 1)


def shout(stored):
    for id, data in stored.states():
        if id == WREN:
            data["name"] = data["name"].upper()
    for receipt in stored.receipts():
        receipt["title"] = "Converted"


def test_a_migration_converts_sheets_undo_and_journal_after_a_backup(campaign, monkeypatch):
    campaign.do(edit, WREN, stress=6)
    campaign.close()
    old = campaign.path.read_bytes()
    upgrade_to(monkeypatch, shout)
    with snapshot(campaign.path) as file:
        assert file.campaign().characters[WREN].name == "WREN"
    assert campaign.path.read_bytes() == old

    with opened(campaign.path) as new:
        new.undo()
        assert (new.game.character(WREN).name, new.game.character(WREN).stress) == ("WREN", 5)
        assert new.journal()[0].receipt.title == "Converted"
    (before,) = [one for one in backups_of(campaign.path) if one.occasion]
    copy = before.read()
    assert (copy.format, copy.campaign()) == (schema.FORMAT - 1, campaign.game.campaign)
    copy.close()


def test_a_migration_that_fails_leaves_the_file_as_it_was(campaign, monkeypatch):
    campaign.do(edit, WREN, stress=6)
    campaign.close()
    with monkeypatch.context() as newer, pytest.raises(ZeroDivisionError):
        upgrade_to(newer, shout, lambda stored: 1 / 0)
        OpenCampaign.open(campaign.path)
    with opened(campaign.path) as again:
        assert again.game.campaign == campaign.game.campaign


def test_an_older_export_is_migrated_as_it_is_imported(path, tmp_path, monkeypatch):
    with snapshot(path) as file:
        (tmp_path / "old.json").write_bytes(data := campaign_json(file))
    assert json.loads(data)["format"] == schema.FORMAT
    upgrade_to(monkeypatch, shout)
    assert read_import(tmp_path / "old.json").campaign.characters[WREN].name == "WREN"
