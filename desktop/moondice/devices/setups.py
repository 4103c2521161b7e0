"""What this machine remembers of its camera and tower."""

from pydantic import Field

from moondice.devices.camera.cameras import Camera
from moondice.devices.camera.region import Region
from moondice.devices.reader_bridge import Colours
from moondice.devices.tower.ports import Port
from moondice.rules.frozen import Frozen, Positive


class TowerSetup(Frozen):
    port: Port | None = None
    # The rate that the user chose, if any; and the one that last worked.
    baud: Positive | None = None
    found_baud: Positive | None = None
    pattern: str = ""


class CameraSetup(Frozen):
    """The chosen camera, and the taught colours of the dice, which hold for photos too."""

    camera: Camera | None = None
    # Switching off keeps the camera and its region for next time.
    on: bool = False
    region: Region = Field(default_factory=Region)
    colours: Colours | None = None
