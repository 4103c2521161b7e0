"""What a roll is for, and what its Devil's Bargain costs, if the GM cares to write them down."""

from moondice.rules.core.rolls.effort import EffortSettings
from moondice.rules.engine.controls import Control, Words
from moondice.rules.engine.game import Game
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import RollKind, kind_of_roll, roll_controls, roll_story
from moondice.rules.engine.settings import Settings
from moondice.rules.model.pending import Roll

RULES = Rules()

PURPOSE = Words("purpose", "What is it for?", optional=True)
PRICE = Words("bargain_price", "What does the bargain cost?", optional=True)


@RULES.settings(RollKind)
class StorySettings(Settings):
    """The GM's words about a roll of any kind."""

    purpose: str = ""
    bargain_price: str = ""


def story_lines(purpose: str, price: str) -> list[str]:
    told = {"For": purpose.strip(), "The bargain": price.strip()}
    return [f"{label}: {words}" for label, words in told.items() if words]


def _bargains(game: Game, roll: Roll) -> bool:
    return kind_of_roll(game, roll).effort and EffortSettings.of(roll).bargain


@RULES.amend(roll_controls)
def _controls(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    return [PURPOSE, *controls, PRICE] if _bargains(game, roll) else [PURPOSE, *controls]


@RULES.amend(roll_story)
def _story(lines: list[str], game: Game, roll: Roll) -> list[str]:
    settings = StorySettings.of(roll)
    price = settings.bargain_price if _bargains(game, roll) else ""
    return [*lines, *story_lines(settings.purpose, price)]
