"""A host with no Qt: a queue stands for the main thread's event loop."""

import time
from itertools import count
from queue import Empty, PriorityQueue

from moondice.devices.tower.ports import Port
from moondice.host.authority import Request
from moondice.host.host import Host
from moondice.host.prefs import Prefs
from moondice.rules.engine.moves import move
from tests.devices.waiting import until


class HostedTable:
    """The sample campaign in play. `notices` are all that the GM has been told."""

    def __init__(self, folder):
        self._calls, self._order = PriorityQueue(), count()
        self.host = Host(Prefs(folder / "settings.json"), folder, self._post)
        self.notices = []
        self.host.notices.told.listen(self.notices.append)
        self.host.campaigns.open_sample()

    @property
    def game(self):
        return self.host.authority.game

    def named(self, name):
        return next(e for e in self.game.campaign.entities() if getattr(e, "name", "") == name)

    def do(self, kind, *args, **kwargs):
        self.host.authority.submit(Request(move(kind, *args, **kwargs)))

    def plug_in(self, cable, pattern=""):
        tower = self.host.sensors.tower
        tower.set_pattern(pattern)
        tower.choose(Port(device=str(cable.path)))
        assert cable.asked()

    def run_until(self, condition):
        until(lambda: self._make_a_due_call() or condition())

    def _post(self, call, delay=0.0):
        self._calls.put((time.monotonic() + delay, next(self._order), call))

    def _make_a_due_call(self):
        try:
            due, order, call = self._calls.get_nowait()
        except Empty:
            return
        if due > time.monotonic():
            self._calls.put((due, order, call))
        else:
            call()
