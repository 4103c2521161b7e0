"""A number that a variant keeps for the whole table."""

from dataclasses import dataclass

from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.variant import VariantState
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Whole, clamp


class _Number(Frozen):
    value: Whole


@dataclass(frozen=True)
class Dial:
    """A number from 0 to `high` that a variant stores on the table. A variant can have one."""

    variant: str
    name: str
    default: int
    high: int

    def read(self, game: Game) -> int:
        kept = VariantState(self.variant, _Number).get(game.table)
        return self.default if kept is None else clamp(kept.value, 0, self.high)

    def turn(self, draft: Draft, value: int) -> None:
        if not 0 <= value <= self.high:
            raise RuleError(f"{self.name} runs from 0 to {self.high}.")
        if value != (old := self.read(draft)):
            draft.put(VariantState(self.variant, _Number).set(draft.table, _Number(value=value)))
            draft.say(f"{self.name}: {old} → {value}")


@move_kind
def turn_dial(draft: Draft, dial: Dial, value: int) -> None:
    dial.turn(draft, value)
