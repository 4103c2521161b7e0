"""Ctrl+K's results are data, and a move among them holds only while it is current."""

import pytest

from moondice.host.authority import Request
from moondice.host.search import GoTo, SetOnRoll, everything, matching
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.rolls.traits import roll_trait
from moondice.rules.engine.moves import move
from moondice.rules.errors import Stale


def best(table, words):
    return matching(everything(table.host, {}), words)[0].target


def test_a_result_is_a_move_a_page_or_a_setting(table):
    wren = table.named("Wren").id
    assert best(table, "wren prowl").move == move(roll_trait, wren, "prowl")
    assert best(table, "wren") == GoTo("Characters", wren)
    table.do(roll_trait, wren, "prowl")
    serial = table.game.campaign.roll.serial
    assert best(table, "position desperate") == SetOnRoll(serial, "position", "desperate")


def test_a_found_move_is_refused_only_if_what_it_changes_has_changed_since(table):
    wren, brack = (best(table, f"{name} take 1 stress") for name in ("wren", "brack"))
    table.do(take_stress, table.named("Wren").id, 1)
    with pytest.raises(Stale):
        table.host.authority.submit(Request(wren.move, seen=wren.seen))
    table.host.authority.submit(Request(brack.move, seen=brack.seen))
    assert table.named("Brack").stress == 3
