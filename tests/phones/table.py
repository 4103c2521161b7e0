"""A real host on a thread of its own, with no Qt, and the real server on loopback."""

import sys
import threading
import time
from concurrent.futures import Future
from itertools import count
from queue import Empty, SimpleQueue
from sched import scheduler

from moondice.host.authority import Request
from moondice.host.host import Host
from moondice.host.prefs import Prefs
from moondice.phones.switch import ServerSwitch
from moondice.rules.engine.moves import move
from tests.phones.client import PATIENCE, Phone


class PhoneTable:
    """The sample campaign in play. Touch `host` and `switch` only inside `on_host`."""

    def __init__(self, folder):
        self.folder = folder
        self.notices = []
        self._phones = []
        self._posted = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="host", daemon=True)
        self._thread.start()
        self.on_host(self._launch)

    def on_host(self, call, *args, **kwargs):
        """Make a call on the host's thread, and wait for what it gives."""
        future = Future()

        def make():
            try:
                future.set_result(call(*args, **kwargs))
            except BaseException as error:
                future.set_exception(error)

        self._post(make)
        return future.result(PATIENCE)

    @property
    def game(self):
        return self.on_host(lambda: self.host.authority.game)

    @property
    def links(self):
        return self.host.links

    @property
    def lobby(self):
        return self.host.lobby

    @property
    def join_url(self):
        return self.on_host(lambda: self.switch.join_url)

    def named(self, name):
        return next(e for e in self.game.campaign.entities() if getattr(e, "name", "") == name)

    def do(self, kind, *args, **kwargs):
        """The GM's move."""
        return self.on_host(self.host.authority.submit, Request(move(kind, *args, **kwargs)))

    def seat_url(self, name):
        return self.on_host(self.switch.seat_url, self.named(name).id)

    def phone(self, name):
        """A client that holds this character's link."""
        return self.phone_at(self.seat_url(name))

    def phone_at(self, url):
        self._phones.append(Phone(url))
        return self._phones[-1]

    def look(self, name, tab="now"):
        return self.on_host(self.host.seats.look, self.named(name).id, tab)

    def restart(self):
        """Quit, launch again on the same campaign, and switch the phones on."""
        path = self.on_host(lambda: self.host.authority.campaign.path)
        self.on_host(self.host.close)
        self.on_host(self._launch, path)

    def close(self):
        for phone in self._phones:
            phone.close()
        self.on_host(self.host.close)
        self._posted.put(None)
        self._thread.join(PATIENCE)

    def _launch(self, path=None):
        self.host = Host(Prefs(self.folder / "settings.json"), self.folder, self._post)
        self.host.notices.told.listen(self.notices.append)
        if path:
            self.host.campaigns.open(path)
        else:
            self.host.campaigns.open_sample()
        self.switch = ServerSwitch(self.host)
        self.switch.start("127.0.0.1")

    def _post(self, call, delay=0.0):
        self._posted.put((time.monotonic() + delay, call))

    def _run(self):
        calls, order = scheduler(time.monotonic, lambda _: None), count()
        while True:
            try:
                posted = self._posted.get(timeout=calls.run(blocking=False))
            except Empty:
                continue
            except Exception:
                sys.excepthook(*sys.exc_info())
                continue
            if posted is None:
                return
            calls.enterabs(posted[0], next(order), posted[1])
