"""A character's printed sheet."""

from typing import get_args

from PySide6.QtGui import QImage

from moondice.rules.content import content
from moondice.rules.core.character import load
from moondice.rules.core.character.coin import coin_limit
from moondice.rules.core.character.harm import harm_rows
from moondice.rules.core.character.stress import stress_boxes, trauma_boxes, trauma_count
from moondice.rules.core.character.xp import xp_boxes
from moondice.rules.core.downtime.healing import healing_boxes
from moondice.rules.core.evenings import xp_triggers
from moondice.rules.engine.game import Game
from moondice.rules.engine.slots import character_badges, character_facts
from moondice.rules.sheets.actions import ATTRIBUTES
from moondice.rules.sheets.character import MOST_STASH, Character, Load
from moondice.rules.words import capital, dotted
from moondice.ui.printing import shared
from moondice.ui.printing.blocks import Column
from moondice.ui.printing.pages import Sheet


def character_sheet(game: Game, one: Character, portrait: QImage | None, secrets: bool) -> Sheet:
    subtitle = dotted(
        one.alias and f"“{one.alias}”",
        game.crew.name,
        one.player and f"played by {one.player}",
        one.standing * (one.standing != "active"),
    )
    sheet = Sheet(one.name, subtitle, one.playbook, portrait)
    for column, (attribute, actions) in zip(sheet.band(1, 1, 1), ATTRIBUTES.items(), strict=True):
        xp = (xp_boxes(game, one, attribute), one.xp.get(attribute, 0))
        column.heading(f"{capital(attribute)} {one.rating(attribute)}d", "xp", xp)
        for action in actions:
            column.dots(capital(action), max(4, one.rating(action)), one.rating(action))

    left, right = sheet.band(1, 1)
    _condition(left, game, one, secrets)
    left.heading("Life")
    for label in ("heritage", "background", "look"):
        left.fact(label, getattr(one, label))
    left.fact("vice", dotted(one.vice, one.purveyor))
    if one.blanks:
        left.fact(one.blanks.label, ", ".join(one.blanks.filled))
    left.track("coin", max(one.coin, coin_limit(game, one.id)), one.coin)
    half = MOST_STASH // 2
    left.track("stash", half, one.stash, f"{one.stash}/{MOST_STASH}", box=11)
    left.track("", half, one.stash - half, f"lifestyle {one.lifestyle}", box=11)
    shared.list_ties(left, game, "Friends and rivals", one.ties)
    left.heading("Playbook xp", track=(xp_boxes(game, one, "playbook"), one.xp.get("playbook", 0)))
    for trigger in xp_triggers(game, one):
        left.text(trigger, "small", "quiet")
    if clocks := shared.clocks_of(game, one.id, secrets):
        left.heading("Projects")
        shared.list_clocks(left, clocks, secrets)
    shared.list_notes(left, one.notes, secrets)

    known = one.playbook in content(game).playbooks
    offered = content(game).playbook_abilities(one.playbook) if known else []
    shared.list_abilities(right, game, one.abilities, offered)
    _kit(right, game, one)
    return sheet


def _condition(column: Column, game: Game, one: Character, secrets: bool) -> None:
    column.heading("Condition")
    column.track(one.stress_name, stress_boxes(game, one), one.stress)
    column.track(one.trauma_name, trauma_boxes(game, one), trauma_count(game, one))
    column.fact("", ", ".join(one.traumas))
    for caption, row in harm_rows(game, one):
        column.fact(caption, "; ".join(harm.name or "Harm" for harm in row))
    if size := healing_boxes(game, one):
        column.track("healing", size, one.healing)
    boxes = dict.fromkeys(["armor", "heavy", *load.armor_boxes(game, one), "special"])
    column.boxes("armor used", [(capital(box), box in one.armor_used) for box in boxes])
    for badge in character_badges(game, one):
        if badge.secret and not secrets:
            continue
        if badge.size:
            column.clock(badge.name, badge.size, badge.filled, badge.detail, badge.moon)
        else:
            column.text(dotted(badge.name, badge.detail), tone="moon" if badge.moon else "text")
    for fact in character_facts(game, one):
        if secrets or not fact.secret:
            column.fact(fact.label, fact.value)


def _kit(column: Column, game: Game, one: Character) -> None:
    column.heading("Load", f"carrying {load.load_carried(game, one)}")
    loads: tuple[Load, ...] = get_args(Load)
    limits = [f"{capital(each)} {load.load_limit(game, one, each)}" for each in loads]
    column.boxes("", [(limit, each == one.load) for limit, each in zip(limits, loads, strict=True)])
    for item in one.items:
        note = dotted(f"{item.used}/{item.uses} used" * bool(item.uses), f"load {item.load}")
        column.ticked(item.name, item.carried, note, role="strong" if item.special else "body")
