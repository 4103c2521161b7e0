"""The Sheet tab: a player's own character."""

from collections.abc import Iterator
from dataclasses import dataclass

from moondice.rules.core.character.load import mark_armor, special_armor
from moondice.rules.core.character.player_notes import write_player_notes
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.clocks.progress import table_clocks
from moondice.rules.core.rolls.traits import roll_trait
from moondice.rules.engine.controls import Words
from moondice.rules.engine.moves import move
from moondice.rules.model.character import Character
from moondice.rules.views.audience import Viewer, from_the_sheets
from moondice.rules.views.seat.header import absence
from moondice.rules.views.seat.pieces import Button, SeatCard, SeatField, SeatRow
from moondice.rules.views.seat.rows import clock_rows, not_empty, pair_rows, tie_rows
from moondice.rules.views.sheet import CharacterSheet, Marks, SeenAttribute, character_sheet
from moondice.rules.views.veil import Verbatim
from moondice.rules.words import capital, dotted


@dataclass(frozen=True)
class SeatAction:
    """An action's dots, and the button that rolls it."""

    name: str
    dots: int
    button: Button


@dataclass(frozen=True)
class SeatAttribute:
    """An attribute, the button that resists with it, and its actions."""

    name: str
    dice: int
    resist: Button
    actions: tuple[SeatAction, ...]


@dataclass(frozen=True)
class SeatSheet:
    """The ratings, and then the rest of the sheet."""

    attributes: tuple[SeatAttribute, ...]
    cards: tuple[SeatCard, ...]


@from_the_sheets
def seat_sheet(viewer: Viewer) -> SeatSheet:
    game = viewer.game
    one = game.character(viewer.audience.seat)
    sheet = character_sheet(viewer, one.id)
    others = viewer.clocks(clock for clock in table_clocks(game) if clock.owner != one.id)
    cards = (
        *(SeatCard(name, text=summary) for name, summary in sheet.abilities.taken),
        *not_empty(
            SeatCard("Harm and armor", tuple(_condition(viewer, one, sheet))),
            SeatCard("Your clocks", clock_rows(sheet.clocks)),
            SeatCard("At the table", clock_rows(viewer.veiled(others))),
            SeatCard("Experience", tuple(_experience(one, sheet))),
            SeatCard("Friends and rivals", tie_rows(sheet.ties)),
            SeatCard("Who you are", _particulars(sheet)),
        ),
        _notes(one),
    )
    return SeatSheet(tuple(_attribute(one, each) for each in sheet.attributes), cards)


def _attribute(one: Character, seen: SeenAttribute) -> SeatAttribute:
    def rolling(label: str, trait: str) -> Button:
        return Button(label, move(roll_trait, one.id, trait), refusal=absence(one))

    actions = (SeatAction(capital(a), dots, rolling(capital(a), a)) for a, dots in seen.actions)
    name = capital(seen.name)
    return SeatAttribute(name, seen.dice, rolling(f"Resist with {name}", seen.name), tuple(actions))


def _condition(viewer: Viewer, one: Character, sheet: CharacterSheet) -> Iterator[SeatRow]:
    body = sheet.condition
    yield from (SeatRow(harm, grave=True) for harm in body.harm)
    yield SeatRow("Healing", "" if body.harm else "No harm", body.healing)
    yield SeatRow(capital(body.trauma_name), ", ".join(body.traumas), body.trauma)
    left = ", ".join(sheet.armor_left) or "None"
    used = [name.lower() for name, marked in body.armor if marked]
    yield SeatRow("Armor left", dotted(left, f"used: {', '.join(used)}" if used else ""))
    # Only special armor gets a button, since it has uses that no roll or prompt asks about.
    if good_for := viewer.veiled("; ".join(special_armor(viewer.game, one))):
        spent = "special" in one.armor_used
        use = Button("Use", move(mark_armor, one.id, "special"))
        buttons = () if spent or absence(one) else (use,)
        yield SeatRow("Special armor", capital(good_for), Marks(int(spent), 1), buttons=buttons)


def _experience(one: Character, sheet: CharacterSheet) -> Iterator[SeatRow]:
    for track, marks in (("playbook", sheet.xp), *((a.name, a.xp) for a in sheet.attributes)):
        erase = Button("Erase", move(mark_xp, one.id, track, -1))
        mark = Button("Mark", move(mark_xp, one.id, track, 1))
        buttons = () if absence(one) else (erase, mark) if marks.filled else (mark,)
        yield SeatRow(f"{capital(track)} xp", marks=marks, buttons=buttons)
    yield from (SeatRow("", trigger) for trigger in sheet.xp_triggers)


def _particulars(sheet: CharacterSheet) -> tuple[SeatRow, ...]:
    vice = ("vice", dotted(sheet.vice, sheet.purveyor))
    alias = ("known as", sheet.alias)
    return pair_rows([alias, vice, *sheet.life, *sheet.blanks, *sheet.condition.facts])


def _notes(one: Character) -> SeatCard:
    box = Words("notes", "Your notes", optional=True, lines=8, for_player=True)
    # Veiling would alter the player's notes, and let them type names to learn who is hidden.
    field = SeatField(box, Verbatim(one.player_notes), move(write_player_notes, one.id, ""))
    return SeatCard("Notes", (field,), text="Only you and the GM can read these.")
