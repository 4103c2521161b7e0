"""Files as Windows and macOS treat them. installer/windows/wine.sh runs the tests for Windows."""

import errno
import sys
from contextlib import contextmanager

import pytest

from moondice.campaign.errors import CampaignError, NotSaved
from moondice.campaign.exchange.outgoing import write_export
from moondice.campaign.storage import disk
from moondice.campaign.storage.causes import cause_of
from moondice.rules.core.table.edits import edit
from tests.campaign.filing import WREN, reopened

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses this")


@contextmanager
def held_for_reading(path):
    """As a sync client holds a file while it uploads it: others may read it, but not write."""
    import _winapi as windows

    share_reading = 1
    handle = windows.CreateFile(
        str(path), windows.GENERIC_READ, share_reading, 0, windows.OPEN_EXISTING, 0, 0
    )
    try:
        yield
    finally:
        windows.CloseHandle(handle)


@pytest.mark.parametrize(
    ("system", "code", "words"),
    [
        ("win32", errno.EACCES, "open in another program"),
        ("win32", errno.ENOENT, "Controlled folder access"),
        ("darwin", errno.EPERM, "Privacy & Security, Files & Folders"),
        ("darwin", errno.EACCES, "The system's own words"),
        ("linux", errno.EACCES, "The system's own words"),
    ],
)
def test_a_refusal_is_explained_as_that_system_means_it(tmp_path, system, code, words):
    error = OSError(code, "The system's own words", str(tmp_path / "sheets.pdf"))
    assert words in cause_of(error, system)


@on_windows
def test_an_export_that_is_open_elsewhere_says_so_and_stays_as_it_was(path):
    write_export(sheets := path.with_name("sheets.pdf"), b"old")
    with sheets.open("rb"), pytest.raises(CampaignError, match="open in another program"):
        write_export(sheets, b"new", replace=True)
    assert sheets.read_bytes() == b"old"
    assert sorted(path.parent.iterdir()) == [path, sheets]


@on_windows
def test_a_file_that_a_scanner_holds_for_a_moment_is_still_replaced(path, monkeypatch):
    with path.open("rb") as scanner:
        monkeypatch.setattr(disk.time, "sleep", lambda seconds: scanner.close())
        disk.write_over(path, b"new")
    assert path.read_bytes() == b"new"


@on_windows
@pytest.mark.parametrize("name", ["why?.json", "crew: one.json"])
def test_a_name_that_windows_cannot_have_is_refused(path, name):
    """After a colon, the bytes would go into a hidden stream of an empty file."""
    with pytest.raises(CampaignError, match="allows none of"):
        write_export(path.parent / name, b"{}")
    assert list(path.parent.iterdir()) == [path]


@on_windows
def test_a_campaign_that_another_program_holds_refuses_a_move_and_then_plays_on(campaign):
    with held_for_reading(campaign.path), pytest.raises(NotSaved, match="another program"):
        campaign.do(edit, WREN, stress=6)
    campaign.do(edit, WREN, stress=7)
    with reopened(campaign) as again:
        assert again.game.character(WREN).stress == 7
