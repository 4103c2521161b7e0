"""The players' screen, as the GM works through their decisions in the window."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QTransform

from moondice.rules.core.character.coin import gain_coin
from moondice.rules.core.score.consequences import threaten
from moondice.ui.second_screen.players import players_image
from moondice.ui.widgets import theme
from tests.driving import settle


def on_the_glass(gm):
    settle()
    window = gm.second.window
    return (
        window.screen().grabWindow(window.winId()).toImage().convertedTo(QImage.Format.Format_RGB32)
    )


def sample(image):
    return [
        image.pixel(x, y) for x in range(0, image.width(), 7) for y in range(0, image.height(), 7)
    ]


def test_the_screen_follows_the_question_that_the_gm_turns_to(gm):
    gm.second.set_motion(False)
    gm.press("F2")
    canvas = gm.second.window.canvas
    gm.desk.do(gain_coin, "crew", 5)
    gm.desk.do(threaten, gm.named("Brack").id, "harm", 2, name="Shot")
    settle()
    harm, coin = gm.panel.prompts.views.widgets.values()
    assert canvas.view.decision.whose == "Brack’s call"
    gm.click("Isolde", coin)
    assert "Give 1 to Isolde" in [one.label for one in canvas.view.decision.options]
    gm.click("Later", coin)
    assert canvas.view.decision.whose == "Brack’s call"
    gm.click("Accept", harm)
    assert canvas.view.decision is None
    assert canvas.view.waiting == ("3 coin to place",)
    gm.press("Ctrl+Z")
    assert canvas.view.decision.title.endswith("Shot")
    assert on_the_glass(gm) == players_image(canvas.view, canvas.size())


def test_a_clock_takes_a_colour_and_the_picture_turns(gm):
    gm.second.set_motion(False)
    gm.press("F2")
    canvas, blue = gm.second.window.canvas, theme.colour("blue").rgb()
    gm.second.turn_picture()
    assert blue not in sample(on_the_glass(gm))
    gm.click(gm.tile("Crack the vault").menu)
    gm.pick("Kind, size, colour and owner…")
    gm.click("Blue", gm.panel)
    gm.click("Done", gm.panel)
    assert gm.tile("Crack the vault").face.tone == "blue"
    for degrees in (90, 180, 270, 0):
        size = QSize(540, 960) if degrees % 180 else QSize(960, 540)
        wanted = players_image(canvas.view, size).transformed(QTransform().rotate(degrees))
        shown = sample(on_the_glass(gm))
        # Letters are smoothed a little differently on their side.
        same = sum(a == b for a, b in zip(shown, sample(wanted), strict=True))
        assert blue in shown and same > 0.95 * len(shown), degrees
        gm.second.turn_picture()
