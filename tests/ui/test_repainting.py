"""Pixels that are moved or kept, to save painting, are those that painting would have given."""

import pytest
from PySide6.QtCore import QEvent, QObject, QRectF
from PySide6.QtGui import QImage

from moondice.rules.views.options import Cost, SeenOption
from moondice.ui.second_screen.cached import paint_cached
from moondice.ui.second_screen.options import paint_options
from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import smooth


class Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def pixels(picture):
    return picture.toImage().convertToFormat(QImage.Format.Format_RGB32)


def panel_is_true(gm):
    """Whether what is on the screen is what painting the panel again would give."""
    panel = gm.panel
    corner = panel.mapTo(gm.window, panel.rect().topLeft())
    shown = panel.screen().grabWindow(gm.window.winId(), *corner.toTuple(), *panel.size().toTuple())
    return pixels(shown) == pixels(panel.grab())


def test_the_controls_are_moved_for_the_waiting_list_and_not_painted_again(gm):
    faces, paints = gm.roll.dice.faces["ordinary"].buttons, Paints()
    gm.action("Brack", "skirmish")
    for _ in range(2):
        gm.click(faces[4])
        gm.click(faces[2])
        assert not gm.roll.waiting.isVisible()
        assert panel_is_true(gm)
        risky, paints.count = gm.roll.form.widget("position", "risky"), 0
        risky.installEventFilter(paints)
        gm.action("Brack", "skirmish")
        assert gm.roll.waiting.isVisible()
        painted = paints.count
        assert panel_is_true(gm)
    assert painted == 0  # the first time, the list had yet to be given its size
    gm.action("Wren", "prowl")  # a second line waits
    assert panel_is_true(gm)


@pytest.mark.parametrize(("turn", "ratio"), [(0, 1), (90, 1), (180, 2)])
def test_kept_tiles_are_the_same_as_painted_ones(qapp, turn, ratio):
    area = QRectF(-250.25, -100.5, 500, 200)

    def picture(paint, label):
        image = QImage(600 * ratio, 600 * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(theme.colour("card"))
        with smooth(image) as painter:
            painter.translate(300, 300)
            painter.rotate(turn)
            paint(painter, (SeenOption(label, (Cost("+1d"),)),))
        return image

    for label, light in [("Push", False), ("Push", False), ("Assist", False), ("Push", True)]:
        with theme.painting_in(light):
            kept = picture(lambda on, tiles: paint_cached(on, area, paint_options, tiles), label)
            assert kept == picture(lambda on, tiles: paint_options(on, area, tiles), label)


def test_a_warning_that_appears_does_not_have_the_controls_painted_again(gm):
    """CORE-STR-1: a push would mark the ninth box."""
    gm.action("Brack", "skirmish")
    gm.click_box(gm.card("Brack").stress, 7)  # the first time, the warning has no size yet
    gm.click_box(gm.card("Brack").stress, 1)
    assert not gm.roll.warning.isVisible()
    risky, paints = gm.roll.form.widget("position", "risky"), Paints()
    risky.installEventFilter(paints)
    gm.click_box(gm.card("Brack").stress, 7)
    assert gm.roll.warning.isVisible()
    assert paints.count == 0
    assert panel_is_true(gm)
