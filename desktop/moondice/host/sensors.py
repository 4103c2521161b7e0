"""Where the camera and the tower meet, on their way to the tray."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Protocol

from moondice.devices.photos.reader_bridge import reading_of
from moondice.devices.tower.forms import SETTLING
from moondice.devices.tower.meanings import Heard, Rejected, Thrown, Trigger, Waiting
from moondice.devices.tower.setup import TowerSetup
from moondice.devices.tray.merger import ReadingMerger, merge_rethrown
from moondice.devices.tray.reading import Reading, is_sensor
from moondice.devices.tray.tray import Tray
from moondice.host.notices import Tell
from moondice.host.threads import Post
from moondice.host.tower import Tower
from moondice.host.tower_throws import TowerThrows
from moondice.rules.dice import Source, Throw

if TYPE_CHECKING:
    from moondice.devices.camera.link import CameraState
    from moondice.devices.camera.watcher import Sighting


class Feed(Protocol):
    """Carries readings through the tray to the roll in hand."""

    tray: Tray
    paused: bool

    def add(self, reading: Reading) -> bool:
        """Says whether the reading was taken."""

    def pass_on(self) -> None:
        """Give the tray's dice to the roll, if they are ready."""

    def discard(self) -> None: ...

    def toggle_pause(self) -> None: ...


class Camera(Protocol):
    """What the sensors need of the chosen camera."""

    @property
    def state(self) -> "CameraState | None": ...

    @property
    def lesson(self) -> object:
        """Not None while the camera is being taught, when no throw is for a roll."""

    def read_now(self) -> bool:
        """Ask for all the dice in view. False if there is no picture."""

    def expect(self) -> bool:
        """Say that dice went through the tower. False if there is no picture."""


class SensorHub:
    """Runs the tower, and joins its throws and the camera's sightings into readings for the feed.

    Whoever makes it calls `on_sighting` for the camera, and `on_counted` for the feed.
    """

    def __init__(
        self,
        feed: Feed,
        camera: Camera,
        tower_setup: TowerSetup,
        *,
        post: Post,
        tell: Tell,
        save_tower: Callable[[TowerSetup], object],
        show_set_up: Callable[[str], object],
        on_tower_change: Callable[[], object],
        on_tower_lines: Callable[[], object],
    ) -> None:
        self._feed, self._camera, self._tell = feed, camera, tell
        self._show_set_up, self._on_tower_lines = show_set_up, on_tower_lines
        self.tower = Tower(
            tower_setup,
            post=post,
            tell=tell,
            save=save_tower,
            on_change=on_tower_change,
            on_lines=self._on_lines,
        )
        self._throws = TowerThrows(feed.tray, tell, self._teach, feed.pass_on)
        self._merger = ReadingMerger()
        # Whether the latest line of the dice that wait for quiet came during a pause.
        self._thrown_in_pause = False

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
        elif not self._camera.read_now():
            self._tell_camera_missing("There is no picture to read.")

    def on_counted(self, throw: Throw) -> None:
        if self.tower.pattern is None:
            self._throws.offer_form_of(throw)

    def on_sighting(self, sighting: "Sighting") -> None:
        feed = self._feed
        reading = reading_of(sighting.scan, Source.CAMERA, whole=sighting.cause != "thrown")
        if not reading.dice:
            # Whoever asked is looking, so their notice may fade.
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
            if isinstance(meaning, Waiting):
                self._thrown_in_pause = self._feed.paused
            elif isinstance(meaning, Thrown):
                self._on_tower_throw(heard.line, meaning)
            elif isinstance(meaning, Trigger):
                self._on_trigger()
            elif isinstance(meaning, Rejected):
                complaint = f"The tower's “{heard.line[:40]}” was rejected: {meaning.reason}."
        if complaint and not self._feed.paused:
            self._tell(complaint, bad=True)
        self._on_tower_lines()

    def _on_tower_throw(self, line: str, throw: Thrown) -> None:
        in_pause, self._thrown_in_pause = self._thrown_in_pause, False
        if in_pause and (throw.bare or SETTLING.fullmatch(line)):
            return
        now, throw = time.monotonic(), self._throws.likeliest(throw)
        reading = self._throws.reading(throw, now)
        if reading and self._pass_on(reading):
            if throw.guessed_form and self.tower.pattern is None:
                self._throws.ask_about(line, throw, now)
            else:
                self._throws.forget_guess()

    def _on_trigger(self) -> None:
        if not self._feed.paused and not self._camera.expect():
            self._tell_camera_missing(
                "Dice went through the tower, but only a camera can read them."
            )

    def _teach(self, pattern: str, proof: Thrown) -> None:
        self.tower.set_pattern(pattern, proof)

    def _tell_camera_missing(self, text: str) -> None:
        why = self._camera.state.message if self._camera.state else "The camera is off."
        way = "Set up the camera", partial(self._show_set_up, "Camera")
        self._tell(f"{text} {why}", bad=True, actions=[way])

    def _pass_on(self, reading: Reading) -> bool:
        """Says whether the feed took the reading, or one that it was merged into."""
        if self._feed.paused or self._camera.lesson:
            return False
        merged = self._merger.merge(reading, self._feed.tray, time.monotonic())
        taken = merged.reading is not None and self._feed.add(merged.reading)
        if merged.warning:
            self._tell(merged.warning, bad=True)
        return taken
