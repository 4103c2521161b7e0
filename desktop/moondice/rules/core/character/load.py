"""Load, items and the armor that they give (CORE-LOAD-1, CORE-LOAD-2, CORE-ARM-1)."""

import re
from collections.abc import Iterable

from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.perks import bonus, perks_of, standing_bonuses
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id, clamp
from moondice.rules.model.character import ArmorBox, Character, Item, Load

RULES = Rules()

LOADS: dict[Load, int] = {"light": 3, "normal": 5, "heavy": 6}
ENCUMBERED_SPAN = 3


def load_limit(game: Game, character: Character, load: Load) -> int:
    return LOADS[load] + bonus(game, "load", character, load)


def load_allowed(game: Game, character: Character) -> int | None:
    """The most load that the character may carry; None until a load is chosen."""
    if character.standing == "prison":
        return bonus(game, "prison_load", character)
    return load_limit(game, character, character.load) if character.load else None


def load_carried(game: Game, character: Character) -> int:
    return _load_of(game, character, character.items)


def _load_of(game: Game, character: Character, owned: Iterable[Item]) -> int:
    items = sorted((one for one in owned if one.carried), key=lambda one: -one.load)
    # Where an ability makes some items free, assume the bulkiest. Armor is never free.
    hidden = [one for one in items if not one.armor][: bonus(game, "free_items", character)]
    for item in hidden:
        items.remove(item)
    loads = [(one.kind, one.load) for one in items]
    for _, rigging in standing_bonuses(game, "free_load", character):
        free = rigging.amount
        for place, (kind, load) in enumerate(loads):
            if not rigging.traits or kind in rigging.traits:
                waived = min(load, free)
                loads[place] = (kind, load - waived)
                free -= waived
    return sum(load for _, load in loads) + min(character.coin_carried, character.coin)


@point
def load_warning(game: Game, character: Character) -> str:
    """The warning for carrying too much, or empty. Going over the limit is never refused."""
    carried, allowed = load_carried(game, character), load_allowed(game, character)
    heavy = load_limit(game, character, "heavy")
    if carried > heavy + ENCUMBERED_SPAN:
        return f"{carried} load is more than anyone can carry"
    if carried > heavy:
        return f"{carried} load: encumbered, and can only creep"
    if allowed is not None and carried > allowed:
        limit = "prison" if character.standing == "prison" else character.load
        return f"{carried} load is over the {limit} limit of {allowed}"
    return ""


def put_away(item: Item) -> Item:
    """Stop carrying it and restore its uses, unless it is a consumable invention (CORE-INV-2)."""
    return item.but(carried=False, used=item.used if "consumable" in item.drawbacks else 0)


@move_point
def choose_load(draft: Draft, who: Id, load: Load) -> None:
    """A fresh start for a score: nothing declared yet, and all armor whole."""
    character = draft.character(who)
    items = tuple(map(put_away, character.items))
    draft.put(character.but(load=load, items=items, armor_used=(), coin_carried=0))
    draft.say(f"{character.name} takes a {load} load ({load_limit(draft, character, load)})")


def load_is_fixed(game: Game, character: Character) -> bool:
    """Once the score is on, only the GM can change a load that was chosen."""
    return game.table.phase == "score" and character.load is not None


@move_kind
def set_load(draft: Draft, who: Id, load: Load) -> None:
    """Set the load from the sheet. In mid-score this is a correction, so declared items stay."""
    character = draft.character(who)
    if not load_is_fixed(draft, character):
        choose_load(draft, who, load)
    elif load != character.load:
        draft.put(character.but(load=load))
        draft.say(f"{character.name}: load {character.load} → {load}")


def _with_item(character: Character, place: int, item: Item) -> Character:
    return character.but(items=(*character.items[:place], item, *character.items[place + 1 :]))


def _paired_box(item: Item, carried: bool) -> str:
    """Declaring heavy armor also declares armor, and putting armor back also puts heavy back."""
    if item.armor == "heavy" and carried:
        return "armor"
    return "heavy" if item.armor == "armor" and not carried else ""


def _items_after(character: Character, place: int, carried: bool) -> tuple[Item, ...]:
    """The items, once this one and any that is paired with it are declared or put back."""
    paired = _paired_box(character.items[place], carried)
    return tuple(
        item.but(carried=carried) if at == place or item.armor == paired else item
        for at, item in enumerate(character.items)
    )


def _carrying(character: Character, place: int, carried: bool) -> Character:
    item = character.items[place]
    boxes = item.armor, _paired_box(item, carried)
    used = tuple(one for one in character.armor_used if carried or one not in boxes)
    return character.but(items=_items_after(character, place, carried), armor_used=used)


def warning_if_declared(game: Game, character: Character, place: int) -> str:
    """The warning that carrying this item too would bring, if it adds to the load."""
    item = character.items[place]

    def work_out() -> str:
        return load_warning(game, _carrying(character, place, True))

    # A sheet has about twenty items, so those that add the same load share one cached answer.
    rigged = game.remembered(("rigged", character.id), lambda: _has_rigging(game, character))
    alike = (warning_if_declared, character.id, item.load, rigged and item.kind, item.armor)
    plain = item.load and not item_hurdle(game, character, item)
    return game.remembered(alike, work_out) if plain else ""


def _has_rigging(game: Game, character: Character) -> bool:
    return any(standing_bonuses(game, "free_load", character))


def has_been_used(character: Character, item: Item) -> bool:
    """Only the GM can put a used item back, since that would make it as good as new."""
    worn_under = item.armor == "armor" and "heavy" in character.armor_used
    return bool(item.used) or item.armor in character.armor_used or worn_under


@point
def item_hurdle(game: Game, character: Character, item: Item) -> Offer | None:
    """What stands in the way of declaring an item: a refusal, or a move to make in its place."""
    return None


@move_point
def carry(draft: Draft, who: Id, place: int, carried: bool) -> None:
    character = draft.character(who)
    item = character.items[place]
    hurdle = item_hurdle(draft, character, item) if carried and not item.carried else None
    if hurdle is None:
        set_carried(draft, who, place, carried)
    elif hurdle.refusal:
        raise RuleError(hurdle.refusal)
    else:
        hurdle.move(draft)


def set_carried(draft: Draft, who: Id, place: int, carried: bool) -> None:
    character = draft.put(_carrying(draft.character(who), place, carried))
    verb = "has" if carried else "puts back"
    draft.say(f"{character.name} {verb} {character.items[place].name}", character)
    if carried:
        _warn_of_load(draft, who)


def _warn_of_load(draft: Draft, who: Id) -> None:
    character = draft.character(who)
    if warning := load_warning(draft, character):
        draft.say(warning, character)


@move_kind
def use_item(draft: Draft, who: Id, place: int, used: int) -> None:
    character = draft.character(who)
    item = character.items[place]
    used = clamp(used, 0, item.uses)
    declares = used > 0 and not item.carried
    if declares and item_hurdle(draft, character, item):
        carry(draft, who, place, True)
        return
    draft.put(_with_item(character, place, item.but(used=used, carried=item.carried or declares)))
    draft.say(f"{character.name}: {item.name}, {item.used} → {used} of {item.uses} used")
    if declares:
        _warn_of_load(draft, who)


@move_kind
def add_item(draft: Draft, who: Id, words: str) -> None:
    """“Crowbar 2” has load 2. With no number at the end, the load is 1."""
    found = re.fullmatch(r"(.*\S)\s+\(?([0-9])\)?", words.strip())
    name, load = (found[1], int(found[2])) if found else (words.strip(), 1)
    if not name:
        raise RuleError("An item needs a name.")
    character = draft.character(who)
    draft.put(character.but(items=(*character.items, Item(name=name, load=load, special=True))))
    draft.say(f"{character.name} gets {name} (load {load})", character)


@move_kind
def remove_item(draft: Draft, who: Id, place: int) -> None:
    character = draft.character(who)
    draft.put(character.but(items=character.items[:place] + character.items[place + 1 :]))
    draft.say(f"{character.name} no longer has {character.items[place].name}", character)


def item_quality(game: Game, character: Character, item: Item) -> int:
    if item.quality is not None:
        return item.quality
    return crew_tier(game) + item.fine + bonus(game, "item_quality", character, item.kind)


def special_armor(game: Game, character: Character) -> list[str]:
    """What the special armor box is good for; empty without an ability (CORE-ARM-2)."""
    return [perk.armor for perk in perks_of(game, character) if perk.armor]


def _place_of(character: Character, box: ArmorBox) -> int | None:
    return next((at for at, item in enumerate(character.items) if item.armor == box), None)


@point
def armor_boxes(game: Game, character: Character) -> list[ArmorBox]:
    """A character's armor boxes, used or not. Undeclared armor counts while it fits the load."""
    boxes: list[ArmorBox] = []
    allowed = load_allowed(game, character)
    for box in ("armor", "heavy"):
        place = _place_of(character, box)
        if place is None or character.items[place].carried:
            boxes.append(box)
        elif not item_hurdle(game, character, character.items[place]):
            worn = _load_of(game, character, _items_after(character, place, True))
            if allowed is None or worn <= allowed:
                boxes.append(box)
    return [*boxes, "special"] if special_armor(game, character) else boxes


@move_kind
def mark_armor(draft: Draft, who: Id, box: ArmorBox, used: bool = True) -> None:
    character = draft.character(who)
    others = tuple(one for one in character.armor_used if one != box)
    draft.put(character.but(armor_used=(*others, box) if used else others))
    name = box if box == "armor" else f"{box} armor"
    draft.say(f"{character.name}: {name} {'used' if used else 'restored'}", character)


@RULES.after(tidy)
def _declare_armor_that_is_used(draft: Draft) -> None:
    for who in [id for id in draft.touched if id in draft.campaign.characters]:
        for box in draft.character(who).armor_used:
            place = _place_of(draft.character(who), box)
            if place is not None and not draft.character(who).items[place].carried:
                set_carried(draft, who, place, True)
