"""Heavy items are barred from a light load, or allowed by flashback (HOUSE-10)."""

from dataclasses import replace

from moondice.rules.core.character.load import item_hurdle, load_warning
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.variant import Variant
from moondice.rules.model.character import Character, Item
from moondice.rules.variants.house import item_flashback
from moondice.rules.variants.house.dials import Dial
from moondice.rules.words import listed

BAR_RULES, FLASHBACK_RULES = Rules(), Rules()

HEAVY = 2
STRESS = Dial("heavy-by-flashback", "Stress for a heavy item", 1, 9)


def _too_heavy(character: Character, item: Item) -> bool:
    return character.load == "light" and item.load >= HEAVY


@point
def heavy_items_barred(game: Game) -> bool:
    return True


def _barred_but_carried(game: Game, character: Character) -> list[str]:
    carried = (item for item in character.items if item.carried and _too_heavy(character, item))
    return [item.name for item in carried if heavy_items_barred(game)]


@BAR_RULES.amend(item_hurdle)
def _hurdle(hurdle: Offer | None, game: Game, character: Character, item: Item) -> Offer | None:
    if not _too_heavy(character, item) or (hurdle and hurdle.refusal):
        return hurdle
    why = f"{item.name} is too heavy for a light load."
    flashback = item_flashback.by_flashback(character, item, why, STRESS.read(game))
    return replace(flashback, refusal=why) if heavy_items_barred(game) else flashback


@BAR_RULES.amend(load_warning)
def _warning(warning: str, game: Game, character: Character) -> str:
    heavy = _barred_but_carried(game, character)
    return warning or (f"Too heavy for a light load: {listed(heavy)}" if heavy else "")


@FLASHBACK_RULES.replace(heavy_items_barred)
def _allowed(game: Game) -> bool:
    return False


def _switched_on(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if heavy := _barred_but_carried(draft, character):
            draft.say(f"{character.name} keeps {listed(heavy)} for now, with a warning")


BAR = with_reference(
    Variant(
        id="no-heavy-items",
        name="No heavy items in a light load",
        summary="An item of 2 load or more cannot be part of a light load.",
        group="Load and creation",
        rules=(BAR_RULES,),
        switched_on=_switched_on,
    ),
    RuleEntry(
        "Heavy items",
        "The score",
        "A light load has no room for an item of 2 load or more.",
        ids=("HOUSE-10",),
        phases=("plan",),
    ),
)

BY_FLASHBACK = with_reference(
    Variant(
        id=STRESS.variant,
        name="Heavy items by flashback",
        summary="A light load can hold a heavy item after all, for a flashback.",
        group="Load and creation",
        rules=(FLASHBACK_RULES, item_flashback.RULES),
        needs=(BAR.id,),
    ),
    RuleEntry(
        "Heavy items",
        "The score",
        "In a light load, an item of 2 load or more takes a flashback: usually 1 stress, and an "
        "action roll if the GM wants one.",
        ids=("HOUSE-10",),
        phases=("plan", "score"),
    ),
    replaces=("HOUSE-10",),
)
