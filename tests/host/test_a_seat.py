"""A player plays through JSON alone. The host refuses, in words, whatever is not theirs to do."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from moondice.campaign.create import create_campaign
from moondice.host import messages
from moondice.host.authority import Authority, Request
from moondice.rules.core.character.stress import set_stress
from moondice.rules.core.clocks.progress import add_clock, tick_clock
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.moves import move
from moondice.rules.engine.rolling import set_roll
from moondice.rules.errors import Stale

STALE = "That has changed since you saw it. Please look again."
FORBIDDEN = "That is not your move to make."


class Player:
    """Knows only what the host has sent."""

    def __init__(self, authority, name):
        self.authority = authority
        self.seat = next(one.id for one in authority.game.at_table if one.name.startswith(name))
        self.look()

    def look(self):
        self.view = json.loads(messages.look(self.authority, self.seat))
        return self.view["options"]

    def send(self, sent, seen=None):
        message = {"move": sent, "seen": seen or self.view["revision"]}
        self.view = json.loads(messages.send(self.authority, self.seat, json.dumps(message)))
        return self.view["refusal"]

    def take(self, offers, label):
        return self.send(next(one["move"] for one in offers if one["label"].startswith(label)))

    @property
    def roll(self):
        [roll] = self.view["options"]["rolls"]
        return roll

    def on_roll(self, name, serial=None, **arguments):
        change = {"name": f"rolling.{name}", "arguments": arguments}
        wrapped = {"serial": serial or self.roll["serial"], "change": change}
        return self.send({"name": "rolling.on_roll", "arguments": wrapped})

    def throw(self, ordinary, moon=(), serial=None):
        dice = [{"value": value} for value in ordinary]
        dice += [{"value": value, "kind": "moon"} for value in moon]
        return self.on_roll("throw_dice", serial, throw={"dice": dice, "source": "typed"})

    @property
    def card(self):
        name = self.authority.game.name_of(self.seat)
        return next(one for one in self.view["table"]["characters"] if one["name"] == name)


def open_sample(folder):
    create_campaign(folder / "sample.moondice", sample=True)
    authority = Authority()
    authority.open(folder / "sample.moondice")
    return authority


@pytest.fixture
def authority(tmp_path):
    authority = open_sample(tmp_path)
    yield authority
    authority.close()


def play_a_scene(folder):
    authority = open_sample(Path(folder))
    wren = Player(authority, "Wren")
    authority.submit(Request(move(set_stress, wren.seat, 0)))
    assert wren.take(wren.look()["traits"], "Prowl") == ""
    [beast] = wren.card["clocks"]
    assert wren.throw([5, 4], moon=[6, 3]) == ""
    assert [one["label"] for one in wren.roll["choices"]] == ["Partial", "Success"]
    assert wren.take(wren.roll["choices"], "Success") == ""
    assert wren.view["table"]["roll"]["result"]["headline"] == "Success"
    assert wren.card["clocks"][0]["filled"] == beast["filled"] + 1  # BEAST-4

    authority.submit(Request(move(threaten, wren.seat, "harm", 1, name="Bruised")))
    [prompt] = wren.look()["prompts"]
    assert wren.take(prompt["options"], "Resist") == ""
    pool = wren.roll["pool"]
    assert wren.throw([4] * pool["dice"], moon=[1] * pool["moon"]) == ""
    assert wren.card["stress"] == 6 - 4  # CORE-RES-2
    assert wren.view["options"]["prompts"] == []
    assert "Bruised" not in wren.card["notes"]
    authority.close()


def test_a_roll_a_moon_choice_and_a_resistance_are_played_with_no_qt(tmp_path):
    """BEAST-4, CORE-RES-2. In a process of its own, since pytest-qt has imported Qt here."""
    script = (
        "import sys; from tests.host.test_a_seat import play_a_scene; play_a_scene(sys.argv[1]);"
        "assert not [name for name in sys.modules if 'PySide6' in name]"
    )
    root = Path(__file__).parents[2]
    ran = subprocess.run([sys.executable, "-c", script, tmp_path], cwd=root, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()


def test_a_seat_cannot_make_the_gms_moves_or_anothers(authority):
    wren, brack = Player(authority, "Wren"), Player(authority, "Brack")
    assert wren.take(brack.look()["traits"], "Skirmish") == FORBIDDEN
    assert brack.take(brack.look()["traits"], "Skirmish") == ""
    assert wren.take(wren.look()["traits"], "Prowl") == ""
    before = authority.game.campaign
    clock = next(iter(before.clocks))
    assert wren.send(move(tick_clock, clock, 1).to_data()) == FORBIDDEN
    assert wren.on_roll("set_roll", key="position", value="controlled") == FORBIDDEN
    assert wren.on_roll("close_roll") == FORBIDDEN
    assert wren.throw([6] * 9) == FORBIDDEN
    assert wren.throw([6] * brack.roll["pool"]["dice"], serial=brack.roll["serial"]) == FORBIDDEN
    assert authority.game.campaign is before
    assert wren.on_roll("set_roll", key="push", value=True) == ""


def test_of_a_consequence_each_player_has_only_their_own_options(authority):
    """CORE-TEAM-3"""
    wren, brack = Player(authority, "Wren"), Player(authority, "Brack")
    authority.submit(Request(move(threaten, wren.seat, "harm", 2, name="Cut")))
    [hers], [his] = wren.look()["prompts"], brack.look()["prompts"]
    assert [one["label"] for one in hers["options"]][:2] == ["Accept", "Resist"]
    assert [one["label"] for one in his["options"]] == [f"{brack.card['name']} protects"]
    assert brack.take(hers["options"], "Accept") == FORBIDDEN
    assert wren.take(his["options"], "Brack") == FORBIDDEN
    softened = hers["options"][0]["move"]
    softened["arguments"]["answers"] = {"level": 1}
    assert wren.send(softened) == FORBIDDEN


def test_a_move_that_is_sent_twice_counts_once(authority):
    wren = Player(authority, "Wren")
    seen, prowl = wren.view["revision"], wren.view["options"]["traits"][0]["move"]
    assert wren.send(prowl, seen) == ""
    assert wren.send(prowl, seen) == STALE


def test_a_throw_for_a_roll_that_the_gm_has_changed_since_is_refused(authority):
    wren = Player(authority, "Wren")
    wren.take(wren.look()["traits"], "Prowl")
    authority.submit(Request(move(set_roll, "position", "desperate")))
    assert wren.throw([5, 4], moon=[6, 3]) == STALE
    assert wren.roll["seen"]["detail"].startswith("desperate")


def test_neither_another_player_nor_a_secret_changes_a_seats_revision(authority):
    wren, brack = Player(authority, "Wren"), Player(authority, "Brack")
    before = wren.view
    authority.submit(Request(move(add_clock, "The informer", 6, visibility="hidden")))
    authority.submit(Request(move(edit, wren.seat, notes="She is being followed")))
    wren.look()
    assert wren.view == before
    brack.take(brack.look()["traits"], "Skirmish")
    assert wren.take(before["options"]["traits"], "Prowl") == ""


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("{", "garbled"),
        ('{"move": {"name": "print"}, "seen": 1}', "no move called “print”"),
        ('{"move": {"name": "rolling.close_roll"}}', "seen: it is missing"),
        ('{"move": {"name": "rolling.close_roll"}, "seen": 1, "sender": "gm"}', "no such key"),
    ],
)
def test_a_message_that_is_no_move_is_refused_with_its_cause(authority, message, cause):
    wren = Player(authority, "Wren")
    assert cause in json.loads(messages.send(authority, wren.seat, message))["refusal"]


def test_the_gms_move_is_stale_only_if_what_it_would_change_has_changed(authority):
    wren, brack = (Player(authority, name).seat for name in ("Wren", "Brack"))
    seen = authority.revision
    authority.submit(Request(move(set_stress, wren, 1)))
    authority.submit(Request(move(set_stress, brack, 1), seen=seen))
    with pytest.raises(Stale):
        authority.submit(Request(move(set_stress, wren, 2), seen=seen))
    assert [authority.game.character(one).stress for one in (wren, brack)] == [1, 1]
