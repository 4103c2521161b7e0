"""The camera's threads, with a video file behind the same VideoCapture code."""

import os
import sys
import threading
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from moondice.devices.camera import cameras, health, link
from moondice.devices.camera.cameras import Camera, find_again
from moondice.devices.camera.feed import CameraFeed
from moondice.devices.camera.link import CameraLink
from moondice.devices.camera.region import Region
from tests.devices.camera.drivers import CAMERA, MJPG, DirectShow, Webcam
from tests.devices.camera.studio import Film, laid
from tests.devices.waiting import until

VideoCapture = cv2.VideoCapture


class Viewer:
    def __init__(self, camera, region=None):
        self.sightings, self.states, self.previews = [], [], []
        self.link = CameraLink(
            camera, self.sightings.append, self.states.append, self.previews.append
        )
        self.link.region = region or Region()
        self.thread = threading.Thread(target=self.link.run)
        self.thread.start()

    def reaches(self, phase):
        until(lambda: self.states and self.states[-1].phase == phase)
        return self.states[-1].message

    def stop(self):
        self.link.stop()
        self.thread.join(10)


@pytest.fixture
def view(monkeypatch):
    monkeypatch.setattr(link, "RETRY_EVERY", 0.02)
    monkeypatch.setattr(link, "REOPEN_AFTER", 0.1)
    monkeypatch.setattr(health, "BLACK_FOR", 0.1)
    made = []
    yield lambda *how: made.append(Viewer(*how)) or made[-1]
    for viewer in made:
        viewer.stop()
    assert "camera feed" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture
def clip(tmp_path):
    return tmp_path / "tray.avi"


def lying(path):
    Film(laid("6 4 m5")).wait(14).save(path.with_stem("new")).replace(path)
    return Camera.of_file(path)


class Socket:
    """A listed camera whose driver is a video file. It notes what was opened."""

    def __init__(self, monkeypatch, clip):
        self.camera = Camera(name="Tray cam", index=2, path=lying(clip).path)
        self.listed, self.busy, self.opened = [self.camera], False, []
        monkeypatch.setattr(cameras, "list_cameras", lambda backend: self.listed)
        monkeypatch.setattr(cv2, "VideoCapture", self._open)

    def _open(self, index, backend):
        self.opened.append((index, VideoCapture() if self.busy else VideoCapture(self.camera.path)))
        return self.opened[-1][1]


def test_read_now_reads_only_the_region_and_outlines_its_dice_on_the_whole_picture(view, clip):
    viewer = view(lying(clip), Region(left=0.5, top=0.45))
    viewer.reaches("watching")
    assert viewer.link.read_now()
    until(lambda: viewer.previews[-1].dice)
    ((die,),) = [sighting.scan.dice for sighting in viewer.sightings]
    x0, y0, x1, y1 = viewer.previews[-1].dice[0].box
    assert (die.value, die.moon) == (5, True)
    assert ((x0 + x1) / 2, (y0 + y1) / 2) == pytest.approx((220, 160), abs=6)


def test_black_frames_are_reported_and_the_camera_recovers(view, clip):
    film = Film()
    film.exposure = np.zeros(3)
    viewer = view(Camera.of_file(film.wait().save(clip)))
    assert "shows only black" in viewer.reaches("black")
    assert not viewer.link.read_now()
    lying(clip)
    viewer.reaches("watching")
    assert viewer.sightings == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot replace a video in play")
def test_a_frozen_picture_is_reported_and_the_camera_recovers(view, clip, monkeypatch):
    monkeypatch.setattr(health, "FROZEN_FOR", 0.3)
    film = Film().wait(1)
    film.frames *= 10
    viewer = view(Camera.of_file(film.save(clip, codec="FFV1")))
    assert "has frozen" in viewer.reaches("frozen")
    lying(clip)
    viewer.reaches("watching")


def test_a_driver_that_stops_giving_frames_counts_as_frozen():
    state = health.FrameHealth()
    state.start(0)
    state.see(None, health.FROZEN_FOR)
    assert state.trouble == "frozen"


def test_switching_off_releases_the_camera(view, clip, monkeypatch):
    socket = Socket(monkeypatch, clip)
    viewer = view(socket.camera)
    until(lambda: viewer.previews)
    viewer.stop()
    assert socket.opened
    assert not any(capture.isOpened() for _, capture in socket.opened)


def test_an_unplugged_camera_is_found_again_by_name_and_no_other_is_opened(view, clip, monkeypatch):
    socket = Socket(monkeypatch, clip)
    socket.listed = [Camera(name="Laptop", index=2)]
    viewer = view(socket.camera)
    assert viewer.reaches("unplugged") == "Tray cam is not connected: check the cable."
    socket.listed.append(socket.camera.but(index=4))
    until(lambda: viewer.previews)
    assert {index for index, _ in socket.opened} == {4}


def test_a_busy_camera_says_so_and_is_taken_once_it_is_free(view, clip, monkeypatch):
    socket = Socket(monkeypatch, clip)
    socket.busy = True
    viewer = view(socket.camera)
    assert "in use by another program" in viewer.reaches("busy")
    socket.busy = False
    until(lambda: viewer.previews)


def test_a_driver_that_fails_oddly_is_reported_and_tried_again(view, clip, monkeypatch):
    socket = Socket(monkeypatch, clip)
    with monkeypatch.context() as broken:
        broken.setattr(cameras, "list_cameras", Mock(side_effect=ValueError("no such node")))
        viewer = view(socket.camera)
        assert "no such node" in viewer.reaches("failed")
    until(lambda: viewer.previews)


@pytest.mark.skipif(sys.platform != "linux", reason="each system has its own permissions")
def test_a_forbidden_camera_names_the_cure(view, clip, monkeypatch):
    socket = Socket(monkeypatch, clip)
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root may open any file.
    assert "video group" in view(socket.camera).reaches("forbidden")


def test_of_two_cameras_of_one_name_the_one_in_the_same_socket_is_taken():
    twins = [Camera(name="C270", index=index, path=f"usb-{index}") for index in (0, 1)]
    assert find_again(Camera(name="C270", path="usb-1"), twins) == twins[1]


def test_a_namesake_of_another_make_is_not_taken():
    chosen = Camera(name="USB Camera", vid=1, pid=1)
    assert find_again(chosen, [chosen.but(vid=2)]) is None


def test_a_slow_reader_gets_the_newest_frame_and_not_the_past(clip):
    feed = CameraFeed(Camera.of_file(Film().wait(5).save(clip, fps=200)))
    times = []
    while len(times) < 4:
        threading.Event().wait(0.04)
        times.append(feed.take(10).time)
    assert feed.close(10)
    assert times[-1] - times[0] > 3.5 / 200


def conditions(viewer):
    until(lambda: viewer.previews and viewer.previews[-1].conditions.fps)
    return viewer.previews[-1].conditions


def test_directshow_is_left_in_mjpg_and_is_not_polled_in_a_tight_loop(view, monkeypatch):
    driver = DirectShow().plug_in(monkeypatch)
    assert conditions(view(CAMERA)).fps == pytest.approx(30)
    assert (driver.size, driver.format) == ((1280, 720), MJPG)
    assert driver.grabs <= 30 * driver.now + 2


def test_the_rate_is_measured_and_not_the_one_that_the_driver_claims(view, monkeypatch):
    driver = Webcam(fps=8).plug_in(monkeypatch)
    driver.get = lambda setting: 30
    assert conditions(view(CAMERA)).summary == "384 × 288, 8 frames a second"


def test_under_directshow_a_trigger_waits_for_dice_that_take_a_second(view, monkeypatch):
    driver = DirectShow().plug_in(monkeypatch)
    driver.film.wait(20)
    viewer = view(CAMERA)
    conditions(viewer)
    driver.film.wait(30).throw("6 4").wait(1)
    assert viewer.link.expect()
    until(lambda: viewer.sightings)
    assert [(s.cause, len(s.scan.dice)) for s in viewer.sightings] == [("thrown", 2)]


def test_a_camera_that_is_silent_under_directshow_gets_media_foundation(view, monkeypatch):
    drivers = {cv2.CAP_DSHOW: DirectShow(silent=True), cv2.CAP_MSMF: Webcam().plug_in(monkeypatch)}
    monkeypatch.setattr(cameras, "backends", lambda: list(drivers))
    monkeypatch.setattr(cv2, "VideoCapture", lambda index, way: drivers[way].open(index, way))
    view(CAMERA).reaches("watching")
    assert [driver.lit for driver in drivers.values()] == [False, True]


def test_on_a_mac_a_question_not_yet_answered_is_no_refusal(view, monkeypatch):
    Webcam().plug_in(monkeypatch)
    framework = Mock()
    status = framework.AVCaptureDevice.authorizationStatusForMediaType_
    monkeypatch.setitem(sys.modules, "AVFoundation", framework)
    monkeypatch.setattr(cameras, "sys", Mock(platform="darwin"))
    status.return_value = 0  # not determined
    viewer = view(CAMERA)
    until(lambda: viewer.states and "macOS is asking" in viewer.states[-1].message)
    assert all(state.is_fine for state in viewer.states)
    status.return_value = 2  # denied
    viewer.reaches("forbidden")
    status.return_value = 3  # authorized
    viewer.reaches("watching")
