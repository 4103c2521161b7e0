"""The order in which a score's aftermath is answered: payoff, then heat, then entanglement.

A prompt that is still waiting when the next score begins is marked late, so that it is not taken
for part of the new score.
"""

from moondice.rules.core.score.consequences import CONSEQUENCE, ConsequenceSettings
from moondice.rules.core.table.scenes import close_item
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.prompts import kind_of_prompt
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.model.pending import Prompt

PAYOFF, HEAT, OWED_ROLL = "payoff", "heat", "owed roll"
# The kinds of prompt and of roll that can add heat. So can a consequence, if it is of that sort.
_HEATING = (PAYOFF, HEAT, "entangled", "overindulgence")
_HEATING_ROLLS = ("entanglement", "questioning")


class AftermathSettings(CommonSettings):
    """What the payoff, heat and entanglement prompts share."""

    late: bool = False  # left over from an earlier score


class OwedRollSettings(CommonSettings):
    """Which roll is still owed. The prompt's other keys are copied from that roll."""

    roll_kind: str = ""


def on_time(game: Game, kind: str) -> list[Prompt]:
    """The waiting prompts of this kind that belong to the current score."""
    return _waiting(game, kind, late=False)


def _waiting(game: Game, kind: str, late: bool) -> list[Prompt]:
    prompts = (one for one in game.campaign.prompts.values() if one.kind == kind)
    return [one for one in prompts if AftermathSettings.of(one).late == late]


def first_answer(game: Game, *kinds: str, late: bool = False) -> str:
    """A refusal while the same score has a prompt of one of these kinds waiting; else empty."""
    waiting = (kind for kind in kinds if _waiting(game, kind, late))
    return next((f"Take the score’s {kind} first." for kind in waiting), "")


def heat_to_come(game: Game, apart_from: Prompt) -> str:
    """A refusal to clear the heat while something that may add heat is waiting; else empty.

    Without it, the crew's final heat would depend on which prompt was answered first.
    """
    for prompt in game.campaign.prompts.values():
        threat = prompt.kind == CONSEQUENCE and ConsequenceSettings.of(prompt).sort == "heat"
        owed = prompt.kind == OWED_ROLL and OwedRollSettings.of(prompt).roll_kind in _HEATING_ROLLS
        if prompt.id != apart_from.id and (threat or owed or prompt.kind in _HEATING):
            title = kind_of_prompt(game, prompt).title(game, prompt)
            return f"Answer “{title}” first: it may add heat."
    for roll in game.campaign.open_rolls:
        if roll.owed and roll.kind in _HEATING_ROLLS:
            return f"Make the {roll.kind} roll first: it may add heat."
    return ""


def make_late(draft: Draft, kind: str) -> None:
    for prompt in on_time(draft, kind):
        draft.put(prompt.set(late=True))


def close_in_checklist(draft: Draft, prompt: Prompt, note: str) -> None:
    """Tick the prompt's row, unless the prompt is late: the checklist is then a newer score's."""
    if not AftermathSettings.of(prompt).late:
        close_item(draft, prompt.kind, note)
