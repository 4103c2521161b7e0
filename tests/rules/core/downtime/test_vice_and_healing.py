import pytest

from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.character.stress import take_stress, trauma_count
from moondice.rules.core.downtime.healing import HealerSettings
from moondice.rules.core.table.scenes import end_downtime
from moondice.rules.engine.additions import character_offers
from moondice.rules.model.character import Harm, Tie
from moondice.rules.model.faction import Npc
from moondice.rules.views.table import players_view
from tests.evening import Evening

# Insight 3, Prowess 1, Resolve 2.
ACTIONS = {"hunt": 1, "study": 1, "tinker": 2, "prowl": 3, "sway": 1, "attune": 1}


@pytest.fixture
def game():
    game = Evening()
    game.wren = game.add("Wren", actions=ACTIONS, stress=4, purveyor="Mardin")
    game.enter("downtime")
    return game


def hurt(game, *levels, healing=0, who="character-1"):
    game.set(who, harm=tuple(Harm(level=level) for level in levels), healing=healing)


def recover(game, dice="", **settings):
    return game.roll("recover", dice, who=game.wren, **settings)


def state(game):
    return game.harm(game.wren), game.character(game.wren).healing


def test_vice_rolls_the_lowest_attribute_with_no_resistance_bonus(game):
    """CORE-VICE-1."""
    game.give("Iron Will", game.wren)
    game.give("Forged in the Fire")
    assert game.roll("vice", "3", who=game.wren).dice == 1
    assert game.stress(game.wren) == 1


@pytest.mark.parametrize(("die", "too_much"), [("4", False), ("5", True)])
def test_only_a_die_above_the_stress_overindulges(game, die, too_much):
    """CORE-VICE-2, W28."""
    game.roll("vice", die, who=game.wren)
    assert (game.stress(game.wren), bool(game.prompts("overindulgence"))) == (0, too_much)


def test_vice_says_what_to_expect(game):
    # One die against 4 stress clears 1, 2, 3, 4, 4 or 4, and overindulges on a 5 or a 6.
    game.open("vice", who=game.wren)
    assert game.forecast == "Expect to clear 3.0 · 33% overindulgence"


def test_each_price_of_overindulging_is_applied(game):
    """CORE-VICE-2."""
    hurt(game, 3, 1)
    for price in ("Brag", "Lose the purveyor", "Vanish", "Attract"):
        game.roll("vice", "6", who=game.wren)
        game.answer("overindulgence", price)
    wren = game.character(game.wren)
    assert (game.crew.heat, wren.purveyor, wren.standing) == (2, "", "away")
    assert game.campaign.roll.kind == "entanglement"
    game.take(character_offers(game, wren), "Back in play")
    assert (game.character(game.wren).standing, game.harm(game.wren)) == ("active", [])


def test_abstaining_costs_stress_for_each_trauma(game):
    """CORE-VICE-3, W29."""
    game.set(game.wren, stress=7, traumas=("Cold", "Soft"))
    game.enter("plan")
    assert (trauma_count(game, game.character(game.wren)), game.stress(game.wren)) == (3, 0)


def test_a_trauma_stands_in_for_the_vice_of_one_downtime(game):
    """CORE-STR-1, CORE-VICE-3."""
    game.enter("score")
    game.do(take_stress, game.wren, 9)
    for stress in (0, 1):
        game.enter("downtime")
        game.do(end_downtime)
        assert game.stress(game.wren) == stress


def test_indulging_or_skipping_downtime_costs_nothing_more(game):
    """CORE-VICE-3."""
    game.set(game.wren, traumas=("Cold",))
    game.roll("vice", "1", who=game.wren)
    game.enter("score", "aftermath", "plan")
    assert game.stress(game.wren) == 3


def test_functioning_vice_moves_the_die_up_to_two(game):
    game.give("Functioning Vice", game.wren)
    game.roll("vice", "6", who=game.wren, shift=-5)
    assert (game.stress(game.wren), game.prompts("overindulgence")) == (0, [])


def test_conviction_spares_a_worshipper(game):
    game.give("Conviction")
    game.open("vice", who=game.wren)
    game.switch("Conviction")
    game.throw("6")
    assert not game.prompts("overindulgence")


@pytest.mark.parametrize(("playbook", "stress"), [("Ghost", 4), ("Hull", 2)])
def test_a_spirit_indulges_without_a_roll(game, playbook, stress):
    who = game.make(playbook, "Echo")
    game.set(who, stress=7)
    game.follow("Echo", "Indulge")
    assert (game.stress(who), game.campaign.roll) == (stress, None)


def test_a_vampire_heals_by_feeding_alone(game):
    who = game.make("Vampire", "Scurlock")
    game.set(who, stress=8)
    hurt(game, 3, 1, who=who)
    assert "Recover" not in [one.label for one in game.step("Scurlock").offers]
    game.follow("Scurlock", "Indulge")
    game.throw(" ".join("2" * game.pool.size))
    assert (game.stress(who), game.harm(who)) == (6, [2])


@pytest.mark.parametrize(
    ("dice", "expected"),
    [("3 1", ([2], 1)), ("5 1", ([2], 2)), ("6 1", ([2], 3)), ("6 6", ([1], 1))],
)
def test_a_healer_rolls_quality_on_a_clock_of_four(game, dice, expected):
    """CORE-REC-1."""
    npc = game.put(Npc(id="npc-1", name="Sawtooth", quality=2))
    game.set(game.wren, ties=(Tie(npc=npc, role="healer"),))
    hurt(game, 2)
    assert recover(game, dice).dice == 2
    assert state(game) == expected


def test_coin_lifts_a_recovery_and_spare_ticks_carry(game):
    """CORE-REC-2, W17."""
    game.set(game.wren, coin=1)
    hurt(game, 3, 1)
    recover(game, "6", coin=1)
    assert state(game) == ([2], 1)


def test_one_roll_can_fill_the_clock_twice(game):
    """CORE-REC-2, W18."""
    hurt(game, 3, healing=3)
    recover(game, "6 6", quality=2)
    assert state(game) == ([1], 0)


def test_new_harm_empties_the_clock(game):
    """CORE-REC-2."""
    hurt(game, 2, healing=3)
    game.do(take_harm, game.wren, 1)
    assert state(game) == ([1, 2], 0)


def test_a_physicker_rolls_tinker_and_pays_to_treat_themself(game):
    """CORE-REC-1, CORE-REC-3."""
    brack = game.add("Brack", harm=(Harm(level=1),))
    game.give("Physicker", game.wren)
    assert game.roll("recover", "1 1 1", who=brack).dice == 3
    assert (game.stress(game.wren), game.stress(brack)) == (4, 0)
    assert (game.step("Wren").detail, game.step("Brack").detail) == ("2 free", "Recover · 1 free")
    hurt(game, 1)
    recover(game, "1 1 1")
    assert game.stress(game.wren) == 6


def test_going_untreated_costs_a_stress_and_rolls_no_dice(game):
    """CORE-REC-3."""
    game.give("Infirmary")
    hurt(game, 1)
    assert recover(game, "6 4", healer="untreated").dice == 0
    assert (game.stress(game.wren), state(game)) == (5, ([1], 2))


def test_the_vigorous_heal_faster(game):
    game.give("Vigorous", game.wren)
    hurt(game, 1)
    assert recover(game, "6 1").dice == 2
    assert state(game) == ([], 0)


def test_a_friend_helps_even_the_untreated(game):
    """CORE-DT-2, CORE-REC-3."""
    hurt(game, 1)
    assert recover(game, healer="untreated", friend=True).dice == 1


@pytest.mark.parametrize(("private", "seen"), [(False, ("Wren overindulges",)), (True, ())])
def test_players_see_an_overindulgence_unless_it_was_rolled_in_private(game, private, seen):
    """CORE-VICE-2."""
    game.roll("vice", "6", who=game.wren, private=private)
    assert players_view(game).waiting == seen


def test_indulging_takes_an_activity_and_ends_the_warning(game):
    """CORE-VICE-1, CORE-DT-1."""
    game.set(game.wren, traumas=("Cold",))
    game.roll("vice", "1", who=game.wren)
    assert game.step("Wren").detail == "Indulge vice · 1 free"


def test_feeding_erases_level_1_harm_before_it_heals(game):
    """PB-VAM."""
    who = game.make("Vampire", "Scurlock")
    game.give("Vigorous", who)  # 4 ticks then leave 1 on a clock of 3, if any are marked
    for levels, after in (((1, 1), ([], 0)), ((2, 1), ([1], 1))):
        hurt(game, *levels, who=who)
        game.follow("Scurlock", "Indulge")
        game.throw(" ".join("1" * game.pool.size))
        assert (game.harm(who), game.character(who).healing) == after


def test_another_physicker_comes_before_treating_oneself(game):
    """CORE-REC-3."""
    brack = game.add("Brack")
    for who in (game.wren, brack):
        game.give("Physicker", who)
    recover(game)
    assert HealerSettings.of(game.campaign.roll).healer == brack


def test_a_healer_of_unknown_quality_has_one_above_tier_and_a_friend_is_no_healer(game):
    """CORE-REC-1."""
    friend = game.put(Npc(id="npc-1", name="Marlane", quality=6))
    healer = game.put(Npc(id="npc-2", name="Sawtooth"))
    game.set(game.wren, ties=(Tie(npc=friend, role="friend"), Tie(npc=healer, role="healer")))
    game.set("crew", tier=2)
    assert (recover(game).dice, HealerSettings.of(game.campaign.roll).healer) == (3, healer)
