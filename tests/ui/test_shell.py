import itertools
import logging
import sys

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from moondice.rules.core.table.edits import edit
from moondice.rules.engine.moves import move_kind
from moondice.ui.shell.bugs import survive_bugs
from moondice.ui.widgets import theme


def test_a_new_campaign_is_reopened_at_the_next_launch(launch):
    gm = launch()
    gm.click(gm.window.welcome.name)
    gm.type("Fog/Hounds?")
    gm.press("C")
    gm.type("Dawn")
    gm.window.close()
    gm = launch()
    assert gm.window.windowTitle() == "Fog Hounds – Moondice"
    assert gm.tile("Dawn").isVisible()


def test_just_dice_and_clocks_opens_on_a_roll(launch):
    gm = launch()
    gm.click("Just dice and clocks")
    gm.type("6")
    assert gm.roll.choices.result.face.headline == "Success"


def test_a_file_that_is_no_campaign_is_named_and_play_goes_on(gm, tmp_path):
    path = tmp_path / "list.moondice"
    path.write_text("eggs, milk")
    gm.drop(path)
    assert "list.moondice" in gm.notice
    assert path.read_text() == "eggs, milk"
    assert gm.card("Wren").isVisible()


@pytest.mark.parametrize("text", ["{", "[1]", '{"recent": {"paths": 3}}'])
def test_unreadable_settings_do_not_stop_the_app(launch, tmp_path, text):
    (tmp_path / "settings.json").write_text(text)
    assert launch().window.welcome.isVisible()


def test_a_roll_and_its_price_can_be_run_without_the_mouse(gm):
    """CORE-ACT-4, CORE-ACT-7."""
    xp = gm.named("Brack").xp.get("prowess", 0)
    for words in ("brack skirm", "position desp", "push this roll"):
        gm.press("Ctrl+K")
        gm.type(words)
    gm.type("641")
    assert (gm.named("Brack").stress, gm.named("Brack").xp["prowess"]) == (4, xp + 1)
    gm.press("Ctrl+K")
    gm.type("tick tide")
    assert gm.named("The tide turns").filled == 2


def test_no_two_commands_share_a_key_and_all_are_listed(gm):
    keys = [QKeySequence(one.keys).toString() for one in gm.desk.parts.commands if one.keys]
    assert len(keys) == len(set(keys))
    gm.press("?")
    listed = QApplication.activePopupWidget()
    assert set(keys) <= set(gm.words(listed).splitlines())
    listed.close()


def luminance(tone):
    def linear(part):
        return part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4

    red, green, blue = map(linear, theme.colour(tone).getRgbF()[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("light", [False, True], ids=["dark", "light"])
def test_text_has_a_contrast_of_four_and_a_half(light):
    inks = ["text", "quiet", "warning", "moon", "failure", "partial", "success", "critical"]
    grounds = ["rail", "ground", "panel", "card", "raised"]
    with theme.painting_in(light):
        for pair in [*itertools.product(inks, grounds), ("text", "chosen")]:
            dim, bright = sorted(map(luminance, pair))
            assert (bright + 0.05) / (dim + 0.05) >= 4.5, pair


def test_a_bug_in_a_move_changes_nothing_and_points_to_the_log(gm, tmp_path, monkeypatch):
    @move_kind
    def faulty(draft):
        edit(draft, "crew", coin=9)
        raise KeyError("oops")

    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.getLogger("moondice"), "handlers", [])
    log = tmp_path / "logs" / "moondice.log"
    survive_bugs(gm.desk, log)
    gm.table.new_clock.on_click = lambda: gm.desk.do(faulty)
    gm.click(gm.table.new_clock)
    logging.getLogger("moondice").handlers[0].close()
    assert str(log) in gm.notice
    assert "KeyError: 'oops'" in log.read_text()
    assert gm.game.crew.coin == 2
    gm.click_box(gm.card("Wren").stress, 2)
    assert gm.named("Wren").stress == 2
