import pytest

from moondice.rules.core.character.harm import erase_harm, harm_rows, take_harm
from moondice.rules.core.downtime.healing import healing_boxes
from moondice.rules.engine.roll_kind import roll_controls, roll_terms
from moondice.rules.errors import RuleError
from moondice.rules.model.character import Harm
from moondice.rules.variants.stack.comparison import by_the_clock, by_the_stack
from moondice.rules.variants.stack.slots import RECORD, SlotRecord, move_harm, recover, stack_of
from tests.housemates import House

LEVEL_OF_SLOT = {1: 1, 2: 1, 3: 2, 4: 2, 5: 3}


class Ward(House):
    def __init__(self, *variants):
        super().__init__("harm-stack", *variants)
        self.set("crew", tier=1)
        self.enter("downtime")

    def admit(self, name, *slots, **fields):
        who = self.add(name, **fields)
        self.wound(who, *slots)
        return who

    def wound(self, who, *slots):
        harm = tuple(Harm(level=LEVEL_OF_SLOT[slot]) for slot in slots)
        record = SlotRecord(names=dict.fromkeys(slots, ""))
        self.put(RECORD.set(self.character(who).but(harm=harm), record))

    def slots(self, who):
        slots = list(stack_of(self.character(who)))
        assert [LEVEL_OF_SLOT[slot] for slot in slots] == [n for n in self.harm(who) if n < 4]
        return slots

    def see_healer(self, who, dice, **settings):
        self.activity(who, "Recover")
        self.tick(**settings)
        self.throw(dice)


def test_new_harm_takes_the_lowest_free_slot_and_a_full_level_climbs():
    """STACK-1, STACK-2."""
    game = Ward()
    who = game.admit("Wren")
    assert healing_boxes(game, game.character(who)) == 0
    for level, slots in ((2, [3]), (1, [1, 3]), (1, [1, 2, 3]), (1, [1, 2, 3, 4])):
        game.do(take_harm, who, level)
        assert game.slots(who) == slots
    game.do(take_harm, who, 2)
    game.do(take_harm, who, 3)
    assert (game.slots(who), game.harm(who)[-1]) == ([1, 2, 3, 4, 5], 4)


def test_harm_keeps_its_slot_when_others_come_and_go():
    """STACK-2."""
    game = Ward()
    who = game.admit("Wren", 4)
    game.do(take_harm, who, 2)
    assert game.slots(who) == [3, 4]
    game.do(erase_harm, who, 0)
    assert game.slots(who) == [4]
    game.set(who, harm=(Harm(level=2, name="Renamed"),))
    assert game.slots(who) == [4]
    game.do(move_harm, who, 4, 2)
    assert game.slots(who) == [2]
    game.set(who, harm=())
    game.do(take_harm, who, 1)
    assert game.slots(who) == [1]


def test_a_recovery_moves_all_harm_down_one_slot():
    """STACK-3."""
    game = Ward()
    who = game.admit("Wren", 1, 3, 5)
    game.see_healer(who, "1 2")
    assert game.slots(who) == [2, 4]
    game.activity(who, "Recover")
    assert (game.slots(who), game.campaign.roll) == ([1, 3], None)


def test_the_sources_example_of_play():
    """STACK-4, STACK-5, STACK-6."""
    game = Ward()
    thistle, mist = game.admit("Thistle", 3, 4, coin=1), game.admit("Mist", 1)
    cross = game.admit("Cross", 1, 3)
    game.give("Vigorous", thistle)
    game.roll("reduce heat", "1 1", who=thistle)
    game.see_healer(thistle, "6 2")
    assert game.slots(thistle) == [1, 2]
    for name in ("Mist", "Cross"):
        game.next(f"{name} recovers")
        game.answer("see the healer", "Recover")
    assert (game.slots(mist), game.slots(cross)) == ([], [1])
    game.activity(thistle, "Vigorous")
    assert (game.slots(thistle), game.activities(thistle).count("Recover")) == ([1], 1)
    game.activity(thistle, "Recover")
    game.answer("see the healer", "Recover")
    assert (game.slots(thistle), game.character(thistle).coin) == ([], 0)


@pytest.mark.parametrize(
    ("start", "expected"),
    [((1, 3), [[1], []]), ((3, 4), [[1, 3], [1]]), ((4, 5), [[3, 4], [1, 3]])],
)
def test_with_easier_recovery_harm_drops_to_the_bottom_of_its_new_level(start, expected):
    """STACK-8, and Cross in the example."""
    game = Ward("easier-recovery")
    who = game.admit("Cross", *start)
    for slots in expected:
        game.do(recover, who)
        assert game.slots(who) == slots


@pytest.mark.parametrize(
    ("dice", "bargain", "slot"),
    [("66", False, 2), ("61", False, 3), ("51", True, 3), ("41", False, 4), ("31", True, 4)],
)
def test_the_healers_roll_gives_everyone_bonus_recoveries(dice, bargain, slot):
    """STACK-5."""
    game = Ward()
    first, second = game.admit("Wren", 5), game.admit("Brack", 5)
    game.see_healer(first, dice, healer_bargain=bargain)
    game.activity(second, "Recover")
    game.answer("see the healer", "Recover", healer_bargain=bargain)
    assert game.slots(first) == game.slots(second) == [slot]
    assert game.step("Brack").detail == "Recover · 1 free"
    assert ("The bargain’s price is owed" in game.said) == (dice == "51")
    game.activity(second, "Recover")
    assert game.slots(second) == [slot - 1]


def test_the_healer_is_rolled_again_after_the_next_score():
    """STACK-4."""
    game = Ward()
    who = game.admit("Wren", 5)
    game.see_healer(who, "1 1")
    game.enter("score", "downtime")
    game.see_healer(who, "6 1")
    assert game.slots(who) == [2]


def test_each_healer_has_their_own_roll_and_price():
    """STACK-4; STACK-6 for the Physicker's die, which is for their own roll alone."""
    game = Ward()
    doctor = game.admit("Doc", 5, actions={"tinker": 2})
    proud, rich = game.admit("Proud", 5), game.admit("Rich", 5)
    stoic, friend = game.admit("Stoic", 5), game.admit("Friend", 5)
    game.give("Physicker", doctor)
    game.see_healer(friend, "6 1 1")
    game.activity(doctor, "Recover")
    game.answer("see the healer", "Recover")
    for who, healer, dice in ((proud, "untreated", "66"), (stoic, "untreated", "61")):
        game.activity(who, "Recover")
        game.answer("see the healer", "Roll", healer=healer)
        assert game.pool.is_zero
        game.throw(dice)
    game.activity(rich, "Recover")
    game.answer("see the healer", "Roll", healer="hired")
    game.throw("6 6")
    everyone = (friend, doctor, proud, stoic, rich)
    assert [game.slots(who) for who in everyone] == [[3], [3], [3], [4], [2]]
    assert [game.stress(who) for who in everyone] == [0, 2, 1, 1, 0]


@pytest.mark.parametrize(
    ("perk", "dice"), [("Infirmary", 3), ("Sacred Nexus", 3), ("Vigorous", 2), ("Anointed", 2)]
)
def test_only_claims_add_to_a_hired_healers_roll(perk, dice):
    """STACK-6."""
    game = Ward()
    who = game.admit("Wren", 5)
    game.give(perk, who)
    game.activity(who, "Recover")
    assert (game.pool.dice, game.toggles(perk)) == (dice, [])


@pytest.mark.parametrize(("perk", "slot"), [("Vigorous", 3), ("Anointed", 4)])
def test_an_ability_gives_one_free_recovery_in_each_downtime(perk, slot):
    """STACK-6. Vigorous is never forgotten; only people can say that a harm is supernatural."""
    game = Ward()
    who = game.admit("Wren", 5)
    game.give(perk, who)
    game.activity(who, perk)
    assert (game.slots(who), game.step("Wren").detail) == ([4], "2 free")
    assert f"{perk}: free recovery" not in game.activities(who)
    game.enter("score", "downtime", "plan")
    assert game.slots(who) == [slot]


def test_anointed_still_helps_to_resist_the_supernatural():
    """STACK-6."""
    game = Ward()
    game.give("Anointed")
    game.open("resistance", who=game.add())
    game.switch("Anointed")
    assert game.pool.dice == 1


def test_a_vampire_heals_by_feeding_and_in_no_other_way():
    """STACK-7."""
    game = Ward()
    who = game.make("Vampire")
    game.give("Anointed")
    game.wound(who, 1, 2, 3, 5)
    assert not [label for label in game.activities(who) if "recover" in label.lower()]
    game.activity(who, "Indulge")
    game.throw("1" * game.pool.size)
    assert game.slots(who) == [2, 4]


def test_switching_keeps_the_slots_and_the_healing_clock():
    """STACK-1."""
    game = House()
    who = game.add(harm=(Harm(level=3, name="Shot"), Harm(level=1)), healing=2)
    assert game.flip("harm-stack") == [
        "Wren: harm goes to slots 1 and 5",
        "Wren: 2 ticks of healing put by",
    ]
    game.do(recover, who)
    game.flip("harm-stack")
    assert game.character(who).harm == (Harm(level=2, name="Shot"),)
    assert game.character(who).healing == 2
    assert game.flip("harm-stack")[0] == "Wren: harm goes to slot 4"


def test_the_comparison_matches_the_sources_table():
    table = {0: [3.318, 6.448, 9.578], 2: [2.273, 4.136, 6.033], 4: [1.925, 3.323, 4.804]}
    for dice, means in table.items():
        assert [round(float(by_the_clock(dice, level)), 3) for level in (1, 2, 3)] == means
    assert [by_the_stack(level) for level in (1, 2, 3)] == [1, 3, 5]
    assert [by_the_stack(level, easier=True) for level in (1, 2, 3)] == [1, 2, 3]


@pytest.mark.parametrize(("slots", "left"), [((1, 2), []), ((3,), [2]), ((2, 4), [3])])
def test_feeding_erases_level_1_before_the_rest_slides(slots, left):
    """STACK-7."""
    game = Ward()
    who = game.make("Vampire")
    game.wound(who, *slots)
    game.activity(who, "Indulge")
    game.throw("1" * game.pool.size)
    assert game.slots(who) == left


def test_a_free_recovery_needs_a_downtime_and_a_harm():
    """STACK-6."""
    game = Ward()
    hurt, whole = game.admit("Wren", 5), game.admit("Brack")
    for who in (hurt, whole):
        game.give("Vigorous", who)
    game.enter("score")
    assert not [line for line in game.said if "Brack’s free" in line]
    assert "Vigorous: free recovery" not in game.activities(hurt)


def test_a_healer_is_rolled_once_and_toughing_it_out_serves_nobody_else():
    """STACK-4."""
    game = Ward()
    first, second, third = (game.admit(name, 5) for name in ("Wren", "Brack", "Isolde"))

    def healers(roll):
        return list(next(one for one in roll_controls(game, roll) if one.key == "healer").options)

    game.see_healer(first, "6 6", healer="untreated")
    assert game.next_labels == []
    game.see_healer(second, "6 1")
    assert healers(game.campaign.last) == ["hired", "untreated"]
    game.open("recover", who=third)
    assert healers(game.campaign.roll) == ["untreated"]


@pytest.mark.parametrize(("slot", "to"), [(5, 6), (1, 2)])
def test_harm_is_moved_only_from_and_to_real_slots(slot, to):
    """STACK-1."""
    game = Ward()
    with pytest.raises(RuleError, match="no such slot"):
        game.do(move_harm, game.admit("Wren", 5), slot, to)


def test_only_the_physicker_ability_gives_the_healer_a_die():
    """STACK-6."""
    game = Ward()
    doctor = game.admit("Doc", 5, actions={"tinker": 2})
    for name in ("Battleborn", "Physicker"):
        game.give(name, doctor)
    game.activity(doctor, "Recover")
    terms = roll_terms(game, game.campaign.roll)
    assert [(one.label, one.dice) for one in terms] == [("Tinker", 2), ("Physicker", 1)]


def test_a_harm_that_is_renamed_by_hand_is_remembered_by_its_new_name():
    """STACK-1."""
    game = Ward()
    who = game.admit("Wren", 4)
    game.set(who, harm=(Harm(level=2, name="Burnt"),))
    game.flip("harm-stack")
    game.flip("harm-stack")
    assert game.slots(who) == [4]


def test_the_printed_rows_are_the_slots_under_any_fatal_harm():
    """STACK-1."""
    game = Ward()
    who = game.admit("Wren", 2, 5)
    game.do(take_harm, who, 3)
    rows = [[one.level for one in harm] for _, harm in harm_rows(game, game.character(who))]
    assert rows == [[4], [3], [], [], [1], []]


@pytest.mark.parametrize(
    ("sheet", "news"),
    [
        ({"harm": (Harm(level=2),)}, "Wren: harm goes to slot 3"),
        ({"healing": 1}, "Wren: 1 tick of healing put by"),
    ],
)
def test_switching_on_sees_to_harm_and_to_ticks_alike(sheet, news):
    """STACK-1."""
    game = House()
    game.add(**sheet)
    assert game.flip("harm-stack") == [news]


def test_coin_does_not_raise_the_healers_roll():
    """STACK-5."""
    game = Ward()
    wren, brack = game.admit("Wren", 5, coin=4), game.admit("Brack", 5)
    game.activity(wren, "Recover")
    assert not game.toggles("Coin")
    game.put(game.campaign.roll.set(coin=3))  # as an earlier release may have stored it
    game.throw("1 1")
    game.activity(brack, "Recover")
    game.answer("see the healer", "Recover")
    assert (game.slots(wren), game.slots(brack), game.character(wren).coin) == ([4], [4], 4)


@pytest.mark.parametrize("variants", [("harm-stack",), ("pain-clock",), ()])
def test_a_vampire_who_vanishes_heals_only_by_the_feeding(variants):
    """STACK-7, PB-VAM."""
    game = House(*variants)
    who = game.make("Vampire")
    game.do(take_harm, who, 3)
    game.enter("downtime")
    game.roll("vice", " ".join("6" * game.open("vice", who=who).size), who=who)
    fed = game.harm(who)
    game.answer("overindulgence", "Vanish")
    assert game.harm(who) == fed != []
