import pytest

from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.rolls.action import effect_of, position_of
from moondice.rules.core.table.checklist import checklist
from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.scenes import end_scene
from moondice.rules.engine.additions import table_offers
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.rolling import clear_result, set_roll
from moondice.rules.model.character import Harm
from tests.evening import Evening


@pytest.fixture
def game():
    game = Evening()
    game.crew_ids = [
        game.add(name, actions={"prowl": 1}) for name in ("Wren", "Brack", "Ash", "Ivy")
    ]
    game.wren, game.brack, game.ash, game.ivy = game.crew_ids
    return game


def plan(game, **answers):
    game.enter("plan")
    game.take(checklist(game)[0].offers, "Choose the plan")
    game.answer("plan", "That is", **answers)


def lead(game, without=(), **answers):
    game.do(ask, "lead a group", who=game.wren)
    game.answer("lead a group", "Roll", **{f"with {id}": False for id in without}, **answers)


def test_the_plan_takes_a_detail_and_then_loads(game):
    """CORE-ENG-1."""
    plan(game, name="The vault", plan="stealth", detail="the coal chute")
    game.follow("Brack", "Light")
    assert [(step.title, step.done) for step in checklist(game)] == [
        ("The vault", True),
        ("Wren", False),
        ("Brack", True),
        ("Ash", False),
        ("Ivy", False),
        ("Engagement", False),
    ]
    assert game.step("The vault").detail == "Stealth. The coal chute"
    assert game.character(game.brack).load == "light"


def test_engagement_counts_what_is_for_and_against(game):
    """CORE-ENG-2, W13."""
    assert game.open("engagement", bold=True, weak_spot=True, friends=True, other=-1).dice == 3
    assert game.open("engagement", meddling=True).dice == 0
    game.roll("engagement", "6 4", complex=True, defences=True)
    assert game.result.headline == "Risky"


@pytest.mark.parametrize(
    ("dice", "position"),
    [("3 1", "desperate"), ("5 1", "risky"), ("6 1", "controlled"), ("6 6", "controlled")],
)
def test_engagement_sets_the_opening_position_only(game, dice, position):
    """CORE-ENG-3."""
    game.roll("engagement", dice, bold=True)
    assert ("behind them" in game.result.meaning) == (dice == "6 6")
    assert game.table.phase == "score"
    for who, expected in ((game.wren, position), (game.brack, "risky")):
        game.roll("action", "6", who=who, trait="prowl")
        assert position_of(game.campaign.last) == expected


@pytest.mark.parametrize(("kind", "dice"), [("stealth", 2), ("assault", 1)])
def test_a_claim_helps_only_its_kind_of_plan(game, kind, dice):
    game.give("City Records")
    plan(game, plan=kind)
    assert game.open("engagement").dice == dice


def test_the_hunting_grounds_give_a_die_and_one_activity(game):
    """CORE-NEW-4."""
    game.set("crew", coin=2)
    plan(game, on_grounds=True)
    assert game.open("gather information", who=game.wren, trait="prowl").dice == 2
    for coin in (2, 1):
        game.roll("acquire asset", "4 4", who=game.wren)
        assert game.crew.coin == coin


def test_a_flashback_costs_stress_and_may_need_a_roll(game):
    """CORE-FLASH-1."""
    game.do(ask, "flashback")
    game.answer("flashback", "It needs a roll", who=game.brack, stress=2, what="bribed the porter")
    assert game.said == ["Brack flashes back: bribed the porter", "Brack: stress 0 → 2"]
    assert game.campaign.roll.who == game.brack


def test_a_flashback_to_downtime_work_costs_rep_or_coin_and_no_stress(game):
    """CORE-FLASH-1."""
    game.set("crew", rep=3)
    game.enter("score")
    game.do(ask, "flashback", who=game.wren)
    game.answer("flashback", "Acquire", downtime=True)
    game.throw("4 4")
    assert (game.crew.rep, game.stress(game.wren)) == (2, 0)


def test_a_group_takes_its_best_roll_and_the_leader_pays_for_failures(game):
    """CORE-TEAM-2, W12, CORE-ACT-7."""
    lead(game, position="desperate")
    for die in "6631":
        assert game.stress(game.wren) == 0
        game.throw(die)
    assert game.result.headline == "Group: success"
    assert game.campaign.roll is None
    assert [one.stress for one in game.at_table] == [2, 0, 0, 0]
    assert all(one.xp == {"prowess": 1} for one in game.at_table)
    assert not game.next_labels


def test_the_leader_pays_for_their_own_failure_and_faces_the_consequence(game):
    """CORE-TEAM-2."""
    lead(game, without=(game.ash, game.ivy))
    game.throw("1")
    game.throw("4")
    game.next("Harm")
    game.answer("name consequence", "They accept")
    assert (game.stress(game.wren), game.harm(game.wren)) == (1, [2])


def test_only_an_outsider_assists_a_group_and_only_once(game):
    """CORE-TEAM-1."""
    lead(game, without=(game.ash, game.ivy))
    game.do(set_roll, "assist", game.brack)
    assert game.pool.dice == 1
    game.do(set_roll, "assist", game.ash)
    game.throw("4 4")
    game.do(set_roll, "assist", game.ivy)
    assert (game.pool.dice, game.stress(game.ash)) == (1, 1)


def test_a_cohort_rolls_its_quality_and_costs_the_leader_nothing(game):
    """CORE-TEAM-2."""
    game.set("crew", tier=2)
    game.do(add_cohort, "The Rats", types=("Skulks",))
    lead(game, without=game.crew_ids, **{"with cohort-1": True})
    game.throw("4")
    game.throw("1 2")
    assert (game.result.headline, game.stress(game.wren)) == ("Group: partial", 0)


def test_a_group_goes_on_when_a_member_is_deleted(game):
    lead(game, without=(game.ivy,))
    game.do(delete, game.brack)
    game.throw("2")
    game.throw("5")
    assert game.result.headline == "Group: partial"


def test_abilities_change_a_group_action(game):
    game.give("Synchronized")
    game.give("Expertise", game.wren)
    game.answer("ability choice", "Prowl")
    game.give("Ambush", game.brack)
    lead(game)
    game.throw("6")
    game.switch("Ambush")
    for dice in ("6 1", "3", "1"):
        game.throw(dice)
    assert (game.result.headline, game.stress(game.wren)) == ("Group: critical", 1)


@pytest.mark.parametrize(
    ("gives", "expected"),
    [("effect", ("risky", "great")), ("position", ("controlled", "standard"))],
)
def test_a_set_up_helps_those_who_follow_until_the_scene_ends(game, gives, expected):
    """CORE-TEAM-4."""
    game.roll("action", "2", who=game.wren, trait="prowl", sets_up=gives)
    assert not game.table.set_ups
    game.roll("action", "4", who=game.wren, trait="prowl", sets_up=gives)
    game.open("action", who=game.brack, trait="prowl")
    game.switch("Wren’s set-up")
    roll = game.campaign.roll
    assert (position_of(roll), effect_of(game, roll)) == expected
    game.do(end_scene)
    assert not game.toggles("Wren’s set-up")


def test_foresight_pays_for_two_assists_in_each_score(game):
    game.give("Foresight", game.brack)
    for stress in (0, 0, 1):
        game.roll("action", "4 4", who=game.wren, trait="prowl", assist=game.brack)
        assert game.stress(game.brack) == stress
    game.enter("downtime", "score")
    game.roll("action", "4 4", who=game.wren, trait="prowl", assist=game.brack)
    assert game.stress(game.brack) == 1


def test_a_look_at_the_aftermath_does_not_end_the_score(game):
    plan(game, name="The vault")
    game.enter("score", "aftermath", "score")
    assert game.table.score_name == "The vault"
    game.enter("downtime", "plan")
    assert (game.table.score_name, game.table.score.plan) == ("", "")


def test_another_score_can_follow_with_no_aftermath(game):
    plan(game, name="The vault")
    game.roll("engagement", "4")
    game.enter("plan")
    game.take(table_offers(game), "Plan another score")
    assert not any(step.done for step in checklist(game))


@pytest.mark.parametrize("set_aside", [False, True])
def test_the_turn_passes_on_from_a_member_who_is_deleted(game, set_aside):
    """CORE-TEAM-2."""
    lead(game, without=(game.ivy,), position="desperate")
    game.do(set_roll, "push_effect", True)
    game.do(set_roll, "assist", game.ivy)
    game.throw("6 1")
    game.do(set_roll, "push", True)
    if set_aside:
        game.open("fortune")
    game.do(delete, game.brack)
    if set_aside:
        assert game.campaign.roll.kind == "fortune"
        game.turn_to("group action")
    game.do(set_roll, "assist", game.ivy)
    game.throw("1")
    last = game.campaign.last
    assert (last.who, position_of(last), effect_of(game, last)) == (game.ash, "desperate", "great")
    assert (game.result.headline, game.stress(game.wren)) == ("Group: success", 3)


def test_a_group_is_settled_when_the_last_to_roll_is_deleted(game):
    """CORE-TEAM-2."""
    lead(game, without=(game.ivy,))
    game.throw("4")
    game.throw("2")
    game.do(delete, game.ash)
    assert game.said == ["Deleted Ash", "Group: partial", "Wren: stress 0 → 1"]
    assert (game.campaign.roll, game.result.headline) == (None, "Group: partial")
    assert "Harm…" in game.next_labels


def test_a_group_goes_on_without_a_leader_who_is_deleted(game):
    lead(game, without=(game.ivy,))
    game.do(delete, game.wren)
    game.throw("1")
    game.throw("5")
    assert game.result.headline == "Group: partial"
    assert not any(one.stress for one in game.at_table)


@pytest.mark.parametrize("chosen", [False, True])
def test_a_group_starts_from_its_leaders_worse_position(game, chosen):
    """CORE-ACT-2, CORE-TEAM-2."""
    game.roll("action", "4", who=game.wren, trait="prowl")
    game.next("Worse position")
    game.answer("consequence", "Accept")
    game.do(ask, "lead a group", **({"who": game.wren} if chosen else {}))
    game.answer("lead a group", "Roll")
    assert position_of(game.campaign.roll) == "desperate"


def test_a_set_up_that_is_tried_again_is_the_same_attempt(game):
    """CORE-ACT-2, CORE-TEAM-4, CORE-HARM-1."""
    game.set(game.wren, harm=(Harm(level=2),))
    settings = {"position": "controlled", "sets_up": "position", "harm_2": True}
    game.roll("action", "6 1", who=game.wren, trait="prowl", **settings)
    game.next("Try again")
    game.throw("6 6")
    assert [one.gives for one in game.table.set_ups] == ["position"]


def test_a_groups_trade_counts_once(game):
    """CORE-ACT-6, CORE-TEAM-2."""
    lead(game, without=(game.ash, game.ivy), effect="limited")
    game.do(set_roll, "trade", "effect")
    game.do(set_roll, "push_effect", True)
    game.throw("6")
    assert effect_of(game, game.campaign.roll) == "great"


def test_nobody_joins_a_group_from_out_of_the_scene(game):
    """CORE-STR-1, CORE-TEAM-2."""
    game.set(game.brack, out_of_scene=True)
    lead(game)
    game.throw("6")
    assert game.campaign.roll.who == game.ash


def test_a_group_is_settled_by_a_deletion_with_no_result_on_show(game):
    """CORE-TEAM-2."""
    lead(game, without=(game.ash, game.ivy))
    game.throw("1")
    game.do(clear_result)
    game.do(delete, game.brack)
    assert game.said == ["Deleted Brack", "Group: failure", "Wren: stress 0 → 1"]


def test_the_end_of_a_score_ends_its_scene(game):
    """CORE-STR-1, CORE-TEAM-4."""
    game.enter("score")
    game.roll("action", "6", who=game.wren, trait="prowl", sets_up="effect")
    game.set(game.brack, out_of_scene=True)
    game.enter("downtime")
    assert (game.table.set_ups, game.character(game.brack).out_of_scene) == ((), False)


def test_a_plan_with_nobody_at_the_table_offers_them_nothing():
    game = Evening()
    plan(game, on_grounds=True)
    assert [one.label for one in checklist(game)[0].offers] == ["Change the plan"]
