"""A running Moondice, put together from its pieces."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from moondice.campaign.events import Event
from moondice.host.authority import Authority
from moondice.host.campaigns import Campaigns
from moondice.host.dice_feed import DiceFeed
from moondice.host.file_notices import FileNotices
from moondice.host.handouts import Handouts
from moondice.host.importing import Importing
from moondice.host.lobby import Lobby
from moondice.host.notices import Notices
from moondice.host.photos import Photos
from moondice.host.prefs import Prefs
from moondice.host.rescue import Rescue
from moondice.host.screen import ScreenContent
from moondice.host.seat_links import SeatLinks
from moondice.host.threads import Post

if TYPE_CHECKING:
    from moondice.host.seats import Seats
    from moondice.host.sensors import Sensors


class Host:
    """Everything but the windows: the campaign, the dice, and what the second screen shows.

    Use it from one thread, and give it a `post` that runs calls on that thread. `folder` is where
    new campaigns go.
    """

    def __init__(self, prefs: Prefs, folder: Path, post: Post) -> None:
        self._post, self._closed = post, False
        self.prefs = prefs
        self.closing: Event[[]] = Event()
        self.notices = notices = Notices()
        self.authority = authority = Authority()
        # Listeners are called in the order they were added. The dice come first, so that the tray
        # has followed a move before the other pieces hear of it.
        self.dice = DiceFeed(authority, notices, prefs, self.post)
        self.photos = Photos(authority, notices, prefs, self.dice, self.post)
        self.sensors_made: Event[[Sensors]] = Event()
        self.sensors_in_use: Sensors | None = None
        if prefs.has("camera") or prefs.has("tower"):  # either may have been left on
            self._make_sensors()
        self.screen = ScreenContent(authority, notices, self.dice)
        self.handouts = Handouts(authority, notices, self.photos, self.screen, self.post)
        self.links = SeatLinks(authority, notices)
        self.lobby = Lobby(authority, self.links, self.post)
        self.campaigns = Campaigns(authority, notices, prefs, folder)
        self.importing = Importing(authority, notices, self.campaigns, self.post)
        self.rescue = Rescue(authority, notices, self.campaigns)
        self.file_notices = FileNotices(authority, notices, self.rescue, self.post)

    @property
    def sensors(self) -> "Sensors":
        """The camera and the tower. Made on first use, so that play with neither loads neither."""
        return self.sensors_in_use or self._make_sensors()

    @cached_property
    def seats(self) -> "Seats":
        """Made when a phone first needs it, so that play without phones never loads it."""
        from moondice.host.seats import Seats

        return Seats(self.authority, self.notices, self.dice, self.photos)

    def post(self, call: Callable[[], object], delay: float = 0.0) -> None:
        """Make a call later on the host's thread, unless the host has closed by then."""
        self._post(lambda: self._closed or call(), delay)

    def close(self) -> None:
        """Stop the threads, let go of the devices, and close the campaign."""
        self.closing.announce()
        self._closed = True
        self.photos.close()
        self.handouts.close()
        if self.sensors_in_use:
            self.sensors_in_use.close()
        self.authority.close()

    def _make_sensors(self) -> "Sensors":
        from moondice.host.sensors import Sensors

        self.sensors_in_use = Sensors(
            self.authority, self.notices, self.prefs, self.dice, self.post
        )
        self.sensors_made.announce(self.sensors_in_use)
        return self.sensors_in_use
