import re
from contextlib import suppress

import pytest

from moondice.rules.core.table.checklist import checklist
from moondice.rules.core.table.switches import switch_variant
from moondice.rules.engine.moves import move
from moondice.rules.engine.rolling import open_roll, set_roll
from moondice.rules.errors import RuleError
from moondice.rules.model.character import Harm
from moondice.rules.model.pending import Line
from moondice.rules.model.perk import Bonus, Perk
from moondice.rules.variants.beast.curse import set_beast, set_secret
from moondice.rules.variants.beast.state import beast_of
from moondice.rules.views.audience import THE_TABLE, Viewer
from moondice.rules.views.journal import seen_journal
from moondice.rules.views.table import players_view
from tests.random_play import Chooser


def traces(table):
    """Whatever in the players' view, or their journal's last entry, would give a Beast away."""
    entry = seen_journal(table, THE_TABLE, [table.receipt])
    items = [(one.title, one.detail) for one in checklist(table) if not one.secret]
    shown = repr((players_view(table), items, entry))
    signs = r"(?i)silver=True|moon|beast|human|amok|transform|wedge|\bblack\b|\bm[1-6]\b"
    return re.findall(signs, shown)


def test_the_beasts_hand_is_named_under_the_outcome(table):
    who = table.wolf()
    table.prowl(who, "4 2 m6")
    assert [one.caption for one in players_view(table).roll.choices] == [
        "Stay human",
        "Let the Beast in",
    ]
    table.choose(1)
    assert players_view(table).roll.result.lines[0].text == "The Beast had a hand in it."
    table.prowl(who, "4 2 m6 m1", 0)
    assert not players_view(table).roll.result.lines


def test_a_transformation_takes_the_screen_until_play_goes_on(table):
    """BEAST-7"""
    wren, brack = table.wolf(), table.add("Brack", actions={"prowl": 1})
    table.transform(wren)
    assert players_view(table).moment.title == "The Beast takes Wren"
    table.answer("transformed", "Play on")
    assert players_view(table).moment is None
    assert players_view(table).characters[0].notes == ("Transformed",)
    table.transform(wren)
    table.open("action", who=brack, trait="prowl")
    assert players_view(table).moment is None
    table.throw("4")
    assert players_view(table).moment is None


def test_a_roll_that_was_open_does_not_rob_the_moment(table):
    """BEAST-7"""
    wren, brack = table.wolf(), table.add("Brack", actions={"prowl": 1})
    table.open("action", who=brack, trait="prowl")
    table.transform(wren)
    assert players_view(table).moment.title == "The Beast takes Wren"
    table.do(set_roll, "push", True)
    assert players_view(table).moment is None


def test_the_wedge_roll_keeps_the_first_result_in_view(table):
    """BEAST-15"""
    table.prowl(table.wolf("unpredictable"), "4 2 m6", 1)
    assert players_view(table).roll.result.headline == "Success"
    table.answer("beast wedges", "Roll")
    assert players_view(table).roll.detail == "Wren prowls: Success"
    table.throw("m1 m1")
    assert players_view(table).roll.detail == "Wren prowls: Success"


def test_the_wedges_of_a_private_roll_are_private(table):
    """BEAST-15"""
    table.prowl(table.wolf("unpredictable"), "4 2 m6", 1, private=True)
    assert not players_view(table).waiting
    table.answer("beast wedges", "Roll")
    assert players_view(table).roll is None


def test_hiding_a_beast_hides_the_run_amok_on_the_checklist(table):
    who = table.wolf(coin=1)
    table.run_amok(who, "m1")
    table.do(set_secret, who, True)
    assert traces(table) == []


def test_a_secret_beast_leaves_no_trace(table):
    who = table.wolf("unpredictable", secret=True)
    stages = [
        lambda: table.open("action", who=who, trait="prowl"),
        lambda: table.throw("4 2 m6"),
        lambda: table.choose(1),
        lambda: table.answer("beast wedges", "Roll"),
        lambda: table.throw("m6 m1"),
        lambda: table.do(set_beast, who, 8),
        lambda: table.answer("transformation", "Resist"),
        lambda: table.throw("5"),
        lambda: table.answer("transformation", "Let it happen"),
        lambda: table.answer("transformed", "Roll"),
        lambda: table.throw("m5 m1"),
        lambda: table.run_amok(who, "m4"),
    ]
    for stage in stages:
        stage()
        assert traces(table) == []
    table.do(set_secret, who, False)
    assert traces(table)


def test_a_secret_beast_is_called_to_throw_like_anyone_else(table):
    """BEAST-5"""
    calls = []
    for who in (table.wolf(secret=True), table.add("Brack")):
        table.open("action", who=who, trait="sway")
        calls.append(players_view(table).roll.to_throw)
    assert calls == ["Throw 2 dice, keep the lower"] * 2


def test_hiding_a_beast_hides_its_last_roll(table):
    who = table.wolf()
    table.prowl(who, "4 2 m6", 1)
    table.do(set_secret, who, True)
    assert traces(table) == []


@pytest.mark.parametrize("seed", range(3))
def test_a_secret_survives_random_play(table, seed):
    chooser, tempted = Chooser(seed), 0
    who = table.wolf(*["unpredictable"] * (seed % 2), secret=True, filled=2, pool=2)
    table.add("Brack")
    prowl = move(open_roll, "action", who=who, trait="prowl")
    for turn in range(280):
        before = table.campaign, table.receipt
        with suppress(RuleError):
            table.do(chooser.any_move(table) if turn % 7 else prowl)
        beasts = {id: beast_of(table, id) for id in table.campaign.characters}
        # A move that cures this Beast, switches it off or makes another is taken back.
        changed = [(id, one.secret) for id, one in beasts.items() if one] != [(who, True)]
        if changed or "beast" not in table.table.variants:
            table.campaign, table.receipt = before
        tempted += any(line.silver for line in table.receipt.lines)
        assert traces(table) == []
    assert tempted > 3


def test_a_secret_healers_moon_dice_are_kept_off_the_patients_roll(table):
    """BEAST-2"""
    physicker = Perk(name="Physicker", bonuses=(Bonus(to="physicker"),))
    healer = table.wolf(secret=True, abilities=(physicker,), actions={"tinker": 1})
    table.open("recover", who=table.add("Brack", harm=(Harm(level=1),)), healer=healer)
    table.throw("1 m6")
    assert traces(table) == []
    table.choose(1)
    assert traces(table) == []


def test_hiding_a_beast_hides_what_was_said_of_it_and_nothing_else(table):
    who = table.wolf()
    lines = [
        Line(text="", about=who, secret_of=who),
        Line(text="", about=who),
        Line(text="", secret=True),
    ]
    assert [Viewer(table).reads(one) for one in lines] == [True, True, False]
    table.do(set_secret, who, True)
    assert [Viewer(table).reads(one) for one in lines] == [False, True, False]


def test_holding_back_is_marked_as_the_beasts_for_a_later_secret(table):
    """BEAST-6"""
    who = table.wolf(filled=4)
    table.answer("transformation", "Resist")
    table.throw("4")
    heading = table.receipt.heading
    table.do(set_secret, who, True)
    assert not Viewer(table).reads(heading)


@pytest.mark.parametrize(
    ("dice", "left_out", "stays"), [("4 2 m1", False, False), ("4 2", True, True)]
)
def test_switching_off_takes_moon_dice_off_the_screen(table, dice, left_out, stays):
    table.prowl(table.wolf(secret=True), dice, no_moon=left_out)
    table.do(switch_variant, "beast", False)
    assert bool(players_view(table).roll) == stays


def test_a_move_elsewhere_does_not_end_the_moment(table):
    """BEAST-7"""
    wren, brack = table.wolf(), table.wolf(name="Brack")
    table.open("action", who=brack, trait="prowl")
    table.transform(wren)
    table.do(set_beast, brack, 1)
    assert players_view(table).moment


def test_a_secret_beast_holds_back_unseen_even_in_a_roll_made_public(table):
    """BEAST-6"""
    table.wolf(secret=True, filled=4)
    table.answer("transformation", "Resist")
    table.do(set_roll, "private", False)
    assert players_view(table).roll is None


def test_a_secret_beasts_roll_with_no_moon_dice_is_no_secret(table):
    table.prowl(table.wolf(secret=True), "4 2", no_moon=True)
    assert not table.receipt.secret


def test_only_the_one_who_changed_is_marked_and_a_throw_ends_the_moment(table):
    """BEAST-7"""
    wren, brack = table.wolf(), table.add("Brack", actions={"prowl": 1})
    table.open("action", who=brack, trait="prowl")
    table.transform(wren)
    table.throw("4")
    view = players_view(table)
    assert (view.moment, [one.notes for one in view.characters]) == (None, [("Transformed",), ()])


def test_a_private_roll_leaves_the_moment_on_the_screen(table):
    """BEAST-7"""
    table.transform(table.wolf())
    table.open("fortune", private=True)
    assert players_view(table).moment
