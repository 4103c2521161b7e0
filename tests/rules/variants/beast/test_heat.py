import pytest

from moondice.rules.core.clocks.progress import tick_clock
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.prompts import ask


def take_heat(table, exposure="contained", **more):
    table.do(set_phase, "aftermath")
    table.do(ask, "heat")
    table.answer("heat", "Take", exposure=exposure, **more)
    return table.crew.wanted, table.crew.heat


def test_the_dice_held_join_that_scores_heat_and_no_other(table):
    """BEAST-7"""
    who = table.wolf(pool=5)
    table.do(edit, "crew", heat=3)
    table.transform(who)
    assert table.crew.heat == 3
    assert take_heat(table) == (1, 1)
    assert table.beast(who) == (0, 4, 1)
    table.do(set_phase, "score")
    assert take_heat(table, "quiet") == (1, 1)


def test_nothing_that_lessens_the_usual_heat_lessens_it(table):
    """BEAST-7"""
    table.transform(table.wolf(pool=3))
    table.transform(table.wolf(name="Brack", pool=2))
    assert take_heat(table, "quiet", other=-2) == (0, 5)


@pytest.mark.parametrize("resisted", [False, True])
@pytest.mark.parametrize("phase", ["aftermath", "downtime"])
def test_leaving_the_score_does_not_dodge_it(table, phase, resisted):
    """BEAST-6, BEAST-7"""
    table.do(set_phase, "score")
    who = table.wolf(filled=4, pool=5)
    if resisted:
        table.answer("transformation", "Resist")
        table.throw("6")
    table.do(set_phase, phase)
    if phase == "aftermath":
        take_heat(table, "quiet")
    assert (table.crew.heat, table.beast(who)) == (5, (0, 4, 1))


def test_a_hero_draws_none(table):
    """BEAST-21"""
    table.transform(table.wolf(theme="heroic", pool=5))
    assert take_heat(table) == (0, 2)


def test_fear_adds_heat_while_it_runs(table):
    """BEAST-10"""
    table.run_amok(table.wolf(), "m4")
    assert take_heat(table) == (0, 3)
    table.do(tick_clock, "clock-1", 4)
    assert take_heat(table) == (0, 5)


@pytest.mark.parametrize(("die", "stress"), [("5", 0), ("1", 4)])
def test_fear_takes_one_off_vice_before_overindulgence_is_judged(table, die, stress):
    """BEAST-10"""
    table.run_amok(table.wolf(), "m4")
    brack = table.add("Brack", stress=4, actions={"hunt": 1, "wreck": 1, "sway": 1})
    table.open("vice", who=brack)
    table.throw(die)
    assert (table.character(brack).stress, table.prompts("overindulgence")) == (stress, [])


def test_skipping_the_aftermath_takes_the_heat_once(table):
    """BEAST-7"""
    table.transform(table.wolf(pool=3))
    for phase in ("downtime", "score", "downtime"):
        table.do(set_phase, phase)
        assert table.crew.heat == 3


def test_it_waits_for_a_heat_prompt_that_is_put_off(table):
    """BEAST-7"""
    table.transform(table.wolf(pool=3))
    table.do(set_phase, "aftermath")
    table.do(ask, "heat")
    table.do(set_phase, "downtime")
    assert table.crew.heat == 0
    table.answer("heat", "Take 5 heat")


def test_between_scores_a_transformation_draws_none(table):
    """BEAST-7"""
    table.transform(table.wolf(pool=3), "free play")
    assert take_heat(table, "quiet") == (0, 0)


def test_a_score_that_goes_on_after_its_heat_is_taken_still_pays(table):
    """BEAST-7"""
    who = table.wolf(pool=3)
    table.do(set_phase, "score")
    table.do(ask, "heat")
    table.answer("heat", "Take 2 heat")
    table.transform(who)
    assert table.crew.heat == 5
