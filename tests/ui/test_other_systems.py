"""What macOS and Wayland do to the windows, acted out offscreen."""

import os
import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from moondice.campaign.create import create_campaign
from moondice.ui.second_screen import window as second_window
from moondice.ui.shell.menus import MenuBar
from tests.driving import settle

DOUBLE_CLICK = """
import sys
from PySide6.QtGui import QFileOpenEvent
from moondice.ui.app import start
app, window = start(None)
app.sendEvent(app, QFileOpenEvent(sys.argv[1]))
print(window.desk.campaign.path.name)
window.close()
"""


def test_a_campaign_that_finder_hands_to_the_running_app_is_opened(tmp_path):
    create_campaign(path := tmp_path / "The Crows.moondice")
    homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"], str(tmp_path))
    command = [sys.executable, "-c", DOUBLE_CLICK, path]
    said = subprocess.check_output(command, env=os.environ | homes, text=True)
    assert said == "The Crows.moondice\n"


def test_a_macs_menu_bar_gets_no_typing_key_for_a_shortcut_and_keeps_settings(launch, monkeypatch):
    monkeypatch.setattr(MenuBar, "isNativeMenuBar", lambda self: True)
    lines = {one.text(): one for one in launch().window.menuBar().findChildren(QAction)}
    assert not [text for text in lines if "\t" in text]
    assert lines["New clock (C)"].shortcut().isEmpty()
    assert lines["Settings"].menuRole() == QAction.MenuRole.NoRole


def test_on_a_mac_the_second_screen_fills_a_monitor_without_going_full_screen(gm, monkeypatch):
    monkeypatch.setattr(second_window, "FILLS_WITHOUT_A_FRAME", True)
    monkeypatch.setattr(second_window.Wakefulness, "set", lambda self, awake: None)
    second, monitor = gm.second.window, QApplication.primaryScreen()
    second.place(monitor, with_pointer=False)
    assert second.isVisible() and not second.isFullScreen()
    assert Qt.WindowType.FramelessWindowHint in second.windowFlags()
    assert second.geometry() == monitor.availableGeometry()
    second.place(None, with_pointer=False)
    assert Qt.WindowType.FramelessWindowHint not in second.windowFlags()
    assert (second.isVisible(), second.width()) == (True, 960)


def test_keys_work_though_wayland_gives_the_second_screen_the_keyboard(gm, monkeypatch, qtbot):
    gm.press("F2")
    second = gm.second.window.windowHandle()
    second.setFlag(Qt.WindowType.WindowDoesNotAcceptFocus, False)
    monkeypatch.setattr(gm.window, "activateWindow", lambda: None)  # a compositor may refuse
    with qtbot.waitSignal(second.activeChanged, timeout=30_000):
        second.requestActivate()
    settle()
    QTest.keyClick(second, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(second, Qt.Key.Key_W)
    assert gm.window.quick.field.text() == "w"
