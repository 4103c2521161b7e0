"""The theme and the size of text."""

import os
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QToolTip

from moondice.campaign.open_campaign import OpenCampaign
from moondice.host.prefs import Prefs
from moondice.ui.shell.appearance import Appearance, dress, text_scaled
from moondice.ui.widgets import theme
from moondice.ui.widgets.text import plain_tip


@pytest.mark.parametrize(("desktops", "scale"), [(None, 1.5), ("2", 3), ("big", 1.5)])
def test_the_size_multiplies_the_desktops_scale_and_is_not_handed_on(
    tmp_path, monkeypatch, desktops, scale
):
    monkeypatch.delenv("QT_SCALE_FACTOR", raising=False)
    if desktops:
        monkeypatch.setenv("QT_SCALE_FACTOR", desktops)
    prefs = Prefs(tmp_path / "settings.json")
    prefs.set("appearance", Appearance(text_size=150))
    with text_scaled(prefs):
        assert float(os.environ["QT_SCALE_FACTOR"]) == scale
    assert os.environ.get("QT_SCALE_FACTOR") == desktops


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for Python is a shell script")
def test_one_click_restarts_on_the_same_campaign_and_roll(gm, tmp_path, monkeypatch, qtbot):
    python, heard = tmp_path / "python", tmp_path / "heard"
    python.write_text(f'#!/bin/sh\necho "$@" > "{heard}"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    path = gm.desk.file.path
    gm.action("Wren", "prowl")
    gm.desk.show_page("Settings", "Appearance")
    assert not gm.window.pages["Settings"].sections["Appearance"].restart.isVisible()
    gm.click("90%")
    gm.click("Restart now")
    qtbot.waitUntil(lambda: heard.exists() and heard.read_text() == f"-P -m moondice {path}\n")
    assert not gm.window.isVisible()
    assert Prefs(tmp_path / "settings.json").get("appearance", Appearance).text_size == 90
    again = OpenCampaign.open(path)
    assert again.game.campaign.roll is not None
    again.close()


def test_menus_and_fields_that_exist_already_follow_a_change_of_theme(gm):
    def grounds():
        stock = (gm.window.menuBar(), gm.roll.dice.field)
        return [one.grab().toImage().pixelColor(one.width() - 12, 6).lightness() for one in stock]

    gm.action("Wren", "prowl")
    gm.desk.show_page("Settings", "Appearance")
    gm.click("Light")
    light = grounds()
    gm.click("Dark")
    assert min(light) > 200
    assert max(grounds()) < 50


@pytest.mark.parametrize("name", ["Light", "Dark"])
def test_a_tip_can_be_read_in_either_theme(gm, name, qtbot):
    gm.desk.show_page("Settings", "Appearance")
    gm.click(name)
    QToolTip.showText(QPoint(50, 50), plain_tip("Harm"), gm.window)
    tip = next(one for one in QApplication.topLevelWidgets() if one.inherits("QTipLabel"))
    image = tip.grab().toImage()
    with qtbot.waitSignal(tip.destroyed):
        tip.deleteLater()
    gm.click("Dark")
    middle = image.height() // 2
    shades = [image.pixelColor(x, middle).lightness() for x in range(3, image.width() - 3)]
    assert (shades[0] > 128) == (name == "Light")
    assert max(shades) - min(shades) > 150


def test_a_change_of_theme_or_tone_recolours_a_label_and_keeps_its_size(gm):
    label = gm.label("5/9 stress")
    label.set_role("body", 23)

    def inks():
        image = label.grab().toImage()
        spots = ((x, y) for x in range(image.width()) for y in range(image.height()))
        return {image.pixelColor(*spot).name() for spot in spots}

    for light, tone in ((True, "text"), (True, "warning"), (False, "warning")):
        dress(Appearance(light=light))
        label.set_text("IIII", tone)
        assert theme.colour(tone).name() in inks()
        assert label.font().pixelSize() == 23
