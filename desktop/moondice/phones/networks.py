"""Which of this computer's addresses the room's phones can reach. It sends nothing to find out."""

import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import psutil

from moondice.host.phone_switch import NetworkAddress

_VPN, _MACHINE, _CONTAINER = "a VPN", "a virtual machine", "a container"

# By the adapter's name on Linux, macOS or Windows. The first that fits decides.
_BY_NAME = (
    # No doubt about these: Hyper-V moves the real network to such an adapter.
    (r"vethernet.*(external|extern|wi-?fi|wlan)", ""),
    (r"^(docker|br-|veth(?!ernet)|podman|cni|flannel|cali|lx[cd]|incus)|wsl|docker", _CONTAINER),
    (r"^(virbr|vnic|vnet|mpqemu|bridge1\d\d)|vmnet|vbox|virtualbox|vmware|vethernet", _MACHINE),
    (r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|ham|gpd|cscotun)|vpn|wireguard|wintun", _VPN),
    (r"tailscale|zerotier|hamachi|nordlynx|mullvad|proton|warp|anyconnect|surfshark", _VPN),
    (r"bluetooth|^bnep", "Bluetooth"),
    (r"^(wwan|wwp|pdp_ip)|cellular", "mobile data"),
)
# Windows calls many virtual adapters “Ethernet 2”, but the hardware address gives the maker away.
_BY_HARDWARE = {
    "0a:00:27": _MACHINE,  # VirtualBox
    "00:50:56:c0": _MACHINE,  # VMware
    "00:ff:": _VPN,  # OpenVPN
    "00:05:9a": _VPN,  # Cisco
    "00:09:0f": _VPN,  # Fortinet
    "02:50:41": _VPN,  # GlobalProtect
}
_BY_RANGE = {
    IPv4Network("169.254.0.0/16"): "no router has given it an address",
    IPv4Network("100.64.0.0/10"): _VPN,
    IPv4Network("198.18.0.0/15"): _VPN,
    IPv4Network("192.168.56.0/24"): _MACHINE,
}
# The address, and the start of the adapter's name, when Windows, macOS or Linux is the hotspot.
_HOTSPOTS = {("192.168.137.1", ""), ("192.168.2.1", "bridge"), ("10.42.0.1", "wl")}
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wlan|wireless")
_WIRED = re.compile(r"^(en|eth)")


@dataclass(frozen=True)
class Adapter:
    """An address, as the system lists it."""

    name: str
    address: str
    mask: str = ""
    hardware: str = ""


def networks() -> list[NetworkAddress]:
    """The networks that are up, with the likeliest to be the room's first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    adapters = []
    for name, addresses in psutil.net_if_addrs().items():
        hardware = next((one.address for one in addresses if one.family == psutil.AF_LINK), "")
        adapters += [
            Adapter(name, one.address, one.netmask or "", hardware)
            for one in addresses
            if one.family == socket.AF_INET and name in up
        ]
    return ranked(adapters)


def ranked(adapters: Iterable[Adapter]) -> list[NetworkAddress]:
    usable = [one for one in adapters if not IPv4Address(one.address).is_loopback]
    return [NetworkAddress(one.address, one.name, _doubt(one)) for one in sorted(usable, key=_rank)]


def _rank(adapter: Adapter) -> tuple[bool, ...]:
    name = adapter.name.lower()
    return (
        bool(_doubt(adapter)),
        not _is_hotspot(adapter),
        not IPv4Address(adapter.address).is_private,
        not _WIRELESS.search(name),
        not _WIRED.search(name),
    )


def _is_hotspot(adapter: Adapter) -> bool:
    return any(adapter.address == at and adapter.name.startswith(name) for at, name in _HOTSPOTS)


def _doubt(adapter: Adapter) -> str:
    if _is_hotspot(adapter):
        return ""
    name, address = adapter.name.lower(), IPv4Address(adapter.address)
    hardware = adapter.hardware.lower().replace("-", ":")
    doubts = [
        *(doubt for pattern, doubt in _BY_NAME if re.search(pattern, name)),
        *(doubt for maker, doubt in _BY_HARDWARE.items() if hardware.startswith(maker)),
        *(doubt for within, doubt in _BY_RANGE.items() if address in within),
        # A network with room for one address is a tunnel.
        _VPN if adapter.mask == "255.255.255.255" else "",
    ]
    return doubts[0]
