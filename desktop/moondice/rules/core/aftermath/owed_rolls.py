"""If an owed roll that can cost the crew something is called off, a prompt offers it again."""

from moondice.rules.choices import Choice
from moondice.rules.core.aftermath.answer_order import OWED_ROLL, OwedRollSettings
from moondice.rules.core.aftermath.entanglement_results import Questioning
from moondice.rules.core.aftermath.entanglements import EntanglementRoll
from moondice.rules.core.aftermath.prison import Incarceration
from moondice.rules.core.owed import WAIVE, Owed
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import ask, waiting
from moondice.rules.engine.roll_kind import kind_of_roll, resolve_roll
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.waiting import roll_cancelled
from moondice.rules.model.pending import Prompt, Roll

RULES = Rules()
_COSTLY = (EntanglementRoll.id, Incarceration.id, Questioning.id)


def _roll_of(prompt: Prompt) -> Roll:
    settings = {key: value for key, value in prompt.settings.items() if key != "roll_kind"}
    return Roll(kind=OwedRollSettings.of(prompt).roll_kind, settings=settings)


@RULES.prompt
class OwedRoll(Owed):
    """Offers again a roll that was called off, with the settings that it had."""

    id = OWED_ROLL
    waiver = WAIVE
    settings = OwedRollSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        roll = _roll_of(prompt)
        return f"Still to be rolled: {kind_of_roll(game, roll).title(game, roll)}"

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        roll = _roll_of(prompt)
        return [Offer("Roll it", move(open_roll, roll.kind, **roll.settings))]


@RULES.after(roll_cancelled)
def _still_owed(draft: Draft, roll: Roll) -> None:
    if roll.owed and roll.kind in _COSTLY:
        ask(draft, OwedRoll.id, **roll.set(roll_kind=roll.kind).settings)


@RULES.after(resolve_roll)
def _rolled_from_the_menu(draft: Draft, roll: Roll, choice: Choice) -> None:
    """Incarceration can also be rolled from the prisoner's menu, which settles the owed roll."""
    for prompt in waiting(draft) if roll.kind == Incarceration.id else ():
        theirs = prompt.kind == OwedRoll.id and prompt.who == roll.who
        if theirs and OwedRollSettings.of(prompt).roll_kind == roll.kind:
            draft.remove(prompt.id)
