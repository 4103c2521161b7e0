"""Dice from photos, which are read on a thread of their own."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from moondice.campaign.events import Event
from moondice.host.authority import Authority
from moondice.host.dice_feed import DiceFeed
from moondice.host.notices import Notices
from moondice.host.prefs import Prefs
from moondice.host.threads import Post
from moondice.rules.dice import Die

if TYPE_CHECKING:
    from moondice.devices.photos.photo import PhotoReader, PhotoReading

# A file, or a function that the reading thread calls for a file's bytes.
PhotoSource = Path | Callable[[], bytes]


class Photos:
    """Reads the newest photo that was given, and hands its dice to the tray."""

    def __init__(
        self, authority: Authority, notices: Notices, prefs: Prefs, feed: DiceFeed, post: Post
    ) -> None:
        self._notices, self._prefs, self._feed, self._post = notices, prefs, feed, post
        self.busy_changed: Event[[]] = Event()
        self._worker = ThreadPoolExecutor(1, "photos")
        self._newest: Future[PhotoReading] | None = None
        self._as_handout: Callable[[], object] | None = None
        authority.opened.listen(self._stop_waiting)

    @cached_property
    def _reader(self) -> "PhotoReader":
        from moondice.devices.photos.photo import PhotoReader

        return PhotoReader()

    @property
    def busy(self) -> bool:
        return self._newest is not None

    def read(self, source: PhotoSource, as_handout: Callable[[], object] | None = None) -> None:
        """Read a photo as dice. With `as_handout`, the GM is offered to show it instead."""
        self._as_handout = as_handout
        self._newest = self.start_reading(source, self._take)
        self.busy_changed.announce()

    def start_reading(
        self, source: PhotoSource, take: Callable[[Future["PhotoReading"]], object]
    ) -> Future["PhotoReading"]:
        """Read a photo in its turn. `take` is then called on the host's thread."""
        from moondice.devices.camera.setup import CameraSetup

        colours, logo = self._prefs.get("camera", CameraSetup).colours, self._feed.logo.value
        reader = self._reader

        def read() -> "PhotoReading":
            photo = source if isinstance(source, Path) else source()
            return reader.read(photo, colours, logo)

        reading = self._worker.submit(read)
        reading.add_done_callback(lambda done: self._post(partial(take, done)))
        return reading

    def read_sample(self) -> None:
        self.read(Path(str(files("moondice_resources") / "photos" / "prowl.jpg")))

    def close(self) -> None:
        self._newest = None
        self._worker.shutdown(cancel_futures=True)

    def _take(self, future: Future["PhotoReading"]) -> None:
        if future is self._newest:
            self._stop_waiting()
            self._notices.attempt(lambda: self._pass_on(future.result()))

    def _pass_on(self, photo: "PhotoReading") -> None:
        from moondice.host.pictures import picture_of

        reading, as_handout = photo.reading, self._as_handout
        if not reading.dice:
            offers = [("Show it to the players", as_handout)] if as_handout else []
            self._notices.tell("No dice were found in that picture.", bad=True, actions=offers)
            return
        if self._feed.add(reading, picture_of(photo)) and as_handout:
            instead = partial(self._take_back, self._feed.dice, as_handout)
            self._notices.tell(
                "That picture was read as dice.",
                actions=[("Show it as a handout instead", instead)],
            )

    def _take_back(self, dice: tuple[Die, ...], as_handout: Callable[[], object]) -> None:
        if self._feed.dice == dice:
            self._feed.discard()
        as_handout()

    def _stop_waiting(self) -> None:
        self._newest = None
        self.busy_changed.announce()
