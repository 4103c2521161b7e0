"""The chosen camera: what is remembered of it, its link, and where its throws go."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from moondice.devices.camera import cameras
from moondice.devices.camera.conditions import Conditions
from moondice.devices.camera.lesson import Lesson
from moondice.devices.camera.link import CameraLink, CameraState, Preview
from moondice.devices.camera.region import Region
from moondice.devices.camera.setup import CameraSetup
from moondice.devices.photos.logo import LogoSetting, Preferences
from moondice.devices.photos.reader_bridge import Colours
from moondice.rules.errors import RuleError

if TYPE_CHECKING:
    from moondice.devices.camera.watcher import Sighting

T = TypeVar("T")


class LinkRunner(Protocol):
    """Runs a link on a thread of its own, and brings its callbacks to the owner's thread."""

    def relay(self, callback: Callable[..., object]) -> Callable[..., None]: ...

    def relay_newest(self, callback: Callable[[T], object]) -> Callable[[T], None]: ...

    def start(self, link: CameraLink) -> None: ...

    def stop(self) -> None: ...


@dataclass(frozen=True)
class CameraEvents:
    """What the camera tells its owner."""

    changed: Callable[[], object]
    # None when there is no longer a picture.
    previewed: Callable[[Preview | None], object]
    sighted: Callable[["Sighting"], object]
    # A sentence for the user, and whether it is bad news.
    noticed: Callable[[str, bool], object]


class CameraControl:
    """Everything that can be done with the camera. Use it from one thread."""

    def __init__(
        self, settings: Preferences, logo: LogoSetting, runner: LinkRunner, events: CameraEvents
    ) -> None:
        self._settings, self._runner, self._events = settings, runner, events
        self.logo = logo
        self.setup = settings.get("camera", CameraSetup)
        self.state: CameraState | None = None
        self.conditions: Conditions | None = None
        self.last_sighting: Sighting | None = None
        self.lesson: Lesson | None = None
        self.lesson_fault = ""
        self._link: CameraLink | None = None
        logo.listeners.append(self._follow_settings)

    @property
    def is_on(self) -> bool:
        return self.setup.on and self.setup.camera is not None

    @property
    def is_well(self) -> bool:
        return self.state is not None and self.state.phase == "watching"

    def choose(self, camera: cameras.Camera | None) -> None:
        """None switches the camera off, and keeps it in mind for next time."""
        before = self.setup.camera
        if camera and not (before and before.name == camera.name):
            self._keep(region=Region())
        self._keep(camera=camera or before, on=camera is not None)
        self.connect_to_camera()

    def set_region(self, region: Region) -> None:
        self._keep(region=region)

    def set_colours(self, colours: Colours | None) -> None:
        self._keep(colours=colours)

    def teach(self, on: bool) -> None:
        """During a lesson, throws go to the lesson and never to the roll."""
        self.lesson, self.lesson_fault = Lesson() if on else None, ""
        self._events.changed()

    def read_now(self) -> bool:
        """Ask for every die in view to be read. Says whether there is a picture to read."""
        return self._link is not None and self._link.read_now()

    def expect(self) -> bool:
        """A tower says that dice went through. Says whether there is a picture to find them in."""
        return self._link is not None and self._link.expect()

    def connect_to_camera(self) -> None:
        self._runner.stop()
        self._link = self.state = self.last_sighting = self.lesson = None
        self._show(None)
        if (camera := self.setup.camera) and self.setup.on:
            if not camera.is_file:
                cameras.ask_permission()
            self._link = CameraLink(
                camera,
                self._runner.relay(self._on_sighting),
                self._runner.relay(self._on_state),
                self._runner.relay_newest(self._on_preview),
            )
        self._follow_settings()
        if self._link:
            self._runner.start(self._link)

    def _on_state(self, state: CameraState) -> None:
        before, self.state = self.state, state
        if before and not before.is_fine and state.is_fine:
            self._events.noticed("The camera is back.", False)
        elif not state.is_fine:
            self._events.noticed(state.message, True)
            self._show(None)
        self._events.changed()

    def _on_preview(self, preview: Preview) -> None:
        if self.state and self.state.is_fine:
            self._show(preview)

    def _on_sighting(self, sighting: "Sighting") -> None:
        self.last_sighting = sighting
        if self.lesson:
            self._learn(self.lesson, sighting)
        else:
            self._events.sighted(sighting)
        self._events.changed()

    def _learn(self, lesson: Lesson, sighting: "Sighting") -> None:
        self.lesson_fault = ""
        try:
            if colours := lesson.show(sighting):
                self.lesson = None
                self.set_colours(colours)
        except RuleError as error:
            self.lesson_fault = str(error)

    def _show(self, preview: Preview | None) -> None:
        before, self.conditions = self.conditions, preview.conditions if preview else None
        self._events.previewed(preview)
        if _in_words(before) != _in_words(self.conditions):
            self._events.changed()

    def _keep(self, **changes: Any) -> None:
        self.setup = self.setup.but(**changes)
        self._settings.set("camera", self.setup)
        self._follow_settings()

    def _follow_settings(self) -> None:
        if link := self._link:
            link.region, link.palette = self.setup.region, self.setup.colours
            link.logo = self.logo.value
        self._events.changed()


def _in_words(conditions: Conditions | None) -> list[str]:
    """What to compare two measurements by, since their raw figures always differ a little."""
    return [conditions.summary, *conditions.advice] if conditions else []
