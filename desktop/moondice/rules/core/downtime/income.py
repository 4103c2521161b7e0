"""The coin that some claims bring in each downtime."""

from moondice.rules.choices import Choice
from moondice.rules.core.character.coin import gain_coin
from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.perks import standing_bonuses
from moondice.rules.core.table.checklist import ChecklistItem, checklist
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import RollSettings
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Roll

RULES = Rules()


class IncomeSettings(RollSettings):
    """Where the income is from."""

    source: str = ""  # the name of the claim or ability


@RULES.roll
class Income(RollKind):
    """Rolls the crew's Tier for one source of income: the best die, less the heat."""

    id = "income"
    name = "Income"
    graded = False
    settings = IncomeSettings

    def title(self, game: Game, roll: Roll) -> str:
        return f"Income from {IncomeSettings.of(roll).source}"

    def detail(self, game: Game, roll: Roll) -> str:
        return f"the best die, less {game.crew.heat} heat"

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term("Tier", crew_tier(game))]

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"{max(0, choice.value - game.crew.heat)} coin"

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        draft.put(draft.table.noting("downtime", self.id, note=IncomeSettings.of(roll).source))
        gain_coin(draft, CREW, max(0, choice.value - draft.crew.heat))


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    if game.table.phase != "downtime":
        return items
    bonuses = standing_bonuses(game, "income")
    due = [perk.name for perk, one in bonuses for _ in range(one.amount)]
    if not due:
        return items
    for deed in game.table.done("downtime", Income.id):
        if deed.note in due:
            due.remove(deed.note)
    offers = [Offer(name, move(open_roll, Income.id, source=name)) for name in due]
    return [
        *items,
        ChecklistItem(
            "Income", "Roll Tier, less heat" if due else "All in", done=not due, offers=offers
        ),
    ]
