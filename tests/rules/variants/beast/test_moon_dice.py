import pytest

from moondice.rules.core.handbook.reference import reference
from moondice.rules.core.table.scenes import end_scene, set_phase
from moondice.rules.dice import Pool
from moondice.rules.engine.additions import character_badges, character_offers
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import choice_caption, roll_controls
from moondice.rules.engine.rolling import all_choices, choose, set_roll
from moondice.rules.errors import RuleError
from moondice.rules.model.character import Harm
from moondice.rules.model.perk import Bonus, Perk
from moondice.rules.variants.beast.curse import cure, make_werewolf
from moondice.rules.variants.beast.options import rename, set_option, set_theme


def test_a_new_werewolf_has_four_wedges_and_one_die(table):
    """BEAST-1"""
    who = table.add()
    table.take(character_offers(table, table.character(who)), "Become a werewolf")
    table.answer("moon dice", "So be it")
    (badge,) = character_badges(table, table.character(who))
    assert (badge.name, badge.detail, badge.filled, badge.size) == ("The Beast", "1 moon die", 0, 4)
    table.do(badge.fill(3))
    assert table.beast(who) == (3, 4, 1)
    with pytest.raises(RuleError, match="already"):
        table.do(make_werewolf, who)


def test_a_cure_takes_the_dice_and_the_waiting_transformation(table):
    who = table.wolf(filled=4, pool=3)
    table.do(cure, who)
    assert table.open("action", who=who, trait="prowl") == Pool(dice=2)
    assert not table.prompts("transformation")
    table.do(make_werewolf, who)
    assert table.beast(who) == (0, 4, 1)


def test_the_whole_pool_joins_own_rolls_only(table):
    """BEAST-2"""
    who, other = table.wolf(pool=5), table.add("Brack")
    assert table.open("resistance", who=who, trait="prowess") == Pool(dice=1, moon=5)
    assert table.open("fortune", who=who).moon == 0
    assert table.open("action", who=other, trait="prowl", assist=who).moon == 0
    assert table.open("action", who=who, trait="prowl").size == 7
    table.do(set_roll, "no_moon", True)
    assert table.pool == Pool(dice=2)
    table.throw("6 1")
    assert table.open("action", who=who, trait="prowl").moon == 5


@pytest.mark.parametrize(
    ("trait", "dice", "offered"),
    [
        pytest.param("prowl", "4 2 m6", [("partial", 0), ("success", 1)], id="BEAST-3 success"),
        pytest.param("prowl", "6 2 m6", [("success", 0), ("critical", 1)], id="BEAST-3 critical"),
        pytest.param(
            "sway", "5 2 m6 m6", [("failure", 0), ("success", 1), ("critical", 2)], id="BEAST-5"
        ),
    ],
)
def test_the_app_waits_for_the_player(table, trait, dice, offered):
    who = table.wolf(pool=dice.count("m"))
    table.prowl(who, dice, trait=trait)
    assert [(one.outcome, one.moon_used) for one in table.choices] == offered
    assert table.campaign.last is None


@pytest.mark.parametrize(
    ("trait", "outcome"),
    [
        pytest.param("prowl", "critical", id="BEAST-3"),
        pytest.param("sway", "success", id="BEAST-5"),
    ],
)
def test_with_nothing_better_the_roll_goes_through(table, trait, outcome):
    who = table.wolf()
    table.prowl(who, "6 6 m6", trait=trait)
    assert table.campaign.last.result.choice.outcome == outcome
    assert table.beast(who) == (0, 4, 1)


@pytest.mark.parametrize(
    ("dice", "used", "stress"), [("2 m5", 0, 4), ("2 m5", 1, 1), ("4 m5", 0, 2), ("4 m5", 1, 1)]
)
def test_less_stress_is_a_temptation(table, dice, used, stress):
    """BEAST-2, BEAST-3"""
    who = table.wolf()
    table.open("resistance", who=who, trait="prowess")
    table.throw(dice)
    table.choose(used)
    assert (table.character(who).stress, table.beast(who)[0]) == (stress, used)


def test_a_folded_choice_is_legal_and_costs_the_same(table):
    """BEAST-3"""
    who = table.wolf()
    table.prowl(who, "6 2 m6")
    folded = [one for one in all_choices(table, table.campaign.roll) if one not in table.choices]
    table.do(choose, *folded)
    assert table.beast(who) == (1, 4, 2)


def test_a_moon_die_marks_a_wedge_and_grows_the_pool(table):
    """BEAST-4"""
    who = table.wolf(filled=1, pool=2)
    table.prowl(who, "5 4 m6 m3")
    captions = [choice_caption(table, table.campaign.roll, one) for one in table.choices]
    assert captions == ["Stay human", "Let the Beast in"]
    table.choose(1)
    assert table.said == ["Beast 1 → 2 of 4", "Moon dice 2 → 3"]
    table.answer("beast shows", "Told", how="yellow eyes")
    assert table.receipt.title == "The Beast shows: yellow eyes"


def test_the_prompt_of_how_it_shows_does_not_pile_up(table):
    who = table.wolf()
    table.prowl(who, "1 1 m6", 1)
    table.prowl(who, "1 1 m6 m1", 1)
    assert len(table.prompts("beast shows")) == 1
    table.do(end_scene)
    assert not table.prompts("beast shows")


def test_wedges_stop_but_the_pool_grows(table):
    """BEAST-4"""
    who = table.wolf(filled=3, pool=4)
    table.prowl(who, "1 1 m6 m6 m1 m1", 2)
    assert table.beast(who) == (4, 4, 6)
    assert table.prompts("transformation")


def test_a_feat_is_rolled_on_moon_dice_alone(table):
    """BEAST-13"""
    who, plain = table.wolf("magical", pool=2), table.wolf(name="Brack")
    assert table.open("action", who=plain, trait="prowl", moon_feat=True).ordinary == 2
    table.open("action", who=who, trait="prowl", push=True, assist=plain)
    table.do(set_roll, "moon_feat", True)
    table.throw("m2 m1")
    assert table.campaign.last.result.choice.outcome == "failure"
    assert table.beast(who) == (1, 4, 3)
    assert [table.character(one).stress for one in (who, plain)] == [0, 0]


@pytest.mark.parametrize("rival", ["push", "bargain"])
def test_gentler_dice_are_optional_and_are_the_bargain(table, rival):
    """BEAST-14"""
    who = table.wolf("gentle", pool=2)
    assert table.open("action", who=who, trait="prowl", **{rival: True}) == Pool(dice=3)
    table.do(set_roll, "take_moon", True)
    assert table.pool == Pool(dice=2, moon=2)
    table.do(set_roll, rival, True)
    assert table.pool == Pool(dice=3)
    table.do(set_option, who, "gentle", False)
    assert table.pool == Pool(dice=3, moon=2)


@pytest.mark.parametrize(
    ("dice", "wedges"),
    [("m3 m2 m1", 1), ("m5 m4 m1", 2), ("m6 m5 m1", 3), ("m6 m6 m1", 4), ("m6 m6 m6", 5)],
)
def test_the_new_pool_is_rolled_for_wedges(table, dice, wedges):
    """BEAST-15"""
    who = table.wolf("unpredictable", pool=2)
    table.prowl(who, "1 1 m6 m1", 1)
    assert table.beast(who) == (0, 8, 3)
    table.answer("beast wedges", "Roll 3 moon dice")
    table.throw(dice)
    assert table.beast(who) == (wedges, 8, 3)
    assert not table.prompts("beast wedges")


def test_a_theme_renames_everything(table):
    """BEAST-21"""
    who = table.wolf(theme="pact")
    table.do(rename, who, "clock", "Old Nick")
    table.prowl(who, "1 1 m6")
    assert choice_caption(table, table.campaign.roll, table.choices[1]) == "Call on Old Nick"
    assert "No pact dice" in [one.label for one in roll_controls(table, table.campaign.roll)]
    table.choose(1)
    assert table.said == ["Old Nick 0 → 1 of 4", "Pact dice 1 → 2"]
    with pytest.raises(RuleError, match="empty"):
        table.do(rename, who, "dice", " ")


def test_each_werewolf_keeps_their_own_options_and_clock(table):
    wren, brack = table.wolf("shrinking", pool=2), table.wolf("gentle", name="Brack")
    table.prowl(wren, "1 1 m6 m1", 1)
    table.prowl(brack, "4 1")
    assert (table.beast(wren), table.beast(brack)) == ((1, 6, 3), (0, 4, 1))


@pytest.mark.parametrize("used", [0, 1])
def test_a_lower_moon_die_can_save_from_overindulging(table, used):
    """BEAST-3"""
    who = table.wolf(stress=3)
    table.open("vice", who=who)
    table.throw("5 m3")
    table.choose(used)
    assert (table.character(who).stress, table.beast(who)[0]) == (0, used)
    assert bool(table.prompts("overindulgence")) != bool(used)


def test_a_healers_moon_dice_count_and_a_patients_do_not(table):
    """BEAST-2"""
    physicker = Perk(name="Physicker", bonuses=(Bonus(to="physicker"),))
    patient = table.wolf(harm=(Harm(level=1),))
    healer = table.wolf(name="Brack", pool=2, abilities=(physicker,), actions={"tinker": 1})
    assert table.open("recover", who=patient, healer="hired").moon == 0
    table.open("recover", who=patient, healer=healer)
    table.throw("1 m6 m1")
    table.choose(1)
    assert (table.beast(patient), table.beast(healer)) == ((0, 4, 1), (1, 4, 3))


def test_the_reference_lists_the_options_in_play(table):
    def ids():
        return {id for one in reference(table) for id in one.ids if id.startswith("BEAST")}

    base = ids()
    table.wolf("healing")
    assert "BEAST-7" in base and ids() - base == {"BEAST-16"}


def test_each_member_of_a_group_chooses_for_themself(table):
    """BEAST-2"""
    wren, brack = table.wolf(), table.wolf(name="Brack", pool=2)
    table.do(ask, "lead a group", who=wren)
    table.answer("lead a group", "Roll")
    table.throw("1 1 m4")
    table.throw("1 1 m6 m1")
    table.choose(1)
    table.choose(0)
    assert (table.beast(wren), table.beast(brack)) == ((0, 4, 1), (1, 4, 3))


@pytest.mark.parametrize(
    ("options", "kind", "offered"),
    [((), "action", False), (("magical",), "action", True), (("magical",), "resistance", False)],
)
def test_a_feat_is_an_action_of_a_magical_beast(table, options, kind, offered):
    """BEAST-13"""
    table.open(kind, who=table.wolf(*options))
    labels = [one.label for one in roll_controls(table, table.campaign.roll)]
    assert ("Impossible feat" in labels) == offered


def test_moon_dice_on_the_table_outlast_a_move_elsewhere(table):
    """BEAST-3"""
    table.prowl(table.wolf(), "4 2 m6")
    table.wolf(name="Brack")
    assert [one.moon_used for one in table.choices] == [0, 1]


@pytest.mark.parametrize("rival", ["push", "bargain"])
def test_gentler_dice_never_join_a_push_or_a_bargain(table, rival):
    """BEAST-14"""
    both = {"take_moon": True, rival: True}
    assert table.open("action", who=table.wolf("gentle"), trait="prowl", **both) == Pool(dice=3)


def test_a_magical_beast_rolls_as_usual_until_a_feat_is_tried(table):
    """BEAST-13"""
    assert table.open("action", who=table.wolf("magical"), trait="prowl") == Pool(dice=2, moon=1)


def test_a_new_phase_drops_the_prompt_of_how_it_shows(table):
    """BEAST-4"""
    table.prowl(table.wolf(), "1 1 m6", 1)
    table.do(set_phase, "plan")
    assert not table.prompts("beast shows")


def test_a_new_theme_brings_its_names_and_keeps_the_clock(table):
    """BEAST-21"""
    who = table.wolf(filled=2)
    table.do(set_theme, who, "weapon")
    (badge,) = character_badges(table, table.character(who))
    assert (badge.name, badge.detail, badge.filled) == ("The Blade", "1 curse die", 2)


def test_wedges_are_owed_by_one_beast_and_go_with_its_cure(table):
    """BEAST-15"""
    wren, brack = table.wolf("unpredictable"), table.wolf(name="Brack")
    table.prowl(wren, "1 1 m6", 1)
    table.transform(brack)
    assert [one.who for one in table.prompts("beast wedges")] == [wren]
    table.do(cure, wren)
    assert not table.prompts("beast wedges")
