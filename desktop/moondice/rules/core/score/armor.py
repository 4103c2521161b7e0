"""Armor (CORE-ARM-1, CORE-ARM-2)."""

from moondice.rules.choices import Choice
from moondice.rules.core.character.load import armor_boxes, mark_armor, special_armor
from moondice.rules.core.rolls.effort import PUSH_STRESS, push_cost, pushes
from moondice.rules.core.score.consequences import ConsequenceSettings, armor_offers, lessen
from moondice.rules.engine.controls import Control, Offer, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.roll_kind import RollKind, resolve_roll, roll_controls
from moondice.rules.engine.settings import Settings
from moondice.rules.frozen import Id
from moondice.rules.model.character import ArmorBox, Character
from moondice.rules.model.pending import Prompt, Roll

RULES = Rules()

BOX_NAMES = {"armor": "Armor", "heavy": "Heavy armor", "special": "Special armor"}


@RULES.settings(RollKind)
class ArmorSettings(Settings):
    """Special armor's part in any roll that can be pushed."""

    armor_push: bool = False  # special armor pays for one push


@point
def free_armor(game: Game, character: Character) -> list[ArmorBox]:
    return [box for box in armor_boxes(game, character) if box not in character.armor_used]


@move_kind
def _absorb(draft: Draft, id: Id, box: ArmorBox) -> None:
    prompt = draft.find(id, Prompt)
    mark_armor(draft, prompt.who, box)
    lessen(draft, prompt, 1)


@RULES.replace(armor_offers)
def _offers(game: Game, prompt: Prompt) -> list[Offer]:
    physical = ConsequenceSettings.of(prompt).sort == "harm"
    character = game.character(prompt.who)
    boxes = free_armor(game, character)
    hints = {"special": f"For {'; '.join(special_armor(game, character))}"}
    return [
        Offer(
            BOX_NAMES[box],
            move(_absorb, prompt.id, box),
            keeps=True,
            hint=hints.get(box, "One level less"),
        )
        for box in boxes
        # Heavy armor is worn over armor, so it is the second to be marked.
        if box == "special" or (physical and not (box == "heavy" and "armor" in boxes))
    ]


def _can_push_free(game: Game, roll: Roll) -> bool:
    character = game.campaign.characters.get(roll.who)
    pushing = pushes(game, roll) > 0
    return bool(pushing and character and "special" in free_armor(game, character))


@RULES.amend(roll_controls)
def _toggle(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    if not _can_push_free(game, roll):
        return controls
    hint = "Pays for one push, in the ability’s own field"
    return [
        *controls,
        Toggle("armor_push", "Special armor", row="Dice", hint=hint, for_player=True),
    ]


@RULES.amend(push_cost)
def _free_push(cost: int, game: Game, roll: Roll) -> int:
    free = ArmorSettings.of(roll).armor_push and _can_push_free(game, roll)
    return max(0, cost - PUSH_STRESS) if free else cost


@RULES.after(resolve_roll)
def _mark(draft: Draft, roll: Roll, choice: Choice) -> None:
    if ArmorSettings.of(roll).armor_push and _can_push_free(draft, roll):
        mark_armor(draft, roll.who, "special")
