"""A player's entries in a prompt, through the host."""

from moondice.rules.core.character.guide import begin_character
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.engine.prompts import ask, waiting
from tests.host.seated import Player


def test_a_half_made_character_outlasts_a_restart(table):
    table.do(begin_character, "Newt")
    newt = Player(table, "Newt")
    assert [newt.tap("Whisper"), newt.pick("Heritage", "Iruvia"), newt.tap("Next")] == [""] * 3
    assert newt.tap("Sway", 2) == ""
    authority = table.host.authority
    path = authority.file.path
    authority.use(None)
    authority.open(path)
    assert newt.find("Sway")["value"] == 2
    for label in ("Next", "Compel", "Next", "Next", "Finish"):
        assert newt.tap(label) == ""
    assert (newt.sheet.heritage, newt.sheet.rating("sway")) == ("Iruvia", 2)


def test_a_player_who_hurries_is_told_of_unplaced_dots_before_finishing(table):
    table.do(begin_character, "Newt")
    newt = Player(table, "Newt")
    assert [newt.tap(label) for label in ("Whisper", "Next")] == ["", ""]
    assert newt.tap("Sway", 1) == ""  # CORE-NEW-1: one of the four
    assert [newt.tap(label) for label in ("Next", "Compel", "Next", "Next")] == [""] * 4
    assert "3 dots to place" in str(newt.find("Finish")["costs"])


def test_an_option_does_not_repeat_its_label_as_its_cost(table):
    wren = Player(table, "Wren")
    table.do(mark_xp, wren.seat, "insight", 6)
    assert wren.find("Study")["costs"] == []


def test_an_entry_shows_on_the_players_screen_and_keeps_what_the_gm_has_set(table):
    wren, screen = Player(table, "Wren"), table.host.screen
    assert wren.tap("Flashback") == ""
    flashback = waiting(table.game)[-1]
    table.do(ask, "plan")
    assert wren.tap("What did they do?", "Hid a rope") == ""
    assert screen.view().decision.title == "The plan"

    screen.turn_to(flashback.id, {"stress": 2})
    assert wren.tap("What did they do?", "Bribed the cook") == ""
    costs = " ".join(cost.text for one in screen.view().decision.options for cost in one.costs)
    assert "Bribed the cook" in costs
    assert f"{wren.sheet.stress} → {wren.sheet.stress + 2}" in costs
