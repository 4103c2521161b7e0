import pytest

from moondice.rules.core.character.coin import spendable
from moondice.rules.core.character.stress import add_trauma
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.table.checklist import checklist
from moondice.rules.engine.additions import table_offers
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.rolling import set_roll
from moondice.rules.model.character import Tie
from moondice.rules.model.faction import Npc
from moondice.rules.views.table import players_view
from tests.evening import Evening


@pytest.fixture
def game():
    game = Evening()
    game.wren = game.add("Wren")
    game.enter("aftermath")
    return game


def settle(game, kind, label="Take", /, **answers):
    if not game.prompts(kind):
        game.do(ask, kind)
    game.answer(kind, label, **answers)


def status(game, faction):
    return game.campaign.factions[faction].status


def test_the_aftermath_runs_in_order_even_with_no_payoff(game):
    """CORE-PAY-1."""
    assert [one.title for one in checklist(game)] == ["Payoff", "Heat", "Entanglement", "Downtime"]
    game.follow("Payoff", "Work out")
    game.answer("payoff", "Abandoned")
    game.answer("heat", "Take 2")
    game.follow("Entanglement", "Roll")
    game.throw("6 6")
    assert [one.done for one in checklist(game)] == [True, True, True, False]
    assert (game.crew.coin, game.crew.rep, game.crew.heat) == (0, 0, 2)


@pytest.mark.parametrize(
    ("ours", "theirs", "secret", "rep"),
    [
        pytest.param(1, 3, False, 4, id="W19 CORE-PAY-2 upwards"),
        pytest.param(3, 1, False, 0, id="W19 downwards"),
        pytest.param(4, 0, False, 0, id="CORE-PAY-2 never negative"),
        pytest.param(1, 3, True, 0, id="CORE-PAY-2 secret"),
    ],
)
def test_rep_follows_the_gap_in_tier(game, ours, theirs, secret, rep):
    game.set("crew", tier=ours, rep=1)
    settle(game, "payoff", tier=theirs, secret=secret)
    assert game.crew.rep == 1 + rep


@pytest.mark.parametrize(
    ("haul", "coin"), [("minor", 2), ("small", 4), ("standard", 6), ("big", 8), ("major", 10)]
)
def test_coin_follows_the_haul_and_none_is_lost(game, haul, coin):
    """CORE-PAY-3."""
    settle(game, "payoff", haul=haul)
    assert spendable(game, "crew") == coin


def test_a_tithe_is_tier_and_one_and_skipping_it_wears_patience_out(game):
    """CORE-PAY-3."""
    game.set("crew", tier=1)
    boss = game.faction("The Crows")
    settle(game, "payoff", haul="small", boss=boss)
    assert game.crew.coin == 2
    for expected in (0, 0, 0, -1, -1):
        settle(game, "payoff", skip_tithe=True)
        assert status(game, boss) == expected
    assert [(one.filled, one.visibility) for one in game.campaign.clocks.values()] == [
        (1, "hidden")
    ]


@pytest.mark.parametrize(("secret", "statuses"), [(False, (-2, 1)), (True, (0, 0))])
def test_the_plans_target_is_the_one_paid_for_and_hurt(game, secret, statuses):
    """CORE-FAC-1."""
    target, friend = game.faction("The Hive", tier=4), game.faction("The Lost")
    settle(game, "plan", "That is", target=target)
    assert game.table.phase == "plan"
    settle(game, "payoff", grudge="2", aided=friend, secret=secret)
    assert (status(game, target), status(game, friend)) == statuses
    assert game.crew.rep == (0 if secret else 6)


def test_claims_and_abilities_change_the_payoff(game):
    for name in ("No Traces", "Victim Trophies", "Envoy"):
        game.give(name)
    settle(
        game, "payoff", haul="minor", tier=3, secret=True, **{"Envoy: A job for rich clients": True}
    )
    assert (game.crew.coin, game.crew.rep) == (4, 4)


@pytest.mark.parametrize(
    ("exposure", "heat"), [("quiet", 0), ("contained", 2), ("loud", 4), ("wild", 6)]
)
def test_heat_follows_exposure(game, exposure, heat):
    """CORE-HEAT-1."""
    settle(game, "heat", exposure=exposure)
    assert game.crew.heat == heat


def test_every_modifier_adds_heat(game):
    """CORE-HEAT-1, W20, W22."""
    game.faction(status=-3)
    game.set("crew", heat=8)
    settle(game, "heat", "Take 11 ", exposure="wild", prominent=True, hostile=True, killing=True)
    assert (game.crew.heat, game.crew.wanted) == (1, 2)


def test_cover_never_cools_the_crew(game):
    game.set("crew", heat=3)
    game.give("Cover Operation")
    game.give("Crow's Veil")
    settle(game, "heat", exposure="quiet", killing=True, prominent=True)
    assert game.crew.heat == 3


@pytest.mark.parametrize(
    ("wanted", "after"), [pytest.param(0, 1, id="W21 CORE-HEAT-2"), pytest.param(4, 4, id="capped")]
)
def test_nine_heat_is_a_wanted_level(game, wanted, after):
    game.set("crew", heat=7, wanted=wanted)
    game.do(add_heat, 4)
    assert (game.crew.heat, game.crew.wanted) == (2, after)


@pytest.mark.parametrize(
    ("heat", "wanted", "dice", "result"),
    [
        (3, 1, "3", "Gang Trouble or Usual Suspects"),
        (4, 1, "1", "Gang Trouble or Questioning"),
        pytest.param(6, 0, "6 2", "Flipped or Interrogation", id="W24"),
        pytest.param(0, 2, "3 4", "Rivals or Unquiet Dead", id="wanted 2 rolls two dice"),
        (5, 1, "5", "Reprisals or Unquiet Dead"),
        (8, 1, "4", "Demonic Notice or Show of Force"),
        (5, 1, "6", "Show of Force"),
        (7, 2, "6 6", "Arrest"),
    ],
)
def test_entanglements_follow_heat_and_the_best_wanted_die(game, heat, wanted, dice, result):
    """CORE-ENT-1."""
    game.set("crew", heat=heat, wanted=wanted)
    game.roll("entanglement", dice)
    assert game.card("entangled").title == result


def test_the_column_is_the_heat_after_the_score(game):
    """CORE-ENT-1, W23."""
    game.set("crew", heat=7)
    settle(game, "heat", exposure="loud")
    assert game.roll("entanglement", "6").dice == 1
    assert game.labels("entangled") == ["No ally calls"]
    assert game.result.headline == "Cooperation"


def test_a_slippery_crew_chooses_between_two_rolls(game):
    game.give("Slippery")
    game.roll("entanglement", "6 6")
    game.throw("4 4")
    assert game.card("entangled").title == "Cooperation, Rivals or Unquiet Dead"


# The crew starts at Tier 1, strong, with 4 coin, 5 rep, 2 heat and wanted 1. The faction is Tier 2.
@pytest.mark.parametrize(
    ("name", "faction_status", "option", "dice", "changes"),
    [
        ("Arrest", 0, "Pay", "", {"coin": 0}),
        ("Arrest", 0, "Give someone up", "", {"heat": 0}),
        ("Arrest", 0, "Evade", "", {}),
        ("Cooperation", 3, "Lose", "", {"rep": 3}),
        ("Cooperation", 3, "Refuse", "", {"status": 2}),
        ("Demonic Notice", 0, "Lose", "", {"rep": 2}),
        ("Gang Trouble", 0, "Lose", "", {"rep": 3}),
        ("Interrogation", 0, "Pay", "", {"coin": 1}),
        ("Questioning", 0, "Pay", "", {"coin": 2}),
        ("Questioning", 0, "Let", "3 1", {"heat": 4}),
        ("Questioning", 0, "Let", "5 1", {"heat": 3}),
        ("Questioning", 0, "Let", "6 1", {}),
        ("Reprisals", -1, "Pay", "", {"coin": 2, "rep": 3}),
        ("Rivals", 0, "Pay 2 coin", "", {"coin": 2}),
        ("Rivals", 0, "Pay 2 rep", "", {"rep": 3}),
        ("Rivals", 0, "Refuse", "", {"status": -1}),
        ("Show of Force", -1, "Lose hold", "", {"hold": "weak"}),
        ("Show of Force", -1, "Go to war", "", {"status": -3}),
        ("Unquiet Dead", 0, "Hire", "", {}),
        ("Usual Suspects", 0, "Pay", "", {"coin": 3}),
        ("Usual Suspects", 0, "Let", "2 1", {"heat": 4}),
        ("Usual Suspects", 0, "Let", "4 1", {}),
    ],
)
def test_each_way_out_is_applied(game, name, faction_status, option, dice, changes):
    """CORE-ENT-2."""
    start = {"tier": 1, "hold": "strong", "coin": 4, "rep": 5, "heat": 2, "wanted": 1}
    game.set("crew", **start)
    faction = game.faction(tier=2, status=faction_status)
    game.do(ask, "entangled", among=name)
    game.answer("entangled", option)
    if dice:
        game.throw(dice)
    now = {key: getattr(game.crew, key) for key in start} | {"status": status(game, faction)}
    assert now == {**start, "status": faction_status, **changes}


def test_members_make_up_a_bribe_and_one_beyond_them_is_refused(game):
    game.set("crew", coin=1)
    game.do(ask, "entangled", among="Interrogation")
    assert game.labels("entangled") == ["Take the beating"]
    game.set(game.wren, coin=3)
    game.answer("entangled", "Pay 3 coin")
    assert (game.crew.coin, game.character(game.wren).coin) == (0, 1)


def test_an_interrogations_harm_and_heat_are_each_resisted(game):
    """CORE-ENT-2."""
    game.do(ask, "entangled", among="Interrogation")
    game.answer("entangled", "Take the beating")
    game.answer("consequence", "Accept")
    assert game.card("consequence").title == "Wren faces +3 heat: Talked"
    game.answer("consequence", "Resist")
    game.do(set_roll, "ruling", "avoided")
    game.throw("6 6")
    assert (game.harm(game.wren), game.crew.heat) == ([2], 0)


def test_a_show_of_force_takes_a_claim(game):
    """CORE-ENT-2."""
    foe = game.faction(status=-2)
    game.give("Vice Den")
    game.do(ask, "entangled", among="Show of Force")
    game.answer("entangled", "Cede Vice Den")
    assert [(one.held, one.owner) for one in game.crew.claims] == [(False, foe)]


def test_a_flipped_friend_becomes_a_rival(game):
    """CORE-ENT-2."""
    npc = game.put(Npc(id="npc-1", name="Marlane"))
    game.set(game.wren, ties=(Tie(npc=npc, role="friend"),))
    game.do(ask, "entangled", among="Flipped")
    game.answer("entangled", "They defect")
    assert game.character(game.wren).ties[0].role == "rival"


@pytest.mark.parametrize("who", ["character-1", ""])
def test_a_conviction_lowers_wanted_and_clears_heat(game, who):
    """CORE-JAIL-1, W25."""
    game.set("crew", wanted=3, heat=5)
    settle(game, "conviction", "Prison", convict=who)
    assert (game.crew.wanted, game.crew.heat) == (2, 0)
    assert game.character(game.wren).standing == ("prison" if who else "active")


@pytest.mark.parametrize(
    ("wanted", "options"),
    [
        (0, ["Prison: a few weeks", "Level 3 harm instead"]),
        (1, ["Prison: a month or two"]),
        (2, ["Prison: several months"]),
        (3, ["Prison: a year or two"]),
        (4, ["Prison: life, or death"]),
    ],
)
def test_the_term_follows_the_wanted_level(game, wanted, options):
    """CORE-JAIL-2."""
    game.set("crew", wanted=wanted)
    game.do(ask, "conviction")
    assert game.labels("conviction") == options


def test_a_beating_in_place_of_a_term_cannot_be_resisted(game):
    """CORE-JAIL-2."""
    settle(game, "conviction", "Level 3")
    assert (game.harm(game.wren), game.campaign.prompts) == ([3], {})


@pytest.mark.parametrize(
    ("dice", "asked", "rep"),
    [
        ("3 1", ["trauma"], 0),
        ("5 1", [], 0),
        ("6 1", ["prison claim", "prison status"], 0),
        ("6 6", ["prison claim", "prison status"], 3),
    ],
)
def test_doing_time_rolls_tier(game, dice, asked, rep):
    """CORE-JAIL-3."""
    game.set("crew", tier=2)
    game.faction()
    settle(game, "conviction", "Prison")
    game.throw(dice)
    assert ([one.kind for one in game.campaign.prompts.values()], game.crew.rep) == (asked, rep)


def test_prison_claims_and_abilities_ease_a_term(game):
    """CORE-JAIL-4."""
    game.set("crew", wanted=3)
    faction = game.faction()
    for name in ("Parole Influence", "Guard Payoff", "Cell Block Control"):
        game.give(name)
    game.give("Jail Bird", game.wren)
    settle(game, "conviction", "Prison: a month or two")
    game.throw("1 2")
    game.answer("prison status", "+1")
    assert (game.prompts("trauma"), status(game, faction)) == ([], 1)


def test_heat_left_until_the_next_plan_does_not_end_that_score(game):
    settle(game, "payoff")
    settle(game, "plan", "That is", name="The next job")
    game.answer("heat", "Take 2")
    game.enter("score", "aftermath")
    assert (game.crew.heat, game.table.score_name) == (2, "The next job")
    assert not game.step("Heat").done


def test_a_payoff_answered_after_clicking_back_to_the_score_is_not_owed_again(game):
    """CORE-PAY-1."""
    game.enter("aftermath")
    game.take(game.step("Payoff").offers, "Work out")
    game.enter("score")
    game.answer("payoff", "Take")
    game.enter("aftermath")
    assert game.step("Payoff").done


def test_a_payoff_left_until_the_next_plan_is_still_against_the_last_target(game):
    """CORE-PAY-2, CORE-FAC-1."""
    last, coming = game.faction("The Hive", tier=4), game.faction("The Lost", tier=1)
    settle(game, "plan", "That is", target=last)
    game.enter("aftermath")
    game.follow("Payoff", "Work out")
    game.enter("downtime")
    settle(game, "plan", "That is", target=coming)
    game.answer("payoff", "Take")
    assert (status(game, last), status(game, coming), game.crew.rep) == (-1, 0, 6)


@pytest.mark.parametrize("taken", ["in time", "late", "after the payoff"])
def test_a_late_payoff_leads_to_its_scores_heat_once(game, taken):
    """CORE-HEAT-1."""
    if taken != "after the payoff":
        game.follow("Heat", "Work out")
    if taken == "in time":
        game.answer("heat", "Take 2")
    game.follow("Payoff", "Work out")
    game.enter("downtime", "plan")
    if taken == "late":
        assert game.labels("heat") == []
    game.answer("payoff", "Take")
    while game.prompts("heat"):
        game.answer("heat", "Take 2")
    assert game.crew.heat == 2


def test_the_last_scores_entanglement_does_not_stand_in_for_the_next(game):
    """CORE-PAY-1."""
    game.roll("entanglement", "6 6")
    game.enter("downtime", "plan", "score", "aftermath")
    game.answer("entangled", "No ally calls")
    assert not game.step("Entanglement").done and not game.table.score.over


def test_the_factions_turn_leaves_the_tithe_clock_alone(game):
    """CORE-PAY-3, CORE-NPC-1."""
    settle(game, "payoff", boss=game.faction("The Crows"), skip_tithe=True)
    game.enter("downtime")
    assert "Factions" not in [one.title for one in checklist(game)]


@pytest.mark.parametrize(
    ("name", "option"), [("Interrogation", "Take the beating"), ("Usual Suspects", "Let them")]
)
def test_a_beating_in_a_private_entanglement_stays_off_the_screen(game, name, option):
    """CORE-ENT-2."""
    game.do(ask, "entangled", among=name, private=True)
    game.answer("entangled", option, suspect=game.wren)
    if game.campaign.roll:
        game.throw("4 1")
    assert game.card("consequence").title == "Wren faces level 2 harm: Beaten"
    assert players_view(game).waiting == ()


def test_a_haul_that_is_cut_to_nothing_costs_nothing(game):
    """CORE-PAY-3."""
    game.set("crew", coin=3)
    settle(game, "payoff", "Take 0 coin", haul="minor", more=-5)
    assert (game.crew.coin, game.table.boss) == (3, None)


@pytest.mark.parametrize(("tier", "rep"), [(0, 1), (1, 2), (2, 2)])
def test_no_traces_gives_half_the_rep_rounded_up(game, tier, rep):
    """CT-ASS."""
    game.give("No Traces")
    settle(game, "payoff", tier=tier, secret=True)
    assert game.crew.rep == rep


def test_a_payoff_that_waits_through_two_more_jobs_is_no_step_of_theirs(game):
    """CORE-PAY-1."""
    target = game.faction(tier=3)
    settle(game, "plan", "That is", target=target)
    game.do(ask, "payoff")
    game.enter("downtime", "plan", "downtime", "plan", "score", "aftermath")
    game.answer("payoff", "Take 6 coin and 5 rep")
    game.answer("heat", "Take")
    assert not any(one.done for one in checklist(game))


def test_with_no_factions_on_record_the_gm_gives_the_foes_tier(game):
    """CORE-ENT-2."""
    game.set("crew", coin=4, rep=4)
    game.do(ask, "entangled", among="Reprisals")
    assert game.labels("entangled")[0] == "Pay 1 rep and 1 coin"
    game.answer("entangled", "Pay", tier=3)
    assert (game.crew.coin, game.crew.rep) == (1, 1)


def test_a_faction_picked_for_another_entanglement_is_no_ally(game):
    """CORE-ENT-2."""
    game.do(ask, "entangled", among="Rivals,Cooperation")
    assert game.labels("entangled", which="Cooperation", faction=game.faction()) == [
        "No ally calls"
    ]


def test_an_outsider_who_is_interrogated_brings_the_heat_at_once(game):
    """CORE-ENT-2."""
    game.set(game.wren, present=False)
    game.do(ask, "entangled", among="Interrogation")
    game.answer("entangled", "Take the beating")
    assert (game.crew.heat, game.campaign.prompts) == (3, {})


@pytest.mark.parametrize(
    ("suspect", "dice", "beaten"),
    [
        ("character-1", "5 1", 1),
        ("character-1", "3 1", 0),
        ("character-1", "6 1", 0),
        ("", "5 1", 0),
    ],
)
def test_a_usual_suspect_is_beaten_on_a_4_or_5(game, suspect, dice, beaten):
    """CORE-ENT-2."""
    game.do(ask, "entangled", among="Usual Suspects")
    game.answer("entangled", "Let them", suspect=suspect)
    game.throw(dice)
    assert len(game.prompts("consequence")) == beaten


def test_neither_the_lair_nor_a_claim_that_is_not_held_can_be_ceded(game):
    """CORE-ENT-2."""
    game.found("Shadows")
    game.do(ask, "entangled", among="Show of Force")
    assert game.labels("entangled") == ["Lose hold", "Go to war"]


def test_only_a_character_can_take_a_beating_for_a_term(game):
    """CORE-JAIL-2."""
    game.do(ask, "conviction")
    assert game.labels("conviction", convict="") == ["Prison: a few weeks"]


@pytest.mark.parametrize("dice", ["6 1", "6 6"])
def test_doing_time_well_gains_one_status(game, dice):
    """CORE-JAIL-3."""
    game.set("crew", tier=2)
    faction = game.faction()
    game.roll("incarceration", dice, who=game.wren)
    game.answer("prison status", "+")
    assert status(game, faction) == 1


def test_ending_a_career_in_prison_lowers_wanted_with_no_roll(game):
    """CORE-STR-2, CORE-JAIL-1."""
    game.set("crew", wanted=2)
    game.set(game.wren, traumas=("Cold", "Soft", "Vicious"))
    game.do(add_trauma, game.wren, "Haunted")
    game.answer("career ends", "Go to prison")
    standing = game.character(game.wren).standing
    assert (standing, game.crew.wanted, game.campaign.roll) == ("prison", 1, None)


@pytest.mark.parametrize(
    ("phase", "wanted", "offered"),
    [("downtime", 1, True), ("downtime", 0, False), ("score", 1, False)],
)
def test_a_conviction_is_suggested_between_scores_to_a_wanted_crew(game, phase, wanted, offered):
    game.set("crew", wanted=wanted)
    game.enter(phase)
    assert ("A conviction…" in [one.label for one in table_offers(game)]) == offered


def test_players_see_the_aftermaths_steps_and_an_entanglement_as_no_success(game):
    game.roll("entanglement", "6 6")
    assert players_view(game).roll.result.outcome is None
    assert not any(one.secret for one in checklist(game))


def test_the_receipt_says_how_heat_changed_if_it_did(game):
    game.do(add_heat, 2)
    assert game.said == ["Heat 0 → 2"]
    game.do(add_heat, 0)
    assert game.said == [""]
