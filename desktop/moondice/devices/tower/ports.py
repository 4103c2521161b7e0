"""Serial ports by their descriptions, and finding a remembered one again."""

from collections.abc import Sequence

from moondice.rules.frozen import Frozen, Whole


class Port(Frozen):
    """A serial port, with whatever is known of the USB device behind it."""

    device: str
    description: str = ""
    vid: Whole | None = None
    pid: Whole | None = None
    serial_number: str | None = None
    # Ports that looked just the same when this one was chosen, and so are other equipment.
    twins: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.description or self.device

    def looks_like(self, other: "Port") -> bool:
        mine = self.vid, self.pid, self.serial_number
        return self.vid is not None and mine == (other.vid, other.pid, other.serial_number)


DEMO = Port(device="demo", description="Demo tower")


def list_ports() -> list[Port]:
    """USB ports first. Listing opens none of them."""
    from serial.tools.list_ports import comports

    try:
        found = comports()
    except (TypeError, OSError):
        return []  # pyserial trips over a port that is unplugged while it looks.
    ports = [
        Port(
            device=info.device,
            description="" if info.description in ("n/a", info.name) else info.description or "",
            vid=info.vid,
            pid=info.pid,
            serial_number=info.serial_number or None,
        )
        for info in found
    ]
    return with_twins(sorted(ports, key=lambda port: (port.vid is None, port.device)))


def with_twins(ports: Sequence[Port]) -> list[Port]:
    return [
        port.but(twins=[o.device for o in ports if o is not port and o.looks_like(port)])
        for port in ports
    ]


def port_named(device: str, ports: Sequence[Port]) -> Port:
    """A port that a person typed, with its USB identity if it is listed."""
    listed = (port for port in (DEMO, *ports) if port.device == device)
    return next(listed, Port(device=device))


def find_again(chosen: Port, ports: Sequence[Port]) -> str | None:
    """The present name of the chosen port. None if in doubt: never open another device's port."""
    if chosen.vid is None:
        return chosen.device
    alike = [p.device for p in ports if chosen.looks_like(p) and p.device not in chosen.twins]
    if chosen.device in alike:
        return chosen.device
    return alike[0] if len(alike) == 1 else None
