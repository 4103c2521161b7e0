"""Logos and cubes that cannot be read, from a photo or the camera to the roll."""

import pytest

from moondice.devices.camera import cameras
from tests.devices.camera.drivers import CAMERA, Webcam
from tests.devices.camera.studio import OTHER_SPOTS
from tests.devices.odd_faces import misread
from tests.ui.sources.helping import lamps, result, roll, section, sensors, soon


@pytest.fixture(params=["photo", "camera"])
def show(request, gm, monkeypatch, tmp_path):
    """Throws these dice, and gives them to the open roll from one source.

    A 5 is seen as a logo, and a 6 cannot be read.
    """
    misread(monkeypatch, logo=5, unreadable=6)
    webcam = Webcam().plug_in(monkeypatch)
    if request.param == "camera":
        section(gm, "Camera")
        sensors(gm).camera.choose(CAMERA)
        soon(lambda: lamps(gm).camera.state == "on")

    def throw(text):
        film = webcam.film
        if film.dice:
            film.take(1, 0).withdraw().wait(9)
        film.throw(text, OTHER_SPOTS[len(film.stops) :]).wait(1)
        if request.param == "photo":
            gm.drop(film.photograph(tmp_path / "dice.png"))

    throw.source = request.param
    return throw


def test_the_first_logo_is_asked_about_and_the_next_goes_straight_through(gm, show):
    roll(gm, "Brack", "skirmish")
    show("5 4")
    soon(lambda: "Is the logo on these dice the 6 or the 1?" in gm.words(gm.roll))
    assert [(die.value, die.sure) for die in gm.desk.dice.tray.held] == [(6, False), (4, True)]
    gm.click("The 1", gm.roll)
    assert sorted(result(gm).split()) == [f"({show.source})", "1", "4"]

    roll(gm, "Brack", "skirmish")
    show("5 3")
    assert result(gm) == f"3 1 ({show.source})"
    assert "Is the logo" not in gm.words(gm.roll)


def test_the_logo_is_changed_in_settings_and_remembered(gm, launch, monkeypatch):
    monkeypatch.setattr(cameras, "list_cameras", lambda backend=None: [])
    gm.click("The 1", section(gm, "Camera"))
    path = gm.desk.file.path
    gm.window.close()
    gm = launch(path)
    assert gm.desk.dice.logo.value == 1
    gm.click("Ask me", section(gm, "Camera"))
    assert gm.desk.dice.logo.value is None


def test_a_cube_that_cannot_be_read_is_outlined_and_takes_one_click(gm, show):
    roll(gm, "Brack", "skirmish")
    show("6 4")
    soon(lambda: "could not be read" in gm.words(gm.roll) and gm.desk.dice.picture.dice)
    assert sorted(die.sure for die in gm.desk.dice.picture.dice if die.box) == [False, True]
    gm.press("Return")
    assert gm.game.campaign.roll.throw is None  # A guess is never taken as it lies.
    gm.click(gm.roll.dice.faces["ordinary"].buttons[2])
    assert sorted(die.value for die in gm.game.campaign.last.throw.dice) == [2, 4]
