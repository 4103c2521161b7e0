"""Asking for a new faction or person, which can be done from any page."""

from functools import partial
from random import Random

from moondice.rules.core.crew.factions import add_faction
from moondice.rules.core.crew.npcs import add_npc, suggest_name
from moondice.rules.frozen import Id
from moondice.ui.desk import Desk


def ask_for_faction(desk: Desk) -> None:
    def add(name: str) -> bool:
        if done := desk.do(add_faction, name):
            desk.show_page("Factions", list(desk.game.campaign.factions)[-1])
        return done

    desk.ask_words("New faction: a name", add)


def ask_for_npc(desk: Desk, faction: Id | None = None) -> None:
    suggested = suggest_name(desk.game, Random())

    def add(words: str) -> bool:
        name, _, notes = words.partition(":")
        if done := desk.do(
            add_npc, name.strip() or suggested, notes=notes.strip(), faction=faction
        ):
            npc = list(desk.game.campaign.npcs.values())[-1]
            look_up = partial(desk.show_page, "Factions", npc.id)
            desk.tell(f"New NPC: {npc.name}", actions=[("Open", look_up)])
        return done

    shortcut = f", or just Enter for {suggested}" if suggested else ""
    desk.ask_words(f"New NPC: a name{shortcut}", add)
