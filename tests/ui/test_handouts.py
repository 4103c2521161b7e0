"""The Handouts page and the players' screen, worked by hand."""

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT = Qt.MouseButton.LeftButton


def share_of(gm, colour):
    """How much of the players' screen has about this colour."""
    image = gm.second.window.canvas.grab().toImage().scaled(64, 36)
    pixels = [image.pixelColor(x, y).getRgb()[:3] for x in range(64) for y in range(36)]
    return sum(one == pytest.approx(colour, abs=9) for one in pixels) / len(pixels)


def test_a_picture_is_dropped_shown_zoomed_and_pinned(gm, qtbot, tmp_path):
    red, blue = (250, 0, 0), (0, 0, 250)
    picture = Image.new("RGB", (400, 300), blue)
    picture.paste(red, (0, 0, 200, 300))
    picture.save(tmp_path / "the_traitor.png")
    gm.press("F2")
    gm.drop(tmp_path / "the_traitor.png")
    qtbot.waitUntil(lambda: not gm.desk.host.handouts.busy, timeout=30_000)
    assert share_of(gm, red) == 0
    gm.click("Show the players")
    assert share_of(gm, red) > 0.15 and share_of(gm, blue) > 0.15

    view = gm.page("Handouts").editor.map
    area = view.area
    at = QPointF(area.left() + area.width() / 4, area.center().y())
    keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    for _ in range(5):
        turn = QWheelEvent(at, at, QPoint(), QPoint(0, 120), LEFT, keys, phase, False)
        QApplication.sendEvent(view, turn)
    qtbot.waitUntil(lambda: gm.named("the traitor").frame.zoom > 3)
    assert share_of(gm, red) > 0.3 and share_of(gm, blue) == 0

    QTest.mouseDClick(view, LEFT, pos=at.toPoint())
    gm.type("<b>Here</b> & there")
    (pin,) = gm.named("the traitor").pins
    assert (pin.x, pin.y) == pytest.approx((0.25, 0.5), abs=0.01)
    canvas = gm.second.window.canvas
    without = canvas.grab().toImage()
    gm.click("<b>Here</b> & there: hidden")
    assert canvas.view.handout.pins and canvas.grab().toImage() != without

    start = (at + QPointF(area.width() / 2, 60)).toPoint()
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, start - QPoint(int(area.width() * 0.6), 0))
    QTest.mouseRelease(view, LEFT, pos=start)
    assert share_of(gm, blue) > 0.05
    gm.press("Ctrl+Z")
    assert share_of(gm, blue) == 0 and view.seen.frame == gm.named("the traitor").frame

    gm.click("Delete")
    assert canvas.view.handout is None


def test_a_letter_is_written_and_shown_with_the_roll_and_the_clocks(gm):
    gm.press("F2")
    gm.action("Brack", "skirmish")
    gm.page("Handouts")
    gm.click("Write a letter")
    gm.type("The blackmail")
    gm.type("Pay 5 <coin> by dawn.", enter=False)
    gm.click("Show the players")
    canvas = gm.second.window.canvas
    assert canvas.view.handout.text == "Pay 5 <coin> by dawn."
    assert canvas.view.roll and canvas.view.clocks and "blackmail" not in repr(canvas.view)
    gm.press("F4")
    assert canvas.view.handout is None and gm.named("The blackmail").last_shown
    gm.click("Take it off the phones")
    assert not gm.named("The blackmail").last_shown
    gm.press("F4")
    assert canvas.view.handout.text
    gm.window.pages["Handouts"].gallery.setFocus()
    gm.type("42")
    assert canvas.view.roll.result and canvas.view.handout
