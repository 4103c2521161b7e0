"""Turns the phones on and off. Until they are on, no socket is open and no server is loaded."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import segno

from moondice.campaign.events import Event
from moondice.host.host import Host
from moondice.host.phone_switch import NetworkAddress
from moondice.phones.networks import networks
from moondice.phones.sockets import listen, one_address
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Id, whole

if TYPE_CHECKING:
    from moondice.phones.feed import PageFeed
    from moondice.phones.server import Server


class LastUsed(Frozen, extra="ignore"):
    """The "phone_port" section of the settings. Reusing the port keeps players' links working."""

    port: Annotated[int, whole(0, 65535)] = 0


class ServerSwitch:
    """The real `PhoneSwitch`."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._feed: PageFeed | None = None
        self._server: Server | None = None
        self.changed: Event[[]] = Event()
        self.address, self.port, self.arrived = "", 0, False
        host.closing.listen(self.stop)

    @property
    def on(self) -> bool:
        return self._server is not None

    @property
    def join_url(self) -> str:
        if not self._server or not self._host.authority.file:
            return ""
        return f"{self._server.origin}/join/{self._host.links.join_token}/"

    def seat_url(self, seat: Id) -> str:
        if not self._server:
            raise RuleError("Switch the phones on first.")
        return f"{self._server.origin}/seat/{self._host.links.token(seat)}/"

    def addresses(self) -> Sequence[NetworkAddress]:
        return networks()

    def start(self, address: str = "", port: int = 0) -> None:
        from moondice.phones.feed import PageFeed
        from moondice.phones.server import Server

        address = one_address(address)
        if address == self.address and port in (0, self.port):
            return
        # If the new address is refused, the phones stay on at the old one.
        listener = listen(address, port, self._host.prefs.get("phone_port", LastUsed).port)
        self.stop()
        self.address, self.port = address, listener.getsockname()[1]
        self._feed = self._feed or PageFeed(self._host)
        self._server = Server(listener, self._host, self._feed, self._arrive)
        self._host.prefs.set("phone_port", LastUsed(port=self.port))
        self.changed.announce()

    def stop(self) -> None:
        if self._server and self._feed:
            self._server.stop()
            self._feed.clear()
            self._server, self.address, self.port, self.arrived = None, "", 0, False
            self._host.lobby.clear()
            self.changed.announce()

    def qr(self, url: str) -> Sequence[Sequence[bool]]:
        code = segno.make_qr(url, error="m")
        return [[bool(dark) for dark in row] for row in code.matrix_iter()]

    def _arrive(self) -> None:
        self.arrived = self.on
        self.changed.announce()
