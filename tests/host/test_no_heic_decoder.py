"""Python 3.15 has no HEIC decoder. Wherever such a photo comes in, the message names the cure."""

import sys
from pathlib import Path

import pytest

from moondice.cli import main
from moondice.rules.engine.rolling import open_roll
from tests.host.seated import Player
from tests.host.test_handouts import drop

HEIC = Path(__file__).parents[1] / "vision/sideways.heic"
CURE = "no HEIC decoder: save it as a JPEG"


@pytest.fixture(autouse=True)
def _no_decoder(monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)


@pytest.mark.parametrize("command", [["scan"], ["roll", "--photo"]])
def test_on_the_command_line(command, capsys):
    assert main([*command, str(HEIC)]) == 1
    assert CURE in capsys.readouterr().err


def test_as_a_handout(table):
    drop(table, HEIC)
    assert CURE in table.notices[-1].text


def test_as_the_dice_of_an_open_roll(table):
    table.do(open_roll, "fortune", dice=3)
    drop(table, HEIC)
    assert CURE in table.notices[-1].text


def test_from_a_phone(table):
    wren = Player(table, "Wren")
    wren.open("Prowl")
    assert CURE in wren.photo(HEIC.read_bytes())
