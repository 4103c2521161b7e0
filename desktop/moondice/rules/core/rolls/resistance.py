"""The resistance roll (CORE-RES-1 to CORE-RES-3)."""

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.character.stress import stress_boxes, take_stress
from moondice.rules.core.rolls.action import roller_pick
from moondice.rules.core.rolls.forecasts import caveat, expected, percent
from moondice.rules.dice import Pool
from moondice.rules.engine.controls import Control, Pick, labelled
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.model.actions import ATTRIBUTES
from moondice.rules.model.pending import Roll
from moondice.rules.words import capital

RULES = Rules()


@point
def resistance_cost(game: Game, roll: Roll, choice: Choice) -> int:
    """The stress to mark; −1 to clear one."""
    return -1 if choice.outcome is Outcome.CRITICAL else 6 - choice.value


@RULES.roll
class ResistanceRoll(RollKind):
    """A character rolls an attribute, to learn how much stress resisting costs."""

    id = "resistance"
    name = "Resistance roll"
    own_rating = True
    graded = False

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} resists with {capital(roll.trait)}"

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        attribute = Pick(
            "trait", "Attribute", labelled(ATTRIBUTES), "prowess", row="With", for_player=True
        )
        return [attribute, roller_pick(game, roll)]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term(capital(roll.trait), game.character(roll.who).rating(roll.trait))]

    def forecast(self, game: Game, roll: Roll, pool: Pool) -> str:
        character = game.character(roll.who)
        room = stress_boxes(game, character) - character.stress
        mean = expected(pool, lambda one: max(resistance_cost(game, roll, one), -character.stress))
        risk = expected(pool, lambda one: resistance_cost(game, roll, one) >= room)
        trauma = f"{percent(risk)} trauma" if risk else "no risk of trauma"
        return f"Expect {float(mean):.1f} stress · {trauma}{caveat(pool)}".replace("-", "−")

    def merit(self, game: Game, roll: Roll, choice: Choice) -> tuple[int, ...]:
        # With no stress to clear, a critical is worth no more than a 6.
        return (min(-resistance_cost(game, roll, choice), game.character(roll.who).stress),)

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        cost = resistance_cost(game, roll, choice)
        return f"Clear {-cost} stress" if cost < 0 else f"{cost or 'No'} stress"

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        take_stress(draft, roll.who, resistance_cost(draft, roll, choice))
