import pytest

from moondice.rules.core.character import load
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.errors import RuleError
from moondice.rules.model.campaign import Campaign
from moondice.rules.model.character import Item
from tests.equipped import Equipped


def take(game, who, *names, carried=True):
    for name in names:
        place = [item.name for item in game.character(who).items].index(name)
        game.do(load.carry, who, place, carried)
    return load.load_carried(game, game.character(who))


def limits(game, who):
    return [load.load_limit(game, game.character(who), one) for one in ("light", "normal", "heavy")]


def test_a_spare_armor_does_not_count_against_the_one_that_would_be_worn():
    """CORE-ARM-1, CORE-LOAD-1: either armor, at 2 load, fits a light load of 3."""
    game, armors = Equipped(), [Item(name=name, load=2, armor="armor") for name in ("Coat", "Mail")]
    who = game.add(load="light", items=armors)
    assert "armor" in load.armor_boxes(game, game.character(who))


def test_loads_are_3_5_and_6_and_up_to_9_is_encumbered():
    """CORE-LOAD-1"""
    game = Equipped()
    wren = game.make()
    assert limits(game, wren) == [3, 5, 6]
    game.do(load.choose_load, wren, "heavy")
    warnings = {}
    for item in ("Heavy Armor", "Pistol", "Lantern", "Large Weapon", "Documents"):
        carried = take(game, wren, item)
        warnings[carried] = load.load_warning(game, game.character(wren))
    assert warnings[6] == ""
    assert "encumbered" in warnings[7] and "encumbered" in warnings[9]
    assert "more than anyone" in warnings[10]


def test_carried_coin_is_load():
    """CORE-LOAD-1"""
    game = Equipped()
    wren = game.add(coin=3, coin_carried=2)
    assert load.load_carried(game, game.character(wren)) == 2


def test_the_standard_items_and_their_loads():
    """CORE-LOAD-2"""
    game = Equipped()
    items = game.character(game.make()).items
    assert {item.name: item.load for item in items if item.load != 1} == {
        "Large Weapon": 2,
        "Armor": 2,
        "Climbing Gear": 2,
        "Demolition Tools": 2,
        "Heavy Armor": 3,
        "Spiritbane Charm": 0,
    }
    assert sum(item.load == 1 for item in items) == 11


def test_heavy_armor_is_worn_on_top_of_armor():
    """CORE-LOAD-2"""
    game = Equipped()
    wren = game.make()
    assert take(game, wren, "Heavy Armor") == 5
    assert take(game, wren, "Armor", carried=False) == 0


def test_a_light_load_is_remembered_warns_at_a_fourth_item_and_ignores_load_0():
    game = Equipped()
    wren = game.make()
    game.do(load.choose_load, wren, "light")
    game.campaign = Campaign.from_json(game.campaign.to_json())
    assert take(game, wren, "Pistol", "Lantern", "Documents", "Spiritbane Charm") == 3
    assert game.said == ["Wren has Spiritbane Charm"]
    assert take(game, wren, "Burglary Gear") == 4
    assert "4 load is over the light limit of 3" in game.said


def test_choosing_a_load_resets_armor_and_items_but_a_correction_in_mid_score_does_not():
    """CORE-ARM-1, CORE-LOAD-1"""
    game = Equipped()
    wren = game.make()
    game.do(load.choose_load, wren, "light")
    game.do(set_phase, "score")
    game.do(load.mark_armor, wren, "armor")
    game.do(load.set_load, wren, "normal")
    assert (game.character(wren).armor_used, take(game, wren)) == (("armor",), 2)
    game.do(load.choose_load, wren, "normal")
    assert (game.character(wren).armor_used, take(game, wren)) == ((), 0)


def test_armor_can_be_declared_when_it_is_needed_if_it_fits():
    game = Equipped()
    wren = game.make()
    game.do(load.choose_load, wren, "normal")
    boxes = []
    for items in ((), ("Pistol",), ("Large Weapon", "Lantern")):
        take(game, wren, *items)
        boxes.append(load.armor_boxes(game, game.character(wren)))
    assert boxes == [["armor", "heavy"], ["armor"], []]


@pytest.mark.parametrize(
    "ability",
    ["Battleborn", "Focused", "Fortitude", "Shadow", "Subterfuge", "Mastermind", "Warded"],
)
def test_special_armor_needs_an_ability(ability):
    """CORE-ARM-2"""
    game = Equipped()
    wren = game.add()
    assert "special" not in load.armor_boxes(game, game.character(wren))
    game.give(ability, wren)
    assert load.armor_boxes(game, game.character(wren)).count("special") == 1


@pytest.mark.parametrize(
    ("playbook", "ability", "expected"),
    [
        pytest.param("Cutter", "Mule", [5, 7, 8], id="PB-CUT"),
        pytest.param("Hull", "Overcharge", [3, 5, 7], id="PB-HUL"),
        pytest.param("Hull", "Compartments", [5, 7, 9], id="PB-HUL Compartments"),
    ],
)
def test_abilities_raise_the_limits(playbook, ability, expected):
    game = Equipped()
    who = game.make(playbook)
    game.give(ability, who)
    assert limits(game, who) == expected


@pytest.mark.parametrize(
    ("rigging", "items", "expected"),
    [
        ("Assassin Rigging", ("Pistol", "Lantern", "2nd Pistol", "Documents"), 2),
        ("Bravo Rigging", ("Armor", "Lantern"), 1),
        ("Cult Rigging", ("Documents", "Arcane Implements", "Pistol"), 1),
        ("Thief Rigging", ("Tinkering Tools", "Large Weapon"), 2),
        ("Thief Rigging", ("Tinkering Tools", "Climbing Gear"), 1),
        ("Hawker Rigging", ("Pistol", "Large Weapon"), 1),
        ("Smuggler Rigging", ("Pistol", "Lantern", "Documents"), 1),
    ],
)
def test_rigging_frees_load(rigging, items, expected):
    """CT-ASS, CT-BRA, CT-CUL, CT-SHA, CT-HAW, CT-SMU"""
    game = Equipped()
    wren = game.make()
    game.give(rigging)
    assert take(game, wren, *items) == expected


def test_a_hull_wears_armor_at_no_load():
    """PB-HUL"""
    game = Equipped()
    assert take(game, game.make("Hull"), "Armor") == 0


def test_quality_is_tier_with_one_more_for_fine_and_for_an_upgrade():
    """CORE-CREW-5"""
    game = Equipped()
    wren = game.make("Lurk")
    game.set("crew", tier=2)
    game.give("Quality Tools")
    sheet = game.character(wren)
    quality = {item.name: load.item_quality(game, sheet, item) for item in sheet.items}
    assert [quality[one] for one in ("Pistol", "Tinkering Tools", "Fine lockpicks")] == [2, 3, 4]


def test_load_in_prison_starts_at_0_and_smuggling_adds_2():
    """CORE-JAIL-4"""
    game = Equipped()
    wren = game.add(standing="prison", load="heavy")
    allowed = [load.load_allowed(game, game.character(wren))]
    for _ in range(2):
        game.give("Smuggling")
        allowed.append(load.load_allowed(game, game.character(wren)))
    assert allowed == [0, 2, 4]


def leech_at_the_limit():
    game = Equipped()
    wren = game.make("Leech")
    game.do(load.choose_load, wren, "light")
    take(game, wren, "Large Weapon", "Pistol")
    bandolier = next(at for at, item in enumerate(game.character(wren).items) if item.uses == 3)
    return game, wren, bandolier


def test_an_item_declared_by_using_it_warns_of_the_load():
    """CORE-LOAD-1"""
    game, wren, bandolier = leech_at_the_limit()
    game.do(load.use_item, wren, bandolier, 1)
    assert game.said[-1] == "4 load is over the light limit of 3"


def test_only_the_first_use_of_an_item_declares_it():
    """CORE-LOAD-1"""
    game, wren, place = leech_at_the_limit()
    game.do(load.use_item, wren, place, 0)
    assert take(game, wren) == 3
    for used in (1, 2):
        game.do(load.use_item, wren, place, used)
    assert (take(game, wren), len(game.said)) == (4, 1)


def test_used_armor_is_declared_once():
    """CORE-ARM-1"""
    game = Equipped()
    wren = game.make()
    game.do(load.mark_armor, wren, "armor")
    assert game.said == ["Wren: armor used", "Wren has Armor"]
    game.set(wren, alias="Moth")
    assert len(game.said) == 1


def test_using_an_item_does_not_get_round_a_bar_on_declaring_it():
    game = Equipped("no-heavy-items")
    wren = game.add(load="light", items=(Item(name="Keg", load=2, uses=3),))
    with pytest.raises(RuleError, match="too heavy"):
        game.do(load.use_item, wren, 0, 1)
