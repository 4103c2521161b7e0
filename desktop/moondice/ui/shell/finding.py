"""What Ctrl+K can find, so that a whole score can be run from the keyboard."""

from collections.abc import Iterable, Iterator
from functools import partial

from moondice.rules.core.character.harm import NewHarm
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.clocks import table_clocks, tick_clock
from moondice.rules.core.rolls.action import ActionRoll
from moondice.rules.core.rolls.resistance import ResistanceRoll
from moondice.rules.core.scenes import set_phase
from moondice.rules.engine import slots
from moondice.rules.engine.controls import Offer, Pick, Toggle
from moondice.rules.engine.prompts import answer, ask, show_prompt, waiting
from moondice.rules.engine.roll_kind import next_steps, roll_controls
from moondice.rules.engine.rolling import open_roll
from moondice.rules.sheets.actions import ACTIONS, ATTRIBUTES
from moondice.rules.sheets.table import PHASES
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.parts import Found
from moondice.ui.shell.status import native_keys


def everything(desk: Desk) -> list[Found]:
    commands = [
        Found(one.title, native_keys(one.keys) or "command", one.run)
        for one in desk.parts.commands
        if desk.file or not one.needs_campaign
    ]
    if desk.file is None:
        return commands
    others = [found for finder in desk.parts.finders for found in finder()]
    return [*_in_hand(desk), *_at_table(desk), *_on_record(desk), *commands, *others]


def _offered(desk: Desk, offers: Iterable[Offer], kind: str, prefix: str = "") -> list[Found]:
    return [Found(prefix + offer.label, kind, partial(desk.take, offer)) for offer in offers]


def _in_hand(desk: Desk) -> Iterator[Found]:
    game, roll, set_control = desk.game, desk.dice.roll, desk.dice.set_control
    if roll and roll.result:
        yield from _offered(desk, next_steps(game, roll, roll.result.choice), "next step")
    for prompt in waiting(game):
        card = show_prompt(game, prompt.id)
        for place, option in enumerate(card.options):
            take = partial(desk.do, answer, prompt.id, place)
            yield Found(f"{option.label}: {card.title}", "decision", take)
    for control in roll_controls(game, roll) if roll else ():
        if roll and isinstance(control, Toggle):
            flip = partial(set_control, control.key, not roll.on(control.key))
            yield Found(
                control.label + (", off" if roll.on(control.key) else ""), "this roll", flip
            )
        elif isinstance(control, Pick):
            for value, label in control.options.items():
                pick = partial(set_control, control.key, value)
                yield Found(f"{control.label}: {label}", "this roll", pick)


def _at_table(desk: Desk) -> Iterator[Found]:
    game, do = desk.game, desk.do
    for one in game.at_table:
        for trait in (*ACTIONS, *ATTRIBUTES):
            kind = ResistanceRoll if trait in ATTRIBUTES else ActionRoll
            roll = partial(do, open_roll, kind.id, who=one.id, trait=trait)
            yield Found(f"{one.name}: {capital(trait)}", kind.name.lower(), roll)
        yield Found(f"{one.name}: take 1 stress", "sheet", partial(do, take_stress, one.id, 1))
        yield Found(f"{one.name}: clear 1 stress", "sheet", partial(do, take_stress, one.id, -1))
        yield Found(f"{one.name}: harm…", "sheet", partial(do, ask, NewHarm.id, who=one.id))
        yield from _offered(desk, slots.character_offers(game, one), "sheet", f"{one.name}: ")
    for clock in table_clocks(game):
        yield Found(clock.name, "clock", partial(desk.show_page, "Table", clock.id))
        yield Found(f"Tick {clock.name}", "clock", partial(do, tick_clock, clock.id, 1))
    yield from (Found(capital(one), "phase", partial(do, set_phase, one)) for one in PHASES)
    yield from _offered(desk, slots.table_offers(game), "table")
    yield from _offered(desk, slots.roll_offers(game), "roll")
    yield from _offered(desk, slots.crew_offers(game), "crew")


def _on_record(desk: Desk) -> Iterator[Found]:
    campaign, show = desk.game.campaign, desk.show_page
    for character in campaign.characters.values():
        yield Found(character.name, "character", partial(show, "Characters", character.id))
    for faction in campaign.factions.values():
        yield Found(faction.name, "faction", partial(show, "Factions", faction.id))
    for npc in campaign.npcs.values():
        yield Found(npc.name, "NPC", partial(show, "Factions", npc.id))
    for clock in campaign.clocks.values():
        if clock.owner in campaign.factions and clock.visibility == "hidden":
            yield Found(clock.name, "faction clock", partial(show, "Factions", clock.owner))
