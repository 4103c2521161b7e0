"""What Ctrl+K can find, so that a whole score can be run from the keyboard.

A result is data: its target says what choosing it means, and the front end carries that out.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial

from moondice.host.host import Host
from moondice.rules.core.character.harm import NewHarm
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.clocks.progress import table_clocks, tick_clock
from moondice.rules.core.handbook.reference import reference
from moondice.rules.core.rolls.traits import kind_for_trait, roll_trait
from moondice.rules.core.table.checklist import current_checklist
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine import additions
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.prompts import answer, ask, dismiss, show_prompt
from moondice.rules.engine.warnings import warned_label
from moondice.rules.frozen import Id
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES
from moondice.rules.model.pending import Setting
from moondice.rules.model.table import PHASES
from moondice.rules.words import capital

_MOST_COUNTS = 200  # of one control, whose limit may be a sum of coin from any file

# For each prompt on show, in order, what has been entered in it so far.
Entered = Mapping[Id, Mapping[str, Setting]]


@dataclass(frozen=True)
class MakeMove:
    """A move, with the revision that the search saw. `prompt` is the one that it answers."""

    move: Move
    seen: int
    refusal: str = ""  # why it cannot be made, where that is known already
    prompt: Id = ""


@dataclass(frozen=True)
class SetOnRoll:
    """A setting to change on the roll with this serial, if it is still the one on show."""

    serial: int
    key: str
    value: Setting


@dataclass(frozen=True)
class SetOnPrompt:
    """A setting to enter in a waiting prompt, without answering it."""

    prompt: Id
    key: str
    value: Setting


@dataclass(frozen=True)
class GoTo:
    """A page to open, and the thing to show on it."""

    page: str
    subject: str = ""


@dataclass(frozen=True)
class PutUp:
    """A poster for the second screen."""

    poster: str


@dataclass(frozen=True)
class RunCommand:
    """One of the front end's own commands."""

    title: str


Target = MakeMove | SetOnRoll | SetOnPrompt | GoTo | PutUp | RunCommand


class Rank(IntEnum):
    """What comes first, of things that match equally well."""

    IN_HAND = 0
    AT_TABLE = 1
    TO_READ = 2


@dataclass(frozen=True)
class Found:
    """One result of a search. `kind` is the word or two shown beside its title."""

    title: str
    kind: str
    target: Target
    rank: Rank = Rank.AT_TABLE


def everything(host: Host, entered: Entered, commands: Sequence[Found] = ()) -> list[Found]:
    """All that can be found just now, including the front end's own `commands`."""
    if host.authority.file is None:
        return list(commands)
    game, seen = host.authority.game, host.authority.revision
    return [
        *(replace(one, rank=Rank.IN_HAND) for one in _in_hand(host, entered)),
        *_at_table(game, seen),
        *_on_record(game),
        *commands,
        *_checklist(game, seen),
        *(
            Found(one.title, "rule", GoTo("Rules", one.title), Rank.TO_READ)
            for one in reference(game)
        ),
        *(
            Found(f"Put up {one.name}’s sheet", "second screen", PutUp(one.id))
            for one in game.at_table
        ),
    ]


def matching(among: Sequence[Found], words: str) -> list[Found]:
    """Every word must occur. Titles that begin with them come first, and moves before rules."""
    wanted = words.casefold().split()
    found = [one for one in among if all(w in f"{one.title} {one.kind}".casefold() for w in wanted)]
    start = " ".join(wanted)

    def order(one: Found) -> tuple[int, ...]:
        title = one.title.casefold().rstrip("…")
        begins, to_read = title.startswith(start), one.rank is Rank.TO_READ
        length = 0 if one.rank is Rank.IN_HAND else len(title)
        return not begins, to_read, title != start, one.rank, length

    return sorted(found, key=order) if wanted else found


def _offered(
    offers: Iterable[Offer], seen: int, kind: str, before: str = "", after: str = ""
) -> list[Found]:
    return [
        Found(before + one.label + after, kind, MakeMove(one.move, seen, one.refusal))
        for one in offers
    ]


def _in_hand(host: Host, entered: Entered) -> Iterator[Found]:
    game, seen = host.authority.game, host.authority.revision
    roll, on_show = host.dice.roll, host.dice.card()
    cards = {id: show_prompt(game, id, answers) for id, answers in entered.items()}
    for id, card in cards.items():
        for index, option in enumerate(card.options):
            take = MakeMove(move(answer, id, index, entered[id], option.label), seen, prompt=id)
            yield Found(f"{option.label}: {card.title}", "decision", take)
    yield from _offered(on_show.next_steps, seen, "next step")
    for offer in (choice.offer for choice in on_show.choices):
        yield Found(warned_label(game, offer), "choice", MakeMove(offer.move, seen))
    for one in on_show.waiting:
        yield from _offered((*one.offers, one.put_away), seen, "waiting", after=f": {one.title}")
    for id, card in cards.items():
        on_prompt = partial(SetOnPrompt, id)
        yield from _settings(card.controls, card.prompt.settings, on_prompt, "question")
        if card.kind.dismissible:
            yield Found(f"Dismiss: {card.title}", "question", MakeMove(move(dismiss, id), seen))
    if roll:
        on_roll = partial(SetOnRoll, roll.serial)
        yield from _settings(on_show.controls, roll.settings, on_roll, "this roll")


def _settings(
    controls: Iterable[Control],
    values: Mapping[str, Setting],
    target: Callable[[str, Setting], Target],
    kind: str,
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
        yield from (Found(title, kind, target(control.key, to)) for title, to in ways)


def _at_table(game: Game, seen: int) -> Iterator[Found]:
    def found(title: str, kind: str, chosen: Move) -> Found:
        return Found(title, kind, MakeMove(chosen, seen))

    for one in game.at_table:
        for trait in (*ACTIONS, *ATTRIBUTES):
            kind = kind_for_trait(trait).name.lower()
            yield found(f"{one.name}: {capital(trait)}", kind, move(roll_trait, one.id, trait))
        yield found(f"{one.name}: take 1 stress", "sheet", move(take_stress, one.id, 1))
        yield found(f"{one.name}: clear 1 stress", "sheet", move(take_stress, one.id, -1))
        yield found(f"{one.name}: harm…", "sheet", move(ask, NewHarm.id, who=one.id))
        yield from _offered(additions.character_offers(game, one), seen, "sheet", f"{one.name}: ")
    for clock in table_clocks(game):
        yield Found(clock.name, "clock", GoTo("Table", clock.id))
        yield found(f"Tick {clock.name}", "clock", move(tick_clock, clock.id, 1))
    yield from (found(capital(one), "phase", move(set_phase, one)) for one in PHASES)
    yield from _offered(additions.table_offers(game), seen, "table")
    yield from _offered(additions.roll_offers(game), seen, "roll")
    yield from _offered(additions.crew_offers(game), seen, "crew")


def _on_record(game: Game) -> Iterator[Found]:
    campaign = game.campaign
    for character in campaign.characters.values():
        yield Found(character.name, "character", GoTo("Characters", character.id))
    for faction in campaign.factions.values():
        yield Found(faction.name, "faction", GoTo("Factions", faction.id))
    for npc in campaign.npcs.values():
        yield Found(npc.name, "NPC", GoTo("Factions", npc.id))
    for clock in campaign.clocks.values():
        if clock.owner in campaign.factions and clock.visibility == "hidden":
            yield Found(clock.name, "faction clock", GoTo("Factions", clock.owner))


def _checklist(game: Game, seen: int) -> Iterator[Found]:
    for item in current_checklist(game):
        yield from _offered(item.offers, seen, "checklist", f"{item.title}: ")
