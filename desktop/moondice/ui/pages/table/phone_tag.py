"""On a character's card: whether their phone is connected, and what the table waits for."""

from functools import partial

from PySide6.QtCore import QSize

from moondice.rules.core.table.checklist import current_checklist
from moondice.rules.engine.prompts import show_prompt, waiting
from moondice.rules.engine.waiting import all_waiting
from moondice.rules.frozen import Id
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import MenuItem, pop_menu
from moondice.ui.widgets.lamp import Lamp
from moondice.ui.widgets.text import set_tip


class PhoneTag(Lamp):
    """A lamp for a player's phone. Its menu lets the GM act for them, or take their seat back."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(lambda: pop_menu(self, self._menu()))
        self._desk, self._who = desk, who

    def sizeHint(self) -> QSize:
        """Limit the width, to leave room for the harm beside the tag. The tooltip is not cut."""
        return super().sizeHint().boundedTo(QSize(165, 22))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(70, 22))

    def refresh(self) -> None:
        phones, host = self._desk.phones, self._desk.host
        self.setVisible(shown := bool(phones and phones.on and self._who in host.links.seated))
        if not (phones and shown):
            return
        here, awaited = self._who in host.lobby.connected, phones.awaited.get(self._who, "")
        state = "Phone" if here else "Phone away"
        words = f"{state} · {awaited}" if awaited else state
        self.set_state(words, "waiting" if awaited else "on" if here else "off")
        self.set_urgent(bool(awaited))
        set_tip(self, f"The table is waiting. {capital(awaited)}." if awaited else "")

    def _menu(self) -> list[MenuItem]:
        # Imported here, so that a table without phones never loads the seat views.
        from moondice.rules.views.seat.throws import thrower

        desk, game, who = self._desk, self._desk.game, self._who
        rolls: list[MenuItem] = [
            (one.title, partial(desk.take, one.offers[0], desk.authority.revision))
            for one in all_waiting(game, None)
            if one.roll.result is None and thrower(game, one.roll) == who
        ]
        if (held := game.campaign.roll) and thrower(game, held) == who:
            rolls.insert(0, ("Their roll is open in the panel", None))
        prompts: list[MenuItem] = [
            (show_prompt(game, one.id).title, partial(desk.prompt_wanted.emit, one.id))
            for one in waiting(game)
            if who in one.needs() or any(c.by == who for c in show_prompt(game, one.id).controls)
        ]
        to_do = (one for one in current_checklist(game) if one.who == who and not one.done)
        lines = [*rolls, *prompts, *desk.menu_of(offer for one in to_do for offer in one.offers)]
        name = game.name_of(who)
        acting = [(f"Act for {name}:", None), *lines, ("", None)]
        take_back = (f"Take {name}’s seat back", partial(desk.host.links.take_back, who))
        return [*(acting if lines else []), take_back]
