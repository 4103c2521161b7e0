"""A failure before the window opens is logged, and shown to someone who has no terminal."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from platformdirs import user_log_path
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from moondice.cli import failed_start, parser
from moondice.ui import app

ROOT = Path(__file__).parents[2]

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the dialog is a shell script")


def logged():
    return (user_log_path("moondice") / "moondice.log").read_text("utf-8")


@pytest.fixture
def double_click(tmp_path):
    """Starts Python as a desktop does, and returns the words of the system's dialog."""
    zenity, shown = tmp_path / "zenity", tmp_path / "zenity.shown"
    zenity.write_text('#!/bin/sh\necho "$@" >> "$0.shown"\n')
    zenity.chmod(0o755)
    shown.touch()

    def start(*words, broken=None, output=subprocess.DEVNULL):
        if broken:
            (tmp_path / f"{broken}.py").write_text("raise ImportError('DLL load failed')")
        environment = os.environ | {
            "PATH": str(tmp_path),
            "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path]),
            "QT_QPA_PLATFORM": "absent",
        }
        command = [sys.executable, *words]
        ran = subprocess.run(command, env=environment, stdout=output, stderr=output, timeout=120)
        assert ran.returncode == 1
        return shown.read_text()

    return start


@linux_only
def test_qt_that_does_not_load_is_told_of_without_qt(double_click):
    (shown,) = double_click("-m", "moondice", broken="PySide6").splitlines()
    assert "(DLL load failed). Install Moondice again." in shown and "moondice.log" in shown
    assert "Traceback" in logged() and "DLL load failed" in logged()


@linux_only
def test_qt_that_cannot_draw_is_told_of_before_it_aborts(double_click):
    (shown,) = double_click("-m", "moondice").splitlines()
    assert "Qt cannot draw" in shown
    assert 'Qt platform plugin "absent"' in logged()


@linux_only
def test_the_frozen_program_tells_even_when_moondice_will_not_import(double_click, tmp_path):
    for file in ("installer/launch.py", "desktop/moondice/cli/failed_start.py"):
        (tmp_path / Path(file).name).write_bytes((ROOT / file).read_bytes())
    assert "DLL load failed" in double_click(tmp_path / "launch.py", broken="moondice")
    assert "Traceback" in logged()


@linux_only
def test_a_script_that_reads_the_output_is_not_kept_waiting(double_click):
    assert double_click("-m", "moondice", "absent.moondice", output=subprocess.PIPE) == ""
    assert "no campaign at absent.moondice" in logged()


@pytest.fixture
def buggy(monkeypatch):
    def start(*_):
        raise KeyError("<b>oops</b>")

    monkeypatch.setattr(app, "start", start)
    monkeypatch.setattr(failed_start, "needs_dialog", lambda: True)


def test_a_bug_is_shown_by_qt_as_plain_text(moondice, qapp, buggy):
    shown = []

    def read_and_close():
        if box := QApplication.activeModalWidget():
            shown.append((box.text(), box.textFormat()))
            box.accept()

    timer = QTimer(interval=10, timeout=read_and_close)
    timer.start()
    ran = moondice()
    timer.stop()
    ((words, form),) = shown
    assert "KeyError: '<b>oops</b>'" in words and form == Qt.TextFormat.PlainText
    assert ran.status == 1 and words in ran.err
    assert "Traceback" in logged()


def test_phones_are_a_scripts_so_no_dialog_waits_and_a_lost_log_is_owned_up_to(moondice, buggy):
    (user_log_path("moondice") / "moondice.log").mkdir(parents=True)
    refusal = moondice("--phones", "127.0.0.1:0").refusal
    assert "oops" in refusal and "could not be written" in refusal


def test_a_windowed_program_shows_what_is_wrong_with_its_words(moondice, monkeypatch):
    shown = []
    monkeypatch.setattr(parser, "show_system_dialog", shown.append)
    with monkeypatch.context() as windowed:
        windowed.setattr(sys, "stderr", None)
        assert moondice("a.moondice", "b.moondice").status == 2
    assert shown[0].startswith("The app opens one campaign")
