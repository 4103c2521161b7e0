"""Lists that several of the printed sheets have in common."""

from collections.abc import Iterable

from moondice.rules.views.audience import SeenClock
from moondice.rules.views.sheet import Marks, Pairs, SeenAbilities
from moondice.ui.printing.blocks import Column


def list_clocks(column: Column, clocks: Iterable[SeenClock]) -> None:
    for clock in clocks:
        column.clock(clock.name, clock.size, clock.filled, clock.note, clock.silver)


def list_projects(column: Column, clocks: tuple[SeenClock, ...]) -> None:
    if clocks:
        column.heading("Projects")
        list_clocks(column, clocks)


def list_abilities(column: Column, abilities: SeenAbilities) -> None:
    """The abilities taken, then the names of the others, to be ticked on paper."""
    column.heading("Special abilities")
    for name, summary in abilities.taken:
        column.entry(name, summary, True)
    for name in abilities.offered:
        column.ticked(name, False)


def list_facts(column: Column, facts: Pairs) -> None:
    for label, value in facts:
        column.fact(label, value)


def list_ties(column: Column, title: str, ties: Pairs) -> None:
    column.heading(title)
    list_facts(column, (*ties, ("", "")))


def list_xp(column: Column, title: str, xp: Marks, triggers: Iterable[str]) -> None:
    column.heading(title, track=(xp.size, xp.filled))
    for trigger in triggers:
        column.text(trigger, "small", "quiet")


def list_notes(column: Column, notes: str) -> None:
    """Add the notes, and rule the rest of the column to be written on."""
    column.heading("Notes")
    column.text(notes)
    column.ruled = True
