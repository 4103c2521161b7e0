import pytest

from moondice.devices.camera import cameras
from moondice.devices.tower import link, ports
from tests.devices.tower.cable import Cable


@pytest.fixture(autouse=True)
def _no_real_devices(monkeypatch):
    monkeypatch.setattr(cameras, "list_cameras", lambda backend=None: [])
    monkeypatch.setattr(ports, "list_ports", list)


@pytest.fixture
def cable(tmp_path, monkeypatch):
    """A tower that is listed as an Uno while it is plugged in."""

    def plugged_in():
        uno = {"description": "Arduino Uno", "vid": 0x2341, "pid": 0x43}
        return [ports.Port(device=str(path), **uno) for path in tmp_path.glob("tty*")]

    monkeypatch.setattr(ports, "list_ports", plugged_in)
    monkeypatch.setattr(link, "RETRY_EVERY", 0.02)
    cable = Cable(tmp_path / "ttyACM0")
    yield cable
    cable.pull()
