import json
import subprocess
import sys
import threading

import pytest

from moondice.cli import main
from moondice.devices.tower.ports import DEMO
from moondice.devices.tower.setup import TowerSetup
from moondice.host.prefs import Prefs
from tests.devices.tower.cable import Cable

COMMAND = [sys.executable, "-c", "import sys, moondice.cli as c; sys.exit(c.main())", "tower"]


def test_events_are_printed_at_once_and_rejected_lines_do_not_count(tmp_path):
    cable = Cable(tmp_path / "tty")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, cable.path, "--count", "2", "--json"], **pipes) as tower:
        try:
            assert cable.asked()
            cable.send(b"\xffboot mode:(3,7)\r\ntail 4\r\nROLL 1 7\r\nROLL 2 6 m5\r\n")
            first = tower.stdout.readline()
            cable.send(b"TRIG 3\r\nROLL 4 1\r\n")
            rest, errors = tower.communicate(timeout=20)
        finally:
            tower.kill()
            cable.pull()
    assert json.loads(first) == {
        "event": "throw",
        "dice": [{"value": 6, "kind": "ordinary"}, {"value": 5, "kind": "moon"}],
        "sure": True,
    }
    assert (rest, tower.returncode) == ('{"event": "trigger"}\n', 0)
    assert "Rejected: a die cannot show 7  [ROLL 1 7]" in errors


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([], [([6], False), ([6], False), ([1, 2], False)]),
        (["--pattern", "Result: {dice}"], [([1, 2], True)]),
    ],
)
def test_a_throw_is_sure_only_in_the_towers_own_form(tmp_path, capsys, words, expected):
    cable = Cable(tmp_path / "tty")
    tower = threading.Thread(target=lambda: cable.asked() and cable.send(b"6\n6\nResult: 1 2\n"))
    tower.start()
    assert main(["tower", str(cable.path), "--json", "--count", str(len(expected)), *words]) == 0
    tower.join()
    cable.pull()
    printed = capsys.readouterr()
    events = [json.loads(line) for line in printed.out.splitlines()]
    assert [([die["value"] for die in one["dice"]], one["sure"]) for one in events] == expected
    assert ('--pattern "Result: {dice}"' in printed.err) == (not words)


def test_the_demo_tower_needs_no_hardware(capsys, monkeypatch):
    monkeypatch.setattr("moondice.cli.tower._DEMO_EVERY", 0.01)
    assert main(["tower", "demo", "--count", "3", "--json"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line)["event"] for line in lines] == ["throw"] * 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [([], "is not connected: check the cable"), (["--pattern", "face"], "put {die}")],
)
def test_bad_input_gets_one_line(capsys, tmp_path, words, cause):
    assert main(["tower", str(tmp_path / "tty"), *words]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.skipif(sys.platform != "linux", reason="moves the settings by an XDG variable")
def test_with_no_port_it_uses_the_tower_chosen_in_the_app(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr("moondice.cli.tower._DEMO_EVERY", 0.01)
    assert main(["tower"]) == 1
    assert "No tower is set up" in capsys.readouterr().err
    Prefs(tmp_path / "moondice/settings.json").set("tower", TowerSetup(port=DEMO))
    assert main(["tower", "--count", "1"]) == 0
    assert "Demo tower" in capsys.readouterr().err
