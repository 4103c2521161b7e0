"""What Ctrl+K can find, so that a whole score can be run from the keyboard.

A result is data: its target says what choosing it means, and the front end carries that out.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial

from moondice.campaign.errors import CampaignError
from moondice.host.host import Host
from moondice.rules.core.character.harm import NewHarm
from moondice.rules.core.character.load import carry
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.clocks.progress import table_clocks, tick_clock
from moondice.rules.core.crew.npcs import set_hidden
from moondice.rules.core.handbook.reference import reference
from moondice.rules.core.rolls.traits import kind_for_trait, roll_trait
from moondice.rules.core.table.checklist import current_checklist
from moondice.rules.core.table.links import LINK, read_link
from moondice.rules.core.table.notebook import (
    bring_in_clock,
    clock_in_play,
    is_being_played,
    stand_beside_table,
    start_score,
)
from moondice.rules.core.table.notes import note_in
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine import additions
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.prompts import answer, ask, dismiss, show_prompt
from moondice.rules.engine.warnings import warned_label
from moondice.rules.frozen import GM_FIELDS, PLAYER_NOTES, Entity, Id
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES
from moondice.rules.model.campaign import kind_of
from moondice.rules.model.pending import Entered, Setting
from moondice.rules.model.table import PHASES
from moondice.rules.words import capital

# The most values listed for one `Count`, whose limit may be a huge sum of coin from a file.
_MOST_COUNTS = 200
_MOST_NOTES = 500  # how many of the journal's newest notes are searched
_PAGES = {
    "character": "Characters",
    "cohort": "Crew",
    "crew": "Crew",
    "faction": "Factions",
    "handout": "Handouts",
    "npc": "Factions",
    "page": "Notebook",
}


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
    """A poster or a handout for the second screen."""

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
    IN_TEXT = 3  # the words are not in its title, but in what is written about it


@dataclass(frozen=True)
class SearchResult:
    """One result of a search. `kind` is the word or two shown beside its title."""

    title: str
    kind: str
    target: Target
    rank: Rank = Rank.AT_TABLE
    text: str = ""  # what is written about it, which is searched too


def everything(
    host: Host, entered: Entered, commands: Sequence[SearchResult] = ()
) -> list[SearchResult]:
    """All that can be found just now, including the front end's own `commands`."""
    if host.authority.file is None:
        return list(commands)
    game, seen = host.authority.game, host.authority.revision
    return [
        *(replace(one, rank=Rank.IN_HAND) for one in _in_hand(host, entered)),
        *_at_table(game, seen),
        *_on_record(game),
        *_prepared(game, seen),
        *_items(game, seen),
        *_notes(host),
        *commands,
        *_checklist(game, seen),
        *(
            SearchResult(one.title, "rule", GoTo("Rules", one.title), Rank.TO_READ)
            for one in reference(game)
        ),
        *(
            SearchResult(f"Put up {one.name}’s sheet", "second screen", PutUp(one.id))
            for one in game.at_table
        ),
    ]


def matching(among: Sequence[SearchResult], words: str) -> list[SearchResult]:
    """Every word must occur. Titles that begin with them come first, and moves before rules."""
    wanted = words.casefold().split()
    start = " ".join(wanted)
    found = []
    for one in among:
        named = f"{one.title} {one.kind}".casefold()
        missing = [word for word in wanted if word not in named]
        if not missing:
            found.append(one)
        elif one.text and all(word in one.text.casefold() for word in missing):
            title = f"{one.title}: {_excerpt(one.text, missing[0])}"
            found.append(replace(one, title=title, rank=Rank.IN_TEXT))

    def order(one: SearchResult) -> tuple[int, ...]:
        title = one.title.casefold().rstrip("…")
        begins, to_read = title.startswith(start), one.rank is Rank.TO_READ
        length = 0 if one.rank is Rank.IN_HAND else len(title)
        return one.rank is Rank.IN_TEXT, not begins, to_read, title != start, one.rank, length

    return sorted(found, key=order) if wanted else found


def place_of(game: Game, id: Id) -> GoTo:
    """Where a sheet, clock, page or handout is shown."""
    if clock := game.campaign.clocks.get(id):
        on_table = clock.owner is None or clock in table_clocks(game)
        return GoTo("Table", id) if on_table else place_of(game, clock.owner or "")
    page = _PAGES[kind_of(id)]
    return GoTo(page, "" if page == "Crew" else id)


def _excerpt(text: str, word: str) -> str:
    """The few words around this one."""
    words = next(line for line in text.splitlines() if word in line.casefold()).split()
    at = next(place for place, one in enumerate(words) if word in one.casefold())
    first = max(0, at - 2)
    return ("…" if first else "") + " ".join(words[first : at + 8])


def _offered(
    offers: Iterable[Offer], seen: int, kind: str, before: str = "", after: str = ""
) -> list[SearchResult]:
    return [
        SearchResult(before + one.label + after, kind, MakeMove(one.move, seen, one.refusal))
        for one in offers
    ]


def _in_hand(host: Host, entered: Entered) -> Iterator[SearchResult]:
    game, seen = host.authority.game, host.authority.revision
    roll, on_show = host.dice.roll, host.dice.card()
    cards = {id: show_prompt(game, id, answers) for id, answers in entered.items()}
    for id, card in cards.items():
        for index, option in enumerate(card.options):
            take = MakeMove(move(answer, id, index, entered[id], option.label), seen, prompt=id)
            yield SearchResult(f"{option.label}: {card.title}", "decision", take)
    yield from _offered(on_show.next_steps, seen, "next step")
    for offer in (choice.offer for choice in on_show.choices):
        yield SearchResult(warned_label(game, offer), "choice", MakeMove(offer.move, seen))
    for one in on_show.waiting:
        yield from _offered((*one.offers, one.put_away), seen, "waiting", after=f": {one.title}")
    for id, card in cards.items():
        on_prompt = partial(SetOnPrompt, id)
        yield from _settings(card.controls, card.prompt.settings, on_prompt, "question")
        if card.kind.dismissible:
            yield SearchResult(
                f"Dismiss: {card.title}", "question", MakeMove(move(dismiss, id), seen)
            )
    if roll:
        on_roll = partial(SetOnRoll, roll.serial)
        yield from _settings(on_show.controls, roll.settings, on_roll, "this roll")


def _settings(
    controls: Iterable[Control],
    values: Mapping[str, Setting],
    target: Callable[[str, Setting], Target],
    kind: str,
) -> Iterator[SearchResult]:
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
        yield from (SearchResult(title, kind, target(control.key, to)) for title, to in ways)


def _at_table(game: Game, seen: int) -> Iterator[SearchResult]:
    def found(title: str, kind: str, chosen: Move) -> SearchResult:
        return SearchResult(title, kind, MakeMove(chosen, seen))

    for one in game.at_table:
        for trait in (*ACTIONS, *ATTRIBUTES):
            kind = kind_for_trait(trait).name.lower()
            yield found(f"{one.name}: {capital(trait)}", kind, move(roll_trait, one.id, trait))
        yield found(f"{one.name}: take 1 stress", "sheet", move(take_stress, one.id, 1))
        yield found(f"{one.name}: clear 1 stress", "sheet", move(take_stress, one.id, -1))
        yield found(f"{one.name}: harm…", "sheet", move(ask, NewHarm.id, who=one.id))
        yield from _offered(additions.character_offers(game, one), seen, "sheet", f"{one.name}: ")
    for clock in table_clocks(game):
        yield SearchResult(clock.name, "clock", GoTo("Table", clock.id))
        yield found(f"Tick {clock.name}", "clock", move(tick_clock, clock.id, 1))
    yield from (found(capital(one), "phase", move(set_phase, one)) for one in PHASES)
    yield from _offered(additions.table_offers(game), seen, "table")
    yield from _offered(additions.roll_offers(game), seen, "roll")
    yield from _offered(additions.crew_offers(game), seen, "crew")


def _on_record(game: Game) -> Iterator[SearchResult]:
    campaign = game.campaign
    sheets: dict[str, Iterable[Entity]] = {
        "character": campaign.characters.values(),
        "crew sheet": [campaign.crew] if campaign.crew.name else [],
        "cohort": campaign.cohorts.values(),
        "faction": campaign.factions.values(),
        "NPC": campaign.npcs.values(),
    }
    for kind, some in sheets.items():
        for one in some:
            fields = ("known", *GM_FIELDS, PLAYER_NOTES)
            text = "\n".join(getattr(one, field, "") for field in fields)
            yield SearchResult(game.name_of(one.id), kind, place_of(game, one.id), text=text)
    for clock in campaign.clocks.values():
        if clock.owner in campaign.factions and clock.visibility == "hidden":
            yield SearchResult(clock.name, "faction clock", GoTo("Factions", clock.owner))


def _prepared(game: Game, seen: int) -> Iterator[SearchResult]:
    def found(title: str, chosen: Move) -> SearchResult:
        return SearchResult(title, "prep", MakeMove(chosen, seen), Rank.TO_READ)

    for page in game.campaign.pages.values():
        text = LINK.sub(lambda link: read_link(game, link).name, page.text)
        yield SearchResult(page.name, "notebook page", place_of(game, page.id), text=text)
        if page.beside_table:
            yield found(f"Put away the page {page.name}", move(stand_beside_table, None))
        else:
            yield found(f"Beside the Table: {page.name}", move(stand_beside_table, page.id))
        if not is_being_played(game, page.id):
            yield found(f"Start the score: {page.name}", move(start_score, page.id))
        for place, one in enumerate(page.clocks):
            if not clock_in_play(game, one):
                yield found(f"Bring in {one.name}", move(bring_in_clock, page.id, place))
    for handout in game.campaign.handouts.values():
        text = "\n".join([handout.text, *(pin.name for pin in handout.pins)])
        yield SearchResult(handout.name, "handout", place_of(game, handout.id), text=text)
        verb = "Take down" if handout.shown else "Show"
        yield SearchResult(
            f"{verb} {handout.name}", "second screen", PutUp(handout.id), Rank.TO_READ
        )
    for id in (*game.campaign.factions, *game.campaign.npcs):
        if (them := game.find(id, Entity)).is_secret:
            yield found(f"The crew meets {game.name_of(id)}", move(set_hidden, them.id, False))


def _items(game: Game, seen: int) -> Iterator[SearchResult]:
    for one in game.active:
        for place, item in enumerate(one.items):
            if item.carried or not one.present:
                yield SearchResult(f"{one.name}: {item.name}", "item", place_of(game, one.id))
            else:
                declare = MakeMove(move(carry, one.id, place, True), seen)
                yield SearchResult(
                    f"{one.name}: declare {item.name}", "item", declare, Rank.TO_READ
                )


def _notes(host: Host) -> Iterator[SearchResult]:
    with suppress(CampaignError):  # the Journal page reports an unreadable journal
        for entry in host.authority.campaign.journal(_MOST_NOTES, search="note:"):
            if entry.stands and (words := note_in(entry.receipt) or entry.note):
                yield SearchResult(words, "journal note", GoTo("Journal", words), Rank.TO_READ)


def _checklist(game: Game, seen: int) -> Iterator[SearchResult]:
    for item in current_checklist(game):
        yield from _offered(item.offers, seen, "checklist", f"{item.title}: ")
