"""The real camera threads and reader, in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from moondice.devices.camera import health
from moondice.devices.camera.cameras import Camera
from moondice.rules.dice import write_dice
from tests.devices.camera.drivers import Webcam
from tests.devices.camera.studio import OTHER_SPOTS, Film, laid
from tests.ui.sources.helping import choose_tower, lamps, result, roll, section, sensors, soon


@pytest.fixture
def webcam(gm, monkeypatch):
    webcam = Webcam().plug_in(monkeypatch)
    webcam.setup = section(gm, "Camera")
    soon(lambda: "0 Tray cam" in webcam.setup.cameras.chips.widgets)
    gm.click("Tray cam")
    soon(lambda: lamps(gm).camera.state == "on")
    return webcam


def test_the_set_up_ends_in_a_test_throw_and_the_next_lands_in_the_roll_outlined(gm, webcam):
    webcam.film.throw("m3", OTHER_SPOTS[1:]).wait(1)
    soon(lambda: webcam.setup.testing.done)
    assert write_dice(webcam.setup.dice.dice) == "m3"
    roll(gm, "Brack", "skirmish")
    webcam.film.throw("6").wait(1)
    soon(lambda: "Throw one more die." in gm.words(gm.roll))
    webcam.film.throw("4", OTHER_SPOTS).wait(1)
    assert result(gm) == "6 4 (camera)"
    soon(lambda: gm.desk.dice.picture.caption == "Camera · at rest · sure")
    assert [die.value for die in gm.desk.dice.picture.dice] == [6, 4, 3]


@pytest.mark.parametrize("line", [b"TRIG 1\n", b"ROLL 1 6 4\n"])
def test_a_throw_through_the_tower_and_under_the_camera_is_one_result(gm, webcam, cable, line):
    choose_tower(gm, cable)
    roll(gm, "Brack", "skirmish")
    cable.send(line)
    webcam.film.throw("6 4").wait(1)
    soon(lambda: sensors(gm).camera.last_sighting)
    assert result(gm).startswith("6 4 (")
    assert (gm.desk.dice.tray.held, gm.notice) == ((), "")


def test_black_frames_are_told_and_switching_off_releases_the_camera(gm, webcam, monkeypatch):
    monkeypatch.setattr(health, "BLACK_FOR", 0.1)
    webcam.film.exposure = np.zeros(3)
    webcam.film.wait(1)
    soon(lambda: "Tray cam shows only black" in gm.notice)
    assert (lamps(gm).camera.text(), gm.desk.dice.picture) == ("Camera black", None)
    gm.click("Off", webcam.setup)
    soon(lambda: not webcam.lit)
    assert lamps(gm).camera.text() == "Camera off"


def test_leaving_the_page_ends_a_lesson_and_closing_the_window_releases_the_camera(gm, webcam):
    gm.click("Teach my dice", webcam.setup)
    gm.page("Table")
    assert sensors(gm).camera.lesson is None
    gm.window.close()
    assert not webcam.lit


def test_the_whole_set_up_and_a_lesson_show_in_a_small_window(gm, webcam):
    gm.window.resize(1280, 720)
    webcam.film.throw("3").wait(1)
    soon(lambda: webcam.setup.testing.done)
    gm.click("Teach my dice", webcam.setup)
    assert webcam.setup.visibleRegion().boundingRect() == webcam.setup.rect()


def test_the_set_up_says_what_is_wrong_until_it_is_mended(gm, webcam):
    webcam.film.exposure, webcam.fps = np.full(3, 0.3), 8
    webcam.film.wait(1)
    soon(lambda: all(s in webcam.setup.advice.text() for s in ("Too dark", "Too few frames")))
    webcam.film.exposure, webcam.fps = np.ones(3), 30
    webcam.film.wait(1)
    soon(lambda: "Too" not in webcam.setup.advice.text())
    assert "384 × 288" in webcam.setup.state.text()


def test_a_camera_that_sees_no_rest_can_still_be_aimed(gm, tmp_path):
    film = Film()
    for _ in range(3):
        film.throw("6").dice.clear()
    finder = section(gm, "Camera").viewfinder
    sensors(gm).camera.choose(Camera.of_file(film.save(tmp_path / "restless.avi")))
    soon(lambda: gm.desk.dice.picture)
    assert (lamps(gm).camera.text(), finder.isVisible()) == ("Camera opening", True)


def test_red_dice_are_moon_dice_once_taught_and_dice_too_alike_are_refused(gm, webcam):
    teach, film = webcam.setup.teach, webcam.film
    gm.click("Teach my dice", teach)
    film.throw("2").wait(1)
    soon(lambda: "Saw 1 moon die" in teach.prompt.text())
    film.throw("5", OTHER_SPOTS).wait(1)
    soon(lambda: "too alike" in teach.fault.text())
    film.throw("r6", OTHER_SPOTS[1:]).wait(1)
    soon(lambda: "Saw 1 moon die" in teach.prompt.text())
    film.throw("1", OTHER_SPOTS[4:]).wait(1)
    soon(lambda: "knows your dice" in teach.prompt.text())
    assert gm.desk.dice.tray.held == ()
    gm.press("Ctrl+Shift+V")
    soon(lambda: gm.desk.dice.tray.held)
    assert [die.value for die in gm.desk.dice.tray.held if die.kind == "moon"] == [6]


def test_a_remembered_camera_stays_off_until_a_campaign_is_open(gm, webcam, launch):
    path = gm.desk.file.path
    gm.window.close()
    path.unlink()
    gm = launch()
    assert gm.window.welcome.isVisible()
    assert lamps(gm).camera.state == "off" and not webcam.lit
    gm.click(gm.window.welcome.sample)
    soon(lambda: lamps(gm).camera.state == "on")
    assert webcam.lit


def test_a_dragged_region_is_remembered_and_read_now_keeps_to_it(gm, launch, tmp_path, monkeypatch):
    clip = Film(laid("6 4 5")).wait().save(tmp_path / "tray.avi")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(clip), ""))
    finder = section(gm, "Camera").viewfinder
    gm.click("A video file")
    soon(finder.isVisible)
    picture = finder.image_rect().toRect()
    QTest.mousePress(finder, Qt.MouseButton.LeftButton, pos=QPoint(picture.center().x(), 1))
    QTest.mouseRelease(finder, Qt.MouseButton.LeftButton, pos=picture.bottomRight())
    path = gm.desk.file.path
    gm.window.close()
    gm = launch(path)
    soon(lambda: lamps(gm).camera.state == "on")
    roll(gm, "Brack", "skirmish")
    gm.press("Ctrl+Shift+V")
    assert result(gm) == "5 4 (camera)"
