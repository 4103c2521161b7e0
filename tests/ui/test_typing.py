"""Questions that ask for words, and words that nothing asked for."""

from random import Random

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from moondice.devices.tray.reading import ReadDie, Reading
from moondice.rules.core.downtime.projects import ProjectSettings
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.dice import Source
from moondice.rules.engine.controls import Words
from moondice.rules.engine.prompts import ask
from moondice.rules.model.pending import Prompt
from moondice.ui.pages.table.checklist import Checklist
from moondice.ui.widgets.text import Field, Notes, is_for_typing
from tests.driving import settle

PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
SAID = (
    "rumour blood fire harm can never just more vice pay dark brew wolfsbane a I 6 42 3/8 +1d - "
    "m5 Rook Bazso Flint Harker Coil Nyryx Jenny Mylera Vey Petra Dowler RUN what? (sic) it's"
)
WORDS = SAID.split()


def write(gm, sentence, gap_ms=0):
    """Key by key, as a keyboard sends them. With a gap, the typist hunts for every letter."""
    gm.window.activateWindow()
    settle()
    for place, letter in enumerate(sentence):
        target = QApplication.focusWidget() or gm.window
        held = SHIFT if letter.isupper() else PLAIN
        if letter == "\n":
            QTest.keyClick(target, Qt.Key.Key_Return)
        elif not gap_ms:
            QTest.keyClick(target, letter, held)
        else:
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                event = QKeyEvent(kind, ord(letter.upper()), held, letter)
                event.setTimestamp(place * gap_ms)
                QApplication.sendEvent(target, event)
            gm.window.keyboard.sorter.pause()
    gm.window.keyboard.sorter.pause()
    settle()


def throw(gm, *faces):
    gm.desk.dice.add(Reading(tuple(map(ReadDie, faces)), Source.TOWER, whole=True))
    settle()


def open_project(gm, name="Brack"):
    gm.click("Downtime", gm.table.header)
    gm.click("Project", gm.table.findChild(Checklist).row_of(name))


def take_a_moon_die(gm):
    a_moon_die_tempts(gm)
    gm.press("Right")


def question(gm):
    return next(iter(gm.panel.prompts.views.widgets.values()))


def a_track_was_clicked(gm):
    gm.click_box(gm.card("Brack").stress, 4)


def a_push_was_clicked(gm):
    gm.action("Brack", "skirmish")
    gm.click("Push", gm.roll)


def a_project_was_left(gm):
    open_project(gm)
    gm.press("Esc")


def coin_was_spent_on_a_roll(gm):
    gm.click("Downtime", gm.table.header)
    gm.click("Reduce heat", gm.table.findChild(Checklist).row_of("Brack"))
    gm.type("1" * gm.desk.dice.tray.pool.size)
    gm.click("More Coin", gm.roll)


def a_moon_die_tempts(gm):
    gm.action("Wren", "prowl")
    gm.type("2" * gm.desk.dice.tray.pool.ordinary + " m6 m1")
    assert len(gm.roll.choices.cards.widgets) == 2


def too_few_dice_wait(gm):
    gm.action("Brack", "skirmish")
    gm.click(gm.roll.dice.faces["ordinary"].buttons[3])


def a_question_would_take_enter(gm):
    gm.click("Group action", gm.table.offers)


def a_flashback_was_left(gm):
    gm.click("Flashback", gm.table.offers)
    gm.press("Esc")


STATES = [
    a_track_was_clicked,
    a_push_was_clicked,
    a_project_was_left,
    coin_was_spent_on_a_roll,
    a_moon_die_tempts,
    too_few_dice_wait,
    a_question_would_take_enter,
    a_flashback_was_left,
]


def sentences(state):
    """Every word comes first in some state. None is only dice, which would be meant as a roll."""
    rng = Random(state.__name__)
    for first in [*WORDS[STATES.index(state) :: len(STATES)], "+", "rook", "fog"]:
        rest = [rng.choice(["the", "guards"]), *rng.choices(WORDS, k=rng.randint(0, 2))]
        yield " " * (rng.random() < 0.1) + " ".join([first, *rng.sample(rest, len(rest))])


def stakes(gm):
    campaign, shown = gm.game.campaign, gm.desk.dice.roll
    return campaign.characters, gm.game.crew, campaign.prompts, shown and shown.throw


@pytest.mark.parametrize("state", STATES)
def test_stray_typing_does_nothing_and_is_not_lost(gm, state):
    state(gm)
    focus = QApplication.focusWidget() or gm.window
    game, held, dice = gm.game, gm.desk.dice.tray.held, gm.roll.dice.field
    for sentence in sentences(state):
        focus.setFocus()
        write(gm, sentence + "\n")
        assert gm.game is game, sentence
        assert (gm.desk.dice.tray.held, gm.desk.dice.paused, gm.desk.screen.blank) == (
            held,
            False,
            False,
        )
        field = QApplication.focusWidget()
        assert field.text() == sentence.strip()
        assert field in (dice, gm.window.quick.field)
        gm.press("Esc")


@pytest.mark.parametrize("state", [a_track_was_clicked, a_project_was_left, too_few_dice_wait])
def test_however_slowly_it_is_typed_nothing_is_rolled_or_spent(gm, state):
    state(gm)
    focus = QApplication.focusWidget() or gm.window
    before = stakes(gm)
    for sentence in sentences(state):
        focus.setFocus()
        write(gm, sentence + "\n", gap_ms=900)
        assert stakes(gm)[:3] == before[:3], sentence
        assert stakes(gm)[3] in (None, before[3]), sentence
        if is_for_typing(QApplication.focusWidget()):
            gm.press("Esc")


def test_a_key_by_itself_acts_after_a_moment_or_as_dice_follow(gm, qtbot):
    QTest.keyClick(gm.window, "b")
    qtbot.waitUntil(lambda: gm.desk.screen.blank)
    write(gm, "f6\n")
    assert gm.game.campaign.last.kind == "fortune"
    write(gm, "cFire spreads 3/8\n")
    assert gm.named("Fire spreads").filled == 3
    write(gm, "nold Tom\n", gap_ms=300)
    assert gm.named("old Tom")
    gm.action("Brack", "skirmish")
    gm.press("Ctrl+R")
    assert gm.game.campaign.last.throw.source is Source.ROLLED


def test_stray_words_can_be_sent_where_they_were_meant_to_go(gm):
    a_project_was_left(gm)
    write(gm, "Brew a tonic")
    gm.press("Down")
    gm.press("Return")
    gm.press("Return")
    assert ProjectSettings.of(gm.game.campaign.roll).name == "Brew a tonic"
    write(gm, "calarm 6")
    gm.click("New clock: alarm 6", gm.window.quick)
    gm.press("Return")
    assert gm.named("alarm").size == 6


@pytest.mark.parametrize("then", ["typed", "tower, in mid-word"])
def test_a_project_takes_its_name_and_then_its_dice(gm, then):
    open_project(gm)
    write(gm, "Brew a wolfsbane to")
    faces = [4] * gm.desk.dice.tray.pool.size
    if then == "tower, in mid-word":
        throw(gm, *faces)
    write(gm, "nic\n")
    if then == "typed":
        gm.type("4" * len(faces))
    assert gm.named("Brew a wolfsbane tonic").filled == 2
    assert not gm.desk.screen.blank


def test_dice_typed_in_place_of_a_name_are_dice(gm):
    open_project(gm)
    gm.type("4" * gm.desk.dice.tray.pool.size)
    assert gm.named("Brack’s project").filled == 2


def test_a_name_can_be_typed_after_a_click_on_the_questions_buttons(gm):
    open_project(gm)
    gm.click("More Segments", gm.roll)
    write(gm, "Brew\n")
    assert ProjectSettings.of(gm.game.campaign.roll).name == "Brew"


def test_how_the_beast_shows_is_typed_straight_after_the_choice(gm):
    take_a_moon_die(gm)
    write(gm, "her eyes burn amber\n")
    assert "her eyes burn amber" in gm.words(gm.panel.latest)
    assert not gm.game.campaign.prompts


def test_escape_gives_the_keyboard_back_and_keeps_the_words_and_the_roll(gm):
    take_a_moon_die(gm)
    write(gm, "her eyes")
    gm.press("Esc")
    gm.press("B")
    assert gm.desk.screen.blank
    assert question(gm).fields()[0].text() == "her eyes"
    assert gm.game.campaign.last


def test_a_question_does_not_cut_into_other_writing(gm):
    notes = gm.page("Crew").findChild(Notes)
    notes.setFocus()
    write(gm, "Owes ")
    gm.desk.do(ask, "beast shows", who=gm.named("Wren").id)
    settle()
    write(gm, "us")
    assert "Owes us" in notes.toPlainText()


def test_every_kind_of_question_that_asks_for_words_takes_the_keyboard(gm):
    asked = 0
    for kind in gm.game.rules.prompts.values():
        prompt = Prompt(id="prompt-0", kind=kind.id, settings={"who": gm.named("Wren").id})
        try:
            controls = kind.controls(gm.game, prompt)
            kind.title(gm.game, prompt)
            if kind.stale(gm.game, prompt) or not any(isinstance(c, Words) for c in controls):
                continue
        except Exception:  # it is about something else than a character
            continue
        gm.desk.do(ask, kind.id, who=prompt.who)
        settle()
        focus = QApplication.focusWidget()
        assert isinstance(focus, Field) and question(gm).isAncestorOf(focus), kind.id
        gm.desk.undo()
        asked += 1
    assert asked >= 8


def test_half_typed_words_outlast_other_moves(gm):
    take_a_moon_die(gm)
    write(gm, "her eyes")
    view, wren = question(gm), gm.named("Wren").id
    gm.click_box(gm.card("Brack").stress, 4)
    for words in ("Group action", "Flashback"):
        gm.click(words, gm.table.offers)
    [id] = [one.id for one in gm.game.campaign.prompts.values() if one.kind == "beast shows"]
    gm.desk.do(edit, id, settings={"who": wren, "changed": True})
    assert view.fields()[0].text() == "her eyes"
    gm.desk.do(set_phase, "aftermath")  # which lets the question go
    gm.press("Ctrl+Z")
    assert "her eyes" in [one.text() for one in gm.panel.prompts.findChildren(Field)]


def test_a_click_elsewhere_keeps_a_half_typed_note(gm):
    gm.press("J")
    gm.type("Lyssa knows", enter=False)
    gm.click_box(gm.card("Brack").stress, 4)
    gm.press("J")
    assert gm.window.quick.field.text() == "Lyssa knows"


def test_a_guide_takes_words_after_a_click_on_a_suggestion(gm):
    gm.click("New character", gm.page("Characters"))
    gm.click("Actions")
    guide = gm.window.pages["Characters"].guide
    gm.click(next(iter(guide.answers["heritage"].chips.chips.widgets.values())))
    write(gm, "Rat catcher")
    assert guide.concept.background == "Rat catcher"
