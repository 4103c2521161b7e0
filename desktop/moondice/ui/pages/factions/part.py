"""What factions and NPCs add to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.pages.factions.page import FactionsPage, ask_for_faction
from moondice.ui.pages.factions.people import ask_for_npc
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Factions"] = partial(FactionsPage, desk)
    command = partial(Command, menu="Play", asks_words=True)
    desk.parts.commands += [
        command("New NPC", partial(ask_for_npc, desk), keys="N"),
        command("New faction", partial(ask_for_faction, desk), keys="Shift+N"),
    ]
