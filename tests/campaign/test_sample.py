import pytest

from moondice.campaign import rulebook
from moondice.campaign.packs import shipped_packs
from moondice.campaign.sample import sample_campaign
from moondice.rules.core.clocks.progress import table_clocks
from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.homebrew import situation_offers
from moondice.rules.engine.additions import character_badges
from tests.equipped import Equipped


@pytest.mark.parametrize("edition", ["published", "quick-start"])
def test_the_sample_is_a_crew_of_four_in_mid_score_and_wren_is_a_werewolf(edition):
    game = Equipped()
    game.campaign = sample_campaign(edition)
    wren = game.at_table[0]
    assert [one.name for one in game.at_table] == ["Wren", "Brack", "Tallow", "Isolde"]
    assert (game.table.phase, len(table_clocks(game)), game.campaign.prompts) == ("score", 4, {})
    assert (game.crew.rep, game.crew.heat, game.crew.coin) == (4, 3, 2)
    assert (1, 4) in [(badge.filled, badge.size) for badge in character_badges(game, wren)]
    assert str(game.open("action", who=wren.id, trait="prowl")) == "2 black and 2 moon"
    assert len(game.campaign.factions) == 3


def test_the_sample_is_made_without_one_seven_designs_packs(monkeypatch):
    monkeypatch.setattr(rulebook.RULEBOOK, "packs", lambda: shipped_packs()[:1])
    campaign = sample_campaign()
    assert (campaign.characters["character-1"].rating("prowl"), campaign.factions) == (2, {})


@pytest.mark.parametrize("variants", [(), ("quick-start",)])
def test_war_in_crows_foot_is_offered_in_either_edition(variants):
    """QS-14"""
    game = Equipped(*variants)
    game.take(situation_offers(game), "Start with War in Crow's Foot")
    campaign = game.campaign
    assert [(one.name, one.tier, one.hold) for one in campaign.factions.values()] == [
        ("The Lampblacks", 2, "weak"),
        ("The Red Sashes", 2, "weak"),
        ("The Crows", 2, "weak"),
    ]
    assert [npc.name for npc in campaign.npcs.values()] == ["Bazso Baz", "Mylera Klev", "Lyssa"]
    clocks = [(one.size, one.visibility) for one in campaign.clocks.values()]
    assert clocks == [(8, "hidden"), (8, "hidden"), (6, "hidden")]
    assert "Lyssa killed Roric" in campaign.factions["faction-3"].secrets
    assert not situation_offers(game)


def test_a_situation_adds_only_the_factions_that_are_missing():
    game = Equipped()
    game.faction("crows", status=2)
    game.take(situation_offers(game), "Start")
    game.do(delete, "faction-2")
    game.take(situation_offers(game), "Start")
    assert [one.status for one in game.campaign.factions.values()] == [2, 0, 0]
