"""A character's printed sheet."""

from PySide6.QtGui import QImage

from moondice.rules.model.character import MOST_STASH
from moondice.rules.views.sheet import CharacterSheet, Condition
from moondice.rules.words import capital, dotted
from moondice.ui.printing import shared
from moondice.ui.printing.blocks import Column
from moondice.ui.printing.pages import PrintedSheet


def lay_out_character(one: CharacterSheet, portrait: QImage | None) -> PrintedSheet:
    subtitle = dotted(
        one.alias and f"“{one.alias}”",
        one.crew,
        one.player and f"played by {one.player}",
        "" if one.standing == "active" else one.standing,
    )
    sheet = PrintedSheet(one.name, subtitle, one.playbook, portrait)
    for column, attribute in zip(sheet.band(1, 1, 1), one.attributes, strict=True):
        xp = attribute.xp.size, attribute.xp.filled
        column.heading(f"{capital(attribute.name)} {attribute.dice}d", "xp", xp)
        for action, dots in attribute.actions:
            column.dots(capital(action), max(4, dots), dots)

    left, right = sheet.band(1, 1)
    _condition(left, one.condition)
    left.heading("Life")
    shared.list_facts(left, (*one.life, ("vice", dotted(one.vice, one.purveyor)), *one.blanks))
    left.track("coin", max(one.coin.filled, one.coin.size), one.coin.filled, str(one.coin.filled))
    half = MOST_STASH // 2
    left.track("stash", half, one.stash, f"{one.stash}/{MOST_STASH}", box=11)
    left.track("", half, one.stash - half, f"lifestyle {one.lifestyle}", box=11)
    shared.list_ties(left, "Friends and rivals", one.ties)
    shared.list_xp(left, "Playbook xp", one.xp, one.xp_triggers)
    shared.list_projects(left, one.clocks)
    shared.list_notes(left, one.notes)

    shared.list_abilities(right, one.abilities)
    _kit(right, one)
    return sheet


def _condition(column: Column, body: Condition) -> None:
    column.heading("Condition")
    column.track(body.stress_name, body.stress.size, body.stress.filled)
    column.track(body.trauma_name, body.trauma.size, body.trauma.filled)
    shared.list_facts(column, (("", ", ".join(body.traumas)), *body.harm_rows))
    if body.healing.size:
        column.track("healing", body.healing.size, body.healing.filled)
    column.boxes("armor used", body.armor)
    for badge in body.badges:
        if badge.size:
            shared.list_clocks(column, [badge])
        else:
            column.text(dotted(badge.name, badge.note), tone="moon" if badge.silver else "text")
    shared.list_facts(column, body.facts)


def _kit(column: Column, one: CharacterSheet) -> None:
    column.heading("Load", f"carrying {one.carrying}")
    column.boxes("", one.loads)
    for item in one.items:
        note = dotted(f"{item.used}/{item.uses} used" if item.uses else "", f"load {item.load}")
        column.ticked(item.name, item.carried, note, role="strong" if item.special else "body")
