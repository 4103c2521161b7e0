import pytest

from moondice.rules.core.character.coin import gain_stash
from moondice.rules.core.character.stress import add_trauma, set_standing
from moondice.rules.core.crew.claims import claim_offers, in_reach, seize_claim
from moondice.rules.core.crew.cohorts import cohort_terms
from moondice.rules.core.crew.founding import set_crew_type
from moondice.rules.engine.additions import table_offers
from moondice.rules.engine.prompts import ask
from moondice.rules.model.character import Item
from tests.housemates import House

THREE = ("Cold", "Soft", "Haunted")
CLAIM = "One last score: Wren"


def test_forty_stash_is_a_trauma_only_once():
    """HOUSE-14."""
    game = House("comfort-zone")
    who = game.add(stash=38)
    for change, traumas in ((1, 0), (1, 1), (-4, 1), (4, 1)):
        game.do(gain_stash, who, change)
        assert game.character(who).traumas == ("Comfortable",) * traumas
    assert not game.prompts("career ends")


def test_a_comfortable_retiree_leaves_the_crew_four_coin():
    """HOUSE-14 and HOUSE-15: their worked case."""
    game = House("comfort-zone", "retirement-bonus")
    who = game.add(stash=39, traumas=THREE)
    game.do(gain_stash, who, 1)
    game.answer("career ends", "Retire")
    assert (game.character(who).traumas[-1], game.crew.coin) == ("Comfortable", 4)


@pytest.mark.parametrize("phases", [("downtime",), ("score",)])
def test_they_may_stay_for_the_next_score_and_no_longer(phases):
    """HOUSE-14."""
    game = House()
    game.add(stash=40, traumas=THREE)
    game.enter(*phases)
    assert game.flip("comfort-zone") == ["Wren is now Comfortable"]
    game.answer("career ends", "After the next score")
    game.enter("downtime", "score")
    assert not game.prompts("career ends")
    game.enter("downtime")
    assert game.labels("career ends") == ["Retire", "Go to prison for the crew"]


def test_any_retirement_pays_but_only_the_first():
    """HOUSE-15."""
    game = House("retirement-bonus")
    who = game.add(stash=29)
    for standing, coin in (("prison", 0), ("retired", 2), ("active", 2), ("retired", 2)):
        game.do(set_standing, who, standing)
        assert game.crew.coin == coin


def retired(*variants):
    game = House("one-last-score", *variants)
    game.found("Shadows")
    who = game.make("Lurk", player="Ada")
    game.do(set_standing, who, "retired")
    return game, who


def called_back(option, *variants):
    game, who = retired(*variants)
    place = game.place_of(CLAIM)
    assert "Bring Wren back…" not in [one.label for one in claim_offers(game, place)]
    game.do(seize_claim, place)
    game.enter("downtime", "plan")
    game.take(claim_offers(game, place), "Bring Wren back")
    game.answer("one last score", option, dot="prowl")
    return game, who


def test_each_retiree_is_a_contact_and_a_claim_at_the_far_edge():
    """HOUSE-16."""
    game, _ = retired()
    game.flip("one-last-score")
    game.do(set_standing, game.add("Brack"), "retired")
    assert "New claim: One last score: Brack" in game.flip("one-last-score")
    assert [game.name_of(tie.npc) for tie in game.crew.ties] == ["Wren", "Brack"]
    assert [(one.square, one.held) for one in game.crew.claims[15:]] == [(16, False), (20, False)]
    assert not in_reach(game.crew, game.crew.claims[15])
    for square in (13, 14, 15):
        game.do(seize_claim, square - 1)
    game.do(seize_claim, 8)
    game.do(seize_claim, 9)
    assert in_reach(game.crew, game.crew.claims[16])


def test_they_return_with_one_more_dot_and_then_are_gone_for_good():
    """HOUSE-16."""
    game, who = called_back("Ada runs them")
    assert [one.id for one in game.at_table] == [who]
    assert game.open("action", who=who, trait="prowl").dice == 2 + 1
    game.enter("score", "downtime")
    assert (game.character(who).standing, game.character(who).rating("prowl")) == ("retired", 2)
    assert "Bring Wren back…" not in game.menu(who)
    assert len(game.crew.claims) == 16


def test_a_second_special_item_takes_a_flashback():
    """HOUSE-16."""
    game, who = called_back("Ada runs them")
    first, second, *_ = (one.name for one in game.character(who).items if one.special)
    for name in (first, "Lantern", second):
        game.carry(who, name)
    assert game.carried(who) == [first, "Lantern"]
    game.answer("item flashback", "They have it")
    assert (second in game.carried(who), game.stress(who)) == (True, 1)


def test_run_by_the_gm_they_are_an_elite_expert():
    """HOUSE-16."""
    game, who = called_back("The GM runs them")
    [cohort] = game.campaign.cohorts.values()
    assert (cohort.name, cohort.kind, game.at_table) == ("Wren", "expert", [])
    assert sum(term.dice for term in cohort_terms(game, cohort)) == (0 + 1) + 1
    game.enter("score", "downtime")
    assert not game.campaign.cohorts
    assert "Bring Wren back…" not in game.menu(who)


def test_switching_off_in_mid_score_leaves_the_last_score_still_to_come():
    """HOUSE-16."""
    game, who = called_back("Ada runs them")
    game.flip("one-last-score")
    assert (game.character(who).standing, game.character(who).rating("prowl")) == ("retired", 2)
    game.flip("one-last-score")
    assert "Bring Wren back…" in game.menu(who)


def test_a_new_crew_type_keeps_the_retirees_claim():
    """HOUSE-16."""
    game, _ = retired()
    game.do(set_crew_type, "Hawkers")
    assert [(one.name, one.square) for one in game.crew.claims[15:]] == [(CLAIM, 16)]
    game.do(seize_claim, 15)
    game.do(set_crew_type, "Bravos")
    assert [(one.name, one.held) for one in game.crew.claims[15:]] == [(CLAIM, True)]


def test_the_score_that_won_the_claim_is_not_their_last():
    """HOUSE-16: called back in its aftermath, they would be gone with the payoff."""
    game, who = retired()
    game.enter("score", "aftermath")
    game.do(seize_claim, game.place_of(CLAIM))
    game.from_menu(who, "Bring Wren back")
    assert game.labels("one last score") == []
    game.do(ask, "payoff")
    game.answer("payoff", "Take")
    game.answer("one last score", "Ada runs them")
    game.enter("downtime", "score")
    assert [one.id for one in game.at_table] == [who]


def test_comfort_comes_only_to_those_in_play():
    """HOUSE-14."""
    game = House()
    for standing in ("retired", "dead"):
        game.add(stash=40, standing=standing)
    assert game.flip("comfort-zone") == []


def test_only_comfort_as_the_last_trauma_buys_another_score():
    """HOUSE-14."""
    game = House("comfort-zone")
    who = game.add(stash=39, traumas=THREE[:2])
    game.do(gain_stash, who, 1)
    game.do(add_trauma, who, "Vicious")
    assert "After the next score" not in game.labels("career ends")


def test_one_who_stays_on_is_marked_until_a_trauma_is_lifted():
    """HOUSE-14."""
    game = House("comfort-zone")
    who = game.add(stash=39, traumas=THREE)
    game.do(gain_stash, who, 1)
    game.do(ask, "flashback", who=who)
    assert "After the next score" not in game.labels("flashback")
    game.answer("career ends", "After the next score")
    assert game.badges(who) == ["Retiring soon"]
    assert game.flip("comfort-zone") == ["Wren stays Comfortable", "Wren’s retirement falls due"]
    assert game.prompts("career ends")
    game.flip("comfort-zone")
    game.set(who, traumas=THREE)
    assert game.badges(who) == []


def test_one_who_retired_before_the_bonus_never_pays_it():
    """HOUSE-15."""
    game = House()
    who = game.add(stash=20, standing="retired")
    assert game.flip("retirement-bonus") == ["Wren has retired already, and leaves nothing"]
    for standing in ("active", "retired"):
        game.do(set_standing, who, standing)
    game.flip("retirement-bonus")
    assert (game.flip("retirement-bonus"), game.crew.coin) == ([], 0)


@pytest.mark.parametrize("standing", ["away", "prison", "dead"])
def test_only_a_retiree_can_be_called_back(standing):
    """HOUSE-16."""
    game, who = retired()
    game.do(seize_claim, game.place_of(CLAIM))
    for one in (who, game.add("Brack")):
        game.do(set_standing, one, standing)
    assert len(game.crew.claims) == 16
    assert "Bring Wren back…" not in game.menu(who)


def test_the_table_offers_them_while_planning_and_marks_them_while_back():
    """HOUSE-16."""
    game, who = retired()
    game.do(seize_claim, game.place_of(CLAIM))
    assert "Bring Wren back…" not in [one.label for one in table_offers(game)]
    game.enter("plan")
    game.take(table_offers(game), "Bring Wren back")
    assert (game.card("one last score").controls[1].options["prowl"], game.badges(who)) == (
        "Prowl 2 → 3",
        [],
    )
    game.answer("one last score", "Ada runs them")
    assert game.badges(who) == ["One last score"]


@pytest.mark.parametrize("phases", [("plan",), ("score", "downtime", "aftermath")])
def test_with_no_score_under_way_they_stay_for_just_one(phases):
    """HOUSE-14."""
    game = House("comfort-zone")
    who = game.add(stash=39, traumas=THREE)
    game.enter(*phases)
    game.do(gain_stash, who, 1)
    game.answer("career ends", "After the next score")
    game.enter("score", "downtime")
    assert game.prompts("career ends")


def test_only_a_retiree_is_held_to_one_special_item_and_four_dots():
    """HOUSE-16."""
    game, who = retired()
    game.set(who, actions={"prowl": 4})
    game.do(seize_claim, game.place_of(CLAIM))
    game.from_menu(who, "Bring Wren back")
    assert "prowl" not in game.card("one last score").controls[1].options
    game.answer("one last score", "Ada runs them")
    first, second, *_ = (one.name for one in game.character(who).items if one.special)
    for name in ("Lantern", first):
        game.carry(who, name)
    assert game.carried(who) == [first, "Lantern"]
    other = game.make("Lurk", "Brack")
    for name in (first, second):
        game.carry(other, name)
    assert game.carried(other) == [first, second]


def test_a_retiree_comes_back_restocked_but_for_a_consumable_invention():
    """HOUSE-16, CORE-INV-2."""
    game, who = retired()
    spent = Item(name="Bandolier", uses=2, used=2)
    game.set(who, items=(spent, spent.but(name="Flamer", drawbacks=("consumable",))))
    game.do(seize_claim, game.place_of(CLAIM))
    game.from_menu(who, "Bring Wren back")
    game.answer("one last score", "Ada runs them")
    assert [one.used for one in game.character(who).items] == [0, 2]
