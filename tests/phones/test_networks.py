"""The room's network is told from the rest by what each system lists."""

import pytest

from moondice.phones import sockets
from moondice.phones.networks import Adapter, networks, ranked
from moondice.rules.errors import RuleError

LINUX = [
    Adapter("docker0", "172.17.0.1"),
    Adapter("br-5f2a", "172.18.0.1"),
    Adapter("virbr0", "192.168.122.1"),
    Adapter("tun0", "10.8.0.2"),
    Adapter("tailscale0", "100.101.1.2"),
    Adapter("office", "10.66.0.2", mask="255.255.255.255"),
]
MACOS = [
    Adapter("utun3", "10.2.0.2"),
    Adapter("bridge100", "192.168.64.1"),
    Adapter("vmnet8", "192.168.80.1"),
    Adapter("en5", "169.254.3.4"),
]
WINDOWS = [
    Adapter("vEthernet (WSL)", "172.28.0.1"),
    Adapter("vEthernet (Default Switch)", "172.20.0.1"),
    Adapter("VMware Network Adapter VMnet1", "192.168.17.1"),
    Adapter("Ethernet 2", "192.168.99.1", hardware="0A-00-27-00-00-0C"),
    Adapter("Local Area Connection", "10.8.0.6", hardware="00-FF-11-22-33-44"),
    Adapter("NordLynx", "10.5.0.2"),
]


@pytest.mark.parametrize(
    ("others", "room"),
    [
        (LINUX, Adapter("wlp3s0", "192.168.1.20")),
        (LINUX, Adapter("enp0s31f6", "10.0.0.7")),
        (MACOS, Adapter("en0", "172.20.10.2")),
        (MACOS, Adapter("bridge100", "192.168.2.1")),
        (WINDOWS, Adapter("WLAN", "192.168.178.31")),
        (WINDOWS, Adapter("vEthernet (External)", "192.168.0.5")),
    ],
)
def test_the_rooms_network_comes_first_and_the_others_say_what_they_are(others, room):
    first, *rest = ranked([Adapter("lo", "127.0.0.1"), *others, room])
    assert (first.address, first.doubt) == (room.address, "")
    assert {one.address for one in rest} == {one.address for one in others}
    assert all(one.doubt for one in rest)


def test_a_hotspot_comes_before_the_wi_fi_and_that_before_a_cable():
    cable, wifi = Adapter("Ethernet", "10.0.0.7"), Adapter("Wi-Fi", "192.168.1.20")
    hotspot = Adapter("Local Area Connection* 2", "192.168.137.1")
    found = ranked([cable, wifi, hotspot])
    assert [one.name for one in found] == [hotspot.name, "Wi-Fi", "Ethernet"]


@pytest.mark.parametrize("wildcard", ["", "*", "0.0.0.0", "::"])
def test_a_wildcard_means_the_rooms_network_alone(monkeypatch, wildcard):
    adapters = list(LINUX)
    monkeypatch.setattr(sockets, "networks", lambda: ranked(adapters))
    with pytest.raises(RuleError, match="no network that phones can reach"):
        sockets.one_address(wildcard)
    adapters.append(Adapter("wlan0", "192.168.1.20"))
    assert sockets.one_address(wildcard) == "192.168.1.20"


def test_this_computers_own_are_listed_without_loopback():
    assert not [one for one in networks() if one.address.startswith("127.")]
