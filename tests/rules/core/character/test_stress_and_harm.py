import pytest

from moondice.rules.core.character.advancement import AdvanceSettings
from moondice.rules.core.character.harm import erase_harm, take_harm
from moondice.rules.core.character.stress import set_standing, take_stress
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.table.edits import add_character, delete, edit, set_rating
from moondice.rules.core.table.scenes import end_scene
from moondice.rules.engine.prompts import dismiss
from moondice.rules.errors import RuleError
from moondice.rules.model.character import Harm
from tests.evening import Evening


@pytest.fixture
def game():
    game = Evening()
    game.wren = game.add("Wren", actions={"prowl": 2, "skirmish": 1}, stress=3)
    return game


@pytest.mark.parametrize(
    ("trait", "dice", "stress"),
    [
        pytest.param("prowess", "2 1", 7, id="W7 CORE-RES-2 a 2"),
        pytest.param("prowess", "4 1", 5, id="W7 a 4"),
        pytest.param("prowess", "5 1", 4, id="W7 a 5"),
        pytest.param("prowess", "6 1", 3, id="W7 a 6"),
        pytest.param("prowess", "6 6", 2, id="W8"),
        pytest.param("resolve", "6 6", 3, id="W9 CORE-RES-3"),
        pytest.param("resolve", "6 2", 7, id="CORE-RES-3 keeps the lower"),
    ],
)
def test_resisting_costs_six_less_the_die(game, trait, dice, stress):
    game.roll("resistance", dice, who=game.wren, trait=trait)
    assert game.stress(game.wren) == stress


def test_resistance_says_what_to_expect(game):
    # 2d: the best die averages 161/36, and a critical (1/36) clears one: 55/36 − 1/36 = 1.5.
    game.open("resistance", who=game.wren, trait="prowess")
    assert game.forecast == "Expect 1.5 stress · no risk of trauma"
    # With three boxes left, a best die of 1 to 3 is a trauma: 9/36.
    game.set(game.wren, stress=6)
    assert game.forecast == "Expect 1.5 stress · 25% trauma"


@pytest.mark.parametrize("amount", [2, 5])
def test_the_ninth_box_is_a_trauma_with_no_carry(game, amount):
    """CORE-STR-1, W11."""
    game.set(game.wren, stress=7)
    game.do(take_stress, game.wren, amount)
    game.answer("trauma", "Cold")
    wren = game.character(game.wren)
    assert (wren.stress, wren.traumas, wren.out_of_scene) == (0, ("Cold",), True)
    game.do(end_scene)
    assert not game.character(game.wren).out_of_scene


def test_the_eighth_box_is_no_trauma(game):
    game.do(take_stress, game.wren, 5)
    assert (game.stress(game.wren), game.prompts("trauma")) == (8, [])


def test_a_trauma_cannot_be_waved_away_or_taken_twice(game):
    game.set(game.wren, traumas=("Cold",))
    game.do(take_stress, game.wren, 9)
    assert "Cold" not in game.labels("trauma")
    with pytest.raises(RuleError, match="needs an answer"):
        game.do(dismiss, game.prompts("trauma")[0].id)


@pytest.mark.parametrize(
    ("choice", "standing", "wanted", "heat"),
    [("Retire", "retired", 2, 5), ("Go to prison", "prison", 1, 0)],
)
def test_the_fourth_trauma_ends_a_career(game, choice, standing, wanted, heat):
    """CORE-STR-2."""
    game.set("crew", wanted=2, heat=5)
    game.set(game.wren, traumas=("Cold", "Soft"))
    game.do(take_stress, game.wren, 9)
    assert not game.prompts("career ends")
    game.do(take_stress, game.wren, 9)
    game.answer("career ends", choice)
    assert game.character(game.wren).standing == standing
    assert (game.crew.wanted, game.crew.heat) == (wanted, heat)


@pytest.mark.parametrize(
    ("had", "new", "lands"),
    [
        pytest.param([1], 1, 1, id="CORE-HARM-1 two slots"),
        pytest.param([1, 1], 1, 2, id="W14 CORE-HARM-2"),
        pytest.param([1, 1, 2, 2], 1, 3, id="W15"),
        pytest.param([3], 3, 4, id="W16"),
    ],
)
def test_harm_climbs_past_full_rows(game, had, new, lands):
    game.set(game.wren, harm=tuple(Harm(level=level) for level in had))
    game.do(take_harm, game.wren, new, "Cut")
    assert game.harm(game.wren) == sorted([*had, lands])
    assert bool(game.prompts("fatal harm")) == (lands == 4)


def test_the_gm_rules_on_fatal_harm(game):
    """CORE-HARM-2."""
    game.do(take_harm, game.wren, 4)
    game.answer("fatal harm", "They live", cost="One hand")
    assert (game.harm(game.wren), game.character(game.wren).notes) == (
        [],
        "Lasting injury: One hand",
    )
    game.do(take_harm, game.wren, 4)
    game.do(erase_harm, game.wren, 0)
    assert not game.prompts("fatal harm")
    game.do(take_harm, game.wren, 4)
    game.answer("fatal harm", "They die")
    assert game.character(game.wren).standing == "dead"


def test_a_full_xp_track_empties_and_carries_the_rest(game):
    """CORE-XP-1."""
    game.do(mark_xp, game.wren, "playbook", 7)
    game.do(mark_xp, game.wren, "insight", 7)
    assert game.character(game.wren).xp == {"playbook": 7, "insight": 1}
    assert [AdvanceSettings.of(one).track for one in game.prompts("advance")] == ["insight"]


def test_an_edit_says_what_changed_and_keeps_notes_private(game):
    game.do(edit, game.wren, coin=3, notes="Spies for the Crows")
    assert game.said == ["Wren: coin 0 → 3", "Wren: notes changed"]
    assert game.receipt.lines[0].secret


@pytest.mark.parametrize(
    ("rule", "arguments", "fields", "message"),
    [
        (edit, ("character-1",), {"name": " "}, "cannot be empty"),
        (edit, ("character-1",), {"stash": 41}, "Stash: it should be a whole number from 0 to 40"),
        (edit, ("character-9",), {"coin": 1}, "no longer in the campaign"),
        (set_rating, ("character-1", "juggle", 1), {}, "not an action"),
        (add_character, ("",), {}, "needs a name"),
    ],
)
def test_a_bad_edit_is_refused_in_words(game, rule, arguments, fields, message):
    with pytest.raises(RuleError, match=message):
        game.do(rule, *arguments, **fields)


def test_deleting_a_character_takes_their_roll_and_prompts_along(game):
    game.do(take_stress, game.wren, 9)
    game.open("action", who=game.wren, trait="prowl")
    game.do(delete, game.wren)
    assert (game.campaign.roll, game.campaign.prompts) == (None, {})


def test_death_is_asked_about_once_and_only_of_the_living(game):
    """CORE-HARM-2."""
    for _ in range(2):
        game.do(take_harm, game.wren, 4)
    assert len(game.prompts("fatal harm")) == 1
    game.do(set_standing, game.wren, "dead")
    assert not game.prompts("fatal harm")


def test_being_away_does_not_escape_the_last_trauma(game):
    """CORE-STR-2."""
    game.set(game.wren, traumas=("Cold", "Soft", "Vicious"))
    game.do(take_stress, game.wren, 9)
    game.do(set_standing, game.wren, "away")
    game.do(set_standing, game.wren, "active")
    assert game.prompts("career ends")


def test_harm_of_no_level_is_no_harm(game):
    game.set(game.wren, healing=2)
    game.do(take_harm, game.wren, 0)
    assert (game.harm(game.wren), game.character(game.wren).healing) == ([], 2)


def test_the_journal_counts_stress_no_further_than_the_last_box(game):
    """CORE-STR-1."""
    game.do(take_stress, game.wren, 8)
    assert game.said[0] == "Wren: stress 3 → 9"
