"""What the aftermath's prompts share. Any of them can wait until the next job, and is then late."""

from moondice.rules.core.scenes import close_step
from moondice.rules.engine.game import Draft, Game
from moondice.rules.sheets.pending import Prompt
from moondice.rules.words import capital

LATE = "late"


def on_time(game: Game, kind: str) -> list[Prompt]:
    """The waiting prompts of this kind that belong to the score in hand."""
    return [one for one in game.campaign.prompts.values() if one.kind == kind and not one.on(LATE)]


def make_late(draft: Draft, kind: str) -> None:
    for prompt in on_time(draft, kind):
        draft.put(prompt.set(late=True))


def tick_off(draft: Draft, prompt: Prompt, note: str) -> None:
    """A late answer is no step of the score in hand."""
    if not prompt.on(LATE):
        close_step(draft, prompt.kind, note)


def priced(prices: dict[str, int]) -> dict[str, str]:
    return {name: f"{capital(name)} {price}" for name, price in prices.items()}
