"""The decisions that wait, as an audience sees them."""

from dataclasses import dataclass
from functools import partial

from moondice.rules.engine.prompts import show_prompt, waiting
from moondice.rules.engine.warnings import option_warnings
from moondice.rules.views.audience import SeenLine, Viewer

# Each option is played out to find its warnings, so only the first few decisions get any.
_MOST_WARNED = 3


@dataclass(frozen=True)
class SeenDecision:
    """A question that waits, and what its answers could bring on someone."""

    title: str
    warnings: tuple[SeenLine, ...] = ()


def waiting_decisions(viewer: Viewer) -> tuple[SeenDecision, ...]:
    """Oldest first."""
    game = viewer.game
    seen: list[SeenDecision] = []
    for prompt in filter(viewer.sees_prompt, waiting(game)):
        if title := viewer.words(show_prompt(game, prompt.id).title):
            foresee = partial(option_warnings, game, prompt.id)
            warned = len(seen) < _MOST_WARNED
            warnings = game.remembered(("option warnings", prompt.id), foresee) if warned else ()
            seen.append(SeenDecision(title, viewer.lines(warnings)))
    return tuple(seen)
