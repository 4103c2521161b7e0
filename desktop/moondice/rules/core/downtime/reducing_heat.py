"""Reducing heat (CORE-DT-5)."""

from moondice.rules.choices import Choice
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.downtime.activities import (
    activities,
    ticks_for,
)
from moondice.rules.core.downtime.delegation import DelegableActivity, action_pick
from moondice.rules.engine.controls import Control, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.rolling import open_roll
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Roll

RULES = Rules()


@RULES.roll
class ReduceHeat(DelegableActivity):
    """Rolls an action to remove some of the crew's heat."""

    id = "reduce heat"
    name = label = "Reduce heat"
    own_rating = True

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} reduces heat"

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        return [action_pick(game, roll, ("consort", "sway", "command"))]

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"Up to {ticks_for(self.lifted(game, roll, choice))} heat is gone."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        add_heat(draft, -ticks_for(self.lifted(draft, roll, choice)))


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [
        *offers,
        Offer(
            ReduceHeat.label,
            move(open_roll, ReduceHeat.id, who=character.id),
            hint="Roll an action, to clear 1 to 5 heat",
        ),
    ]
