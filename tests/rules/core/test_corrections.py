"""Where one rule reaches into another: war and hold, quality and coin, trauma and vice."""

import pytest

from moondice.rules.core.character.abilities import drop_ability, untaken_abilities
from moondice.rules.core.character.coin import gain_stash
from moondice.rules.core.character.creation import set_playbook
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.crew.cohorts import add_cohort, cohort_quality, cohort_types
from moondice.rules.core.crew.factions import describe_hold, set_status
from moondice.rules.core.crew.founding import crew_lines, set_crew_type
from moondice.rules.core.downtime.activities import PaySettings
from moondice.rules.core.downtime.faction_clocks import advance_faction
from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.scenes import end_downtime
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import roll_controls
from moondice.rules.variants.quick_start.state import VICE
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
        offered.append("Ghost Hunter" in [one.name for one in untaken_abilities(game, who)])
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
    first = next(one for one in roll_controls(game, game.campaign.roll) if one.key != "purpose")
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
    assert next((one.options[one.fit(PaySettings.of(last).pay)] for one in costs), None) == paid


def test_the_gm_keeps_their_capitals():
    """CORE-DT-1."""
    game = House()
    game.roll("reduce heat", "1 1", who=game.add())
    assert "Wren’s extra activity: waived by the GM" in game.said


def test_a_hound_brings_a_pet_that_goes_with_the_playbook_unless_it_was_named():
    """PB-HOU."""
    game = House()
    wren, brack = game.make("Hound"), game.make("Hound", "Brack")
    pet, other = game.campaign.cohorts.values()
    assert (pet.name, pet.kind, pet.types) == ("Wren’s hunting pet", "expert", ("Hunter",))
    assert cohort_quality(game, pet) == 1
    game.set(other.id, name="Fang")
    for who in (wren, brack):
        game.do(set_playbook, who, "Lurk")
    game.do(delete, brack)
    assert [(one.name, one.owner) for one in game.campaign.cohorts.values()] == [("Fang", None)]


def test_a_hound_who_was_made_without_a_pet_can_add_it_once():
    """PB-HOU."""
    game = House()
    who = game.add(playbook="Hound")
    game.from_menu(who, "Add their hunting pet")
    assert len(game.campaign.cohorts) == 1
    assert not [label for label in game.menu(who) if label.startswith("Add their")]


def test_blood_brothers_gives_thugs_another_type():
    """CT-BRA."""
    game = House()
    game.found("Bravos")
    game.do(add_cohort, "", types=("Rooks",))
    game.give("Blood Brothers")

    def types():
        return [cohort_types(game, one) for one in game.campaign.cohorts.values()]

    assert game.labels("extra cohort type") == ["Adepts", "Rooks", "Rovers", "Skulks"]
    game.answer("extra cohort type", "Rovers")
    assert types() == [("Thugs", "Rovers"), ("Rooks", "Thugs")]
    assert not game.campaign.prompts
    game.do(drop_ability, "crew", 0)
    assert types() == [("Thugs",), ("Rooks",)]


def test_a_cult_has_a_line_for_its_deity_which_outlasts_the_type():
    """CT-CUL."""
    game = House()
    game.do(set_crew_type, "Cult")
    assert crew_lines(game) == {"Deity": ""}
    game.found("Cult", lines={"Deity": "The Drowned Star"})
    game.do(set_crew_type, "Bravos")
    assert crew_lines(game) == {"Deity": "The Drowned Star"}


def test_a_new_faction_has_the_tier_that_was_given_or_is_asked_for_one():
    """CORE-NEW-3."""
    game = House()
    game.faction("The Crows", tier=2)
    game.found(landlord="crows", helper="Dockers", wronged="Sailors", tiers={"helper": 3})
    assert len(game.prompts("faction tier")) == 1
    game.answer("faction tier", "IV")
    assert [one.tier for one in game.campaign.factions.values()] == [2, 3, 4]
