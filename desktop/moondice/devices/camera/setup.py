"""What this machine remembers of its camera."""

from pydantic import Field

from moondice.devices.camera.cameras import Camera
from moondice.devices.camera.region import Region
from moondice.devices.photos.reader_bridge import Colours
from moondice.rules.frozen import Frozen


class CameraSetup(Frozen):
    """The chosen camera, and the taught colours of the dice, which hold for photos too."""

    camera: Camera | None = None
    # Switching off keeps the camera and its region for next time.
    on: bool = False
    region: Region = Field(default_factory=Region)
    colours: Colours | None = None
