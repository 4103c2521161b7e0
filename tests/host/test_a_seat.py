"""A player plays through JSON alone. The host refuses, in words, whatever is not theirs to do."""

import subprocess
import sys
from pathlib import Path

import pytest

from moondice.host.authority import Request
from moondice.rules.core.character.stress import set_stress
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.moves import move
from moondice.rules.engine.rolling import clear_result, open_roll, set_roll
from moondice.rules.errors import Stale
from tests.host.hosting import HostedTable
from tests.host.seated import Player

STALE = "That has changed since you saw it. Please look again."
FORBIDDEN = "That is not your move to make."


def play_a_scene(folder):
    table = HostedTable(Path(folder))
    wren = Player(table, "Wren")
    table.do(set_stress, wren.seat, 0)
    assert wren.open("Prowl") == ""
    [beast] = wren.view["header"]["clocks"]
    assert wren.throw(5, 4, moon=[6, 3]) == ""
    assert [one["label"] for one in wren.roll["choices"]] == ["Partial", "Success"]
    assert wren.tap("Success") == ""
    assert wren.roll["result"]["headline"] == "Success"
    assert wren.view["header"]["clocks"][0]["filled"] == beast["filled"] + 1  # BEAST-4

    table.do(threaten, wren.seat, "harm", 1, name="Bruised")
    assert wren.tap("Resist") == ""
    pool = wren.roll["pool"]
    assert wren.throw(*[4] * pool["dice"], moon=[1] * pool["moon"]) == ""
    assert wren.sheet.stress == 6 - 4  # CORE-RES-2
    assert "Bruised" not in str(wren.look()["header"])
    assert wren.view["calls"] == 0
    table.host.close()


def test_a_roll_a_moon_choice_and_a_resistance_are_played_with_no_qt(tmp_path):
    """BEAST-4, CORE-RES-2. In a process of its own, since pytest-qt has imported Qt here."""
    script = (
        "import sys; from tests.host.test_a_seat import play_a_scene; play_a_scene(sys.argv[1]);"
        "assert not [name for name in sys.modules if 'PySide6' in name]"
    )
    root = Path(__file__).parents[2]
    ran = subprocess.run([sys.executable, "-c", script, tmp_path], cwd=root, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()


def test_a_seat_cannot_make_the_gms_moves_or_anothers(table):
    wren, brack = Player(table, "Wren"), Player(table, "Brack")
    assert brack.open("Skirmish") == wren.open("Prowl") == ""
    before = table.game.campaign
    assert not {"Position", "Effect", "Clock", "Extra dice", "Who"} & set(wren.labels())
    assert wren.send(brack.find("Push"), True) == FORBIDDEN
    assert wren.send({"key": "made up"}) == wren.send(wren.roll) == FORBIDDEN
    assert wren.dice("roll", brack.roll) == FORBIDDEN
    assert table.game.campaign is before


def test_a_page_holds_no_move_id_or_serial(table):
    wren = Player(table, "Wren")
    wren.open("Prowl")
    for tab in ("now", "sheet", "gear", "crew", "story"):
        sent = str(wren.look(tab))
        assert not [word for word in ("character-", "clock-", "rolling.") if word in sent]
    assert wren.roll["serial"] == 0


@pytest.mark.parametrize(
    ("label", "value", "words"),
    [("Push", "yes", "on or off"), ("Action", 12, "choices"), ("Action", "hunt", "choices")],
)
def test_a_value_is_checked_against_its_control(table, label, value, words):
    wren = Player(table, "Wren")
    wren.open("Prowl")
    assert words in wren.tap(label, value)
    assert wren.dice("add", value=7) == "Dice run from 1 to 6."
    assert wren.dice("remove", index=-1) == "There is no such die."


def test_notes_keep_the_new_line_that_they_end_with(table):
    wren = Player(table, "Wren")
    assert wren.tap("Your notes", "Nell owes me\r\n", "sheet") == ""
    assert wren.sheet.player_notes == "Nell owes me\n"


def test_a_double_tap_counts_once_and_a_second_tap_counts_again(table):
    wren = Player(table, "Wren")
    prowl = wren.find("Prowl", "sheet")
    assert [wren.send(prowl), wren.send(prowl)] == ["", STALE]
    roll = wren.roll
    assert [wren.dice("add", roll, value=5), wren.dice("add", roll, value=5)] == ["", STALE]
    assert wren.dice("add", roll, value=3, moon=True) == ""  # another face, in a quick run
    assert wren.dice("add", value=5) == ""
    assert [one["value"] for one in wren.roll["dice"]] == [5, 3, 5]


def test_a_tap_is_stale_only_if_what_was_tapped_has_changed(table):
    wren, brack = Player(table, "Wren"), Player(table, "Brack")
    wren.open("Prowl")
    push = wren.find("Push")
    brack.open("Skirmish")
    assert wren.send(push, True) == ""
    roll, push = wren.roll, wren.find("Push")
    table.do(set_roll, "position", "desperate")
    assert wren.dice("roll", roll) == STALE
    table.do(set_roll, "bargain", True)
    assert wren.send(push, False) == STALE
    wren.seen -= 1000
    assert wren.send(push, False) == STALE


def test_nothing_hidden_changes_a_seats_page_or_its_revision(table):
    wren = Player(table, "Wren")
    wren.open("Hunt")
    wren.throw(6, moon=[1, 1])
    wren.open("Prowl")
    tabs = ("now", "sheet", "gear", "crew", "story")
    table.do(set_roll, "position", "desperate")
    before = [(wren.look(tab), wren.seen) for tab in tabs]
    table.do(add_clock, "The informer", 6, visibility="hidden")
    table.do(edit, wren.seat, notes="She is being followed")
    table.do(open_roll, "fortune", private=True)
    table.host.dice.roll_for_me()
    table.do(clear_result)
    assert [(wren.look(tab), wren.seen) for tab in tabs] == before


def test_the_gms_move_is_stale_only_if_what_it_would_change_has_changed(table):
    authority = table.host.authority
    wren, brack = (Player(table, name).seat for name in ("Wren", "Brack"))
    seen = authority.revision
    authority.submit(Request(move(set_stress, wren, 1)))
    authority.submit(Request(move(set_stress, brack, 1), seen=seen))
    with pytest.raises(Stale):
        authority.submit(Request(move(set_stress, wren, 2), seen=seen))
    assert [authority.game.character(one).stress for one in (wren, brack)] == [1, 1]
