"""The fortune roll (CORE-FOR-1)."""

from moondice.rules.choices import Choice
from moondice.rules.engine.additions import roll_offers
from moondice.rules.engine.controls import Control, Count, Offer, Words
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.model.pending import Roll

RULES = Rules()


@RULES.roll
class FortuneRoll(RollKind):
    id = "fortune"
    name = "Fortune roll"
    several = True

    def title(self, game: Game, roll: Roll) -> str:
        return roll.text("question").strip() or self.name

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        return [
            Count("dice", "Trait", 0, 50, 1, row="Dice"),
            Count("advantages", "Advantages", row="Odds"),
            Count("disadvantages", "Disadvantages", row="Odds"),
            Words("question", "What is at stake?", folded=True),
        ]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        odds = [
            Term("advantages", roll.number("advantages")),
            Term("disadvantages", -roll.number("disadvantages")),
        ]
        return [Term("Trait", roll.number("dice")), *(term for term in odds if term.dice)]

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        return choice.outcome.pick("Poor", "Limited", "Standard", "Great or extreme") + " effect."


@RULES.amend(roll_offers)
def _offer(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, Offer(FortuneRoll.name, move(open_roll, FortuneRoll.id))]
