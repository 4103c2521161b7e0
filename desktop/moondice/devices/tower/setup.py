"""What this machine remembers of its tower."""

from moondice.devices.tower.ports import Port
from moondice.rules.frozen import Frozen, Positive


class TowerSetup(Frozen):
    """The "tower" section of the settings."""

    port: Port | None = None
    # The baud rate that the user chose, if any; and the one that last worked.
    baud: Positive | None = None
    found_baud: Positive | None = None
    pattern: str = ""
