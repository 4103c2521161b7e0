"""Phones move while the GM is typing, pointing or choosing. The GM's own work is not disturbed."""

from functools import partial
from itertools import count
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from moondice.host import phone_control
from moondice.rules.core.character.guide import begin_character
from moondice.rules.core.table.edits import edit
from moondice.ui.shell import overtaking
from moondice.ui.shell.overtaking import OVERTAKEN
from moondice.ui.widgets.buttons import MenuChip
from tests.driving import settle
from tests.host.test_seats_at_random import take_a_turn
from tests.phones.loopback import Loopback
from tests.ui.phoning import Phone


@pytest.fixture
def gm(launch, sample_path, monkeypatch):
    """Time stands still, so every click comes just after the phone's move, until `gm.pause()`."""
    now = [0.0]
    monkeypatch.setattr(overtaking, "monotonic", lambda: now[0])
    monkeypatch.setattr(phone_control, "PATIENCE", 3600)  # its notice would replace another
    gm = launch(sample_path, Loopback)
    gm.pause = lambda: now.insert(0, now[0] + 1)
    gm.desk.phones.choose()
    pointer = QCursor.pos()
    yield gm
    QCursor.setPos(pointer)


def point_at(gm, widget):
    """Gives a function that clicks on that spot, whatever is there by then."""
    spot = widget.mapTo(gm.window, widget.rect().center())
    QCursor.setPos(gm.window.mapToGlobal(spot))

    def click():
        under = gm.window.childAt(spot)
        QTest.mouseClick(under, Qt.MouseButton.LeftButton, pos=under.mapFrom(gm.window, spot))
        settle()

    return click


def test_a_phone_leaves_the_keyboard_the_notice_and_a_half_filled_prompt_alone(gm):
    wren, brack = Phone(gm, "Wren"), Phone(gm, "Brack")
    gm.click("End the evening")
    gm.type("The Crows want their ledger back")
    [(key, form)] = gm.panel.prompts.views.widgets.items()
    mine = next(one for one in form.form.blocks[gm.named("Isolde").id].lines.widgets.values())
    gm.click_box(mine.dots, 1)
    gm.desk.tell("Read me", bad=True)
    focus, bar = gm.window.focusWidget(), gm.panel._scroll.verticalScrollBar()
    bar.setValue(40)

    label = next(one.label for one in form.card().controls if one.by == wren.seat)
    assert wren.tap(label, 2) == brack.tap("Flashback") == wren.open("Prowl") == ""
    theirs = next(iter(form.form.blocks[wren.seat].lines.widgets.values()))
    assert (mine.dots.filled, theirs.dots.filled) == (1, 2)
    first, _flashback = gm.panel.prompts.views.widgets
    assert (first, gm.window.focusWidget(), bar.value(), gm.notice) == (key, focus, 40, "Read me")

    gm.click(name := gm.card("Wren").name)
    name.selectAll()
    gm.type("Wr", enter=False)
    with gm.desk.authority.acting_for(wren.seat):
        gm.desk.do(edit, wren.seat, name="Linnet")
    gm.type("aith")
    assert wren.sheet.name == "Wraith"


def test_a_click_or_a_key_meant_for_what_a_phone_has_just_changed_does_nothing(gm):
    brack, isolde = Phone(gm, "Brack"), Phone(gm, "Isolde")
    gm.action("Brack", "skirmish")
    click = point_at(gm, gm.button("Push"))
    brack.tap("Push", True)
    click()  # which would have switched it off again
    assert (gm.notice, gm.game.campaign.roll.settings["push"]) == (OVERTAKEN, True)

    click = point_at(gm, gm.button("Desperate"))
    brack.tap("Push", False)
    click()  # this one has not changed
    assert gm.game.campaign.roll.settings["position"] == "desperate"

    click, before = point_at(gm, gm.button("Great")), gm.game.campaign.roll
    isolde.open("Sway")  # her line pushes the roll down
    click()
    assert (gm.notice, gm.game.campaign.roll) == (OVERTAKEN, before)

    gm.window.notices.hide()
    brack.throw(6, 2)
    gm.press("Backspace")  # it would now discard his throw
    assert (gm.notice, gm.game.campaign.last.result.headline) == (OVERTAKEN, "Success")
    gm.pause()
    gm.press("Backspace")
    assert gm.game.campaign.roll.who == brack.seat


def test_dice_words_and_a_menu_for_one_roll_never_land_on_the_next(gm):
    brack, isolde = Phone(gm, "Brack"), Phone(gm, "Isolde")
    gm.action("Brack", "skirmish")
    gm.type("6", enter=False)
    brack.throw(3, 2)
    isolde.open("Sway")
    gm.pause()
    gm.type("6")
    assert "have not counted" in gm.notice
    assert (gm.game.campaign.roll.throw, gm.roll.dice.field.text()) == (None, "66")
    gm.press("Esc")

    gm.click(gm.roll.form.fields(optional=True)[0])
    gm.type("Bribe the", enter=False)
    isolde.throw(*[1] * isolde.roll["pool"]["dice"])
    brack.open("Skirmish")
    gm.type(" porter", enter=False)
    assert gm.window.quick.field.text() == "Bribe the porter"
    assert "Bribe" not in str(gm.game.campaign.roll)
    gm.press("Esc")

    gm.pause()
    gm.click(next(one for one in gm.roll.findChildren(MenuChip) if one.text() == "Clock"))
    menu = QApplication.activePopupWidget()
    brack.tap("Push", True)
    assert all(line.isEnabled() for line in menu.actions())
    brack.throw(4, 4, 4)
    isolde.open("Sway")
    assert menu.isVisible() and not any(line.isEnabled() for line in menu.actions())
    menu.close()


def test_enter_does_not_answer_the_question_that_a_phone_has_just_gone_on_to(gm):
    gm.desk.do(begin_character, "Moth")
    moth = Phone(gm, "Moth")
    assert moth.tap("Cutter") == ""
    [guide] = gm.panel.prompts.views.widgets.values()
    guide.take_keys()
    gm.pause()
    assert moth.tap("Next") == ""
    gm.press("Return")
    assert (gm.notice, guide.title.text()) == (OVERTAKEN, "Moth: Actions, 3 of 7")


def test_whatever_the_phones_do_the_gm_keeps_the_keyboard_and_the_roll(gm, monkeypatch):
    monkeypatch.setattr(
        "moondice.devices.tray.reading.SystemRandom", partial(next, map(Random, count()))
    )
    rng, phones = Random(1), [Phone(gm, name) for name in ("Wren", "Brack", "Tallow")]
    gm.action("Isolde", "sway")
    serial, field = gm.game.campaign.roll.serial, gm.roll.form.widget("purpose")
    gm.click(field)
    start = gm.desk.authority.revision
    for typed in range(1, 21):
        take_a_turn(rng, rng.choice(phones))
        gm.type("a", enter=False)
        assert (gm.window.focusWidget(), field.text()) == (field, "a" * typed)
        assert gm.game.campaign.roll.serial == serial
        assert gm.table.isVisible() and not gm.notice
    assert gm.desk.authority.revision - start > 3
