"""What factions and NPCs add to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.pages.factions.asking import ask_for_faction, ask_for_npc
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Factions"] = partial(_page, desk)
    command = partial(Command, menu="Play", asks_words=True)
    desk.parts.commands += [
        command("New NPC", partial(ask_for_npc, desk), keys="N"),
        command("New faction", partial(ask_for_faction, desk), keys="Shift+N"),
    ]


def _page(desk: Desk) -> QWidget:
    from moondice.ui.pages.factions.page import FactionsPage

    return FactionsPage(desk)
