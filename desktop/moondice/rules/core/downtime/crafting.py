"""Making and modifying things (CORE-DT-7, CORE-INV-1, CORE-INV-2)."""

from moondice.rules.choices import Choice
from moondice.rules.core.aftermath.exposure import Heat, Parts, usual_heat
from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.downtime.activities import Activity, activities
from moondice.rules.core.downtime.recipes import known
from moondice.rules.core.perks import bonus
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle, Words, named
from moondice.rules.engine.game import Draft, Game, move
from moondice.rules.engine.plugs import Rules
from moondice.rules.engine.prompts import prompt_controls
from moondice.rules.engine.roll_kind import Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.sheets.character import Character, Item
from moondice.rules.sheets.pending import Prompt, Roll
from moondice.rules.sheets.recipe import Recipe

RULES = Rules()

# What a modification needs, in quality above Tier.
MODIFICATIONS = {"simple": 1, "significant": 2, "arcane, spark-craft or alchemical": 3}


@RULES.roll
class Craft(Activity):
    id = "craft"
    name = label = "Craft"
    own_rating = True

    def _thing(self, game: Game, roll: Roll) -> str:
        return game.name_of(roll.text("making")) or roll.text("thing").strip() or "something"

    def title(self, game: Game, roll: Roll) -> str:
        verb = "modifies" if roll.text("making") in MODIFICATIONS else "crafts"
        return f"{game.name_of(roll.who)} {verb} {self._thing(game, roll)}"

    def needed(self, game: Game, roll: Roll) -> int:
        if design := game.campaign.recipes.get(roll.text("making")):
            return design.quality
        above = MODIFICATIONS.get(roll.text("making"))
        return crew_tier(game) + above if above else 0

    def detail(self, game: Game, roll: Roll) -> str:
        return f"it needs quality {needed}" if (needed := self.needed(game, roll)) else ""

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        designs = named(known(game, roll.who, "design"))
        changes = {one: f"Modification: {one}" for one in MODIFICATIONS}
        making = Pick(
            "making",
            "A common item",
            {**designs, "": "A common item", **changes},
            menu=True,
            row="Making",
        )
        return (
            [making] if roll.text("making") in designs else [Words("thing", "What is it?"), making]
        )

    def own_terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term("Tinker", game.character(roll.who).rating("tinker"))]

    def most_coin(self, game: Game, roll: Roll) -> int:
        return 20

    def _level(self, game: Game, roll: Roll, choice: Choice) -> int:
        """The quality reached, which at Tier 0 can be under 0."""
        better = bonus(game, "craft_quality", game.character(roll.who)) + roll.number("coin")
        return crew_tier(game) + self.rank(game, roll, choice) - 1 + better

    def quality(self, game: Game, roll: Roll, choice: Choice) -> int:
        return max(0, self._level(game, roll, choice))

    def coin_used(self, game: Game, roll: Roll, choice: Choice) -> int:
        of_use = self.quality(game, roll, choice) >= max(1, self.needed(game, roll))
        return roll.number("coin") if of_use else 0

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"Quality {self.quality(game, roll, choice)}"

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        needed = self.needed(game, roll)
        if self.quality(game, roll, choice) >= needed:
            return "It is made."
        return f"Not good enough. {needed - self._level(game, roll, choice)} more coin would do it."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        quality, character = self.quality(draft, roll, choice), draft.character(roll.who)
        if quality >= self.needed(draft, roll):
            modified = "modified, " if roll.text("making") in MODIFICATIONS else ""
            item = Item(
                name=f"{self._thing(draft, roll)} ({modified}quality {quality})", special=True
            )
            draft.put(character.but(items=(*character.items, item)))
            draft.say(f"{character.name} gets {item.name}", character)


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [*offers, Offer(Craft.label, move(open_roll, Craft.id, who=character.id))]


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
    return parts + [(one.name, 1) for one in _conspicuous(game) if prompt.on(f"used {one.id}")]
