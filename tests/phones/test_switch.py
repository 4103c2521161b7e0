"""Switching on and off, and what is said when that cannot be done."""

import errno
import os
import socket
from unittest.mock import Mock

import cv2
import numpy as np
import psutil
import pytest

from moondice.phones.switch import LastUsed
from moondice.rules.errors import RuleError


def listening():
    found = psutil.Process().net_connections("tcp")
    return {tuple(one.laddr) for one in found if one.status == psutil.CONN_LISTEN}


@pytest.mark.skipif(
    os.name == "nt" and "WINEPREFIX" in os.environ, reason="Wine does not say who owns a socket"
)
def test_it_listens_at_one_address_and_only_while_it_is_on(table):
    switch, wren = table.switch, table.phone("Wren")
    where, on = ("127.0.0.1", switch.port), listening()
    assert not switch.arrived
    events = wren.events()
    assert table.on_host(lambda: (switch.arrived, len(table.lobby.connected))) == (True, 1)
    table.on_host(switch.stop)
    assert on - listening() == {where}
    assert events.next()[0] == "closed"
    assert (switch.on, table.join_url, table.lobby.connected) == (False, "", frozenset())


def test_a_busy_port_is_explained_and_a_busy_last_port_is_passed_over(table):
    switch = table.switch
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(RuleError, match=f"Another program is using port {port}"):
            table.on_host(switch.start, "127.0.0.1", port)
        assert table.phone("Wren").get().status == 200
        last = table.host.prefs.get("phone_port", LastUsed)
        assert last.port == switch.port
        table.on_host(switch.stop)
        table.on_host(table.host.prefs.set, "phone_port", LastUsed(port=port))
        table.on_host(switch.start, "localhost")
        assert switch.port != port
    assert table.phone("Wren").get().status == 200


def test_a_forbidden_port_and_a_lost_address_are_explained(table, monkeypatch):
    table.on_host(table.switch.stop)
    for number, words in [(errno.EACCES, "above 1023"), (errno.EADDRNOTAVAIL, "network changed")]:
        monkeypatch.setattr(socket, "create_server", Mock(side_effect=OSError(number, "No")))
        with pytest.raises(RuleError, match=words):
            table.on_host(table.switch.start, "127.0.0.1", 80)
    with pytest.raises(RuleError, match="is not an address"):
        table.on_host(table.switch.start, "the laptop")
    assert not table.switch.on


def test_the_code_reads_back_as_the_link(table):
    url = f"http://192.168.1.20:40123/join/{'aB3_-xyz' * 4}/"
    dark = np.array(table.switch.qr(url))
    picture = np.kron(np.where(dark, 0, 255), np.ones((6, 6))).astype(np.uint8)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == url


def test_it_returns_to_its_last_port(table, monkeypatch):
    port, listen = table.switch.port, Mock(wraps=socket.create_server)
    monkeypatch.setattr(socket, "create_server", listen)
    table.restart()
    # Whether it is still free is up to the other programs on this computer.
    assert listen.call_args_list[0].args == (("127.0.0.1", port),)
