"""What the GM's window knows of the server for the phones. `cli` hands it the real one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from moondice.campaign.events import Event
from moondice.host.host import Host
from moondice.rules.frozen import Id


@dataclass(frozen=True)
class NetworkAddress:
    """One of this computer's addresses."""

    address: str
    name: str  # the adapter's name, such as “Wi-Fi” or “en0”
    doubt: str = ""  # why phones are unlikely to reach it, such as “a VPN”


class PhoneSwitch(Protocol):
    """Turns the phones on and off. Use it on the host's thread. It goes off as the host closes."""

    changed: Event[[]]  # it went on or off, or the first phone arrived

    @property
    def on(self) -> bool: ...

    @property
    def address(self) -> str:
        """The address that it listens on, or nothing while it is off."""

    @property
    def port(self) -> int: ...

    @property
    def arrived(self) -> bool:
        """Whether any phone has got through since it went on."""

    @property
    def join_url(self) -> str:
        """The open campaign's join link. Empty while the phones are off or no campaign is open."""

    def seat_url(self, seat: Id) -> str: ...

    def addresses(self) -> Sequence[NetworkAddress]:
        """This computer's addresses, with the likeliest to be the room's network first."""

    def start(self, address: str = "", port: int = 0) -> None:
        """Listen on this one address and port, or raise a `RuleError` that says why not.

        With no address, it takes the room's network. With no port, it takes the last one used
        if that is free, so that the players' links still work.
        """

    def stop(self) -> None: ...

    def qr(self, url: str) -> Sequence[Sequence[bool]]:
        """The rows of a QR code, true where dark, with the light margin that it needs."""


MakeSwitch = Callable[[Host], PhoneSwitch]
