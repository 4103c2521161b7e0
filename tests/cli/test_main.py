import doctest
import os
import re
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from moondice.cli import system

MANUAL = Path(__file__).parents[2] / "docs/command-line.md"
EXAMPLES = re.findall(r"^\$ moondice (.*)\n((?:[^$`].*\n)+)", MANUAL.read_text("utf-8"), re.M)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")


@pytest.fixture
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


def test_the_manuals_commands_print_what_it_shows(moondice, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert EXAMPLES
    for words, shown in EXAMPLES:
        assert moondice(*shlex.split(words)).out == shown


def test_the_manuals_python_prints_what_it_shows():
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_the_version_is_that_of_the_installed_package(moondice):
    assert moondice("--version").out == f"moondice {version('moondice')}\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["rol", "3"], "did you mean roll?"),
        (["absent.moondice"], "no campaign at absent.moondice"),
        (["two\nlines.moondice"], "two lines.moondice"),
        (["a.moondice", "b.moondice"], "one campaign"),
    ],
)
def test_a_first_word_that_is_no_command_must_be_a_campaign(moondice, words, cause):
    assert cause in moondice(*words).refusal


def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "moondice", "roll"]
    ran = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "win32", reason="other systems go by the locale")
def test_redirected_output_loses_no_letter_on_windows(tmp_path):
    command = [sys.executable, "-m", "moondice", "new", "月−3.moondice"]
    assert "月−3".encode() in subprocess.check_output(command, cwd=tmp_path)


@linux_only
def test_with_no_display_the_app_says_so(moondice, no_display):
    assert "no display" in moondice().refusal


@linux_only
def test_a_display_that_does_not_answer_is_named(moondice, no_display, monkeypatch):
    monkeypatch.setenv("DISPLAY", "not a display")
    monkeypatch.setattr(system, "X11_LIBRARIES", {})
    assert "“not a display” does not answer" in moondice().refusal


@linux_only
@pytest.mark.parametrize(
    ("manager", "cure"),
    [
        ("apt-get", "sudo apt-get install libabsent1"),
        ("dnf", "dnf install 'libabsent.so.1()(64bit)'"),
        ("another", "the packages that hold libabsent.so.1."),
    ],
)
def test_a_missing_library_comes_with_its_cure(
    moondice, no_display, monkeypatch, tmp_path, manager, cure
):
    (tmp_path / manager).touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "not a display")
    monkeypatch.setattr(system, "X11_LIBRARIES", {"libabsent.so.1": "libabsent1"})
    assert moondice().refusal.endswith(cure)


@linux_only
def test_doctor_finds_no_fault_in_having_no_display(moondice, no_display):
    ran = moondice("doctor")
    assert ran.status == 0
    assert re.search(r"Screens +no display.*\nCameras.*\n", ran.out)
    assert "read the sample photo right" in ran.out


def test_doctor_names_what_is_broken_and_goes_on(moondice, monkeypatch):
    monkeypatch.setattr(system, "has_display", lambda: False)
    monkeypatch.setitem(sys.modules, "PySide6.QtCore", None)
    ran = moondice("doctor")
    assert ran.status == 1
    assert "FAULT: Qt does not load" in ran.out
    assert "Ports" in ran.out
    assert "Packages" in ran.err


def test_doctor_finds_no_fault_in_having_no_heic_decoder(moondice, monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    monkeypatch.setattr(system, "has_display", lambda: False)
    ran = moondice("doctor")
    assert ran.status == 0
    assert "no HEIC decoder" in ran.out
