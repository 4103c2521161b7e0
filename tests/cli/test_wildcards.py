import sys

import pytest

from moondice.cli.wildcards import expanded


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.csv", "a [1].csv", "a 1.csv"):
        (tmp_path / name).write_text(f"name,tier\nCrew {name[:-4]},2\n")


def test_only_on_windows_are_patterns_expanded_and_brackets_are_no_pattern():
    names = ["*.csv", "a [1].csv", "*.png", "-"]
    every = ["a 1.csv", "a [1].csv", "b.csv"]
    assert expanded(names, "win32") == [*every, "a [1].csv", "*.png", "-"]
    assert expanded(names, "linux") == names


@pytest.mark.skipif(sys.platform != "win32", reason="other systems' shells expand it")
def test_scan_and_import_take_a_pattern(moondice):
    assert len(moondice("scan", "*.csv").err.splitlines()) == 3
    moondice("new", "crew.moondice")
    assert "3 new factions" in moondice("import", "crew.moondice", "*.csv").out
