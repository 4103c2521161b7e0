"""Import, export, backups and the ways out of a failure, through the window."""

import logging
import os
import shutil
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QLineEdit

from moondice.campaign.storage.backups import backup_folder
from moondice.campaign.storage.snapshot import snapshot
from moondice.devices.camera.setup import CameraSetup
from moondice.devices.tower.setup import TowerSetup
from moondice.host.campaigns import Recent
from moondice.host.prefs import Prefs
from moondice.rules.core.crew.factions import add_faction
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.moves import move_kind
from moondice.ui.second_screen.second import ScreenPrefs
from moondice.ui.shell.appearance import Appearance
from moondice.ui.shell.bugs import survive_bugs
from moondice.ui.widgets import file_dialogs
from tests.campaign.filing import WREN, opened, small_file
from tests.campaign.make_fixture import FOLDER
from tests.driving import settle


@pytest.fixture
def path(tmp_path):
    return small_file(tmp_path / "crew.moondice")


@pytest.fixture
def gm(launch, path):
    return launch(path)


@pytest.fixture
def choosing(monkeypatch):
    """Answers the next file dialog."""

    def choose(path):
        monkeypatch.setattr(file_dialogs, "ask_where_to", lambda *_, **__: path)
        monkeypatch.setattr(file_dialogs, "ask_for_files", lambda *_: [path] if path else [])
        return path

    return choose


def from_menu(gm, words):
    next(one for one in gm.window.findChildren(QAction) if one.text().startswith(words)).trigger()
    settle()


@pytest.mark.parametrize(
    ("command", "start"),
    [
        ("Export the sheets", b"%PDF"),
        ("Export the journal", b"# "),
        ("Export the players", b"\x89PNG"),
        ("Export the factions", b"\xef\xbb\xbfname,"),
        ("Export everything", b'{\n "moondice": "campaign"'),
    ],
)
def test_each_export_is_in_the_file_menu(gm, choosing, tmp_path, command, start):
    out = choosing(tmp_path / "out")
    from_menu(gm, command)
    assert out.read_bytes().startswith(start)
    assert str(out) in gm.notice


@pytest.mark.qt_log_ignore("propagateSizeHints")
def test_the_real_dialog_suggests_a_name_beside_the_campaign(gm, tmp_path):
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    from_menu(gm, "Export the factions")
    assert (tmp_path / "crew - factions.csv").is_file()


@pytest.mark.qt_log_ignore("propagateSizeHints")
def test_a_name_typed_without_its_suffix_replaces_nothing_unasked(gm, tmp_path):
    (notes := tmp_path / "notes.csv").write_text("The GM's own")
    asked_about = []

    def answer():
        dialog = QApplication.activeModalWidget()
        asked_about.extend(dialog.selectedFiles())
        if len(asked_about) == 1:
            dialog.findChild(QLineEdit, "fileNameEdit").setText("notes")
            QTimer.singleShot(0, dialog.accept)
            dialog.accepted.connect(lambda: QTimer.singleShot(0, answer))
        else:
            dialog.reject()

    QTimer.singleShot(0, answer)
    from_menu(gm, "Export the factions")
    assert (Path(asked_about[1]), notes.read_text()) == (notes, "The GM's own")


def test_an_import_is_previewed_then_one_undo_step(gm, choosing, tmp_path):
    gm.desk.do(add_faction, "Hive", tier=3)
    before = gm.game.campaign
    choosing(tmp_path / "city.csv").write_text("name;tier\nHive;IV\n<b>Crows</b>;II")
    from_menu(gm, "Import")
    assert "Hive: Tier III → IV" in gm.words()
    assert "New: <b>Crows</b>" in gm.words()
    gm.click("Cancel")
    assert gm.game.campaign == before

    gm.click("Choose files")
    gm.click("Import")
    assert [one.tier for one in gm.game.campaign.factions.values()] == [4, 2]
    gm.press("Ctrl+Z")
    assert gm.game.campaign == before


def test_a_bad_import_says_why_and_offers_nothing(gm, choosing, tmp_path):
    choosing(tmp_path / "city.csv").write_text("name,tier\nHive,high")
    from_menu(gm, "Import")
    assert "city.csv, row 2" in gm.notice
    assert "Settings" not in gm.window.pages


def test_a_character_and_a_whole_campaign_go_out_and_come_back(gm, choosing, tmp_path):
    from_menu(gm, "Export one character")
    choosing(tmp_path / "wren.json")
    gm.click("JSON")
    gm.pick("Wren")
    gm.click("Choose files")
    gm.click("Import")
    before = gm.game.campaign
    assert [one.name for one in before.characters.values()] == ["Wren", "Brack", "Wren"]

    choosing(tmp_path / "all.json")
    from_menu(gm, "Export everything")
    from_menu(gm, "New campaign")
    from_menu(gm, "Import")
    assert "3 characters" in gm.notice
    gm.click("Import as a new campaign")
    assert (gm.desk.file.path.name, gm.game.campaign) == ("all.moondice", before)


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot delete a file that is open")
def test_after_a_failed_save_play_goes_on_in_a_copy(gm, choosing, path, tmp_path):
    gm.desk.do(edit, WREN, stress=6)
    path.unlink()
    assert not gm.desk.do(edit, WREN, stress=7)
    assert "Nothing was changed" in gm.notice
    choosing(tmp_path / "no such folder" / "copy.moondice")
    gm.click("Save a copy and go on")
    copy = choosing(tmp_path / "copy.moondice")
    gm.click("Try another place")
    assert (gm.desk.file.path, gm.game.character(WREN).stress) == (copy, 6)
    assert gm.desk.do(edit, WREN, stress=7)


def test_a_damaged_file_is_left_and_its_backup_offered(launch, path):
    with opened(path) as campaign:
        campaign.do(edit, WREN, stress=6)
    path.write_bytes(cut := path.read_bytes()[:9000])
    gm = launch(path)
    assert "damaged" in gm.notice
    gm.click("Open the backup")
    assert (gm.game.character(WREN).stress, path.read_bytes()) == (6, cut)


def idle(gm, qtbot):
    """Wait until the app has next looked at its file."""
    disk = gm.desk.file.disk
    with patch.object(disk, "poll", wraps=disk.poll) as poll:
        qtbot.waitUntil(lambda: poll.called)
    settle()


@pytest.mark.parametrize(
    ("choice", "wren"), [("Go on in ours", (6, "")), ("Open the other", (5, "Sparrow"))]
)
def test_an_idle_gm_is_told_of_a_replaced_file_and_chooses(gm, qtbot, path, tmp_path, choice, wren):
    with opened(other := shutil.copy(path, tmp_path / "other")) as elsewhere:
        elsewhere.do(edit, WREN, alias="Sparrow")
    gm.desk.do(edit, WREN, stress=6)
    shutil.copyfile(other, path)
    idle(gm, qtbot)
    assert "crew (this table's version).moondice" in gm.notice
    gm.click(choice)
    assert (gm.game.character(WREN).stress, gm.game.character(WREN).alias) == wren
    assert path.read_bytes() == other.read_bytes()
    assert gm.desk.do(edit, WREN, stress=7)


@pytest.mark.parametrize("box", ["look", "notes"])
def test_words_typed_while_the_file_is_away_stay_on_show_and_are_saved(gm, qtbot, path, box):
    page = gm.page("Characters")
    sheet = page.sheets[page.shown]
    field = sheet.notes.notes if box == "notes" else sheet.identity.blanks[box].field
    away = path.rename(path.with_name("away"))
    gm.click(field)
    gm.type("Owes Lyssa", enter=False)
    gm.click(gm.window.rail.buttons["Characters"])
    assert "What you typed is not in crew.moondice yet" in gm.notice
    assert (field.toPlainText() if box == "notes" else field.text()) == "Owes Lyssa"
    assert not gm.desk.do(edit, WREN, stress=6)
    away.rename(path)
    idle(gm, qtbot)
    assert "has every move" in gm.notice
    with snapshot(path) as file:
        wren = file.campaign().characters[WREN]
    assert (getattr(wren, box), wren.stress) == ("Owes Lyssa", 5)


def test_the_settings_of_the_first_release_are_all_read():
    prefs = Prefs(FOLDER / "1-settings.json")
    assert prefs.get("recent", Recent).paths == ("/home/gm/Documents/Moondice/Zoë’s crew.moondice",)
    assert prefs.get("appearance", Appearance) == Appearance(light=True, text_size=115)
    screen = prefs.get("second screen", ScreenPrefs)
    assert (screen.shown, screen.monitor, screen.motion) == (True, "HDMI-1", False)
    tower, camera = prefs.get("tower", TowerSetup), prefs.get("camera", CameraSetup)
    assert (tower.port.serial_number, tower.baud, tower.pattern) == ("A1", 9600, "face={die}")
    assert (camera.on, camera.camera.name, camera.region.right) == (True, "C920", 0.8)


def test_a_version_that_was_replaced_while_closed_is_offered(launch, path):
    older = path.read_bytes()
    with opened(path) as campaign:
        campaign.do(edit, WREN, stress=6)
    path.write_bytes(older)
    gm = launch(path)
    assert "lacks some of what was played" in gm.notice
    gm.click("Open the backup")
    assert gm.game.character(WREN).stress == 6


def test_the_second_window_is_told(gm, launch, path):
    second = launch(path)
    assert (second.desk.file, "open in another" in second.notice) == (None, True)


def test_restoring_a_backup_leaves_the_campaign_as_it_is(gm, path):
    gm.desk.campaign.backups.finish()
    gm.desk.do(edit, WREN, stress=6)
    from_menu(gm, "Restore a backup")
    (backup,) = gm.window.pages["Settings"].sections["Files"].backups.widgets.values()
    gm.click(backup)
    assert gm.game.character(WREN).stress == 5
    with opened(path) as left:
        assert left.game.character(WREN).stress == 6


def test_failing_backups_are_owned_up_to(launch, path):
    backup_folder(path).parent.mkdir(parents=True)
    backup_folder(path).write_text("in the way")
    gm = launch(path)
    gm.desk.campaign.backups.finish()
    gm.desk.do(edit, WREN, stress=6)
    settle()
    assert "no backup could be made" in gm.notice


@pytest.mark.qt_no_exception_capture
def test_a_bug_in_a_move_changes_nothing_and_the_log_is_named(gm, tmp_path, monkeypatch):
    @move_kind
    def buggy(draft):
        edit(draft, WREN, stress=6)
        raise ZeroDivisionError

    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.getLogger("moondice"), "handlers", handlers := [])
    survive_bugs(gm.desk, log := tmp_path / "moondice.log")
    loop = QEventLoop()
    QTimer.singleShot(0, lambda: gm.desk.do(buggy))
    QTimer.singleShot(0, loop.quit)
    loop.exec()
    handlers[0].close()
    assert (gm.game.character(WREN).stress, str(log) in gm.notice) == (5, True)
    assert "ZeroDivisionError" in log.read_text()
    assert gm.desk.do(edit, WREN, stress=7)


def test_a_dropped_spreadsheet_is_previewed(gm, tmp_path):
    (tmp_path / "city.CSV").write_text("name,tier\nHive,4")
    gm.drop(tmp_path / "city.CSV")
    settle()
    assert "New: Hive" in gm.words()


def test_files_dropped_on_the_welcome_start_a_campaign_once_accepted(gm, tmp_path):
    (tmp_path / "City").write_text("name;tier\nČerní úhoři;2\nTotal;2", "cp1250")
    (tmp_path / "people").write_text("NPC,Faction\nPike,Eel Wives")
    gm.desk.use(None)
    gm.drop(tmp_path / "City", tmp_path / "people")
    settle()
    for words in ("New person: Pike", "a total", "assumed for City"):
        assert words in gm.words()
    assert not list(gm.desk.folder.glob("City*.moondice"))
    gm.click("Encoding")
    gm.pick("Central European")
    gm.click("Import as a new campaign")
    assert gm.desk.campaign.path.name == "City.moondice"
    assert [one.name for one in gm.game.campaign.factions.values()] == ["Černí úhoři", "Eel Wives"]

    QApplication.clipboard().setText("Name\tStatus\nEel Wives\tHostile\n")
    gm.press("Ctrl+V")
    assert "Eel Wives: status 0 → −2" in gm.words()
