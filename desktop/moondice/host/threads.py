"""Timers, and threads for devices, so that the main thread never waits for either."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")

# In seconds.
_LIST_EVERY, _WAIT_TO_CLOSE = 2.0, 3.0


class Post(Protocol):
    """Has the main thread make a call, after `delay` seconds. Any thread may ask."""

    def __call__(self, call: Callable[[], object], delay: float = 0.0) -> None: ...


class DeviceLink(Protocol):
    """A connection to a device. `run` blocks until another thread calls `stop`."""

    def run(self) -> None: ...

    def stop(self) -> None: ...


class Timer:
    """Makes one call after a delay in seconds. Starting it again puts the call off."""

    def __init__(self, post: Post, call: Callable[[], object], delay: float = 0.0) -> None:
        self._post, self._call, self._delay = post, call, delay
        self._stops = 0

    def start(self) -> None:
        self.stop()
        stops = self._stops
        self._post(lambda: stops == self._stops and self._call(), self._delay)

    def stop(self) -> None:
        self._stops += 1


class LinkRunner:
    """Runs one link at a time, and brings its callbacks to the main thread."""

    def __init__(self, name: str, post: Post) -> None:
        self._name, self._post = name, post
        self._link: DeviceLink | None = None
        self._thread: threading.Thread | None = None
        self._stops = 0

    def relay(self, callback: Callable[..., object], delay: float = 0.0) -> Callable[..., None]:
        """A callback for the next link. Calls are ignored once that link is stopped."""
        stops = self._stops
        return lambda *args: self._post(lambda: stops == self._stops and callback(*args), delay)

    def relay_newest(self, callback: Callable[[T], object]) -> Callable[[T], None]:
        """Like `relay`, but a busy main thread gets only the newest value, such as a frame."""
        newest: deque[T] = deque(maxlen=1)
        wake = self.relay(lambda: newest and callback(newest.pop()))

        def put(news: T) -> None:
            newest.append(news)
            wake()

        return put

    def start(self, link: DeviceLink) -> None:
        before = self._thread

        def run() -> None:
            if before:
                before.join()  # The previous link may still have the same device open.
            link.run()

        self._link, self._thread = link, threading.Thread(target=run, name=self._name, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stops += 1
        if self._link:
            self._link.stop()
        self._link = None

    def close(self) -> None:
        """Stop, and wait for the device to be let go."""
        self.stop()
        if self._thread:
            self._thread.join(_WAIT_TO_CLOSE)


class DeviceLister(Generic[T]):
    """Keeps a list of devices fresh while somebody is looking at it."""

    def __init__(
        self, list_devices: Callable[[], Sequence[T]], post: Post, on_change: Callable[[], object]
    ) -> None:
        self.devices: Sequence[T] | None = None
        self._list, self._on_change = list_devices, on_change
        self._runner = LinkRunner("device list", post)

    def start(self) -> None:
        self._runner.stop()
        self._runner.start(_Listing(self._list, self._runner.relay(self._take)))

    def stop(self) -> None:
        self._runner.stop()

    def close(self) -> None:
        self._runner.close()

    def _take(self, devices: Sequence[T]) -> None:
        if devices != self.devices:
            self.devices = devices
            self._on_change()


class _Listing:
    def __init__(self, list_devices: Callable[[], object], tell: Callable[[object], None]) -> None:
        self._list, self._tell = list_devices, tell
        self._stopped = threading.Event()

    def run(self) -> None:
        while not self._stopped.is_set():
            try:
                self._tell(self._list())
            except Exception as error:
                logging.getLogger(__name__).warning("Cannot list devices: %s", error)
                self._tell([])
            self._stopped.wait(_LIST_EVERY)

    def stop(self) -> None:
        self._stopped.set()
