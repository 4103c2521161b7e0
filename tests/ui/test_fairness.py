from moondice.rules.dice import Source, Throw, parse_dice
from moondice.rules.engine.moves import move
from moondice.rules.engine.rolling import open_roll, throw_dice
from moondice.ui.pages.shared.titles import FAIRNESS


def throw(dice, source=Source.TOWER, **how):
    return move(throw_dice, Throw(dice=parse_dice(dice), source=source, **how))


def roll(gm, dice, *how, **more):
    assert gm.desk.do(open_roll, "fortune", dice=len(dice.split()))
    assert gm.desk.submit(throw(dice, *how, **more))


def section(gm):
    gm.click("Fair dice?", gm.page("Journal"))
    return gm.window.pages["Settings"].sections[FAIRNESS]


def test_only_real_dice_that_stand_are_counted(gm):
    view = section(gm)
    roll(gm, "1 1 4")
    roll(gm, "6 6", Source.ROLLED)
    roll(gm, "5", Source.TYPED, called=True)
    roll(gm, "3 3")
    gm.desk.campaign.amend(throw("3 2", corrected=True))
    gm.desk.do(open_roll, "action", who=gm.named("Wren").id, trait="prowl")
    gm.desk.submit(throw("4 4 m2 m1"))
    roll(gm, "6")
    gm.desk.undo()
    assert view.cards["ordinary"].histogram.faces == [2, 1, 1, 3, 0, 0]
    assert view.cards["moon"].histogram.faces == [1, 1, 0, 0, 0, 0]
    assert gm.words(view).count("Too few throws to tell") == 2


def test_each_kind_of_die_has_its_own_verdict(gm):
    for _ in range(2):
        roll(gm, "6 " * 30)
    view = section(gm)
    assert "These dice look uneven" in gm.words(view.cards["ordinary"])
    assert "Too few" in gm.words(view.cards["moon"])
