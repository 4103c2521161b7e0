import pytest

from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.rolls.action import effect_of, position_of
from moondice.rules.core.rolls.effort import EffortSettings
from moondice.rules.core.rolls.forecasts import percent
from moondice.rules.core.rolls.traits import roll_trait
from moondice.rules.engine.roll_kind import kind_of_roll, roll_controls
from moondice.rules.engine.rolling import set_roll
from moondice.rules.model.actions import attribute_of
from moondice.rules.model.character import Harm
from tests.evening import Evening


@pytest.fixture
def game():
    game = Evening()
    game.wren = game.add("Wren", actions={"prowl": 2, "skirmish": 1})
    game.brack = game.add("Brack")
    return game


def prowl(game, dice="", **settings):
    return game.roll("action", dice, who=game.wren, trait="prowl", **settings)


@pytest.mark.parametrize(
    ("dots", "extra", "dice", "outcome"),
    [
        pytest.param(3, 0, "6 6 1", "critical", id="W1"),
        pytest.param(0, 0, "6 6", "success", id="W2"),
        pytest.param(0, 0, "6 2", "failure", id="a pool of none keeps the lower die"),
        pytest.param(0, -1, "6 3", "failure", id="W3"),
    ],
)
def test_an_action_reads_its_dice(game, dots, extra, dice, outcome):
    game.set(game.wren, actions={"prowl": dots})
    prowl(game, dice, extra=extra)
    assert game.result.choice.outcome == outcome


def test_an_attribute_counts_its_actions_with_dots(game):
    """CORE-ATT-1, CORE-ATT-2."""
    groups = {
        "insight": "hunt study survey tinker",
        "prowess": "finesse prowl skirmish wreck",
        "resolve": "attune command consort sway",
    }
    assert all(attribute_of(one) == name for name in groups for one in groups[name].split())
    assert game.open("resistance", who=game.wren, trait="prowess").dice == 2


def test_an_action_is_risky_and_standard_and_rolls_its_rating(game):
    """CORE-ACT-1."""
    assert prowl(game).dice == 2
    roll = game.campaign.roll
    assert kind_of_roll(game, roll).detail(game, roll) == "risky, standard"


@pytest.mark.parametrize(
    ("effect", "dice", "ticks"),
    [
        ("limited", "6 1", 1),
        ("standard", "4 1", 2),
        ("great", "6 1", 3),
        ("extreme", "6 1", 5),
        ("standard", "6 6", 3),
        ("zero", "6 6", 1),
    ],
)
def test_effect_sets_the_ticks_and_a_critical_adds_a_level(game, effect, dice, ticks):
    """CORE-ACT-2, CORE-ACT-3."""
    game.do(add_clock, "The vault", 8)
    prowl(game, dice, effect=effect, clock="clock-1")
    game.next("Tick The vault")
    assert game.campaign.clocks["clock-1"].filled == ticks
    assert not any(label.startswith("Tick") for label in game.next_labels)


@pytest.mark.parametrize(("effect", "dice"), [("standard", "3 1"), ("zero", "6 1")])
def test_a_failure_or_no_effect_ticks_nothing(game, effect, dice):
    game.do(add_clock, "The vault", 8)
    prowl(game, dice, effect=effect, clock="clock-1")
    assert not any(label.startswith("Tick") for label in game.next_labels)


def test_less_effect_is_applied_after_bonuses(game):
    """CORE-ACT-3: a bonus past extreme is lost before harm takes its level."""
    game.set(game.wren, harm=(Harm(level=1),))
    prowl(game, effect="extreme", push_effect=True, harm_1=True)
    assert effect_of(game, game.campaign.roll) == "great"


def test_pushing_for_a_die_and_for_effect_costs_four(game):
    """CORE-ACT-4, W6."""
    assert prowl(game, "6 1 1", push=True, push_effect=True).dice == 3
    assert game.character(game.wren).stress == 4
    assert effect_of(game, game.campaign.last) == "great"


def test_the_push_die_and_the_bargain_die_exclude_each_other(game):
    """CORE-ACT-5, W5."""
    assert prowl(game, assist=game.brack, push=True, bargain=True).dice == 4
    game.do(set_roll, "push", True)
    game.do(set_roll, "bargain", True)
    assert not EffortSettings.of(game.campaign.roll).push
    game.throw("1 1 1 1")
    assert game.character(game.wren).stress == 0
    assert "The bargain’s price is owed" in game.said


@pytest.mark.parametrize(
    ("position", "trade", "expected"),
    [
        ("risky", "effect", ("desperate", "great")),
        ("risky", "position", ("controlled", "limited")),
        ("desperate", "effect", ("desperate", "standard")),
    ],
)
def test_position_trades_for_effect(game, position, trade, expected):
    """CORE-ACT-6."""
    prowl(game, position=position, trade=trade)
    roll = game.campaign.roll
    assert (position_of(roll), effect_of(game, roll)) == expected


@pytest.mark.parametrize(
    ("position", "dice", "xp"),
    [
        ("desperate", "6 1", {"prowess": 1}),
        ("desperate", "1 1", {"prowess": 1}),
        ("risky", "1 1", {}),
    ],
)
def test_a_desperate_roll_marks_xp_win_or_lose(game, position, dice, xp):
    """CORE-ACT-7."""
    prowl(game, dice, position=position)
    assert game.character(game.wren).xp == xp


def test_an_assist_costs_the_helper_one_stress(game):
    """CORE-TEAM-1."""
    assert prowl(game, "1 2 3", assist=game.brack).dice == 3
    assert [one.stress for one in game.at_table] == [0, 1]


def test_nobody_assists_themself_or_from_out_of_the_scene(game):
    game.set(game.brack, out_of_scene=True)
    assert prowl(game, assist=game.brack).dice == 2
    assert prowl(game, assist=game.wren).dice == 2


def test_harm_hampers_only_when_it_matters(game):
    """CORE-HARM-1."""
    game.set(game.wren, harm=(Harm(level=1), Harm(level=2), Harm(level=2), Harm(level=3)))
    assert prowl(game).dice == 2
    assert prowl(game, harm_2=True, harm_1=True).dice == 1
    assert effect_of(game, game.campaign.roll) == "limited"
    assert "push_act" in [one.key for one in roll_controls(game, game.campaign.roll)]
    prowl(game, "1 1", push_act=True)
    assert game.character(game.wren).stress == 2


def test_a_push_to_act_costs_nothing_once_the_harm_is_erased(game):
    """CORE-HARM-1."""
    game.set(game.wren, harm=(Harm(level=3),))
    prowl(game, push_act=True)
    game.set(game.wren, harm=())
    game.throw("6 1")
    assert game.character(game.wren).stress == 0


@pytest.mark.parametrize(
    ("settings", "dice", "meaning"),
    [
        ({}, "3", "Poor"),
        ({"dice": 2, "advantages": 2, "disadvantages": 1}, "5 1 1", "Limited"),
        ({"dice": 1, "disadvantages": 1}, "6 6", "Standard"),
        ({"dice": 2}, "6 6", "Great"),
    ],
)
def test_fortune(game, settings, dice, meaning):
    """CORE-FOR-1."""
    game.roll("fortune", dice, **settings)
    assert game.result.meaning.startswith(meaning)


@pytest.mark.parametrize(
    ("dice", "detail"),
    [("3 1", "Limited"), ("5 1", "Standard"), ("6 1", "Great"), ("6 6", "Great")],
)
def test_unobstructed_information_is_fortune_with_no_consequence(game, dice, detail):
    """CORE-INFO-1."""
    game.roll("gather information", dice, who=game.wren, trait="prowl")
    assert game.result.headline == f"{detail} detail"
    assert not game.next_labels


def test_obstructed_information_is_an_action_roll(game):
    """CORE-INFO-1."""
    settings = {"trait": "prowl", "obstructed": True, "position": "desperate", "effect": "great"}
    game.roll("gather information", "4 1", who=game.wren, **settings)
    assert game.result.meaning == "Great detail, with a consequence."
    assert "Harm…" in game.next_labels
    assert game.character(game.wren).xp == {"prowess": 1}


def test_an_ability_betters_what_is_found(game):
    game.give("Scout", game.wren)
    game.open("gather information", who=game.wren, trait="prowl")
    game.switch("Scout")
    game.throw("3 1")
    assert game.result.headline == "Standard detail"


@pytest.mark.parametrize(
    ("trait", "kind", "dice"), [("skirmish", "action", 1), ("prowess", "resistance", 2)]
)
def test_an_action_is_rolled_to_act_and_an_attribute_to_resist(game, trait, kind, dice):
    """CORE-ACT-1, CORE-RES-1."""
    game.do(roll_trait, game.wren, trait)
    assert (game.campaign.roll.kind, game.pool.dice) == (kind, dice)


def test_less_than_zero_effect_is_zero(game):
    """CORE-ACT-3."""
    game.set(game.wren, harm=(Harm(level=1),))
    prowl(game, effect="zero", harm_1=True)
    assert effect_of(game, game.campaign.roll) == "zero"


@pytest.mark.parametrize(("asked", "ends"), [(False, "limited great"), (True, "zero extreme")])
def test_the_rare_effects_are_listed_when_asked_for(game, asked, ends):
    """CORE-ACT-3."""
    prowl(game, rare_effects=asked)
    [pick] = [one for one in roll_controls(game, game.campaign.roll) if one.key == "effect"]
    first, *_, last = pick.options
    assert f"{first} {last}" == ends


def test_a_percentage_never_rounds_to_never_or_always():
    chances = (0, 0.001, 0.5, 0.999, 1)
    assert [percent(one) for one in chances] == ["0%", "<1%", "50%", "99%", "100%"]
