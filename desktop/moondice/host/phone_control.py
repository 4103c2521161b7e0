"""The GM's control of the phones: on and off, the join code, and who is being waited for."""

import time
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from moondice.campaign.events import Event
from moondice.host.host import Host
from moondice.host.notices import NoticeAction
from moondice.host.threads import Timer
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Id, Natural
from moondice.rules.views.join import JoinCode

if TYPE_CHECKING:
    from moondice.host.phone_switch import MakeSwitch, PhoneSwitch

PLAIN_HTTP = (
    "It is plain HTTP, so someone who can read the Wi-Fi’s traffic can take a seat. "
    "You can undo whatever a phone does."
)
_NOBODY_CAME = (
    "No phone has got through yet. A firewall or a guest network may be in the way, "
    "and a phone’s hotspot gets round a guest network."
)

# In seconds.
ONE_EVENING = 12 * 3600
PATIENCE = 60.0  # how long to wait for the first phone before offering advice
_WATCH_EVERY = 10.0
_AFTER_THE_CLICK = 0.03


class LeftOn(Frozen, extra="ignore"):
    """The "phones" section of the settings: where and when the GM last switched the phones on."""

    campaign: str = ""
    address: str = ""
    port: Natural = 0
    since: Natural = 0


class PhoneControl:
    """Switches the phones on and off. The server's code is not loaded until `switch` is used.

    If the phones were left on, they come back with the same campaign, at the same address, for
    the rest of that evening. Otherwise only the GM opens a socket.
    """

    def __init__(self, host: Host, make_switch: "MakeSwitch") -> None:
        self._host, self._make_switch = host, make_switch
        self.changed: Event[[]] = Event()
        self.on = False
        self.trouble = ""  # why the phones are not on, or cannot reach this computer
        self.awaited: Mapping[Id, str] = {}
        self._overdue = False
        self._waiting = Timer(host.post, self._lose_patience, PATIENCE)
        self._watching = Timer(host.post, self._watch_network, _WATCH_EVERY)
        self._counting = Timer(host.post, self._count_awaited, _AFTER_THE_CLICK)
        host.authority.opened.listen(self._change_campaign)
        host.authority.changed.listen(self._follow_game)
        host.lobby.changed.listen(self.changed.announce)

    @cached_property
    def switch(self) -> "PhoneSwitch":
        switch = self._make_switch(self._host)
        switch.changed.listen(self._follow_switch)
        return switch

    @property
    def nobody_came(self) -> bool:
        """Whether the phones have been on for a while, and none has got through."""
        return self.on and self._overdue and not self.switch.arrived

    def switch_on(self, address: str = "", port: int = 0) -> None:
        """Start the server and put up the join code, or raise a `RuleError`. Unlike `choose`,
        this is not remembered when Moondice restarts."""
        self._start(address, port)
        self._host.screen.put_up_code(self.code())

    def choose(self, address: str = "") -> bool:
        """The GM switches the phones on, at this address or on the room's network."""
        try:
            self.switch_on(address)
        except RuleError as error:
            self._fail(str(error))
            return False
        switch, now = self.switch, int(time.time())
        left = LeftOn(
            campaign=self._campaign(), address=switch.address, port=switch.port, since=now
        )
        self._host.prefs.set("phones", left)
        return True

    def switch_off(self) -> None:
        self._host.prefs.set("phones", LeftOn())
        self.trouble = ""
        self.switch.stop()

    def code(self) -> JoinCode:
        url = self.switch.join_url
        return JoinCode(url, tuple(tuple(row) for row in self.switch.qr(url)))

    def toggle_code(self) -> None:
        screen = self._host.screen
        screen.put_up_code(None if screen.shows_code else self.code())

    def _start(self, address: str, port: int) -> None:
        if self._host.authority.file is None:
            raise RuleError("Open a campaign first.")
        self.switch.start(address, port)
        self.trouble, self._overdue = "", False
        self._waiting.start()
        self._counting.start()
        if self._is_on_the_network():
            self._watching.start()
        self.changed.announce()

    def _fail(self, why: str, actions: Sequence[NoticeAction] = ()) -> None:
        self.trouble = "" if self.on else why
        self._host.notices.tell(why, bad=True, actions=actions)
        self.changed.announce()

    def _campaign(self) -> str:
        file = self._host.authority.file
        return str(file.path.resolve()) if file else ""

    def _change_campaign(self) -> None:
        self.trouble = ""
        if self.on:
            self.switch.stop()
        # Later, so that the window is up first.
        self._host.post(self._come_back)

    def _come_back(self) -> None:
        left = self._host.prefs.get("phones", LeftOn)
        tonight = 0 <= time.time() - left.since < ONE_EVENING
        if self.on or not (tonight and left.address and left.campaign == self._campaign()):
            return
        try:
            self._start(left.address, left.port)
        except RuleError as error:
            why = f"The phones were on, and could not be switched on again. {error}"
            self._fail(why, [("Start with a new code", self.choose)])
        else:
            self._host.notices.tell(
                f"The phones were left on, so they are on again at {left.address}.",
                actions=[("Switch them off", self.switch_off)],
            )

    def _follow_game(self, ids: frozenset[Id]) -> None:
        if self.on:
            self._counting.start()

    def _follow_switch(self) -> None:
        self.on = self.switch.on
        if not self.on:
            self.awaited = {}
            for timer in (self._waiting, self._watching, self._counting):
                timer.stop()
            self._host.screen.put_up_code(None)
        self.changed.announce()

    def _lose_patience(self) -> None:
        self._overdue = True
        if self.nobody_came:
            notices = self._host.notices
            advice = partial(notices.show_page, "Settings", "Phones")
            notices.tell(_NOBODY_CAME, actions=[("What to try", advice)])
            self.changed.announce()

    def _is_on_the_network(self) -> bool:
        return any(one.address == self.switch.address for one in self.switch.addresses())

    def _watch_network(self) -> None:
        lost = (
            f"This computer no longer has the address {self.switch.address}, so no phone can "
            "reach it. Join that network again, or choose another address."
        )
        if (trouble := "" if self._is_on_the_network() else lost) != self.trouble:
            self.trouble = trouble
            self.changed.announce()
        self._watching.start()

    def _count_awaited(self) -> None:
        from moondice.rules.views.seat.awaited import awaited

        if (now := awaited(self._host.authority.game)) != self.awaited:
            self.awaited = now
            self.changed.announce()
