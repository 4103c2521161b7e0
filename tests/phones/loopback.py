"""The real switch, on a computer whose only network is loopback."""

from moondice.host.phone_switch import NetworkAddress
from moondice.phones.switch import ServerSwitch


class Loopback(ServerSwitch):
    """A test never listens anywhere else."""

    networks = (NetworkAddress("127.0.0.1", "Wi-Fi"),)

    def addresses(self):
        return self.networks

    def start(self, address="", port=0):
        super().start(address or "127.0.0.1", port)
