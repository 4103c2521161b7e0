"""Armor adds dice to resistance, and its boxes absorb stress (HOUSE-1)."""

from typing import Annotated, Literal

from pydantic import Field

from moondice.rules.choices import Choice
from moondice.rules.core.character.load import armor_boxes, mark_armor, set_carried, special_armor
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.rolls.resistance import ResistanceRoll, resistance_cost
from moondice.rules.core.score.armor import BOX_NAMES
from moondice.rules.core.score.consequences import ConsequenceSettings, armor_offers, consequence_of
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import (
    Term,
    kind_of_roll,
    resolve_roll,
    roll_controls,
    roll_terms,
)
from moondice.rules.engine.settings import Prefixed, Settings
from moondice.rules.engine.variant import Variant
from moondice.rules.frozen import Id
from moondice.rules.model.character import ArmorBox, Character
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.variants.house.greasing_palms import GreasePalms

RULES = Rules()

ABSORBS = 2
_LAYERS: dict[str, tuple[ArmorBox, ...]] = {"armor": ("armor",), "heavy": ("armor", "heavy")}


@RULES.settings(ResistanceRoll, GreasePalms)
class PersistentArmorSettings(Settings):
    """The armor that helps a resistance, and the boxes that are marked to absorb its stress."""

    worn: Literal["", "armor", "heavy"] = ""
    special_armor: bool = False
    absorbs: Annotated[dict[ArmorBox, bool], Prefixed("absorb_")] = Field(default_factory=dict)


def _mark_key(box: ArmorBox) -> str:
    return f"absorb_{box}"


def _resister(game: Game, roll: Roll) -> Character | None:
    resists = ResistanceRoll.id in kind_of_roll(game, roll).counts_as(game, roll)
    return game.campaign.characters.get(roll.who) if resists else None


def _costs_stress(roll: Roll) -> bool:
    """Only a plain resistance roll does. A bribe, for one, has no stress for armor to absorb."""
    return roll.kind == ResistanceRoll.id


def _helping(game: Game, roll: Roll) -> list[ArmorBox]:
    """The armor that gives this roll a die."""
    if (character := _resister(game, roll)) is None:
        return []
    settings = PersistentArmorSettings.of(roll)
    layers = _LAYERS.get(settings.worn, ())
    boxes = armor_boxes(game, character)
    return [box for box in boxes if box in layers or (box == "special" and settings.special_armor)]


def _absorbing(game: Game, roll: Roll) -> list[ArmorBox]:
    """The boxes that are to be marked for less stress."""
    absorbs = PersistentArmorSettings.of(roll).absorbs if _costs_stress(roll) else {}
    ticked = [box for box in _helping(game, roll) if absorbs.get(box)]
    # A finished roll has marked its boxes already.
    used = game.character(roll.who).armor_used if ticked and not roll.result else ()
    return [box for box in ticked if box not in used]


def put_on(draft: Draft, who: Id, box: ArmorBox) -> None:
    """Count this armor in the character's load, since it turns out that they were wearing it."""
    for index, item in enumerate(draft.character(who).items):
        if item.armor == box and not item.carried:
            set_carried(draft, who, index, True)
            return


def _usually_worn(game: Game, roll: Roll, character: Character) -> str:
    """The default for the armor control: against harm, the best armor that is carried."""
    threat = consequence_of(game, roll)
    if threat is None or ConsequenceSettings.of(threat).sort != "harm" or not _costs_stress(roll):
        return ""
    declared = {item.armor for item in character.items if item.carried}
    return next((box for box in ("heavy", "armor") if box in declared), "")


@RULES.replace(armor_offers)
def _never_without_a_roll(game: Game, prompt: Prompt) -> list[Offer]:
    return []


@RULES.amend(roll_controls)
def _controls(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    if (character := _resister(game, roll)) is None:
        return controls
    boxes = armor_boxes(game, character)
    layers = {"armor": "Armor +1d", "heavy": "Heavy +2d"}
    ours: list[Control] = []
    if worn := {str(box): label for box, label in layers.items() if box in boxes}:
        usual = _usually_worn(game, roll, character)
        ours.append(
            Pick("worn", "Armor", {"": "None", **worn}, usual, row="Armor", for_player=True)
        )
    if "special" in boxes:
        hint = f"For {'; '.join(special_armor(game, character))}"
        ours.append(Toggle("special_armor", "Special +1d", row="Armor", hint=hint, for_player=True))
    hint = f"Takes {ABSORBS} off the stress, before or after the throw. Once in a score"
    ours += [
        Toggle(
            _mark_key(box), f"{BOX_NAMES[box]} −{ABSORBS}", row="Mark", hint=hint, for_player=True
        )
        for box in _helping(game, roll)
        if _costs_stress(roll)
        and (box not in character.armor_used or box in _absorbing(game, roll))
    ]
    return [*controls, *ours]


@RULES.amend(roll_terms)
def _dice(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    return [*terms, *(Term(BOX_NAMES[box].lower(), 1) for box in _helping(game, roll))]


@RULES.amend(resistance_cost)
def _absorb(cost: int, game: Game, roll: Roll, choice: Choice) -> int:
    return cost if cost <= 0 else max(0, cost - ABSORBS * len(_absorbing(game, roll)))


@RULES.after(resolve_roll)
def _mark(draft: Draft, roll: Roll, choice: Choice) -> None:
    """A box with no stress left to absorb stays unmarked."""
    if not (helping := _helping(draft, roll)):
        return
    absorbing = _absorbing(draft, roll)
    cost = resistance_cost(draft, roll.set(**{_mark_key(box): False for box in helping}), choice)
    for box in helping:
        put_on(draft, roll.who, box)
    for before, box in enumerate(absorbing):
        if cost > before * ABSORBS:
            mark_armor(draft, roll.who, box)


VARIANT = with_reference(
    Variant(
        id="persistent-armor",
        name="Persistent armor",
        summary="Armor adds dice to every resistance roll, and its box takes 2 off the stress.",
        group="Armor",
        rules=(RULES,),
    ),
    RuleEntry(
        "Persistent armor",
        "Consequences",
        "Where it could help, armor gives +1d to resist, and heavy armor another. Special armor "
        "does the same in its own field. Each box can be marked once in a score for 2 less "
        "stress, and its die stays.",
        ids=("HOUSE-1",),
        phases=("score",),
    ),
    replaces=("CORE-ARM-1",),
)
