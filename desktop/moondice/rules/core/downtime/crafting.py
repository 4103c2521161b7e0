"""Making and modifying things (CORE-DT-7, CORE-INV-1, CORE-INV-2)."""

from moondice.rules.choices import Choice
from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.downtime.activities import (
    Activity,
    ActivitySettings,
    activities,
)
from moondice.rules.core.downtime.recipes import known_recipes, stages_of
from moondice.rules.core.perks import bonus
from moondice.rules.engine.controls import Control, Offer, Pick, Words, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character, Item
from moondice.rules.model.pending import Roll
from moondice.rules.model.recipe import Recipe
from moondice.rules.words import listed

RULES = Rules()

# How far above the crew's Tier the quality of each modification must be.
MODIFICATIONS = {"simple": 1, "significant": 2, "arcane, spark-craft or alchemical": 3}


class CraftSettings(ActivitySettings):
    """What is being made."""

    making: str = ""  # a design's id, a key of MODIFICATIONS, or empty for a common item
    thing: str = ""  # the item's name, unless it is made from a design


@RULES.roll
class Craft(Activity):
    """Rolls Tinker for the quality of something that is made or modified."""

    id = "craft"
    name = label = "Craft"
    own_rating = True
    settings = CraftSettings
    players_say = ("making", "thing")

    def _thing(self, game: Game, roll: Roll) -> str:
        settings = CraftSettings.of(roll)
        return game.name_of(settings.making) or settings.thing.strip() or "something"

    def title(self, game: Game, roll: Roll) -> str:
        verb = "modifies" if CraftSettings.of(roll).making in MODIFICATIONS else "crafts"
        return f"{game.name_of(roll.who)} {verb} {self._thing(game, roll)}"

    def _design(self, game: Game, roll: Roll) -> Recipe | None:
        return game.campaign.recipes.get(CraftSettings.of(roll).making)

    def needed(self, game: Game, roll: Roll) -> int:
        if design := self._design(game, roll):
            return design.quality
        above = MODIFICATIONS.get(CraftSettings.of(roll).making)
        return crew_tier(game) + above if above else 0

    def detail(self, game: Game, roll: Roll) -> str:
        design, needed = self._design(game, roll), self.needed(game, roll)
        needs = [f"quality {needed}"] if needed else []
        if design and "rare" in design.drawbacks:
            needs.append("its rare ingredient")
        if design and stages_of(design) > 1:
            needs.append(f"{stages_of(design)} stages")
        return f"it needs {listed(needs)}" if needs else ""

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        designs = named(known_recipes(game, roll.who, "design"))
        changes = {one: f"Modification: {one}" for one in MODIFICATIONS}
        making = Pick(
            "making",
            "A common item",
            {**designs, "": "A common item", **changes},
            menu=True,
            row="Making",
        )
        if CraftSettings.of(roll).making in designs:
            return [making]
        return [Words("thing", "What is it?"), making]

    def own_terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term("Tinker", game.character(roll.who).rating("tinker"))]

    def most_coin(self, game: Game, roll: Roll) -> int:
        return 20

    def _level(self, game: Game, roll: Roll, choice: Choice) -> int:
        """The quality reached, which at Tier 0 can be under 0."""
        better = (
            bonus(game, "craft_quality", game.character(roll.who)) + CraftSettings.of(roll).coin
        )
        return crew_tier(game) + self.rank(game, roll, choice) - 1 + better

    def quality(self, game: Game, roll: Roll, choice: Choice) -> int:
        return max(0, self._level(game, roll, choice))

    def coin_used(self, game: Game, roll: Roll, choice: Choice) -> int:
        of_use = self.quality(game, roll, choice) >= max(1, self.needed(game, roll))
        return CraftSettings.of(roll).coin if of_use else 0

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"Quality {self.quality(game, roll, choice)}"

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        design, needed = self._design(game, roll), self.needed(game, roll)
        if self.quality(game, roll, choice) < needed:
            short = needed - self._level(game, roll, choice)
            return f"Not good enough. {short} more coin would do it."
        return "One more stage is done." if design and _more_to_do(design) else "It is made."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        quality, thing = self.quality(draft, roll, choice), self._thing(draft, roll)
        if quality < self.needed(draft, roll):
            return
        modified = "modified, " if CraftSettings.of(roll).making in MODIFICATIONS else ""
        item = Item(name=f"{thing} ({modified}quality {quality})", special=True, quality=quality)
        if design := self._design(draft, roll):
            _finish_stage(draft, design, item)
        else:
            _give(draft, roll.who, item)


def _more_to_do(design: Recipe) -> bool:
    """Whether another stage follows the one that is being crafted."""
    return design.stages_done + 1 < stages_of(design)


def _finish_stage(draft: Draft, design: Recipe, item: Item) -> None:
    if _more_to_do(design):
        done = draft.put(design.but(stages_done=design.stages_done + 1)).stages_done
        draft.say(f"{design.name}: stage {done} of {stages_of(design)}")
    else:
        draft.put(design.but(stages_done=0))
        uses = design.uses if "consumable" in design.drawbacks else 0
        _give(draft, design.owner, item.but(drawbacks=design.drawbacks, uses=uses))


def _give(draft: Draft, who: Id, item: Item) -> None:
    character = draft.character(who)
    draft.put(character.but(items=(*character.items, item)))
    draft.say(f"{character.name} gets {item.name}", character)


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [
        *offers,
        Offer(
            Craft.label, move(open_roll, Craft.id, who=character.id), hint="Roll to make something"
        ),
    ]
