"""Where the camera and the tower meet, on their way to the tray."""

import time
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from moondice.campaign.events import Event
from moondice.devices.photos.reader_bridge import reading_of
from moondice.devices.tower.decoder import is_settling
from moondice.devices.tower.meanings import AwaitingQuiet, Heard, Rejected, Thrown, Trigger
from moondice.devices.tower.setup import TowerSetup
from moondice.devices.tower.teaching import as_settling
from moondice.devices.tray.merger import ReadingMerger, merge_rethrown
from moondice.devices.tray.reading import Reading, is_sensor
from moondice.host.authority import Authority
from moondice.host.camera import CameraSource
from moondice.host.dice_feed import DiceFeed
from moondice.host.notices import Notices
from moondice.host.prefs import Prefs
from moondice.host.threads import Post
from moondice.host.tower import Tower
from moondice.host.tower_throws import TowerThrows
from moondice.rules.dice import Source, Throw

if TYPE_CHECKING:
    from moondice.devices.camera.watcher import Sighting  # which imports OpenCV


class Sensors:
    """Runs the camera and the tower, and joins what they report into readings for the feed."""

    def __init__(
        self, authority: Authority, notices: Notices, prefs: Prefs, feed: DiceFeed, post: Post
    ) -> None:
        self._authority, self._feed, self._post = authority, feed, post
        self._notices, self._tell = notices, notices.tell
        self.tower_changed: Event[[]] = Event()
        self.tower_heard: Event[[]] = Event()
        self.camera = CameraSource(notices, prefs, feed, post)
        self.tower = Tower(
            prefs.get("tower", TowerSetup),
            post=post,
            notices=notices,
            save=partial(prefs.set, "tower"),
            on_change=self.tower_changed.announce,
            on_lines=self._on_lines,
        )
        self._throws = TowerThrows(feed.tray, notices, self.tower.set_pattern, feed.pass_on)
        self._merger = ReadingMerger()
        # Whether the feed was paused when the tower's latest `AwaitingQuiet` line came.
        self._thrown_in_pause = False
        # False until the first campaign opens, when the devices that were left on are connected.
        self.started = False
        self.camera.sighted.listen(self._on_sighting)
        feed.thrown.listen(self._on_counted)
        authority.opened.listen(self._start_remembered)
        self._start_remembered()

    def close(self) -> None:
        self.camera.close()
        self.tower.close()

    def show_camera_set_up(self) -> None:
        self._notices.show_page("Settings", "Camera")

    def toggle_camera(self) -> None:
        setup = self.camera.setup
        if setup.camera:
            self.camera.choose(None if setup.on else setup.camera)
        else:
            self.show_camera_set_up()

    def teach_dice(self) -> None:
        self.show_camera_set_up()
        self.camera.teach(self.camera.is_well)

    def confirm_tower_throw(self, throw: Thrown) -> None:
        """A person says that a line of a guessed form was a throw."""
        self._throws.confirm(throw)

    def drop_demo_dice(self) -> None:
        self.tower.drop_demo_dice(self._feed.tray.pool)

    def drop_test_throw(self) -> None:
        """A test throw must not wait in the tray for the next roll that is opened."""
        tray = self._feed.tray
        if tray.pool is None and tray.held and is_sensor(tray.source):
            self._feed.discard()

    def read_camera_now(self) -> None:
        if self._feed.paused:
            resume = "Resume", self._feed.toggle_pause
            self._tell("The camera is paused.", bad=True, actions=[resume])
        elif not self.camera.read_now():
            self._tell_camera_missing("There is no picture to read.")

    def _start_remembered(self) -> None:
        """Connect the devices that were left on, but only once a campaign is open: the welcome
        screen has no lamp to show that the camera is on."""
        if self.started or self._authority.file is None:
            return
        self.started = True
        # Posted, so that the window is up before OpenCV starts to load.
        if self.camera.is_on:
            self._post(self.camera.connect_to_camera)
        if self.tower.is_on:
            self._post(self.tower.connect)

    def _on_counted(self, throw: Throw) -> None:
        if self.tower.pattern is None:
            self._throws.offer_form_of(throw)

    def _on_sighting(self, sighting: "Sighting") -> None:
        feed = self._feed
        reading = reading_of(sighting.scan, Source.CAMERA, whole=sighting.cause != "thrown")
        if not reading.dice:
            # A `bad` notice stays on show, which is needless if the GM has just asked for this.
            missed = sighting.cause != "asked"
            self._tell("The camera sees no dice. Do they land in its picture?", bad=missed)
        elif sighting.cause == "asked":
            if not feed.add(reading) and not feed.paused:
                self._tell("This roll has its dice. Choose “Throw again” first.", bad=True)
        elif feed.tray.pool is None and not sighting.others:
            self._pass_on(replace(reading, whole=True))
        else:
            self._pass_on(merge_rethrown(reading, sighting.others, feed.tray))

    def _on_lines(self, lines: list[Heard]) -> None:
        complaint = ""
        for heard in lines:
            meaning = heard.meaning
            if isinstance(meaning, AwaitingQuiet):
                self._thrown_in_pause = self._feed.paused
            elif isinstance(meaning, Thrown):
                self._on_tower_throw(heard.line, meaning, heard.in_burst)
            elif isinstance(meaning, Trigger):
                self._on_trigger()
            elif isinstance(meaning, Rejected):
                complaint = f"The tower's “{heard.line[:40]}” was rejected: {meaning.reason}."
        if complaint and not self._feed.paused:
            self._tell(complaint, bad=True)
        self.tower_heard.announce()

    def _on_tower_throw(self, line: str, throw: Thrown, in_burst: bool) -> None:
        in_pause, self._thrown_in_pause = self._thrown_in_pause, False
        pattern = self.tower.pattern
        if in_pause and (throw.bare or is_settling(line, pattern)):
            return
        now, throw = time.monotonic(), self._throws.likeliest(throw)
        if self._throws.overruns(throw, in_burst) and not self._feed.paused:
            if throw.guessed_form:
                throw = as_settling(throw)
            elif pattern:
                self._throws.warn_of_animation(line, pattern.text)
        reading = self._throws.reading(throw, now)
        if reading and self._pass_on(reading):
            if throw.guessed_form and self.tower.pattern is None:
                self._throws.ask_about(line, throw, now)
            else:
                self._throws.forget_guess()

    def _on_trigger(self) -> None:
        if not self._feed.paused and not self.camera.expect():
            self._tell_camera_missing(
                "Dice went through the tower, but only a camera can read them."
            )

    def _tell_camera_missing(self, text: str) -> None:
        why = self.camera.state.message if self.camera.state else "The camera is off."
        way = "Set up the camera", self.show_camera_set_up
        self._tell(f"{text} {why}", bad=True, actions=[way])

    def _pass_on(self, reading: Reading) -> bool:
        """Says whether the feed took the reading, or one that it was merged into."""
        if self._feed.paused or self.camera.lesson:
            return False
        merged = self._merger.merge(reading, self._feed.tray, time.monotonic())
        taken = merged.reading is not None and self._feed.add(merged.reading)
        if merged.warning:
            self._tell(merged.warning, bad=True)
        return taken
