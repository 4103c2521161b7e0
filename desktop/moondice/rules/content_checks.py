"""What can be wrong in a pack beyond its shape: names that lead nowhere, tables with gaps."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches

from moondice.rules.content import LAIR, Content
from moondice.rules.core.character.load import LOADS
from moondice.rules.core.rolls.action import POSITIONS
from moondice.rules.core.score.plan import PLANS
from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.errors import SchemaError
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES, XP_TRACKS
from moondice.rules.model.cohort import GANG_TYPES
from moondice.rules.model.crew import MAP_COLUMNS, are_neighbours
from moondice.rules.model.pack import CrewType, Pack, Playbook, ResultTable, Row
from moondice.rules.model.perk import ON_ROLLS, TARGETS, Bonus, Perk
from moondice.rules.words import listed

BAD_PACK = "BAD_PACK"
CRITICAL = "critical"
FACES = ("1", "2", "3", "4", "5", "6")
NAMED_PARTS = (
    *("playbooks", "abilities", "items", "crews", "crew_abilities"),
    *("upgrades", "claims", "tables", "situations"),
)
# The values allowed in a bonus's `traits` (by its `to`) and `only`, where they are a fixed set.
_TRAITS: dict[str, Collection[str]] = {
    "training": XP_TRACKS,
    "action_cap": ATTRIBUTES,
    "load": LOADS,
}
_FACTS: dict[str, Collection[str]] = {"plan": PLANS, "position": POSITIONS}


def rolls_of(row: Row) -> tuple[str, ...]:
    """The results that a row covers; none if it cannot be read."""
    text = row.roll.strip().lower()
    if text == CRITICAL:
        return (CRITICAL,)
    found = re.fullmatch(r"([1-6])(?:\s*[-–/]\s*([1-6]))?", text)
    return FACES[int(found[1]) - 1 : int(found[2] or found[1])] if found else ()


def hint(name: str, known: Iterable[str]) -> str:
    spellings = {one.casefold(): one for one in known}
    close = get_close_matches(name.casefold(), spellings, 1)
    return f" Did you mean “{spellings[close[0]]}”?" if close else ""


def check_pack(pack: Pack, earlier: Sequence[Pack], rulebook: Rulebook) -> None:
    """Refuse a pack at its first mistake."""
    for mistake in _mistakes(pack, earlier, rulebook):
        raise SchemaError(mistake, BAD_PACK)
    for table in pack.tables:
        covered = {roll for row in table.rows for roll in rolls_of(row)}
        if missing := [face for face in FACES if face not in covered]:
            raise SchemaError(
                f"tables “{table.name}”: no row for a roll of {listed(missing, 'or')}."
            )


def doubts(pack: Pack, earlier: Sequence[Pack]) -> Iterator[str]:
    """Warnings of renames and bonuses that will do nothing. The pack can still be played."""
    before = Content(earlier)
    names = (*before.abilities, *before.crew_abilities, *before.upgrades, *before.claims)
    yield from _unknown("renames", pack.renames, names, "an earlier ability, upgrade or claim")
    for part in NAMED_PARTS:
        for entry in getattr(pack, part):
            for one in getattr(entry, "bonuses", ()):
                yield from (f"{part} “{entry.name}”, {doubt}" for doubt in _doubts_about_bonus(one))


def _doubts_about_bonus(one: Bonus) -> Iterator[str]:
    if one.each and not one.when:
        yield "bonuses.each: it needs a `when`, to say what is counted."
    if known := _TRAITS.get(one.to):
        yield from _unknown("bonuses.traits", one.traits, known, listed([*known], "or"))
    for name, known in _FACTS.items():
        yield from _unknown(f"bonuses.only.{name}", one.only.get(name, ()), known, f"a {name}")


def _mistakes(pack: Pack, earlier: Sequence[Pack], rulebook: Rulebook) -> Iterator[str]:
    packs, earlier_crews = Content((*earlier, pack)), list(Content(earlier).crews)
    rules = rulebook.in_force(tuple(rulebook.variants))
    kinds = (*rules.rolls, *rules.prompts)
    yield from _unknown("variant", filter(None, [pack.variant]), rulebook.variants, "a variant")
    for old, new in pack.renames.items():
        if not new.strip():
            yield f"renames: “{old}” needs a new name."
    for part in NAMED_PARTS:
        seen: set[str] = set()
        for entry in getattr(pack, part):
            found: Iterable[str] = ()
            if entry.name in seen:
                found = ["name: it is used twice."]
            elif isinstance(entry, Perk):
                found = _in_perk(entry, packs, kinds)
            elif isinstance(entry, Playbook):
                found = _in_playbook(entry, packs)
            elif isinstance(entry, CrewType):
                found = _in_crew(entry, packs, [*earlier_crews, *seen])
            elif isinstance(entry, ResultTable):
                found = _in_table(entry)
            yield from (f"{part} “{entry.name}”, {mistake}" for mistake in found)
            seen.add(entry.name)


def _unknown(key: str, names: Iterable[str], known: Collection[str], what: str) -> Iterator[str]:
    for name in names:
        if name not in known:
            yield f"{key}: “{name}” is not {what}.{hint(name, known)}"


def _in_perk(perk: Perk, packs: Content, kinds: Collection[str]) -> Iterator[str]:
    traits = (*ACTIONS, *XP_TRACKS)
    yield from _unknown("dot", perk.dot, ACTIONS, "an action")
    yield from _unknown("choose", perk.choose, traits, "an action or an attribute")
    sheets = (*packs.playbooks, *packs.crews)
    yield from _unknown("of", getattr(perk, "of", ()), sheets, "a playbook or a crew type")
    for one in perk.bonuses:
        yield from _unknown("bonuses.to", [one.to], TARGETS, "a number that can be changed")
        yield from _unknown("bonuses.rolls", one.rolls, kinds, "a kind of roll")
        if one.to in ON_ROLLS:
            yield from _unknown("bonuses.traits", one.traits, traits, "an action or an attribute")
            if not one.rolls:
                yield f"bonuses.rolls: say which rolls “{one.to}” is for."
        elif one.rolls or one.when or one.only:
            yield f"bonuses.to: “{one.to}” always holds, so it takes no rolls, when or only."


def _in_playbook(book: Playbook, packs: Content) -> Iterator[str]:
    yield from _unknown("actions", book.actions, ACTIONS, "an action")
    for key in ("abilities", "starts_with"):
        yield from _unknown(key, getattr(book, key), packs.abilities, "an ability in any pack")


def _in_crew(crew: CrewType, packs: Content, earlier: Collection[str]) -> Iterator[str]:
    yield from _unknown("like", filter(None, [crew.like]), earlier, "an earlier crew type")
    yield from _unknown("abilities", crew.abilities, packs.crew_abilities, "a crew ability")
    for key in ("upgrades", "starts_with"):
        yield from _unknown(key, getattr(crew, key), packs.upgrades, "an upgrade in any pack")
    yield from _unknown("gangs", crew.gangs, GANG_TYPES, "a type of gang")
    squares = [name for row in crew.map for name in row]
    yield from _unknown("map", squares, (*packs.claims, LAIR), "a claim in any pack")
    if any(len(row) != MAP_COLUMNS for row in crew.map):
        yield f"map: each row has {MAP_COLUMNS} squares."
    if squares and squares.count(LAIR) != 1:
        yield f"map: exactly one square is the “{LAIR}”."
    size = MAP_COLUMNS * len(packs.crews[crew.name].map)  # the map may be inherited through `like`
    for one, other in crew.no_path:
        if not (are_neighbours(one, other) and 0 < one <= size and 0 < other <= size):
            yield f"no_path: squares {one} and {other} are not neighbours on the map."


def _in_table(table: ResultTable) -> Iterator[str]:
    covered: set[str] = set()
    for row in table.rows:
        if not (rolls := rolls_of(row)):
            yield f"rows: “{row.roll}” is not a roll. Write “4”, “1-3” or “critical”."
        if twice := covered.intersection(rolls):
            yield f"rows: a roll of {min(twice)} has two rows."
        covered.update(rolls)
