"""What an invention's drawbacks do when it is used (CORE-INV-2). For making it, see `crafting`."""

from typing import Annotated

from pydantic import Field

from moondice.rules.core.aftermath.score_heat import Heat, Parts, usual_heat
from moondice.rules.core.character.load import carry, item_quality, use_item
from moondice.rules.core.rolls.fortune import FortuneRoll
from moondice.rules.core.score.consequences import threaten
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Control, Offer, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import prompt_controls
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import Prefixed, Settings
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character, Item
from moondice.rules.model.pending import Prompt
from moondice.rules.model.recipe import Recipe
from moondice.rules.words import capital

RULES = Rules()

_ON_USE = ("consumable", "unreliable", "volatile")


@move_kind
def _use(draft: Draft, who: Id, place: int) -> None:
    if not draft.character(who).items[place].carried:
        carry(draft, who, place, True)
    character = draft.character(who)
    item = character.items[place]
    if not item.carried:
        return  # a variant opened a prompt in place of declaring the item
    draft.name(f"{character.name} uses {item.name}")
    if item.uses:
        use_item(draft, who, place, item.used + 1)
    if "volatile" in item.drawbacks:
        threaten(draft, who, "complication", 2, name=f"Side effect of {item.name}")
    if "unreliable" in item.drawbacks:
        dice = item_quality(draft, character, item)
        open_roll(draft, FortuneRoll.id, dice=dice, question=f"How well does {item.name} work?")


def use_offer(who: Id, place: int, item: Item) -> Offer | None:
    """The offer to use an item; None unless it has a drawback that applies on use."""
    if not any(one in item.drawbacks for one in _ON_USE):
        return None
    return Offer(
        f"Use {item.name}",
        move(_use, who, place),
        hint=capital(", ".join(one for one in _ON_USE if one in item.drawbacks)),
        refusal="It is used up." if 0 < item.uses <= item.used else "",
        by=who,
    )


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    uses = (use_offer(character.id, place, item) for place, item in enumerate(character.items))
    return [*offers, *filter(None, uses)] if character.standing == "active" else offers


@RULES.settings(Heat)
class ConspicuousSettings(Settings):
    """Which conspicuous designs were used in the score."""

    used: Annotated[dict[Id, bool], Prefixed("used ")] = Field(default_factory=dict)


def _conspicuous(game: Game) -> list[Recipe]:
    recipes = game.campaign.recipes.values()
    return [one for one in recipes if "conspicuous" in one.drawbacks and one.clock is None]


@RULES.amend(prompt_controls)
def _was_it_used(controls: list[Control], game: Game, prompt: Prompt) -> list[Control]:
    designs = _conspicuous(game) if prompt.kind == Heat.id else []
    hint = "Conspicuous: +1 if it was used"
    return controls + [Toggle(f"used {one.id}", one.name, row="And", hint=hint) for one in designs]


@RULES.amend(usual_heat)
def _heat(parts: Parts, game: Game, prompt: Prompt) -> Parts:
    used = ConspicuousSettings.of(prompt).used
    return parts + [(one.name, 1) for one in _conspicuous(game) if used.get(one.id)]
