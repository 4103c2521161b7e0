"""What the GM, the table and one seat each see."""

from itertools import product

import pytest

from moondice.rules.choices import Outcome, legal_choices
from moondice.rules.core.clocks.kinds import pair_clocks
from moondice.rules.core.clocks.progress import add_clock, fill_clock
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.edits import delete, edit
from moondice.rules.core.table.evenings import end_evening, start_evening
from moondice.rules.core.table.last_time import last_time
from moondice.rules.core.table.scenes import end_scene, set_phase
from moondice.rules.core.table.switches import switch_variant
from moondice.rules.dice import Die, Source, Throw, write_dice
from moondice.rules.engine.game import Draft
from moondice.rules.engine.rolling import set_roll
from moondice.rules.model.character import Harm
from moondice.rules.model.pending import Line
from moondice.rules.variants.beast.curse import make_werewolf, set_beast, set_secret
from moondice.rules.views.audience import THE_GM, THE_TABLE, Audience, Viewer
from moondice.rules.views.disguise import plain_throw
from moondice.rules.views.journal import seen_journal
from moondice.rules.views.sheet import character_sheet
from moondice.rules.views.table import players_view
from tests.playing import Playing
from tests.werewolves import WREN, Moonlit


class Journalled(Moonlit):
    def __init__(self):
        super().__init__("beast")
        self.receipts = []

    def do(self, rule, /, *args, **kwargs):
        super().do(rule, *args, **kwargs)
        self.receipts += [self.receipt] if self.receipt.title else []

    def journal(self, audience=THE_TABLE):
        entries = filter(None, seen_journal(self, audience, self.receipts))
        return [line.text for one in entries for line in (one.title, *one.lines)]

    def tells(self, word, audience=THE_TABLE):
        return word in repr((self.journal(audience), players_view(self, audience=audience)))


@pytest.fixture
def table():
    return Journalled()


@pytest.mark.parametrize("then", [None, delete, "rename"])
def test_a_clock_that_was_ticked_and_raced_is_named_nowhere_once_hidden(table, then):
    who = table.add(actions=WREN)
    table.do(add_clock, "Traitor")
    table.do(add_clock, "Escape")
    table.do(pair_clocks, "clock-2", "racing", "clock-1")
    table.do(fill_clock, "clock-2", 4)
    table.do(threaten, who, "complication", 2, clock="clock-1")
    table.answer("consequence", "Resist")
    table.throw("4")
    assert "Traitor" in repr(players_view(table).roll)
    table.do(edit, "clock-1", visibility="hidden")
    if then:
        table.do(delete, "clock-1") if then is delete else table.do(edit, "clock-1", name="Other")
    assert (table.tells("Traitor"), table.tells("Traitor", THE_GM)) == (False, True)
    assert "Escape: 0 → 4 of 4" in table.journal()


def test_a_rule_that_names_a_hidden_clock_needs_no_care(table):
    table.do(add_clock, "The traitor strikes", visibility="hidden")
    table.do(Draft.say, "Soon, The traitor strikes.")
    assert table.journal() == []


def test_a_private_roll_starts_its_project_hidden(table):
    who = table.add(actions={"study": 1})
    table.do(set_phase, "downtime")
    table.open("project", who=who, name="Poison", private=True)
    table.throw("4")
    assert (table.tells("Poison"), table.tells("Poison", THE_GM)) == (False, True)


def test_last_time_leaves_out_a_clock_that_has_been_hidden(table):
    table.do(add_clock, "The traitor strikes")
    table.do(end_evening, "The traitor strikes is nearly full")
    assert "traitor" in last_time(table)
    table.do(edit, "clock-1", visibility="hidden")
    assert last_time(table) == ""


@pytest.mark.parametrize(
    ("thrown", "moon_used", "plain", "trait"),
    [
        ("4 2 m6", 0, "4 2", "prowl"),
        ("4 2 m6", 1, "6 2", "prowl"),
        ("6 2 m6", 1, "6 6", "prowl"),
        ("5 2 m4", 1, "5 4", "sway"),
    ],
)
def test_a_secret_werewolfs_roll_looks_like_anyone_elses(thrown, moon_used, plain, trait):
    """BEAST-3, BEAST-5: at each step on the screen, and in the journal."""
    cursed, human = Journalled(), Journalled()
    wolf, anyone = cursed.wolf(secret=True), human.add(actions=WREN)
    cursed.open("action", who=wolf, trait=trait)
    human.open("action", who=anyone, trait=trait)
    assert players_view(cursed) == players_view(human)
    cursed.throw(thrown)
    assert players_view(cursed) == players_view(human)
    cursed.choose(moon_used)
    human.throw(plain)
    assert (players_view(cursed), cursed.journal()) == (players_view(human), human.journal())
    assert cursed.tells(thrown, THE_GM)
    for gone in (switch_variant, "beast", False), (delete, wolf):
        cursed.do(*gone)
        assert cursed.journal()[0] == human.journal()[0]


@pytest.mark.parametrize(("black", "zero"), [(1, False), (2, False), (2, True)])
def test_disguised_dice_always_give_the_result_that_was_chosen(black, zero):
    kinds = ["ordinary"] * black + ["moon"] * 2
    for faces in product((1, 4, 5, 6), repeat=len(kinds)):
        dice = tuple(Die(value=face, kind=kind) for face, kind in zip(faces, kinds, strict=True))
        for choice in legal_choices(dice, zero):
            throw, kept = plain_throw(Throw(dice=dice, source=Source.TYPED), choice, zero)
            shown = [die.value for die in throw.dice]
            assert not any(die.is_moon for die in throw.dice)
            assert {shown[place] for place in kept} == {choice.value}
            if choice.outcome is Outcome.CRITICAL:
                assert shown == [6, 6]
            else:
                assert (len(shown), min(shown) if zero else max(shown)) == (black, choice.value)
                assert zero or shown.count(6) < 2
            assert choice.moon_used or throw.dice == dice[:black]


def test_a_secret_beasts_healing_is_not_told(table):
    """BEAST-16"""
    who = table.wolf("healing", secret=True, harm=(Harm(level=2, name="Gutted"),))
    table.do(set_phase, "score")
    table.do(set_beast, who, 4)
    table.answer("transformation", "Resist")
    table.throw("4")
    table.do(end_scene)
    assert table.journal()[-1] == "The scene ends"
    assert (table.tells("Gutted"), table.tells("Gutted", THE_GM)) == (False, True)


def test_making_a_beast_secret_hides_the_fear_that_it_spread(table):
    """BEAST-10"""
    who = table.wolf()
    table.run_amok(who, "m4")
    assert table.tells("Fear")
    table.do(set_secret, who, True)
    assert not table.tells("Fear")


def test_a_seat_sees_its_own_beast_and_no_other_secret(table):
    wren = table.wolf(secret=True, notes="Informer")
    brack = table.wolf(name="Brack", secret=True, theme="werewolf")
    table.do(add_clock, "Traitor", visibility="hidden", owner=wren)
    table.prowl(wren, "4 2 m6", 1)
    own, other = Audience(seat=wren), Audience(seat=brack)
    assert [table.tells("m6", one) for one in (own, other, THE_TABLE)] == [True, False, False]
    cards = players_view(table, audience=own).characters
    assert [len(one.clocks) for one in cards] == [1, 0]
    sheet = character_sheet(Viewer(table, own), wren)
    assert (sheet.notes, sheet.clocks, sheet.condition.badges[0].name) == ("", (), "The Beast")


def test_the_last_roll_does_not_stay_into_the_next_evening(table):
    who = table.add(actions=WREN)
    for turn_of_the_evening in (end_evening, ""), (start_evening, (who,)):
        table.prowl(who, "4 2")
        table.do(*turn_of_the_evening)
        assert players_view(table).roll is None


def test_rolls_that_wait_are_listed_unless_they_are_private(table):
    wren, brack = table.wolf(), table.add("Brack", actions=WREN)
    table.prowl(wren, "4 2 m6")
    table.open("action", who=brack, trait="hunt")
    table.do(set_roll, "private", True)
    table.open("fortune")
    assert players_view(table).waiting_rolls == ("Wren prowls",)


@pytest.mark.parametrize("secret", [False, True])
def test_players_are_warned_of_a_trauma_and_of_an_open_beasts_transformation(table, secret):
    """BEAST-6"""
    who = table.wolf(secret=secret, filled=2, pool=2, stress=7)
    table.open("action", who=who, trait="prowl")
    assert "trauma for Wren" in players_view(table).roll.warnings[0].text
    table.throw("4 2 m6 m6")
    warned = [[line.text for line in one.warnings] for one in players_view(table).roll.choices]
    assert warned == ([] if secret else [[], [], ["Transformation for Wren"]])
    table.choose(0)
    table.do(threaten, who, "harm", 2)
    assert players_view(table).warnings == ("Resist: risk of trauma for Wren",)


@pytest.mark.parametrize(("secret", "dice"), [(False, "m6 2"), (True, "6 2")])
def test_a_groups_result_shows_the_die_that_won(table, secret, dice):
    """CORE-TEAM-2"""
    wren, brack = table.wolf(secret=secret), table.add("Brack", actions={"prowl": 1})
    members = {"member 0": wren, "member 1": brack}
    table.open("group action", who=wren, leader=wren, trait="prowl", **members)
    table.throw("2 1 m6")
    if not secret:
        table.turn_to("group action")  # she would otherwise choose last
    table.choose(1)
    table.throw("2")
    seen = players_view(table).roll
    assert (write_dice(seen.dice), seen.result.kept) == (dice, (0,))
    assert seen.result.outcome is Outcome.SUCCESS


def test_a_lines_colour_has_no_bearing_on_who_may_read_it():
    game = Playing("beast")
    who = game.add()
    game.do(make_werewolf, who, secret=True)
    silver, theirs = (
        Line(text="a", about=who, silver=True),
        Line(text="b", about=who, secret_of=who),
    )
    table, seat = Viewer(game), Viewer(game, Audience(seat=who))
    assert [table.reads(silver), table.reads(theirs), seat.reads(theirs)] == [True, False, True]
