import pytest

from moondice.rules.core.character.creation import Concept, asks_for_alias, extra_stages
from moondice.rules.core.character.load import armor_boxes, choose_load, load_warning, set_carried
from moondice.rules.engine.additions import character_facts
from moondice.rules.errors import RuleError
from moondice.rules.variants.house import heavy_items
from moondice.rules.variants.house.aliases import NAMING, Naming
from tests.housemates import House


def travelling_light(*variants):
    game = House(*variants)
    who = game.make()
    game.do(choose_load, who, "light")
    return game, who


def test_a_light_load_has_no_room_for_a_heavy_item():
    """HOUSE-10."""
    game, who = travelling_light("no-heavy-items")
    with pytest.raises(RuleError, match="too heavy for a light load"):
        game.carry(who, "Armor")
    assert armor_boxes(game, game.character(who)) == []
    game.carry(who, "Lantern")
    game.do(choose_load, who, "normal")
    game.carry(who, "Armor")
    assert game.carried(who) == ["Armor"]


def test_what_is_carried_already_stays_with_a_warning():
    """HOUSE-10."""
    game, who = travelling_light()
    game.carry(who, "Armor")
    game.carry(who, "Lantern")
    assert game.flip("no-heavy-items") == ["Wren keeps Armor for now, with a warning"]
    assert load_warning(game, game.character(who)) == "Too heavy for a light load: Armor"


@pytest.mark.parametrize("stress", [None, 0, 2])
def test_a_flashback_allows_it_after_all(stress):
    """HOUSE-10."""
    game, who = travelling_light("no-heavy-items", "heavy-by-flashback")
    if stress is not None:
        game.do(heavy_items.STRESS.turn, stress)
    game.carry(who, "Armor")
    assert game.carried(who) == []
    game.answer("item flashback", "They have it")
    assert (game.carried(who), game.stress(who)) == (["Armor"], 1 if stress is None else stress)
    assert not load_warning(game, game.character(who))


@pytest.mark.parametrize(("verdict", "items"), [("They have it", ["Armor"]), ("They do not", [])])
def test_the_gm_may_want_a_roll_for_it(verdict, items):
    """HOUSE-10."""
    game, who = travelling_light("no-heavy-items", "heavy-by-flashback")
    game.carry(who, "Armor")
    game.answer("item flashback", "It needs a roll")
    assert (game.campaign.roll.kind, game.campaign.roll.who) == ("action", who)
    game.answer("item flashback", verdict)
    assert (game.carried(who), game.stress(who)) == (items, 1)


def test_another_player_gives_the_alias_in_the_last_step():
    """HOUSE-11."""
    game = House("friendly-aliases")
    game.add("Brack", player="Ada")
    game.add("Old Wren", player="Bo")
    assert not asks_for_alias(game)
    assert list(extra_stages(game, Concept(player="bo"))[-1].controls[0].options) == ["Ada"]
    who = game.make(player="Bo", answers={"alias": " Moth ", "reason": "Drawn to lamps"})
    assert game.character(who).alias == "Moth"
    assert NAMING.get(game.character(who)) == Naming(namer="Ada", reason="Drawn to lamps")
    assert not game.prompts("alias")


def test_an_alias_left_blank_waits_until_everyone_is_made():
    """HOUSE-11."""
    game = House("friendly-aliases")
    who = game.make(look="Soot and lace", vice="Luxury")
    game.add("Brack", player="Ada")
    assert "Look: Soot and lace\nVice: Luxury" in game.card("alias").text
    assert game.labels("alias") == []
    game.answer("alias", "It sticks", alias="Moth", reason="Lamps")
    assert (game.character(who).alias, game.said) == ("Moth", ["Ada calls Wren “Moth”: Lamps"])


def test_the_flashback_is_not_asked_for_an_item_that_is_in_hand():
    """HOUSE-10."""
    game, who = travelling_light("no-heavy-items", "heavy-by-flashback")
    game.carry(who, "Armor")
    game.do(set_carried, who, [one.name for one in game.character(who).items].index("Armor"), True)
    assert not game.prompts("item flashback")


def test_the_story_of_an_alias_is_printed_while_the_alias_lasts():
    """HOUSE-11."""
    game = House("friendly-aliases")
    who = game.add(alias="Sparrow")

    def story():
        return [one.value for one in character_facts(game, game.character(who))]

    assert story() == []
    game.from_menu(who, "Give them an alias")
    assert game.card("alias").controls[0].label == "Which player gives it?"
    game.answer("alias", "It sticks", namer="Ada", alias="Moth", reason="Lamps")
    assert (story(), "Give them an alias…" in game.menu(who)) == (["From Ada: Lamps"], False)
    game.set(who, alias="")
    game.add("Brack")
    game.from_menu(who, "Give them an alias")
    assert (story(), list(game.card("alias").controls[0].options)) == ([], ["Brack’s player"])
