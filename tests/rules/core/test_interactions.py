"""Where one rule meets another."""

import pytest

from moondice.rules.core.character.stress import set_standing
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.clocks.progress import add_clock, resize_clock
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.rolls.action import effect_of, position_of
from moondice.rules.core.score.consequences import threaten
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.rolling import cancel_roll, set_roll
from moondice.rules.model.character import Harm
from moondice.rules.model.recipe import Recipe
from moondice.rules.views.audience import Viewer
from moondice.rules.views.poster import make_poster
from moondice.rules.views.table import players_view
from tests.evening import Evening
from tests.werewolves import Moonlit


@pytest.fixture
def game():
    game = Evening()
    game.wren = game.add("Wren", actions={"prowl": 1, "study": 1, "tinker": 1, "consort": 1})
    game.brack = game.add("Brack", actions={"prowl": 1})
    game.do(add_clock, "The lock", 4)
    return game


def ticks(game):
    return game.campaign.clocks["clock-1"].filled


def prowl(game, dice, **settings):
    game.roll("action", dice, who=game.wren, trait="prowl", **settings)


def lead(game, **answers):
    game.do(ask, "lead a group", who=game.wren)
    game.answer("lead a group", "Roll", **answers)


def test_the_first_rollers_push_for_effect_counts_for_the_group(game):
    """CORE-ACT-4, CORE-TEAM-2."""
    lead(game)
    game.switch("Push for effect")
    game.throw("6")
    game.throw("4")
    assert (game.stress(game.wren), effect_of(game, game.campaign.last)) == (2, "great")


@pytest.mark.parametrize(
    ("hurt", "effect"), [((0,), "standard"), ((1,), "standard"), ((0, 1), "limited")]
)
def test_harm_lessens_a_groups_effect_only_if_it_hampers_everyone(game, hurt, effect):
    """CORE-HARM-1, CORE-TEAM-2."""
    for who in (game.wren, game.brack):
        game.set(who, harm=(Harm(level=1),))
    lead(game)
    for turn in range(2):
        game.switch("Harm: less effect", turn in hurt)
        game.throw("6")
    assert effect_of(game, game.campaign.last) == effect


def test_a_group_tries_again_together_cohort_and_all(game):
    """CORE-ACT-2, CORE-TEAM-2."""
    game.do(add_cohort, "Flint", kind="expert")
    lead(game, position="controlled", **{"with cohort-1": True})
    for die in "123":
        game.throw(die)
    game.next("Try again")
    for die in "116":
        assert position_of(game.campaign.roll) == "risky"
        game.throw(die)
    assert (game.result.headline, game.stress(game.wren)) == ("Group: success", 4)


def test_a_leader_can_take_a_broken_cohort_into_a_group(game):
    """PB-CUT, CORE-COH-3."""
    game.do(add_cohort, "The Rats", harm=3)
    game.do(ask, "lead a group", who=game.wren)
    assert "The Rats" not in [one.label for one in game.card("lead a group").controls]
    game.give("Leader", game.wren)
    assert "The Rats" in [one.label for one in game.card("lead a group").controls]


def test_a_push_that_has_gone_from_view_is_not_paid_for(game):
    """CORE-ACT-4."""
    game.set(game.wren, harm=(Harm(level=3),))
    prowl(game, "")
    game.switch("Push to act")
    game.do(set_roll, "who", game.brack)
    game.throw("6")
    assert game.stress(game.brack) == 0


def test_withdrawing_less_effect_gives_the_whole_effect_and_is_journalled(game):
    """CORE-ACT-3."""
    prowl(game, "4", clock="clock-1")
    game.next("Less effect")
    game.answer("consequence", "The GM withdraws it")
    assert (ticks(game), game.receipt.title) == (2, "Wren is spared less effect")


def test_less_effect_leaves_a_clock_full_if_it_would_have_filled_it(game):
    """CORE-ACT-3."""
    game.set("clock-1", filled=3)
    prowl(game, "4", clock="clock-1")
    game.next("Tick")
    game.next("Less effect")
    game.answer("consequence", "Accept")
    assert ticks(game) == 4


def test_heat_and_ticks_come_once_however_many_are_named(game):
    """CORE-ACT-8."""
    for sort in ("heat", "complication"):
        game.do(ask, "name consequence", who=game.wren, sort=sort)
        game.answer(
            "name consequence", "They accept", clock="clock-1", **{f"on {game.brack}": True}
        )
    assert (game.crew.heat, ticks(game)) == (1, 2)


def test_whoever_is_protected_does_not_pay_to_resist(game):
    """CORE-TEAM-3."""
    game.do(threaten, game.wren, "harm", 2)
    game.answer("consequence", "Resist")
    game.answer("consequence", "Brack protects")
    assert game.campaign.roll is None


def test_an_advance_that_is_closed_unspent_is_journalled(game):
    """CORE-XP-1."""
    game.do(mark_xp, game.wren, "insight", 6)
    game.answer("advance", "Write it in by hand")
    assert "Wren’s advance" in game.receipt.title


@pytest.mark.parametrize("kind", ["project", "reduce heat", "craft"])
def test_a_downtime_roll_on_an_action_can_be_pushed(game, kind):
    """CORE-ACT-4."""
    game.enter("downtime")
    game.open(kind, who=game.wren)
    game.switch("Push")
    game.throw("1 1")
    assert game.stress(game.wren) == 2
    assert game.open(kind, who=game.wren, push=True).dice == 2
    assert game.open("acquire asset", who=game.wren, push=True).dice == 0


def test_a_mastermind_pushes_a_project_for_nothing(game):
    """PB-SPI, CORE-ARM-2."""
    game.give("Mastermind", game.wren)
    game.enter("downtime")
    game.open("project", who=game.wren)
    game.switch("Push")
    game.switch("Special armor")
    game.throw("1 1")
    assert (game.stress(game.wren), game.character(game.wren).armor_used) == (0, ("special",))


def test_the_last_coin_can_lift_a_ritual_whose_activity_is_paid(game):
    """CORE-RIT-2."""
    game.set(game.wren, coin=1)
    ritual = game.put(Recipe(id="recipe-1", name="Fog", kind="ritual", owner=game.wren))
    game.open("ritual fortune", ritual, who=game.wren, dice=1, coin=1)
    game.throw("4")
    assert (game.result.headline, game.character(game.wren).coin) == ("Success", 0)


def test_a_project_cut_down_to_what_is_marked_is_finished(game):
    """CORE-RIT-1."""
    game.set("clock-1", filled=3)
    game.put(Recipe(id="recipe-1", name="Fog", kind="ritual", owner=game.wren, clock="clock-1"))
    game.do(resize_clock, "clock-1", 3)
    assert "Wren now knows Fog" in game.said


def test_a_trauma_from_abstaining_does_not_keep_anyone_out_of_the_next_score(game):
    """CORE-VICE-3, CORE-STR-1."""
    game.set(game.wren, stress=8, traumas=("Cold",))
    game.enter("downtime", "plan")
    assert game.prompts("trauma") and not game.character(game.wren).out_of_scene


def test_a_last_trauma_in_prison_ends_the_career_on_release(game):
    """CORE-JAIL-3, CORE-STR-2."""
    game.set(game.wren, traumas=("Cold", "Soft", "Vicious"))
    game.do(ask, "conviction")
    game.answer("conviction", "Prison")
    game.do(cancel_roll)
    game.take(character_offers(game, game.character(game.wren)), "Roll for doing time")
    game.throw("1 1")
    game.answer("trauma", "Haunted")
    game.take(character_offers(game, game.character(game.wren)), "Back in play")
    assert game.prompts("career ends")


def test_whoever_comes_back_is_at_the_table(game):
    game.set(game.wren, standing="away", present=False)
    game.do(set_standing, game.wren, "active")
    assert [one.name for one in game.at_table] == ["Wren", "Brack"]


def test_the_last_scores_plan_does_not_help_the_next_engagement(game):
    """CORE-ENG-2."""
    game.give("City Records")
    game.do(ask, "plan")
    game.answer("plan", "That is", plan="stealth")
    assert game.open("engagement", plan="").dice == 1
    game.enter("downtime")
    assert game.open("engagement").dice == 1


def test_the_plan_offers_the_hunting_grounds_activity_once(game):
    """CORE-NEW-4."""
    game.set("crew", coin=2)
    game.do(ask, "plan")
    game.answer("plan", "That is", on_grounds=True)
    game.follow("The plan", "Free activity")
    game.answer("flashback", "Acquire")
    game.throw("4 4")
    assert (game.crew.coin, len(game.step("The plan").offers)) == (2, 2)


def test_a_payoff_promises_the_rep_that_leverage_brings(game):
    """CT-SMU."""
    game.give("Leverage")
    game.do(ask, "payoff")
    game.answer("payoff", "Take 6 coin and 3 rep")
    assert (game.receipt.title, game.crew.rep) == ("Payoff: 6 coin and 3 rep", 3)


@pytest.mark.parametrize(
    ("name", "kind", "trait"),
    [
        pytest.param("Lookouts", "gather information", "survey", id="CT-HAW Lookouts"),
        pytest.param("Tavern", "gather information", "consort", id="CT-SHA Tavern"),
        pytest.param("Luxury Venue", "reduce heat", "sway", id="CT-HAW Luxury Venue"),
        pytest.param("Spirit Well", "project", "attune", id="CT-CUL Spirit Well"),
        pytest.param("Savage", "gather information", "command", id="PB-CUT Savage"),
        pytest.param("Trust in Me", "gather information", "sway", id="PB-SLI Trust in Me"),
        pytest.param("Rook's Gambit", "gather information", "hunt", id="PB-SLI Rook's Gambit"),
    ],
)
def test_a_bonus_to_an_action_is_offered_wherever_that_action_is_rolled(game, name, kind, trait):
    game.give(name, game.wren)
    before = game.open(kind, who=game.wren, trait=trait).dice
    game.switch(name)
    assert game.pool.dice == before + 1


def test_a_private_roll_is_tried_again_in_private(game):
    prowl(game, "1", position="controlled", private=True)
    game.next("Try again")
    assert players_view(game).roll is None


@pytest.mark.parametrize("option", ["Accept", "Armor", "Brack protects"])
def test_every_answer_to_a_private_consequence_is_secret(game, option):
    game.do(threaten, game.wren, "harm", 2, private=True)
    game.answer("consequence", option)
    assert game.receipt.secret


def test_a_private_entanglement_stays_off_the_checklist_and_the_screen(game):
    """CORE-ENT-1."""
    game.enter("aftermath")
    game.roll("entanglement", "1 1", private=True)
    assert "Suspects" not in str(make_poster(Viewer(game), "checklist"))
    game.answer("entangled", "Let them", which="Usual Suspects")
    assert game.receipt.secret
    assert "Suspects" not in str(make_poster(Viewer(game), "checklist"))
    assert players_view(game).roll is None


def test_hiding_a_clock_from_its_form_is_secret(game):
    game.do(ask, "clock", "clock-1")
    game.answer("clock", "Done", visibility="hidden")
    assert game.receipt.secret


@pytest.mark.parametrize(
    ("kind", "moon"),
    [
        *((one, 1) for one in ("action", "resistance", "vice", "gather information")),
        *((one, 1) for one in ("project", "reduce heat", "craft")),
        *((one, 0) for one in ("acquire asset", "recover", "incarceration", "questioning")),
        *((one, 0) for one in ("fortune", "engagement", "entanglement", "income")),
    ],
)
def test_moon_dice_join_just_the_rolls_on_a_characters_own_ratings(kind, moon):
    """BEAST-2."""
    game = Moonlit("beast")
    who = game.wolf()
    assert game.open(kind, who=who).moon == moon


def test_a_group_action_keeps_its_throws_while_another_roll_is_made(game):
    """CORE-TEAM-2."""
    lead(game)
    game.throw("6")
    game.open("fortune")
    game.throw("2")
    game.turn_to("group action")
    game.throw("1")
    assert (game.result.headline, game.stress(game.wren)) == ("Group: success", 1)
