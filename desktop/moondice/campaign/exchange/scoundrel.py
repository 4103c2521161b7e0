"""Making a working character sheet from what another tool says of one."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from moondice.campaign.exchange.html_text import captioned, paragraphs
from moondice.campaign.exchange.loose import Subject
from moondice.campaign.exchange.pack_entries import (
    Index,
    Taken,
    match_abilities,
    name_key,
    report_plain,
    split_detail,
)
from moondice.rules.content import Content, content, copy_as
from moondice.rules.core.character.stress import TRAUMAS, stress_boxes, trauma_boxes
from moondice.rules.core.character.xp import xp_boxes
from moondice.rules.core.downtime.healing import healing_boxes
from moondice.rules.engine.game import Game
from moondice.rules.model.character import MOST_STASH, ArmorBox, Character, Harm, Item, Load, Tie
from moondice.rules.model.pack import Playbook
from moondice.rules.model.perk import Perk
from moondice.rules.words import capital

MOST_XP = 40
MOST_COUNT = 999  # of stress, coin or rep: more than any sheet could hold


@dataclass(frozen=True)
class Gear:
    """An item as another tool's sheet has it."""

    name: str
    load: int | None
    carried: bool
    description: str = ""


@dataclass(frozen=True)
class Scoundrel:
    """A character in another tool's words, before the packs and the rules' limits are applied."""

    playbook: str
    alias: str
    look: str
    # Each is a name and the player's details. A vice's details are its purveyor.
    heritage: tuple[str, str]
    background: tuple[str, str]
    vice: tuple[str, str]
    actions: dict[str, int | None]
    xp: dict[str, int | None]
    abilities: list[Taken]
    stress: int | None
    traumas: list[str]
    harm: list[Harm]
    healing: int | None
    load: Load | None
    gear: list[Gear]
    coin: int | None
    stash: int | None
    ties: tuple[Tie, ...]
    coin_carried: int = 0
    armor_used: list[ArmorBox] = field(default_factory=list)


def find_playbook(packs: Content, name: str) -> Playbook | None:
    """A translation may give the English name after its own: “Ombre (Lurk)”."""
    index = Index(packs.playbooks, packs)
    return next(filter(None, map(index.get, (name, *split_detail(name)))), None)


def make_character(subject: Subject, game: Game, given: Scoundrel) -> Character:
    packs = content(game)
    known = find_playbook(packs, given.playbook)
    if given.playbook and not known:
        subject.guessed(f"no pack has the playbook {given.playbook}, so only its name is kept")
    book = known or Playbook(name="Blank")
    abilities = match_abilities(subject, given.abilities, Index(packs.abilities, packs))
    lacking = [name for name in book.starts_with if all(name != one.name for one in abilities)]
    innate = [copy_as(Perk, packs.abilities[one]) for one in lacking if one in packs.abilities]
    for perk in innate:
        subject.guessed(f"{perk.name} is added, since every {book.name} has it")
    items = _items(subject, given.gear, book, packs)
    dots = {one: subject.within(capital(one), given.actions[one], 5) for one in given.actions}
    xp = {one: subject.within(f"{one} xp", given.xp[one], MOST_XP) for one in given.xp}
    conditions = (*book.conditions, *TRAUMAS)
    character = Character(
        id=subject.found.new_id("character"),
        name=subject.name,
        alias=given.alias,
        playbook=known.name if known else given.playbook,
        look=given.look,
        heritage=_detailed(*given.heritage, packs.words("heritages")),
        background=_detailed(*given.background, packs.words("backgrounds")),
        vice=_spelt(given.vice[0], packs.words("vices")) or book.vice,
        purveyor=given.vice[1],
        notes=paragraphs(*subject.notes),
        actions={action: rating for action, rating in dots.items() if rating},
        abilities=(*innate, *abilities),
        xp={track: marked for track, marked in xp.items() if marked},
        xp_trigger=book.xp_trigger,
        stress=subject.within("stress", given.stress, MOST_COUNT),
        traumas=tuple(dict.fromkeys(_spelt(one, conditions) for one in given.traumas)),
        stress_name=book.stress_name,
        trauma_name=book.trauma_name,
        conditions=book.conditions,
        blanks=book.blanks,
        harm=tuple(given.harm),
        armor_used=tuple(given.armor_used),
        load=given.load,
        items=items,
        coin=subject.within("coin", given.coin, MOST_COUNT),
        coin_carried=given.coin_carried,
        stash=subject.within("stash", given.stash, MOST_STASH),
        ties=given.ties,
    )
    _report_rulings_due(subject, game, character)
    most = healing_boxes(game, character) - 1
    return character.but(healing=subject.within("healing", given.healing, most))


def _report_rulings_due(subject: Subject, game: Game, character: Character) -> None:
    """The other tools store a full track, and leave what follows from it to the table."""
    boxes = stress_boxes(game, character)
    if character.stress >= boxes:
        subject.guessed(
            f"{character.stress_name} {character.stress} fills a track of {boxes}. Unless the crew "
            f"gives another box, it comes in as {boxes - 1}, with no new {character.trauma_name}"
        )
    for track, marked in character.xp.items():
        if marked >= xp_boxes(game, character, track):
            subject.guessed(f"{track} xp {marked} fills its track, which empties for an advance")
    dying = any(one.level == 4 for one in character.harm)
    # A vampire's trauma is always full.
    spent = len(character.traumas) >= trauma_boxes(game, character) and not character.conditions
    if dying or spent:
        cause = "fatal harm" if dying else f"{len(character.traumas)} traumas"
        subject.guessed(f"comes in as an active character, in spite of {cause}")


def _spelt(name: str, ours: Iterable[str]) -> str:
    return next((one for one in ours if name_key(one) == name_key(name)), name)


def _detailed(name: str, details: str, ours: list[str]) -> str:
    name = _spelt(name, ours)
    return captioned(name, details) or name


def _items(subject: Subject, gear: list[Gear], book: Playbook, packs: Content) -> tuple[Item, ...]:
    """The playbook's own items and the standard ones, and then whatever else the file has."""
    own = {one.name: one.but(special=True) for one in book.items} | packs.items
    others = {one.name: one for other in packs.playbooks.values() for one in other.items}
    index = Index({name: one.but(special=True) for name, one in others.items()} | own, packs)
    placed: dict[str, Item] = {}
    extra, plain = [], []
    for one in gear:
        entry, detail = index.with_detail(one.name)
        if entry is None:
            entry = Item(name=one.name, special=True)
            plain.append(one.name)
            subject.notes.append(captioned(one.name, one.description))
        elif entry.name in placed:
            entry = own.get(f"2nd {entry.name}", entry)
        load = (
            entry.load if one.load is None else subject.within(f"{one.name}’s load", one.load, 20)
        )
        item = entry.but(name=one.name if detail else entry.name, load=load, carried=one.carried)
        if entry.name in own and entry.name not in placed:
            placed[entry.name] = item
        else:
            extra.append(item)
    report_plain(subject, "items", plain)
    return (*(own | placed).values(), *extra)
