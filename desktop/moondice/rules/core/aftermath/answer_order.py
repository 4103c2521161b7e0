"""What the aftermath's prompts share. Any of them can wait until the next job, and is then late."""

from moondice.rules.core.table.scenes import close_step
from moondice.rules.engine.game import Draft, Game
from moondice.rules.model.pending import Prompt
from moondice.rules.words import capital

LATE = "late"
PAYOFF, HEAT, OWED_ROLL = "payoff", "heat", "owed roll"
ROLL_KIND = "roll_kind"  # an owed roll's one setting that is not the roll's own
# The decisions, beside a consequence, and the rolls that can add heat.
_HEATING = (PAYOFF, HEAT, "entangled", "overindulgence")
_HEATING_ROLLS = ("entanglement", "questioning")


def on_time(game: Game, kind: str) -> list[Prompt]:
    """The waiting prompts of this kind that belong to the score in hand."""
    return [one for one in game.campaign.prompts.values() if one.kind == kind and not one.on(LATE)]


def first_answer(game: Game, *kinds: str, late: bool = False) -> str:
    """Why a later step must wait for one of these, of the same score; empty if it need not."""
    waiting = {one.kind for one in game.campaign.prompts.values() if one.on(LATE) == late}
    return next((f"Take the score’s {kind} first." for kind in kinds if kind in waiting), "")


def heat_to_come(game: Game, apart_from: Prompt) -> str:
    """Why heat cannot be cleared yet. If it could, the order of answers would decide the heat."""
    for prompt in game.campaign.prompts.values():
        threat = prompt.kind == "consequence" and prompt.text("sort") == "heat"
        owed = prompt.kind == OWED_ROLL and prompt.text(ROLL_KIND) in _HEATING_ROLLS
        if prompt.id != apart_from.id and (threat or owed or prompt.kind in _HEATING):
            title = game.rules.prompts[prompt.kind].title(game, prompt)
            return f"Answer “{title}” first: it may add heat."
    for roll in game.campaign.open_rolls:
        if roll.owed and roll.kind in _HEATING_ROLLS:
            return f"Make the {roll.kind} roll first: it may add heat."
    return ""


def make_late(draft: Draft, kind: str) -> None:
    for prompt in on_time(draft, kind):
        draft.put(prompt.set(late=True))


def tick_off(draft: Draft, prompt: Prompt, note: str) -> None:
    """A late answer is no step of the score in hand."""
    if not prompt.on(LATE):
        close_step(draft, prompt.kind, note)


def priced(prices: dict[str, int]) -> dict[str, str]:
    return {name: f"{capital(name)} {price}" for name, price in prices.items()}
