import pytest

from moondice.rules.core.character.load import armor_boxes, choose_load
from moondice.rules.core.clocks.progress import tick_clock
from moondice.rules.core.score.consequences import threaten
from moondice.rules.engine.roll_kind import roll_controls
from moondice.rules.errors import RuleError
from moondice.rules.variants.house.persistent_armor import PersistentArmorSettings
from tests.housemates import House

PROWESS_2 = {"prowl": 1, "skirmish": 1}


def armored(*variants, **fields):
    game = House("persistent-armor", *variants)
    who = game.make()
    game.set(who, actions=PROWESS_2, **fields)
    game.enter("score")
    game.do(choose_load, who, "heavy")
    return game, who


def test_armor_adds_dice_and_a_marked_box_takes_two_off():
    """HOUSE-1, and its worked case."""
    game, who = armored()
    game.carry(who, "Heavy Armor")
    game.threaten(who, 1)
    assert game.labels("consequence") == ["Accept", "Resist"]
    game.answer("consequence", "Resist")
    assert game.pool.dice == 4
    game.tick(absorb_armor=True)
    game.throw("3 2 1 1")
    assert (game.stress(who), game.character(who).armor_used, game.harm(who)) == (1, ("armor",), [])


def test_the_die_stays_but_a_box_absorbs_once_in_a_score():
    """HOUSE-1."""
    game, who = armored()
    for stress in (3, 8):
        assert game.roll("resistance", "1 1 1", who=who, worn="armor", absorb_armor=True).dice == 3
        assert game.stress(who) == stress
    assert game.carried(who) == ["Armor"]
    game.open("resistance", who=who, worn="armor")
    assert "absorb_armor" not in [one.key for one in roll_controls(game, game.campaign.roll)]


@pytest.mark.parametrize(
    ("dice", "stress", "used"),
    [("1111", 4, 2), ("3111", 3, 2), ("5111", 3, 1), ("6111", 3, 0), ("6611", 2, 0)],
)
def test_the_cost_stops_at_nothing_and_no_box_is_wasted(dice, stress, used):
    """HOUSE-1."""
    game, who = armored(stress=3)
    game.roll("resistance", dice, who=who, worn="heavy", absorb_armor=True, absorb_heavy=True)
    assert (game.stress(who), len(game.character(who).armor_used)) == (stress, used)


def test_special_armor_works_the_same_way_for_those_who_have_it():
    """HOUSE-1."""
    game, who = armored()
    assert game.open("resistance", who=who, special_armor=True).dice == 2
    game.give("Battleborn", who)
    game.roll("resistance", "2 1 1", who=who, special_armor=True, absorb_special=True)
    assert (game.stress(who), game.character(who).armor_used) == (2, ("special",))


def sacrificed(level, **fields):
    game, who = armored("sacrificial-armor", **fields)
    game.threaten(who, level)
    game.answer("consequence", "Give up the armor")
    assert (game.harm(who), game.prompts("consequence")) == ([], [])
    assert not works(game, who)
    return game, who


def works(game, who):
    return "armor" in armor_boxes(game, game.character(who))


def test_armor_that_stopped_level_1_mends_after_the_score():
    """HOUSE-2."""
    game, who = sacrificed(1)
    assert game.badges(who) == ["Armor broken"]
    game.enter("downtime")
    assert works(game, who)


@pytest.mark.parametrize(("way", "coin", "left"), [("Spend", 1, "1 free"), ("Pay", 0, "2 free")])
def test_level_2_takes_an_activity_or_a_coin(way, coin, left):
    """HOUSE-2."""
    game, who = sacrificed(2, coin=1)
    game.enter("downtime")
    assert not works(game, who)
    game.activity(who, "Mend armor")
    game.answer("mend armor", way)
    assert works(game, who)
    assert game.character(who).coin == coin
    assert left in game.step("Wren").detail


@pytest.mark.parametrize("pays_first", [True, False])
def test_level_3_takes_a_coin_and_a_project_of_six(pays_first):
    """HOUSE-2, and its worked case."""
    game, who = sacrificed(3, coin=1)
    game.enter("downtime")

    def pay():
        game.from_menu(who, "Mend armor")
        game.answer("mend armor", "Pay 1 coin")

    def work():
        assert game.newest_clock.size == 6
        game.do(tick_clock, game.newest_clock.id, 6)

    for do, dice in zip((pay, work) if pays_first else (work, pay), (2, 4), strict=True):
        do()
        assert game.open("resistance", who=who, worn="heavy").dice == dice
    assert game.character(who).coin == 0


def test_level_4_ruins_it_for_good():
    """HOUSE-2."""
    game, who = sacrificed(4, coin=4)
    game.enter("downtime", "plan")
    game.do(choose_load, who, "heavy")
    assert not works(game, who)
    assert "Mend armor" not in game.activities(who)
    game.from_menu(who, "Mend armor")
    assert game.labels("mend armor") == ["They have come by new armor"]


def test_only_harm_can_be_stopped_and_damage_outlasts_the_switch():
    """HOUSE-2."""
    game, who = armored("sacrificial-armor")
    game.threaten(who, 2, "complication")
    assert "Give up the armor" not in game.labels("consequence")
    game, who = sacrificed(2)
    assert "works again" in game.flip("sacrificial-armor")[0]
    assert works(game, who)
    game.flip("sacrificial-armor")
    assert not works(game, who)


def test_armor_lends_its_die_to_a_bribe_but_absorbs_no_coin():
    """HOUSE-1, HOUSE-8."""
    game, who = armored("greasing-palms", stash=10, coin=2)
    game.carry(who, "Armor")
    game.do(threaten, who, "harm", 1, private=True)
    game.answer("consequence", "Grease")
    assert (game.pool.dice, game.campaign.roll.is_secret) == (1, True)
    game.tick(worn="armor")
    assert "absorb_armor" not in [one.key for one in roll_controls(game, game.campaign.roll)]
    game.throw("3 2")
    assert (game.purse(who), game.character(who).armor_used) == ((0, 10), ())


def test_a_repair_that_is_shelved_can_be_started_again():
    """HOUSE-2."""
    game, who = sacrificed(3, coin=1)
    game.enter("downtime")
    game.set(game.newest_clock.id, archived=True)
    game.from_menu(who, "Mend armor")
    game.answer("mend armor", "Start the project")
    game.answer("mend armor", "Pay 1 coin")
    assert not works(game, who)
    game.do(tick_clock, game.newest_clock.id, 6)
    assert works(game, who)


def test_worn_armor_is_counted_against_harm_and_only_offered_against_the_rest():
    """HOUSE-1."""
    game, who = armored()
    game.carry(who, "Armor")
    game.threaten(who, 1, "complication")
    game.answer("consequence", "Resist")
    assert PersistentArmorSettings.of(game.campaign.roll).worn == ""
    game.tick(worn="armor")
    assert game.toggles("Armor −2") == ["absorb_armor"]


def test_a_finished_roll_still_shows_the_box_that_it_marked():
    """HOUSE-1."""
    game, who = armored()
    game.roll("resistance", "1 1 1", who=who, worn="armor", absorb_armor=True)
    assert "absorb_armor" in [one.key for one in roll_controls(game, game.campaign.last)]


def test_armor_is_given_up_only_once():
    """HOUSE-2."""
    game, who = sacrificed(2)
    assert "Wren avoids level 2 harm" in game.said
    game.threaten(who, 2)
    assert "Give up the armor" not in game.labels("consequence")


def test_a_paid_repair_asks_for_nothing_but_its_project():
    """HOUSE-2."""
    game, who = sacrificed(3, coin=2)
    game.enter("downtime")
    game.activity(who, "Mend armor")
    assert game.labels("mend armor") == ["Pay 1 coin", "The GM calls it mended"]
    game.answer("mend armor", "Pay")
    assert "Mend armor" not in game.activities(who)
    game.flip("sacrificial-armor")
    game.do(tick_clock, game.newest_clock.id, 6)
    game.flip("sacrificial-armor")
    assert works(game, who) and game.newest_clock.archived


def test_armor_that_lends_a_die_is_declared_and_special_armor_is_never_assumed():
    """HOUSE-1."""
    game, who = armored()
    game.give("Battleborn", who)
    assert game.open("resistance", who=who, worn="armor").dice == 3
    assert game.toggles("Special +1d")
    game.throw("6 1 1")
    assert (game.carried(who), game.character(who).armor_used) == (["Armor"], ())


def test_a_finished_project_mends_only_its_owners_armor_and_asks_for_the_coin():
    """HOUSE-2."""
    game, wren = sacrificed(3, coin=1)
    hers, brack = game.newest_clock.id, game.add("Brack", coin=1)
    game.do(tick_clock, game.clock("A new coat", 4, brack), 4)
    game.threaten(brack, 3)
    game.answer("consequence", "Give up the armor")
    assert game.carried(wren) == ["Armor"]
    game.enter("downtime")
    game.do(tick_clock, hers, 6)
    assert [one.who for one in game.prompts("mend armor")] == [wren]
    game.set(hers, archived=True)
    game.answer("mend armor", "Pay")
    game.from_menu(brack, "Mend armor")
    game.answer("mend armor", "Pay")
    assert (works(game, wren), works(game, brack)) == (True, False)


@pytest.mark.parametrize(
    ("level", "ways", "takes_an_activity"),
    [(2, ["Spend an activity", "Pay 1 coin"], True), (3, ["Pay 1 coin"], False)],
)
def test_each_level_offers_only_its_own_ways_to_mend(level, ways, takes_an_activity):
    """HOUSE-2."""
    game, who = sacrificed(level, coin=1)
    game.enter("downtime", "plan")
    game.from_menu(who, "Mend armor")
    assert game.labels("mend armor") == [*ways, "The GM calls it mended"]
    assert bool(game.card("mend armor").controls) == takes_an_activity


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_armor_cannot_be_mended_in_the_score_that_broke_it(level):
    """HOUSE-2."""
    game, who = sacrificed(level, coin=4)
    game.from_menu(who, "Mend armor")
    game.enter("free play", "score")
    assert not set(game.labels("mend armor")) - {"Start the project"}
    with pytest.raises(RuleError, match="until this score is over"):
        game.answer("mend armor", game.card("mend armor").options[0].label)
    assert not works(game, who)


def test_armor_from_an_earlier_score_can_be_mended_by_flashback_but_only_once():
    """HOUSE-2."""
    game, who = sacrificed(2, coin=4)
    game.enter("downtime", "score")
    game.from_menu(who, "Mend armor")
    game.answer("mend armor", "Pay 1 coin")
    game.threaten(who, 2)
    game.answer("consequence", "Give up the armor")
    game.from_menu(who, "Mend armor")
    assert game.labels("mend armor") == []
