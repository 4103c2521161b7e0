"""Where each harm sits, and how it moves (STACK-1 to STACK-3, STACK-7, STACK-8)."""

from collections.abc import Callable, Mapping

from pydantic import Field

from moondice.rules.core.character.harm import FATAL, PENALTIES, erase_harm, harm_rows, write_harm
from moondice.rules.core.downtime.healing import feed, healing_boxes
from moondice.rules.engine.additions import Badge, character_badges
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.variant import VariantState
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Id, Natural
from moondice.rules.model.character import Character, Harm
from moondice.rules.words import count, listed

RULES, EASIER_RULES = Rules(), Rules()

ID = "harm-stack"
# Each slot's level, from the bottom.
LEVELS = {1: 1, 2: 1, 3: 2, 4: 2, 5: 3}

# The index in `Character.harm` of the harm in each slot that has one.
Stack = Mapping[int, int]


class SlotRecord(Frozen):
    """Which slot each harm is in. What harm there is stays in `Character.harm`."""

    names: dict[int, str] = Field(default_factory=dict)  # by slot
    healing: Natural = 0  # the healing clock's ticks, kept for when the stack is switched off


RECORD = VariantState(ID, SlotRecord)


def slots_of(level: int) -> list[int]:
    """Lowest first. Fatal harm has none."""
    return [slot for slot in LEVELS if LEVELS[slot] == level]


def stack_of(character: Character) -> Stack:
    """Harm keeps its slot, even if renamed. Any other takes the lowest free one of its level."""
    names = RECORD.of(character).names
    stack: dict[int, int] = {}

    def settle(fits: Callable[[int, Harm], bool]) -> None:
        for index, harm in enumerate(character.harm):
            free = [one for one in slots_of(harm.level) if one not in stack and fits(one, harm)]
            if free and index not in stack.values():
                stack[free[0]] = index

    settle(lambda slot, harm: names.get(slot) == harm.name)
    settle(lambda slot, harm: slot in names)
    settle(lambda slot, harm: True)
    return dict(sorted(stack.items()))


def _harm_by_slot(character: Character) -> dict[int, Harm]:
    return {slot: character.harm[index] for slot, index in stack_of(character).items()}


def _write(draft: Draft, who: Id, stacked: Mapping[int, Harm]) -> None:
    """Set the harm in every slot. Harm that has no slot, such as fatal harm, is kept."""
    character = draft.character(who)
    placed = stack_of(character).values()
    others = (harm for index, harm in enumerate(character.harm) if index not in placed)
    harm = (*(stacked[slot].but(level=LEVELS[slot]) for slot in sorted(stacked)), *others)
    _remember(draft, character.but(harm=harm), stacked)


def _remember(draft: Draft, character: Character, stacked: Mapping[int, Harm]) -> None:
    record = RECORD.of(character).but(names={slot: stacked[slot].name for slot in sorted(stacked)})
    draft.put(RECORD.set(character, None if record == SlotRecord() else record))


@point
def landing(game: Game, slot: int, taken: Mapping[int, Harm]) -> int:
    """Where one recovery leaves the harm in a slot, given where those below it have gone."""
    return slot - 1


def easier_landing(slot: int, taken: Mapping[int, Harm]) -> int:
    level = LEVELS.get(slot - 1)
    if level is None or level == LEVELS[slot]:
        return slot - 1
    return min(one for one in slots_of(level) if one not in taken)


@EASIER_RULES.replace(landing)
def _easier(game: Game, slot: int, taken: Mapping[int, Harm]) -> int:
    return easier_landing(slot, taken)


def recover(draft: Draft, who: Id, times: int = 1) -> None:
    """Slide every harm down the stack, `times` times."""
    character = draft.character(who)
    start = _harm_by_slot(character)
    now = {slot: slot for slot in start}  # each harm's slot now, by its starting slot; 0 is healed
    stacked = start
    for _ in range(times):
        stacked = {}
        for first in (one for one in start if now[one]):
            now[first] = landing(draft, now[first], stacked)
            if now[first]:
                stacked[now[first]] = start[first]
    _write(draft, who, stacked)
    for first, harm in start.items():
        last = now[first]
        news = f"slot {first} → {last}, level {LEVELS[last]}" if last else "healed"
        draft.say(f"{character.name}: {harm.name or 'harm'}, {news}", character)


@move_kind
def move_harm(draft: Draft, who: Id, slot: int, to: int) -> None:
    """Move a harm by hand. It swaps with any harm in the other slot."""
    stacked = _harm_by_slot(draft.character(who))
    if slot not in stacked or to not in LEVELS:
        raise RuleError("There is no such slot, or no harm in it.")
    swap = {slot: to, to: slot}
    _write(draft, who, {swap.get(one, one): harm for one, harm in stacked.items()})
    for old, new in swap.items():
        if old in stacked:
            draft.say(f"{draft.name_of(who)}: {stacked[old].name or 'harm'}, slot {old} → {new}")


@RULES.replace(write_harm)
def _lowest_free_slot(draft: Draft, who: Id, harm: Harm) -> None:
    stacked = _harm_by_slot(draft.character(who))
    free = [slot for slot in slots_of(harm.level) if slot not in stacked]
    if free:
        _write(draft, who, {**stacked, free[0]: harm})
    else:
        write_harm.published(draft, who, harm)


@RULES.replace(erase_harm)
def _erase(draft: Draft, who: Id, place: int) -> None:
    character = draft.character(who)
    others = {slot: character.harm[at] for slot, at in stack_of(character).items() if at != place}
    erase_harm.published(draft, who, place)
    _remember(draft, draft.character(who), others)


@RULES.replace(harm_rows)
def _a_row_for_each_slot(game: Game, character: Character) -> list[tuple[str, list[Harm]]]:
    stacked = _harm_by_slot(character)
    rows = [
        (f"{slot}: {PENALTIES[level]}", [stacked[slot]] if slot in stacked else [])
        for slot, level in reversed(LEVELS.items())
    ]
    fatal = [one for one in character.harm if one.level == FATAL]
    return [(PENALTIES[FATAL], fatal), *rows] if fatal else rows


@RULES.replace(healing_boxes)
def _no_clock(game: Game, character: Character) -> int:
    return 0


@RULES.replace(feed)
def _feed(draft: Draft, who: Id) -> None:
    stacked = _harm_by_slot(draft.character(who))
    if any(harm.level == 1 for harm in stacked.values()):
        _write(draft, who, {slot: harm for slot, harm in stacked.items() if harm.level > 1})
        draft.say(f"{draft.name_of(who)} is rid of all level 1 harm")
    recover(draft, who)


@RULES.after(tidy)
def _follow_the_sheet(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if character.id in draft.touched and (character.harm or RECORD.get(character)):
            _remember(draft, character, _harm_by_slot(character))


def _slots(character: Character) -> str:
    slots = [str(slot) for slot in stack_of(character)]
    return f"{'slots' if len(slots) > 1 else 'slot'} {listed(slots)}"


@RULES.amend(character_badges)
def _badge(badges: list[Badge], game: Game, character: Character) -> list[Badge]:
    return [*badges, Badge(f"Harm in {_slots(character)}")] if stack_of(character) else badges


def stack_up(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if not (character.harm or character.healing or RECORD.get(character)):
            continue
        # A slot is remembered only for a harm that is still what it was.
        have = {(harm.level, harm.name) for harm in character.harm}
        old = RECORD.of(character).names
        names = {slot: name for slot, name in old.items() if (LEVELS.get(slot), name) in have}
        record = SlotRecord(names=names, healing=character.healing)
        character = draft.put(RECORD.set(character.but(healing=0), record))
        if stack_of(character):
            draft.say(f"{character.name}: harm goes to {_slots(character)}")
        if record.healing:
            draft.say(f"{character.name}: {count(record.healing, 'tick')} of healing put by")


def unstack(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        record = RECORD.of(character)
        if stack_of(character):
            draft.say(f"{character.name}: harm keeps its levels")
        if record.healing:
            ticks = min(record.healing, healing_boxes.published(draft, character) - 1)
            draft.put(RECORD.set(character.but(healing=ticks), record.but(healing=0)))
            draft.say(f"{character.name}: the healing clock has its {count(ticks, 'tick')} back")
