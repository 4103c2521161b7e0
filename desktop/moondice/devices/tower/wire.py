"""An open serial port, and why one would not open."""

import errno
import sys
import time
from contextlib import suppress
from typing import Protocol

from moondice.rules.errors import RuleError

if sys.platform == "win32":
    _PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    # pyserial's own exception is an OSError, but it also lets `termios.error` through.
    _PORT_ERRORS = (OSError, termios.error)

_MOST_AT_ONCE = 512
# In seconds. It never changes on an open port: on Windows, pyserial would then set the whole
# port up again, which loses bytes on FTDI and CP2102 chips.
READ_TIMEOUT = 0.1
# Bytes that come this soon after opening are the end of a line that began before.
_UNDER_WAY = 0.025


class WireError(RuleError):
    """The port cannot be opened, or has died."""


class Wire(Protocol):
    """A connection to a tower, as bytes."""

    def read(self) -> bytes:
        """Whatever has arrived, as soon as there is any; nothing after READ_TIMEOUT."""

    def read_backlog(self) -> bytes:
        """What was already on its way when the port opened."""

    def ask(self, baud: int) -> None:
        """Ask the tower for its HELLO, and listen at this rate from now on."""

    def close(self) -> None: ...


class SerialWire:
    """A real serial port. One that cannot be opened raises `WireError`, which says why."""

    def __init__(self, device: str, baud: int, name: str = "") -> None:
        import serial

        if "://" in device:
            raise WireError(f"{device} is a URL. Give a port's name, like /dev/ttyUSB0 or COM3.")
        self._name = name or device
        try:
            # DTR stays on, as pyserial leaves it: some boards are silent without it.
            self._port = serial.Serial(
                device, baud, timeout=READ_TIMEOUT, write_timeout=0.2, exclusive=True
            )
        except _PORT_ERRORS as error:
            raise WireError(explain(device, error)) from None
        except (ValueError, OverflowError, NotImplementedError):
            raise WireError(f"{device} cannot run at {baud} baud. Try 9600 or 115200.") from None

    def read(self) -> bytes:
        return self._read(at_least=1)

    def read_backlog(self) -> bytes:
        time.sleep(_UNDER_WAY)
        return self._read(at_least=0)

    def _read(self, at_least: int) -> bytes:
        try:
            return self._port.read(max(at_least, min(self._port.in_waiting, _MOST_AT_ONCE)))
        except _PORT_ERRORS:
            raise WireError(unplugged(self._name)) from None

    def ask(self, baud: int) -> None:
        # Errors are ignored: a tower need not accept input, and a dead port fails at the next read.
        with suppress(*_PORT_ERRORS):
            if self._port.baudrate != baud:
                self._port.baudrate = baud
            self._port.write(b"?\n")

    def close(self) -> None:
        with suppress(*_PORT_ERRORS):
            self._port.close()


def unplugged(name: str) -> str:
    hint = " If it vanishes as soon as it is plugged in, uninstall brltty."
    return f"{name} is not connected: check the cable.{hint if sys.platform == 'linux' else ''}"


def explain(device: str, error: Exception) -> str:
    # On Windows, pyserial keeps the cause only in its text.
    code, text = getattr(error, "errno", None), str(error)
    if code == errno.ENOENT or "FileNotFoundError" in text:
        return unplugged(device)
    # Windows' error 31 is a PermissionError too, but the port was opened, so it is not in use.
    if "Cannot configure port" in text:
        return (
            f"The driver of {device} failed: unplug the tower and plug it in again. "
            "If its board has a CH340 chip, install an older version of that driver."
        )
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return f"{device} is in use by another program: close it, such as Arduino's monitor."
    if code in (errno.EACCES, errno.EPERM):
        cure = "add yourself to the dialout group, then log in again"
        return f"No permission to open {device}: {cure if sys.platform == 'linux' else 'allow it'}."
    if code == errno.EISDIR or "Could not configure port" in text:
        return f"{device} is not a serial port. Give one like /dev/ttyUSB0 or COM3."
    return f"{device} does not answer: unplug it and plug it in again."
