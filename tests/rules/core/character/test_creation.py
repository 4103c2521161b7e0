from random import Random

import pytest

from moondice.rules.content import content
from moondice.rules.core.character.creation import Concept, dot_advice, set_playbook
from moondice.rules.core.character.load import add_item, carry, load_carried
from moondice.rules.core.character.stress import add_trauma, trauma_count
from moondice.rules.core.clocks.progress import add_clock, fill_clock
from moondice.rules.core.crew.npcs import add_npc, suggest_name, tie_to, ties_of
from moondice.rules.core.table.edits import delete, set_rating
from moondice.rules.errors import RuleError
from moondice.rules.model.actions import ATTRIBUTES
from tests.equipped import Equipped


def test_the_twelve_actions_fall_under_three_attributes():
    """CORE-ATT-1"""
    assert {name: " ".join(actions) for name, actions in ATTRIBUTES.items()} == {
        "insight": "hunt study survey tinker",
        "prowess": "finesse prowl skirmish wreck",
        "resolve": "attune command consort sway",
    }


def test_an_attribute_counts_its_actions_that_have_a_dot():
    """CORE-ATT-2, W4"""
    game = Equipped()
    wren = game.character(game.add(actions={"prowl": 1, "skirmish": 2, "hunt": 0}))
    assert (wren.rating("prowess"), wren.rating("insight")) == (2, 0)


def test_a_character_is_made_from_a_playbook_and_a_few_choices():
    """CORE-NEW-1"""
    game = Equipped()
    choices = {"heritage": "Skovlan", "background": "Labor", "vice": "Stupor", "alias": "Moth"}
    ambush = content(game).playbook_abilities("Lurk")[1]
    dots = {"finesse": 1, "hunt": 2, "sway": 1}
    wren = game.character(
        game.make("Lurk", dots=dots, ability=ambush, friend="Nell", rival="Osric", **choices)
    )
    assert wren.actions == {"hunt": 2, "finesse": 2, "prowl": 2, "sway": 1}
    assert {key: getattr(wren, key) for key in choices} == choices
    assert [perk.name for perk in wren.abilities] == ["Ambush"]
    assert [(game.name_of(tie.npc), tie.role) for tie in wren.ties] == [
        ("Nell", "friend"),
        ("Osric", "rival"),
    ]
    assert (wren.stress, trauma_count(game, wren), wren.harm) == (0, 0, ())


@pytest.mark.parametrize(
    ("playbook", "dots", "advice"),
    [
        ("Lurk", {"hunt": 2, "sway": 2}, ""),
        ("Lurk", {"hunt": 2, "sway": 1}, "1 dot to place."),
        ("Lurk", {"hunt": 2, "sway": 2, "wreck": 1}, "1 dot too many."),
        ("Lurk", {"prowl": 1, "hunt": 2, "sway": 1}, "Prowl is above the starting limit of 2."),
        ("", {}, "7 dots to place."),
    ],
)
def test_four_dots_are_placed_and_none_goes_above_2(playbook, dots, advice):
    """CORE-NEW-1"""
    assert dot_advice(Equipped(), Concept(playbook=playbook, dots=dots)) == advice


def test_a_trauma_a_vice_and_an_item_of_ones_own_are_kept_like_any_other():
    game = Equipped()
    wren = game.make("Lurk", vice="Moth collecting")
    game.do(add_trauma, wren, "Sleepless")
    game.do(add_item, wren, "Brass crowbar 2")
    game.do(carry, wren, len(game.character(wren).items) - 1, True)
    game.do(set_playbook, wren, "Hound")
    sheet = game.character(wren)
    assert (sheet.vice, sheet.traumas) == ("Moth collecting", ("Sleepless",))
    assert [item.name for item in sheet.items if item.carried] == ["Brass crowbar"]
    assert load_carried(game, sheet) == 2


def test_two_of_one_playbook_and_two_clocks_of_one_name_are_separate():
    game = Equipped()
    one, other = game.make("Lurk"), game.make("Lurk")
    for _ in range(2):
        game.do(add_clock, "The alarm")
    before = game.campaign
    game.do(set_rating, one, "prowl", 3)
    game.do(carry, one, 0, True)
    game.give("Ambush", one)
    game.do(fill_clock, "clock-1", 2)
    assert game.character(other) == before.characters[other]
    assert [clock.filled for clock in game.campaign.clocks.values()] == [2, 0]
    assert game.character(game.make("Lurk")).rating("prowl") == 2


def test_the_dead_can_come_back_as_a_ghost_with_what_they_learnt():
    """PB-GHO"""
    game = Equipped()
    wren = game.make("Lurk")
    game.give("Ambush", wren)
    game.do(set_playbook, wren, "Ghost")
    ghost = game.character(wren)
    assert [perk.name for perk in ghost.abilities] == ["Ghost Form", "Ambush"]
    assert ghost.actions == {"hunt": 1, "finesse": 1, "prowl": 2, "attune": 1}
    assert "Fine lockpicks" not in [item.name for item in ghost.items]


def test_a_new_crew_starts_at_tier_0_with_its_chosen_things():
    """CORE-NEW-2"""
    game = Equipped()
    patron = content(game).crew_type_abilities("Hawkers")[-1]
    game.found("Hawkers", ability=patron, upgrades=("Secure Lair", "Vault"), contact="Odile")
    crew = game.crew
    assert (crew.tier, crew.hold, crew.rep, crew.coin) == (0, "strong", 0, 2)
    marked = {one.name: one.marked for one in crew.upgrades}
    assert marked == {"Resolve Training": 1, "Secure Lair": 2, "Vault": 1}
    assert [perk.name for perk in crew.abilities] == ["Patron"]
    assert [(game.name_of(tie.npc), tie.role) for tie in crew.ties] == [("Odile", "contact")]
    assert [claim.name for claim in crew.claims if claim.held] == ["Lair"]


@pytest.mark.parametrize(
    ("choices", "statuses", "coin"),
    [
        ({"landlord": "A"}, [-1], 2),
        ({"landlord": "A", "tribute": 1}, [0], 1),
        ({"landlord": "A", "tribute": 2}, [1], 0),
        ({"helper": "A", "wronged": "B"}, [1, -2], 2),
        ({"helper": "A", "helper_paid": True, "wronged": "B", "wronged_paid": True}, [2, -1], 0),
        ({"contact_ally": "A", "contact_enemy": "B"}, [1, -1], 2),
        ({"contact_ally": "A", "contact_enemy": "B", "contact_matters": True}, [2, -2], 2),
        ({"landlord": "The Crows", "wronged": "crows"}, [-3], 2),
    ],
)
def test_opening_status(choices, statuses, coin):
    """CORE-NEW-3"""
    game = Equipped()
    game.found("Shadows", **choices)
    assert [one.status for one in game.campaign.factions.values()] == statuses
    assert game.crew.coin == coin


def test_a_new_crew_cannot_pay_more_than_it_has():
    """CORE-NEW-3"""
    with pytest.raises(RuleError, match="only 2 coin"):
        Equipped().found(landlord="A", tribute=2, helper="B", helper_paid=True)


def test_one_npc_can_be_something_to_several_and_leaves_no_tie_behind():
    game = Equipped()
    wren = game.make(friend="Nell")
    game.do(tie_to, "crew", "nell", "healer")
    assert ties_of(game, "npc-1") == [(wren, "friend"), ("crew", "healer")]
    game.do(delete, "npc-1")
    assert game.character(wren).ties == game.crew.ties == ()


def test_suggested_names_share_no_part_with_anyone():
    game, rng = Equipped(), Random(1)
    for _ in range(30):
        game.do(add_npc, suggest_name(game, rng))
    words = [word for npc in game.campaign.npcs.values() for word in npc.name.split()]
    assert len(set(words)) == 60


def test_a_new_playbook_keeps_both_of_two_like_items():
    game = Equipped()
    wren = game.make("Lurk")
    for _ in range(2):
        game.do(add_item, wren, "Smoke bomb")
    game.do(set_playbook, wren, "Cutter")
    names = [item.name for item in game.character(wren).items]
    assert (names.count("Smoke bomb"), names.count("Lantern")) == (2, 1)


def test_picking_the_same_playbook_again_loses_nothing():
    """PB-VAM"""
    game = Equipped()
    wren = game.make("Vampire")
    game.set(wren, blanks=game.character(wren).blanks.but(filled=("Slumber",)), xp_trigger="Mine")
    before = game.character(wren)
    game.do(set_playbook, wren, "Vampire")
    assert game.character(wren) == before


def test_a_spirits_vice_goes_with_its_playbook_and_a_chosen_one_stays():
    """PB-GHO"""
    game = Equipped()
    wren, brack = game.make("Ghost"), game.make("Lurk", vice="Luxury")
    for who in (wren, brack):
        game.do(set_playbook, who, "Cutter")
    assert [one.vice for one in game.at_table] == ["", "Luxury"]
