"""Opens the one socket that phones connect to, or says in plain words why it cannot."""

import errno
import socket
from contextlib import suppress
from ipaddress import ip_address

from moondice.phones.networks import networks
from moondice.rules.errors import RuleError

_NO_NETWORK = (
    "This computer is on no network that phones can reach. Join the room's Wi-Fi or a phone's "
    "hotspot, and try again. It needs no internet."
)
_WINDOWS_FORBIDS = 10013


def one_address(address: str) -> str:
    """The single address to listen on. A wildcard means the room's network, not every network."""
    if address.lower() == "localhost":
        return "127.0.0.1"
    try:
        parsed = ip_address("0.0.0.0" if address in ("", "*") else address)
    except ValueError:
        raise RuleError(f"“{address}” is not an address, such as 192.168.1.20.") from None
    if not parsed.is_unspecified:
        return str(parsed)
    found = networks()
    if not found or found[0].doubt:
        raise RuleError(_NO_NETWORK)
    return found[0].address


def listen(address: str, port: int, last_port: int) -> socket.socket:
    """Listen on `port`. If that is 0, use `last_port` if it is free, or else any port."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    if last_port and not port:
        with suppress(OSError):
            return socket.create_server((address, last_port), family=family)
    try:
        return socket.create_server((address, port), family=family)
    except OverflowError:
        raise RuleError("A port is a number from 0 to 65535.") from None
    except OSError as error:
        raise RuleError(_why_not(error, address, port)) from error


def _why_not(error: OSError, address: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Another program is using port {port}."
    if error.errno in (errno.EACCES, errno.EPERM, _WINDOWS_FORBIDS):
        which = f"port {port}. Most allow those above 1023" if port else "any port"
        return f"This computer does not let Moondice use {which}."
    if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
        return f"{address} is not one of this computer's addresses. Has the network changed?"
    return f"Phones cannot be served on {address}: {error.strerror}."
