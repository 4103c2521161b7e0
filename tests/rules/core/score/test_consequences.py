import pytest

from moondice.rules.core.character.load import choose_load
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.rolls.action import ActionSettings, position_of
from moondice.rules.core.score.consequences import threaten
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.rolling import cancel_roll, set_roll
from moondice.rules.views.table import players_view
from tests.evening import Evening


@pytest.fixture
def game():
    game = Evening()
    game.wren = game.add("Wren", actions={"prowl": 2, "skirmish": 1})
    game.brack = game.add("Brack", actions={"wreck": 1})
    game.do(add_clock, "The alarm", 8)
    return game


def prowl(game, dice, **settings):
    game.roll("action", dice, who=game.wren, trait="prowl", **settings)


def ticks(game):
    return game.campaign.clocks["clock-1"].filled


@pytest.mark.parametrize(
    ("position", "dice", "offered"),
    [
        (
            "controlled",
            "5 1",
            ["Harm…", "Complication…", "A clock ticks…", "Less effect", "Worse position"],
        ),
        ("controlled", "3 1", ["Try again, risky"]),
        (
            "risky",
            "3 1",
            ["Harm…", "Complication…", "A clock ticks…", "Worse position", "Lost chance"],
        ),
        ("desperate", "4 1", ["Harm…", "Complication…", "A clock ticks…", "Less effect"]),
        ("desperate", "1 1", ["Harm…", "Complication…", "A clock ticks…", "Lost chance"]),
        ("desperate", "6 1", []),
    ],
)
def test_the_consequences_offered_follow_position_and_outcome(game, position, dice, offered):
    """CORE-ACT-2."""
    prowl(game, dice, position=position)
    assert game.next_labels == offered


@pytest.mark.parametrize(("position", "level"), [("controlled", 1), ("risky", 2), ("desperate", 3)])
def test_harm_and_complications_default_to_the_position(game, position, level):
    """CORE-ACT-2, CORE-ACT-8."""
    prowl(game, "4 1", position=position)
    game.next("Harm")
    game.answer("name consequence", "They accept")
    game.next("Complication")
    game.answer("name consequence", "They accept", clock="clock-1")
    assert (game.harm(game.wren), ticks(game)) == ([level], level)


@pytest.mark.parametrize(("position", "heat"), [("risky", 1), ("desperate", 2)])
def test_a_complication_can_be_heat(game, position, heat):
    """CORE-ACT-8."""
    prowl(game, "4 1", position=position)
    game.next("Complication")
    game.answer("name consequence", "They accept", sort="heat")
    assert game.crew.heat == heat


def test_several_consequences_on_several_characters_wait_unwritten(game):
    prowl(game, "4 1")
    game.next("Harm")
    game.answer("name consequence", "Name it", name="Burned", **{f"on {game.brack}": True})
    game.next("Worse position")
    assert players_view(game).waiting == (
        "Wren faces level 2 harm: Burned",
        "Brack faces level 2 harm: Burned",
        "Wren faces a worse position",
    )
    assert game.harm(game.wren) == game.harm(game.brack) == []
    game.answer("consequence", "Accept")
    assert (game.harm(game.wren), game.harm(game.brack)) == ([2], [])


def test_a_hidden_clock_is_not_named_to_the_players(game):
    game.set("clock-1", visibility="hidden")
    game.do(threaten, game.wren, "complication", 2, clock="clock-1")
    assert "alarm" not in f"{players_view(game)} {game.said}"


@pytest.mark.parametrize(("ruling", "harm"), [("reduced", [2]), ("avoided", [])])
def test_resisting_always_works_as_the_gm_rules(game, ruling, harm):
    """CORE-RES-1."""
    game.set(game.wren, armor_used=("armor", "heavy"))
    game.do(threaten, game.wren, "harm", 3)
    game.answer("consequence", "Resist")
    game.do(set_roll, "ruling", ruling)
    game.throw("2 1")
    assert (game.stress(game.wren), game.harm(game.wren)) == (4, harm)
    assert not game.prompts("consequence")


def test_a_consequence_is_resisted_once_and_may_then_meet_armor(game):
    """CORE-RES-1, CORE-ARM-1."""
    game.do(threaten, game.wren, "harm", 3)
    game.answer("consequence", "Resist")
    game.throw("6 1")
    assert game.labels("consequence") == ["Accept", "Armor"]
    game.answer("consequence", "Armor")
    game.answer("consequence", "Accept")
    assert game.harm(game.wren) == [1]


def test_closing_the_resistance_roll_loses_no_consequence(game):
    game.do(threaten, game.wren, "harm", 2)
    game.answer("consequence", "Resist")
    game.do(cancel_roll)
    assert "Resist" in game.labels("consequence")


def test_armor_and_heavy_stack_and_return_with_the_next_load(game):
    """CORE-ARM-1, W10."""
    game.do(threaten, game.wren, "harm", 2)
    game.answer("consequence", "Armor")
    game.answer("consequence", "Heavy armor")
    assert (game.harm(game.wren), game.prompts("consequence")) == ([], [])
    game.do(threaten, game.wren, "harm", 1)
    assert game.labels("consequence") == ["Accept", "Resist", "Brack protects"]
    game.do(choose_load, game.wren, "heavy")
    assert "Armor" in game.labels("consequence")


def test_special_armor_needs_an_ability_and_is_one_box(game):
    """CORE-ARM-2."""
    game.do(threaten, game.wren, "complication", 3)
    assert "Special armor" not in game.labels("consequence")
    game.give("Shadow", game.wren)
    game.give("Battleborn", game.wren)
    game.answer("consequence", "Special armor")
    assert "Special armor" not in game.labels("consequence")
    game.enter("downtime")
    assert "Special armor" in game.labels("consequence")


def test_special_armor_pays_for_one_push(game):
    """CORE-ARM-2."""
    game.give("Shadow", game.wren)
    prowl(game, "1 1 1", push=True, push_effect=True, armor_push=True)
    assert (game.stress(game.wren), game.character(game.wren).armor_used) == (2, ("special",))
    prowl(game, "1 1 1", push=True, armor_push=True)
    assert game.stress(game.wren) == 4


def test_a_protector_takes_the_consequence_and_may_resist(game):
    """CORE-TEAM-3."""
    game.set(game.brack, armor_used=("armor", "heavy"))
    game.do(threaten, game.wren, "harm", 2)
    game.answer("consequence", "Brack protects")
    game.answer("consequence", "Resist")
    game.throw("4")
    assert (game.harm(game.wren), game.harm(game.brack), game.stress(game.brack)) == ([], [1], 2)


@pytest.mark.parametrize("ticked_first", [False, True])
@pytest.mark.parametrize(("answer", "filled"), [("Accept", 1), ("Resist", 2)])
def test_less_effect_reaches_the_target_clock(game, ticked_first, answer, filled):
    """CORE-ACT-3."""
    prowl(game, "4 1", clock="clock-1")
    if ticked_first:
        game.next("Tick")
    game.next("Less effect")
    game.answer("consequence", answer)
    if answer == "Resist":
        game.throw("6 6")
    assert ticks(game) == filled


def test_a_worse_position_is_where_their_next_action_starts(game):
    prowl(game, "4 1")
    game.next("Worse position")
    game.answer("consequence", "Accept")
    game.open("action", who=game.brack, trait="wreck")
    assert position_of(game.campaign.roll) == "risky"
    for expected in ("desperate", "risky"):
        prowl(game, "6 1")
        assert position_of(game.campaign.last) == expected


def test_a_controlled_failure_can_be_tried_again_as_risky(game):
    """CORE-ACT-2."""
    prowl(game, "1 1", position="controlled", effect="great")
    game.next("Try again")
    roll = game.campaign.roll
    assert (roll.trait, position_of(roll), ActionSettings.of(roll).effect) == (
        "prowl",
        "risky",
        "great",
    )


@pytest.mark.parametrize("variants", [(), ("quick-start",)])
def test_a_far_stronger_foe_can_be_resisted_before_acting(variants):
    """QS-12."""
    game = Evening(*variants)
    wren = game.add(actions={"sway": 1})
    game.take(character_offers(game, game.character(wren)), "Resist before acting")
    game.throw("4")
    assert game.stress(wren) == 2


def test_what_comes_of_a_private_roll_stays_private(game):
    prowl(game, "4 1", private=True)
    for label in ("Less effect", "Worse position", "Harm"):
        game.next(label)
    game.answer("name consequence", "Name it")
    assert game.receipt.secret
    game.answer("consequence", "Resist")
    assert (players_view(game).waiting, players_view(game).roll) == ((), None)


def test_a_bodyguard_who_protects_has_the_die_unasked(game):
    game.give("Bodyguard", game.brack)
    game.do(threaten, game.wren, "harm", 2)
    game.answer("consequence", "Brack protects")
    game.answer("consequence", "Resist")
    assert (game.pool.dice, game.toggles("Bodyguard")) == (2, [])


def test_protecting_leaves_an_unrelated_roll_open(game):
    """CORE-TEAM-3."""
    game.do(threaten, game.wren, "harm", 2)
    game.open("fortune")
    game.answer("consequence", "Brack protects")
    assert game.campaign.roll.kind == "fortune"


def test_less_effect_takes_the_place_of_the_ticks_on_offer(game):
    """CORE-ACT-3."""
    prowl(game, "4 1", clock="clock-1")
    game.next("Less effect")
    assert game.next_labels == ["Harm…", "Complication…", "A clock ticks…", "Worse position"]


def test_a_chance_lost_in_private_stays_private(game):
    prowl(game, "1 1", private=True)
    game.next("Lost chance")
    assert (game.receipt.secret, players_view(game).waiting) == (True, ())
