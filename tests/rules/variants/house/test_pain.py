import pytest

from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.downtime.healing import HealerSettings
from moondice.rules.engine.additions import character_badges
from moondice.rules.model.character import Harm
from moondice.rules.variants.house.pain import pain_of, set_pain
from moondice.rules.views.audience import SeenClock
from moondice.rules.views.table import players_view
from tests.housemates import House


def hurting(filled, *levels):
    game = House("pain-clock")
    who = game.add(stress=8, harm=tuple(Harm(level=one) for one in levels))
    game.do(set_pain, who, filled)
    game.enter("downtime")
    return game, who


def pain(game, who):
    return pain_of(game, game.character(who))


@pytest.mark.parametrize(("start", "end"), [(3, 5), (5, 6)])
@pytest.mark.parametrize("track", ["Playbook", "Prowess"])
def test_bringing_a_harm_into_play_gives_xp_and_marks_its_level(track, start, end):
    """HOUSE-12, and its worked case. HOUSE-13: nothing carries over, and nothing heals yet."""
    game, who = hurting(start, 1, 2)
    game.from_menu(who, "Bring a harm into play")
    game.answer("invoke harm", track)
    assert (game.character(who).xp, game.harm(who)) == ({track.lower(): 1}, [1, 2])
    assert players_view(game).characters[0].clocks == (SeenClock("Pain", end, 6),)


def test_a_harm_that_hampered_a_roll_is_offered_once():
    """HOUSE-12."""
    game, who = hurting(0, 1, 2)
    game.roll("action", "6 6", who=who, trait="prowl")
    assert "Mark pain and xp…" not in game.next_labels
    game.roll("action", "6 6", who=who, trait="prowl", harm_1=True)
    game.next("Mark pain")
    assert game.labels("invoke harm") == ["Playbook xp", "Prowess xp"]
    game.answer("invoke harm", "Prowess")
    assert pain(game, who) == 1
    assert "Mark pain and xp…" not in game.next_labels


@pytest.mark.parametrize(("filled", "harm", "after"), [(6, [1], 0), (5, [1, 2], 5)])
def test_with_the_clock_full_vice_heals(filled, harm, after):
    """HOUSE-13, and its worked case."""
    game, who = hurting(filled, 2, 1)
    game.roll("vice", "2 3", who=who)
    assert (game.harm(who), pain(game, who)) == (harm, after)


@pytest.mark.parametrize(("die", "harm", "after"), [("1", [3], 5), ("4", [2], 0), ("6", [2], 1)])
def test_a_healer_ticks_the_clock_and_spare_ticks_carry_over(die, harm, after):
    """HOUSE-13."""
    game, who = hurting(4, 3)
    game.roll("recover", die, who=who)
    assert (game.harm(who), pain(game, who)) == (harm, after)


def test_new_harm_leaves_the_clock_alone():
    """HOUSE-13."""
    game, who = hurting(4, 1)
    game.do(take_harm, who, 2)
    assert pain(game, who) == 4


def test_vigorous_keeps_one_segment_filled():
    """HOUSE-13."""
    game, who = hurting(0, 2)
    game.give("Vigorous", who)
    [badge] = character_badges(game, game.character(who))
    assert (badge.filled, badge.size) == (1, 6)
    game.do(badge.fill(6))
    game.roll("vice", "2 3", who=who)
    assert (game.harm(who), pain(game, who)) == ([1], 1)


@pytest.mark.parametrize(("filled", "healing"), [(2, 2), (6, 3)])
def test_switching_turns_pain_into_healing_and_back(filled, healing):
    """HOUSE-12."""
    game, who = hurting(filled, 2)
    assert f"pain {filled} → healing {healing} of 4" in game.flip("pain-clock")[0]
    assert game.character(who).healing == healing
    assert game.flip("pain-clock") == [f"Wren: healing {healing} → pain {filled} of 6"]
    assert (pain(game, who), game.character(who).healing) == (filled, 0)


def test_vigorous_segment_is_not_turned_into_healing():
    """HOUSE-13."""
    game, who = hurting(2, 2)
    game.give("Vigorous", who)
    assert game.flip("pain-clock") == ["Wren: pain 2 → healing 1 of 3"]
    game.flip("pain-clock")
    assert pain(game, who) == 2


def test_a_harm_that_is_felt_less_still_marks_its_own_level():
    """HOUSE-12."""
    game, who = hurting(0, 2)
    game.give("Tough as Nails", who)
    game.roll("action", "6 6", who=who, trait="prowl", harm_1=True)
    game.next("Mark pain")
    game.answer("invoke harm", "Playbook")
    assert pain(game, who) == 2


@pytest.mark.parametrize(("filled", "detail"), [(5, ""), (6, "vice will heal")])
def test_a_full_clock_says_what_comes_next(filled, detail):
    """HOUSE-13."""
    game, who = hurting(filled, 1)
    assert character_badges(game, game.character(who))[0].detail == detail


def test_fatal_harm_is_not_played_for_xp():
    """HOUSE-12."""
    game, who = hurting(0, 4)
    assert "Bring a harm into play…" not in game.menu(who)


def test_nobody_toughs_it_out():
    """HOUSE-13."""
    game = House("pain-clock")
    who = game.add(harm=(Harm(level=2),))
    game.do(set_pain, who, 5)
    game.enter("downtime")
    game.open("recover", who=who, healer="untreated")
    assert HealerSettings.of(game.campaign.roll).healer == "hired"
