"""What factions and NPCs add to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.parts import Command, later


def install(desk: Desk) -> None:
    desk.parts.pages["Factions"] = later("pages.factions.page:FactionsPage", desk)
    command = partial(Command, menu="Play", asks_words=True)
    desk.parts.commands += [
        command("New NPC", later("pages.factions.people:ask_for_npc", desk), keys="N"),
        command("New faction", later("pages.factions.page:ask_for_faction", desk), keys="Shift+N"),
    ]
