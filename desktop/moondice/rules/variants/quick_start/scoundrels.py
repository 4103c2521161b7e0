"""Positions, stress, Vice and pushing (QS-1 to QS-3)."""

from dataclasses import replace

from moondice.rules.core.character.stress import set_stress, stress_boxes, trauma_suffered
from moondice.rules.core.downtime.vice import vice_rating
from moondice.rules.core.rolls.action import position_name
from moondice.rules.engine.additions import Fact, character_facts
from moondice.rules.engine.controls import Control
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import Term, roll_controls
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Roll
from moondice.rules.variants.quick_start.state import MOST_VICE, VICE, Vice

RULES = Rules()

POSITIONS = {"controlled": "dominant", "risky": "daring", "desperate": "desperate"}


@RULES.replace(position_name)
def _position(game: Game, position: str) -> str:
    return POSITIONS[position]


@RULES.amend(stress_boxes)
def _one_box_fewer(boxes: int, game: Game, character: Character) -> int:
    return max(1, boxes - 1)


@move_kind
def set_vice(draft: Draft, who: Id, rating: int) -> None:
    character = draft.character(who)
    if rating != (old := VICE.of(character).rating):
        draft.put(VICE.set(character, Vice(rating=rating)))
        draft.say(f"{character.name}: Vice {old} → {rating}", character)


@RULES.after(trauma_suffered)
def _vice_deepens(draft: Draft, who: Id) -> None:
    set_stress(draft, who, 0)
    set_vice(draft, who, min(MOST_VICE, VICE.of(draft.character(who)).rating + 1))


@RULES.replace(vice_rating)
def _vice_pool(game: Game, character: Character) -> Term:
    return Term("Vice", VICE.of(character).rating)


@RULES.amend(character_facts)
def _fact(facts: list[Fact], game: Game, character: Character) -> list[Fact]:
    return [*facts, Fact("Vice rating", f"{VICE.of(character).rating}d")]


@RULES.amend(roll_controls)
def _potency(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    hint = "2 stress. It counts as one more level of effect"
    return [
        replace(one, label="Push for potency", hint=hint) if one.key == "push_effect" else one
        for one in controls
    ]
