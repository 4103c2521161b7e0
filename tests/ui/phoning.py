"""The window with the real phones' server, on loopback."""

from concurrent.futures import ThreadPoolExecutor

from tests.devices.waiting import until
from tests.driving import settle
from tests.host.seated import Player
from tests.phones.client import PATIENCE


def wait_until(condition):
    until(lambda: settle() or condition(), PATIENCE)


def over_http(call, *args, **kwargs):
    """Make a client's call while the window goes on answering."""
    pool = ThreadPoolExecutor(1)
    reply = pool.submit(call, *args, **kwargs)
    wait_until(reply.done)
    pool.shutdown()  # not on a failure, when the call may never return
    settle()
    return reply.result()


class Phone(Player):
    """A player whose moves go through the window's host, which then lays itself out."""

    def __init__(self, gm, name):
        super().__init__(gm.desk, name)
        gm.desk.host.links.token(self.seat)
        settle()

    def send(self, piece, value=None):
        refusal = super().send(piece, value)
        settle()
        return refusal

    def dice(self, what, roll=None, **details):
        refusal = super().dice(what, roll, **details)
        settle()
        return refusal
