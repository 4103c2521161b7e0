"""Where one rule reaches into another: war and hold, quality and coin, trauma and vice."""

import pytest

from moondice.rules.core.character.abilities import own_abilities
from moondice.rules.core.character.coin import gain_stash
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.crew.factions import describe_hold, set_status
from moondice.rules.core.downtime.faction_clocks import advance_faction
from moondice.rules.core.scenes import end_downtime
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import roll_controls
from moondice.rules.hacks.quick_start.state import VICE
from tests.housemates import House


@pytest.mark.parametrize("war_dogs", [False, True])
@pytest.mark.parametrize(("hold", "tier_at_war"), [("strong", 3), ("weak", 2)])
def test_the_enemy_loses_a_step_of_hold_until_peace(hold, tier_at_war, war_dogs):
    """CORE-FAC-2."""
    game = House()
    if war_dogs:
        game.give("War Dogs")
    enemy, bystander = game.faction(tier=3, hold=hold), game.faction("Sailors", tier=3)

    def standing(id):
        game.do(advance_faction, id)
        return game.pool.dice, describe_hold(game, game.campaign.factions[id])

    game.do(set_status, enemy, -3)
    assert (standing(enemy), standing(bystander)) == ((tier_at_war, "weak"), (3, "strong"))
    game.do(set_status, enemy, -2)
    assert standing(enemy) == (3, hold)


def test_the_quick_start_has_no_war_to_weaken_a_faction():
    """QS-7."""
    game = House("quick-start")
    game.do(advance_faction, game.faction(tier=3, hold="weak", status=-3))
    assert game.pool.dice == 3


@pytest.mark.parametrize(
    ("coin", "assets", "purse", "heat", "meaning"),
    [
        (0, [], 4, 0, "Not good enough. 4 more coin would do it."),
        (3, [], 4, 0, "Not good enough. 1 more coin would do it."),
        (4, [5], 0, 2, ""),
    ],
)
def test_nothing_is_acquired_under_the_least_quality(coin, assets, purse, heat, meaning):
    """CORE-DT-3, on the numbers of its worked case."""
    game = House()
    who = game.add(coin=4)
    game.set("crew", tier=2)
    game.enter("downtime")
    game.roll("acquire asset", "5 1", who=who, asset="Bomb", restricted=True, least=5, coin=coin)
    assert [one.quality for one in game.table.assets] == assets
    assert (game.character(who).coin, game.crew.heat, game.result.meaning) == (purse, heat, meaning)
    assert "1 free" in game.step("Wren").detail


@pytest.mark.parametrize("cause", ["prison", "comfort", "stress"])
def test_any_trauma_resets_stress_and_raises_vice_once(cause):
    """QS-2."""
    game = House("quick-start", "comfort-zone")
    who = game.add(stress=5)
    if cause == "prison":
        game.roll("incarceration", "2 2", who=who)
    else:
        game.do(*{"comfort": (gain_stash, who, 40), "stress": (take_stress, who, 3)}[cause])
    if cause != "comfort":
        game.answer("trauma", "Cold")
    assert (game.stress(who), VICE.of(game.character(who)).rating) == (0, 2)


def test_a_vampire_who_takes_harm_in_place_of_a_trauma_keeps_their_vice():
    """QS-2, PB-VAM."""
    game = House("quick-start")
    who = game.make("Vampire")
    game.do(take_stress, who, 20)
    assert (game.harm(who), VICE.of(game.character(who)).rating) == ([3], 1)


def test_ghost_hunter_can_be_taken_twice():
    """PB-HOU."""
    game = House()
    who, offered = game.make("Hound"), []
    for _ in range(3):
        offered.append("Ghost Hunter" in [one.name for one in own_abilities(game, who)])
        game.give("Ghost Hunter", who)
    assert offered == [True, True, False]


@pytest.mark.parametrize("way", ["flashback", "item", "set-up"])
def test_a_roll_with_no_action_named_starts_on_the_best_and_shows_the_choice(way):
    """CORE-FLASH-1."""
    game = House("no-heavy-items", "heavy-by-flashback")
    who = game.make("Slide")
    game.set(who, load="light")
    if way == "flashback":
        game.do(ask, "flashback", who=who)
        game.answer("flashback", "It needs a roll")
    elif way == "item":
        game.carry(who, "Climbing Gear")
        game.answer("item flashback", "It needs a roll")
    else:
        game.from_menu(who, "Set up")
    first = roll_controls(game, game.campaign.roll)[0]
    assert (game.campaign.roll.trait, first.key, first.folded) == ("sway", "trait", False)


@pytest.mark.parametrize(
    ("free", "paid"), [(True, None), (False, "1 of Wren’s coin")], ids=["free", "bought"]
)
def test_a_finished_roll_names_the_purse_that_paid_for_it(free, paid):
    """CORE-DT-1."""
    game = House()
    who = game.add(coin=2 - free)
    game.set("crew", coin=3, heat=8)
    game.enter("downtime")
    for _ in range(0 if free else 2):
        game.roll("reduce heat", "1 1", who=who)
    game.roll("reduce heat", "1 1", who=who, coin=1)
    game.do(end_downtime)
    last = game.campaign.last
    costs = [one for one in roll_controls(game, last) if one.key == "pay"]
    assert next((one.options[one.fit(last.text("pay"))] for one in costs), None) == paid


def test_the_gm_keeps_their_capitals():
    """CORE-DT-1."""
    game = House()
    game.roll("reduce heat", "1 1", who=game.add())
    assert "Wren’s extra activity: waived by the GM" in game.said
