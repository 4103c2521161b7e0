"""The fortune roll (CORE-FOR-1)."""

from moondice.rules.choices import Choice
from moondice.rules.engine.additions import roll_offers
from moondice.rules.engine.controls import Control, Count, Offer, Words
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import RollSettings
from moondice.rules.frozen import Whole
from moondice.rules.model.pending import Roll

RULES = Rules()


class FortuneSettings(RollSettings):
    """The dice of a fortune roll, and what it is to decide."""

    dice: Whole = 0
    advantages: Whole = 0
    disadvantages: Whole = 0
    question: str = ""


@RULES.roll
class FortuneRoll(RollKind):
    """The GM leaves something to chance, with any number of dice."""

    id = "fortune"
    name = "Fortune roll"
    settings = FortuneSettings
    several = True

    def title(self, game: Game, roll: Roll) -> str:
        return FortuneSettings.of(roll).question.strip() or self.name

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        return [
            Count("dice", "Trait", 0, 50, 1, row="Dice"),
            Count("advantages", "Advantages", row="Odds"),
            Count("disadvantages", "Disadvantages", row="Odds"),
            Words("question", "What is at stake?", folded=True),
        ]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        settings = FortuneSettings.of(roll)
        odds = [
            Term("advantages", settings.advantages),
            Term("disadvantages", -settings.disadvantages),
        ]
        return [Term("Trait", settings.dice), *(term for term in odds if term.dice)]

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        return choice.outcome.pick("Poor", "Limited", "Standard", "Great or extreme") + " effect."


@RULES.amend(roll_offers)
def _offer(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, Offer(FortuneRoll.name, move(open_roll, FortuneRoll.id))]
