"""What several sheets list alike."""

from collections.abc import Iterable

from moondice.rules.core.clocks import live_clocks
from moondice.rules.core.perks import perk_summary
from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.sheets.character import Tie
from moondice.rules.sheets.clock import Clock
from moondice.rules.sheets.perk import Perk
from moondice.ui.printing.blocks import Column


def clocks_of(game: Game, owner: Id, secrets: bool) -> list[Clock]:
    owned = (clock for clock in live_clocks(game) if clock.owner == owner)
    return [clock for clock in owned if secrets or clock.visibility != "hidden"]


def list_clocks(column: Column, clocks: Iterable[Clock], secrets: bool) -> None:
    for clock in clocks:
        if clock.is_secret and not secrets:
            column.clock(clock.name, 0, 0)
        else:
            column.clock(clock.name, clock.size, clock.filled, clock.visibility * clock.is_secret)


def list_abilities(
    column: Column, game: Game, taken: Iterable[Perk], offered: Iterable[Perk]
) -> None:
    """Those not yet taken are there by name, to be ticked at the table."""
    column.heading("Special abilities")
    names = set()
    for ability in taken:
        names.add(ability.name)
        column.entry(ability.name, perk_summary(game, ability), True)
    for ability in offered:
        if ability.name not in names:
            column.ticked(ability.name, False)


def list_ties(column: Column, game: Game, title: str, ties: Iterable[Tie]) -> None:
    column.heading(title)
    for tie in ties:
        column.fact(tie.role, game.name_of(tie.npc))
    column.fact("", "")


def list_notes(column: Column, notes: str, secrets: bool) -> None:
    """A sheet has no box for secrets, so its notes are the GM's. Players get the ruled lines."""
    column.heading("Notes")
    if secrets:
        column.text(notes)
    column.ruled = True
