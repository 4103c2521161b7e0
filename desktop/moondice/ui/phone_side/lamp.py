"""The phones' lamp, in the status bar."""

from moondice.host.phone_control import PhoneControl
from moondice.rules.words import count
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import Action
from moondice.ui.widgets.lamp import Lamp
from moondice.ui.widgets.text import set_tip

TITLE, CODE_KEY = "Phones", "F3"


class PhonesLamp(Lamp):
    """Says whether the phones are on, and how many are connected."""

    def __init__(self, desk: Desk, phones: PhoneControl, open_settings: Action) -> None:
        super().__init__(open_settings)
        self._phones, self._lobby = phones, desk.host.lobby
        desk.phones_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        phones, here = self._phones, len(self._lobby.connected)
        address = f"On, at {phones.switch.address}" if phones.on else "Set up the phones"
        set_tip(self, phones.trouble or address)
        if not phones.on:
            self.set_state("Phones off", "trouble" if phones.trouble else "off")
        elif phones.trouble:
            self.set_state("Phones: no network", "trouble")
        elif phones.nobody_came:
            self.set_state("No phone yet: what to try", "trouble")
        elif here:
            self.set_state(count(here, "phone"), "on")
        else:
            self.set_state("Phones on", "waiting")
