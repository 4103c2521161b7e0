import errno
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
import serial
from serial.tools import list_ports

from moondice.devices.tower import baud, link
from moondice.devices.tower.decoder import Decoder
from moondice.devices.tower.inbox import HOLD, Inbox
from moondice.devices.tower.link import TowerLink
from moondice.devices.tower.meanings import FLOODED, Thrown
from moondice.devices.tower.pattern import LinePattern
from moondice.devices.tower.ports import DEMO, Port, find_again, with_twins
from moondice.devices.tower.wire import SerialWire, WireError, explain
from moondice.rules.dice import Pool
from tests.devices.tower.cable import Cable
from tests.devices.waiting import until


class Listener:
    def __init__(self, port, **how):
        self.said, self.states = [], []
        self.link = TowerLink(port, self._hear, self.states.append, **how)
        self.thread = threading.Thread(target=self.link.run)
        self.thread.start()

    def _hear(self, heard):
        self.said += [str(h.meaning) for h in heard]

    def reaches(self, phase):
        until(lambda: self.states and self.states[-1].phase == phase)
        return self.states[-1]


@pytest.fixture
def listen(monkeypatch):
    monkeypatch.setattr(link, "RETRY_EVERY", 0.02)
    monkeypatch.setattr(baud, "_PATIENCE", 0.05)
    made = []
    yield lambda port, **how: made.append(Listener(port, **how)) or made[-1]
    for listener in made:
        listener.link.stop()
        listener.thread.join(3)
        assert not listener.thread.is_alive()


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "ttyUSB0")
    yield cable
    cable.pull()


def usb(device, serial_number=None):
    return Port(device=str(device), vid=0x1A86, pid=0x7523, serial_number=serial_number)


def test_a_cable_pulled_in_mid_line_loses_that_line_and_the_tower_comes_back(cable, listen):
    tower = listen(Port(device=str(cable.path)))
    assert cable.asked()
    cable.send(b"ROLL 1 6 4\r\nROLL 2 5")
    until(lambda: tower.said)
    cable.pull()
    assert "check the cable" in tower.reaches("lost").message
    cable.plug()
    assert cable.asked()
    cable.send(b"\r\nROLL 1 6 4\r\nROLL 2 7\r\n")
    until(lambda: len(tower.said) == 3)
    assert tower.said == ["A throw: 6 4", "A throw: 6 4", "Rejected: a die cannot show 7"]


def test_the_tower_is_found_again_under_a_new_name(cable, listen, tmp_path):
    tower = listen(usb(cable.path), ports=lambda: [usb(path) for path in tmp_path.glob("tty*")])
    assert cable.asked()
    cable.pull()
    tower.reaches("lost")
    cable.path = tmp_path / "ttyUSB1"
    cable.plug()
    assert cable.asked()
    cable.send(b"ROLL 1 3\n")
    until(lambda: tower.said == ["One die: 3"])


def test_a_port_that_vanishes_while_it_is_being_listed_does_not_end_the_search(
    cable, listen, monkeypatch
):
    """pyserial reads a port's USB ids from files, and gets None once those are gone."""
    vendor = [None]

    def comports():
        found = {"description": "", "name": "", "serial_number": None, "pid": 0x7523}
        return [SimpleNamespace(device=str(cable.path), vid=int(vendor[0], 16), **found)]

    monkeypatch.setattr(list_ports, "comports", comports)
    tower = listen(usb(cable.path))
    tower.reaches("lost")
    vendor[0] = "1a86"
    assert cable.asked()


def test_other_equipment_is_never_taken_for_the_tower():
    chosen, printer = with_twins([usb("a"), usb("b")])
    assert find_again(chosen, [printer]) is None
    assert find_again(chosen, [printer, usb("c")]) == "c"
    assert find_again(usb("a"), [usb("b"), usb("c")]) is None
    assert find_again(usb("a", "123"), [usb("a", "456"), usb("b", "123")]) == "b"


def test_noise_alone_makes_it_try_the_other_rate(cable, listen):
    tower = listen(Port(device=str(cable.path)))
    assert cable.asked()
    assert cable.baud == 115200
    cable.send(b"\x00\xf8\x80\xff\x00\x00")
    assert cable.asked()
    assert cable.baud == 9600
    cable.send(b"HELLO moondice 1 Slow\n")
    assert tower.reaches("proven").baud == 9600


def test_a_chosen_rate_is_kept_and_the_other_is_suggested(cable, listen):
    tower = listen(Port(device=str(cable.path)), baud=9600)
    assert cable.asked()
    cable.send(b"\xff" * 9)
    assert "try 115200" in tower.reaches("garbled").message
    assert cable.baud == 9600


def test_boot_noise_does_not_unseat_a_rate_that_worked_before(cable, listen):
    listen(Port(device=str(cable.path)), first_guess=9600)
    assert cable.asked()
    cable.send(b"\x8c\xe2\x9c\xff" * 20)
    assert not cable.asked(0.3)
    assert cable.baud == 9600


def test_the_demo_tower_throws_the_pool_that_is_due(listen):
    tower = listen(DEMO)
    tower.reaches("proven")
    tower.link.demo.drop(Pool(dice=3, moon=2))
    until(lambda: len(tower.said) == 2)
    faces = tower.said[1].split()[2:]
    assert [face.startswith("m") for face in faces] == [False] * 3 + [True] * 2


def test_a_port_that_will_not_open_says_why(cable, tmp_path):
    precious = tmp_path / "notes.txt"
    precious.write_text("keep")
    causes = {
        f"spy://{cable.path}?file={precious}": "is a URL",
        str(precious): "not a serial port",
        str(tmp_path / "gone"): "not connected",
        str(cable.path): "in use by another program",
    }
    with closing(SerialWire(str(cable.path), 9600)):
        for device, cause in causes.items():
            with pytest.raises(WireError, match=cause):
                SerialWire(device, 9600)
    assert precious.read_text() == "keep"


@pytest.mark.skipif(sys.platform != "linux", reason="the advice is for Linux")
def test_linux_users_hear_of_dialout_and_brltty():
    assert "dialout" in explain("port", OSError(errno.EACCES, "denied"))
    assert "brltty" in explain("port", OSError(errno.ENOENT, "gone"))


def test_windows_users_hear_of_a_failed_driver_and_not_of_another_program():
    """The texts are pyserial's, from its Windows module."""
    failed = "PermissionError(13, 'A device attached to the system is not functioning.', None, 31)"
    broken = OSError(f"Cannot configure port, something went wrong. Original message: {failed}")
    busy = OSError("could not open port 'COM4': PermissionError(13, 'Access is denied.', None, 5)")
    assert "CH340" in explain("COM4", broken)
    assert "in use by another program" in explain("COM4", busy)


def test_an_open_port_is_never_set_up_again(cable, listen, monkeypatch):
    """On Windows that loses bytes."""
    set_up, times = serial.Serial._reconfigure_port, []
    monkeypatch.setattr(
        serial.Serial, "_reconfigure_port", lambda *a, **k: times.append(1) or set_up(*a, **k)
    )
    tower = listen(Port(device=str(cable.path)))
    assert cable.asked()
    cable.send(b"DICE:1,2\nROLL 1 3\n")
    until(lambda: "One die: 3" in tower.said)
    assert len(times) == 1


def test_a_flood_makes_no_throw_and_fills_no_memory_and_passes():
    inbox, decoder = Inbox(), Decoder()
    for step in range(200):
        inbox.put(decoder.feed(b"Dice: 4\n" * 10, 0), step / 100)
    flood = inbox.take()
    assert len(flood) <= 120
    assert {h.meaning for h in flood} == {FLOODED}
    inbox.put(decoder.feed(b"ROLL 1 5\n", 0), 4.0)
    assert [str(h.meaning) for h in inbox.take()] == ["One die: 5"]


def test_a_flood_at_9600_baud_is_held_back_until_it_shows_itself():
    inbox, decoder, taken = Inbox(), Decoder(LinePattern("x{die}")), []
    for step in range(100):
        now = step * 30 / 9600  # Three bytes of ten bits.
        inbox.put(decoder.feed(b"x4\n", 0), now)
        if now >= HOLD and not inbox.may_be_a_flood(now):
            taken += inbox.take()
    assert {h.meaning for h in taken} == {FLOODED}


def test_chatter_never_pushes_a_throw_out_of_the_inbox():
    inbox = Inbox()
    inbox.put(Decoder().feed(b"ROLL 1 6 6\n" + b"sensor ok\n" * 5000, 0), 0)
    assert [h.line for h in inbox.take() if isinstance(h.meaning, Thrown)] == ["ROLL 1 6 6"]
