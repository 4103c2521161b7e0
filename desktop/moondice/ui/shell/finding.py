"""What Ctrl+K can find, so that a whole score can be run from the keyboard."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from moondice.rules.core.character.harm import NewHarm
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.clocks.progress import table_clocks, tick_clock
from moondice.rules.core.rolls.traits import kind_for_trait, roll_trait
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine import additions
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.warnings import warned_label
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES
from moondice.rules.model.pending import Setting
from moondice.rules.model.table import PHASES
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.parts import Found, Rank
from moondice.ui.roll_panel.prompts import PromptView
from moondice.ui.shell.status import native_keys
from moondice.ui.widgets.form import OnSet

_MOST_COUNTS = 200  # of one control, whose limit may be a sum of coin from any file


def everything(desk: Desk, prompts: Iterable[PromptView] = ()) -> list[Found]:
    commands = [
        Found(one.title, native_keys(one.keys) or "command", one.run)
        for one in desk.parts.commands
        if desk.file or not one.needs_campaign
    ]
    if desk.file is None:
        return commands
    others = [found for finder in desk.parts.finders for found in finder()]
    in_hand = [replace(one, rank=Rank.IN_HAND) for one in _in_hand(desk, prompts)]
    return [*in_hand, *_at_table(desk), *_on_record(desk), *commands, *others]


def _offered(desk: Desk, offers: Iterable[Offer], kind: str, prefix: str = "") -> list[Found]:
    return [Found(prefix + offer.label, kind, partial(desk.take, offer)) for offer in offers]


def _in_hand(desk: Desk, prompts: Iterable[PromptView]) -> Iterator[Found]:
    roll, on_show = desk.dice.roll, desk.dice.card()
    cards = [(view, view.card()) for view in prompts]
    for view, card in cards:
        for place, option in enumerate(card.options):
            take = partial(view.take, place, option)
            yield Found(f"{option.label}: {card.title}", "decision", take)
    yield from _offered(desk, on_show.next_steps, "next step")
    for choice in on_show.choices:
        yield Found(warned_label(desk.game, choice), "choice", partial(desk.take, choice))
    for one in on_show.waiting:
        for offer in (*one.offers, one.put_away):
            yield Found(f"{offer.label}: {one.title}", "waiting", partial(desk.take, offer))
    for view, card in cards:
        yield from _settings(card.controls, card.prompt.settings, view.fill_in, "question")
        if card.kind.dismissible:
            yield Found(f"Dismiss: {card.title}", "question", view.dismiss.click)
    if roll:
        yield from _settings(on_show.controls, roll.settings, desk.dice.set_control, "this roll")


def _settings(
    controls: Iterable[Control], values: Mapping[str, Setting], on_set: OnSet, kind: str
) -> Iterator[Found]:
    for control in sorted(controls, key=lambda one: (one.folded, isinstance(one, Count))):
        value, label = control.fit(values.get(control.key)), control.label
        ways: list[tuple[str, Setting]] = []
        if isinstance(control, Toggle):
            ways = [(f"{label}, {'off' if value else 'on'}", not value)]
        elif isinstance(control, Pick):
            ways = [(f"{label}: {words}", option) for option, words in control.options.items()]
        elif isinstance(control, Count):
            counts = range(control.low, min(control.high, control.low + _MOST_COUNTS) + 1)
            ways = [(f"{label}: {count}", count) for count in counts]
        yield from (Found(title, kind, partial(on_set, control.key, to)) for title, to in ways)


def _at_table(desk: Desk) -> Iterator[Found]:
    game, do = desk.game, desk.do
    for one in game.at_table:
        for trait in (*ACTIONS, *ATTRIBUTES):
            kind, roll = kind_for_trait(trait), partial(do, roll_trait, one.id, trait)
            yield Found(f"{one.name}: {capital(trait)}", kind.name.lower(), roll)
        yield Found(f"{one.name}: take 1 stress", "sheet", partial(do, take_stress, one.id, 1))
        yield Found(f"{one.name}: clear 1 stress", "sheet", partial(do, take_stress, one.id, -1))
        yield Found(f"{one.name}: harm…", "sheet", partial(do, ask, NewHarm.id, who=one.id))
        yield from _offered(desk, additions.character_offers(game, one), "sheet", f"{one.name}: ")
    for clock in table_clocks(game):
        yield Found(clock.name, "clock", partial(desk.show_page, "Table", clock.id))
        yield Found(f"Tick {clock.name}", "clock", partial(do, tick_clock, clock.id, 1))
    yield from (Found(capital(one), "phase", partial(do, set_phase, one)) for one in PHASES)
    yield from _offered(desk, additions.table_offers(game), "table")
    yield from _offered(desk, additions.roll_offers(game), "roll")
    yield from _offered(desk, additions.crew_offers(game), "crew")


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
