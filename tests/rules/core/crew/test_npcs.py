from random import Random

from moondice.rules.core.crew.npcs import add_npc, set_tie, suggest_names, tie_to, ties_of
from moondice.rules.core.table.homebrew import situation_offers
from tests.equipped import Equipped


def test_one_person_is_one_thing_to_each_until_the_tie_is_cut():
    game = Equipped()
    wren = game.add()
    game.do(tie_to, wren, "The Tinker", "friend")
    game.do(tie_to, wren, " tinker", "rival")
    game.do(tie_to, "crew", "Tinker", "contact")
    assert ties_of(game, "npc-1") == [(wren, "rival"), ("crew", "contact")]
    game.do(set_tie, wren, "npc-1", None)
    assert ties_of(game, "npc-1") == [("crew", "contact")]


def test_a_suggested_name_shares_no_part_with_anyones():
    game = Equipped()
    [name] = suggest_names(game, Random(1), 1)
    game.do(add_npc, name)
    others = suggest_names(game, Random(1), 5)
    assert len(others) == 5 and not set(name.split()) & set(" ".join(others).split())


def test_a_situation_brings_the_factions_that_are_missing_with_their_people_and_clocks():
    """QS-14"""
    game = Equipped()
    game.faction("lampblacks")
    game.take(situation_offers(game), "Start with War")
    campaign = game.campaign
    assert [one.name for one in campaign.npcs.values()] == ["Mylera Klev", "Lyssa"]
    clocks = [
        (game.name_of(one.owner), one.size, one.visibility) for one in campaign.clocks.values()
    ]
    assert clocks == [("The Red Sashes", 8, "hidden"), ("The Crows", 6, "hidden")]
    assert situation_offers(game) == []
