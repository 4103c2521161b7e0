"""A pseudo-terminal that stands where a tower's cable would."""

import os
import select

import pytest

pty = pytest.importorskip("pty", reason="pseudo-terminals need POSIX")
termios = pytest.importorskip("termios")


class Cable:
    """The app opens `path`; the test plays the tower at the other end."""

    def __init__(self, path):
        self.path = path
        self._tower = None
        self.plug()

    def plug(self):
        self._tower, self._app = pty.openpty()
        self.path.symlink_to(os.ttyname(self._app))

    def pull(self):
        if self._tower is not None:
            self.path.unlink()
            os.close(self._tower)
            os.close(self._app)
            self._tower = None

    def asked(self, wait=20.0):
        """Whether the app's `?` arrives, which shows that it is listening."""
        ready = select.select([self._tower], [], [], wait)[0]
        return bool(ready) and b"?" in os.read(self._tower, 100)

    def send(self, data):
        while data:
            data = data[os.write(self._tower, data) :]

    @property
    def baud(self):
        speed = termios.tcgetattr(self._app)[4]
        return {termios.B9600: 9600, termios.B115200: 115200}[speed]
