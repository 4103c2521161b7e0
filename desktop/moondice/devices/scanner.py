"""Dice from many saved photos and videos, in the order given."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, cast

from moondice.devices.camera.video import VideoClock, damaged, is_video, open_video
from moondice.devices.photos.logo import Logo
from moondice.devices.photos.photo import PhotoError
from moondice.devices.photos.reader_bridge import make_reader, scaled
from moondice_vision.scan import Scan

if TYPE_CHECKING:
    from moondice_vision.pictures import Picture
    from moondice_vision.reader import Reader

_ANNOTATED_SIDE = 1600
# How many photos are read at once, and how many are queued ahead. Each reader takes about 70 MB.
_AT_ONCE, _AHEAD = 2, 4


@dataclass(frozen=True)
class Finding:
    """A photo's dice, or one throw in a video."""

    scan: Scan
    ms: float
    frame: int | None = None


class Scanner:
    """Reads files one after another, and can save a picture of what it saw in each."""

    def __init__(self, annotate_into: Path | None = None, logo: Logo | None = None) -> None:
        self._folder, self._logo = annotate_into, logo
        self._written: set[Path] = set()
        if annotate_into is not None:
            try:
                annotate_into.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise PhotoError(
                    f"{annotate_into} cannot be used as a folder ({error.strerror}): "
                    "give --annotate another one."
                ) from None
        self._idle: SimpleQueue[Reader] = SimpleQueue()
        self._idle.put(make_reader(None))
        self._threads = ThreadPoolExecutor(_AT_ONCE, "scanner")
        self._begun: dict[Path, Future[Finding]] = {}

    def scan(
        self, path: Path, on_frame: Callable[[int, int], None], upcoming: Sequence[Path] = ()
    ) -> Iterator[Finding]:
        """`on_frame` hears how many of a video's frames are done, and of how many. The first few
        photos that are `upcoming` are read meanwhile."""
        if is_video(path):
            with self._reader() as reader:
                yield from self._video(path, reader, on_frame)
        else:
            yield self._photo(path, upcoming)

    @contextmanager
    def _reader(self) -> Iterator["Reader"]:
        """Borrow a reader that no other thread is using."""
        try:
            reader = self._idle.get_nowait()
        except Empty:
            reader = make_reader(None)
        try:
            yield reader
        finally:
            self._idle.put(reader)

    def _video(
        self, path: Path, reader: "Reader", on_frame: Callable[[int, int], None]
    ) -> Iterator[Finding]:
        from moondice.devices.camera.watcher import Watcher

        capture, watcher = open_video(path), Watcher(reader.read, self._logo)
        clock, now, due = VideoClock(capture), 0.0, 0.0
        frame, frames, picture, started = -1, clock.frames, None, time.perf_counter()

        def found(scan: Scan) -> Finding:
            if self._folder is not None and picture is not None:
                self._annotate(self._folder, f"{path.stem}-frame-{frame}", picture, scan)
            return Finding(scan, 1000 * (time.perf_counter() - started), frame)

        try:
            while capture.grab():
                frame, now = frame + 1, now + clock.advance()
                if now < due or not (decoded := capture.retrieve())[0]:
                    continue
                picture, started = cast("Picture", decoded[1]), time.perf_counter()
                if sighting := watcher.see(picture, now):
                    yield found(sighting.scan)
                due = now + watcher.pause
                on_frame(frame + 1, frames)
        finally:
            capture.release()
        if picture is None or frame + 1 < frames / 2:  # `frames` is only an estimate.
            raise damaged(path)
        if sighting := watcher.finish():
            yield found(sighting.scan)

    def _read(self, photo: Path) -> Finding:
        with self._reader() as reader:
            started = time.perf_counter()
            scan = reader.read_file(photo).with_logo(self._logo)
            return Finding(scan, 1000 * (time.perf_counter() - started))

    def _photo(self, path: Path, upcoming: Sequence[Path]) -> Finding:
        from moondice_vision.pictures import PictureError, load_reduced

        for photo in (path, *(each for each in upcoming[:_AHEAD] if not is_video(each))):
            if photo not in self._begun:
                self._begun[photo] = self._threads.submit(self._read, photo)
        try:
            finding = self._begun.pop(path).result()
            if self._folder is not None:
                picture, (full_width, _) = load_reduced(path, _ANNOTATED_SIDE)
                shown = scaled(finding.scan, picture.shape[1] / full_width)
                self._annotate(self._folder, path.stem, picture, shown)
        except PictureError as error:
            raise PhotoError(str(error)) from None
        return finding

    def _annotate(self, folder: Path, stem: str, picture: "Picture", scan: Scan) -> None:
        import cv2

        from moondice_vision.annotate import annotate

        # ".seen" avoids overwriting the photo itself; the number separates photos of one name.
        target, number = folder / f"{stem}.seen.jpg", 1
        while target in self._written:
            number += 1
            target = folder / f"{stem}-{number}.seen.jpg"
        self._written.add(target)
        try:
            target.write_bytes(cv2.imencode(".jpg", annotate(picture, scan))[1].tobytes())
        except OSError as error:
            raise PhotoError(
                f"{target} cannot be written ({error.strerror}): give --annotate another folder."
            ) from None
