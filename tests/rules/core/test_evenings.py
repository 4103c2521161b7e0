import re

import pytest

from moondice.rules.core.character.stress import set_standing, take_stress
from moondice.rules.core.handbook.reference import RuleEntry, in_place_of, reference
from moondice.rules.engine.additions import table_offers
from moondice.rules.engine.prompts import ask
from moondice.rules.views.table import players_view
from tests.evening import Evening


@pytest.fixture
def game():
    game = Evening()
    game.wren, game.brack = game.add("Wren", stress=1), game.add("Brack")
    start(game, **{f"here {game.brack}": False})
    return game


def start(game, **answers):
    game.take(table_offers(game), "Start the evening")
    game.answer("start evening", "Begin", **answers)


def end(game, **answers):
    game.take(table_offers(game), "End the evening")
    game.answer("end evening", "On to xp", **answers)


def marks(who, *numbers, track=None):
    answers = {f"xp {who} {place}": number for place, number in enumerate(numbers)}
    return answers | {f"track {who}": track} if track else answers


def asked(game):
    return list(dict.fromkeys(one.by for one in game.card("evening xp").controls))


def test_only_those_present_are_at_the_table_and_asked_about_xp(game):
    assert (game.table.evening, [one.name for one in game.at_table]) == (1, ["Wren"])
    end(game)
    assert asked(game) == [game.wren, "crew"]


def test_a_score_spans_evenings_and_the_next_opens_with_a_recap(game):
    game.do(ask, "plan")
    game.answer("plan", "That is", name="The vault")
    game.enter("score")
    end(game, recap="The door swings open")
    start(game)
    assert game.said == [
        "Evening 2 begins",
        "At the table: Wren and Brack",
        "Last time: The door swings open.",
        "Last time: Play stopped in the middle of The vault.",
    ]
    game.enter("aftermath")
    game.follow("Payoff", "Work out")
    game.answer("payoff", "Take", haul="small")
    game.answer("heat", "Take")
    game.enter("free play")
    end(game)
    game.take(table_offers(game), "Start the evening")
    assert game.card("start evening").prompt.settings["told"] == (
        "The crew saw out The vault. The payoff was 4 coin and 2 rep. It brought 2 heat."
    )


def test_each_trigger_gives_up_to_two_xp_on_any_tracks(game):
    """CORE-XP-2."""
    end(game)
    game.answer("evening xp", "Mark", **marks(game.wren, 2, 3, 1, track="split"))
    assert game.card("place xp").title == "Wren: 5 xp to place"
    for track in ("Insight", "Playbook", "Insight", "Resolve", "Insight"):
        game.answer("place xp", track)
    assert game.character(game.wren).xp == {"insight": 3, "playbook": 1, "resolve": 1}
    assert not game.prompts("place xp")


@pytest.mark.parametrize(("dice", "xp"), [("1 1", {}), ("6 6", {"playbook": 1})])
def test_overindulging_is_trouble_and_plain_indulging_is_not(game, dice, xp):
    """CORE-XP-2."""
    game.roll("vice", dice, who=game.wren)
    end(game)
    game.answer("evening xp", "Mark")
    assert game.character(game.wren).xp == xp


def test_an_ability_adds_a_trigger(game):
    game.give("Vengeful", game.wren)
    end(game)
    game.answer("evening xp", "Mark", **marks(game.wren, 1, 0, 0, 2, track="resolve"))
    assert game.character(game.wren).xp == {"resolve": 3}


def test_the_crew_has_four_triggers(game):
    """CORE-XP-4."""
    end(game)
    game.answer("evening xp", "Mark", **marks("crew", 2, 2, 2, 1, 2))
    assert game.crew.xp == 7


def test_the_reference_covers_every_published_rule(game):
    last = {
        "DICE": 2, "ATT": 2, "ACT": 8, "RES": 3, "ARM": 2, "FOR": 1, "INFO": 1, "ENG": 3,
        "FLASH": 1, "TEAM": 4, "STR": 2, "HARM": 2, "LOAD": 2, "COIN": 3, "CLK": 2, "PAY": 3,
        "HEAT": 2, "ENT": 2, "JAIL": 4, "DT": 7, "REC": 3, "VICE": 3, "NPC": 1, "MAG": 1, "RIT": 2,
        "INV": 2, "XP": 5, "CREW": 6, "COH": 3, "FAC": 2, "NEW": 4,
    }  # fmt: skip
    expected = {f"CORE-{part}-{n}" for part in last for n in range(1, last[part] + 1)}
    assert {id for entry in reference(game) for id in entry.ids} == expected
    assert all(len({len(row) for row in entry.table}) <= 1 for entry in reference(game))


def test_the_reference_speaks_the_campaigns_edition():
    words = str(reference(Evening("quick-start")))
    assert "Daring" in words
    assert not re.search("[Rr]isky", words)


def test_a_variants_entry_takes_the_place_of_the_rule_it_replaces(game):
    before = [one.title for one in reference(game)]
    after = in_place_of(
        reference(game), ["CORE-REC-2", "CORE-REC-3"], RuleEntry("Pain", "Downtime")
    )
    place = before.index("Recovery")
    assert [one.title for one in after] == [*before[:place], "Pain", *before[place + 2 :]]


@pytest.mark.parametrize(("standing", "still"), [("away", 1), ("prison", 1), ("dead", 0)])
def test_whoever_left_play_this_evening_is_still_asked_about_its_xp(game, standing, still):
    """CORE-XP-2, CORE-VICE-2."""
    for who in (game.wren, game.brack):
        game.do(set_standing, who, standing)
    for _ in range(2):
        end(game)
        start(game)
    assert asked(game) == [game.wren] * still + ["crew"]


@pytest.mark.parametrize(
    ("typed", "title"),
    [("DEVIL'S bargain", "The Devil’s Bargain"), ("1-3 poor", "Fortune"), ("-3 hold", "War")],
)
def test_a_rule_is_found_by_the_marks_that_a_keyboard_has(game, typed, title):
    found = [one.title for one in reference(game) if one.matches(typed)]
    assert title in found and "Coin" not in found


def test_the_whole_crews_xp_is_one_form_which_players_see_being_filled_in(game):
    """CORE-XP-2, CORE-XP-4."""
    game.set(game.brack, present=True)
    end(game)
    [prompt] = game.campaign.prompts
    answers = marks(game.wren, 2, 1) | marks(game.brack, 0, 1, track="insight") | marks("crew", 1)
    wren, brack, crew = players_view(game, forms={prompt: answers}).decision.options
    assert [one.marks.filled for one in wren.costs if one.marks] == [2, 1, 0]
    assert (brack.label, brack.costs[-1].text, crew.label) == (
        "Brack",
        "Goes to: Insight",
        "The crew",
    )
    game.answer("evening xp", "Mark", **answers)
    assert [one.xp for one in game.at_table] == [{"playbook": 3}, {"insight": 1}]
    assert (game.crew.xp, game.campaign.prompts) == (1, {})


def test_a_trauma_is_in_the_next_recap(game):
    game.do(take_stress, game.wren, 9)
    end(game)
    start(game)
    assert game.said[-1] == "Last time: Wren was pushed past their limit."
