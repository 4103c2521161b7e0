"""The decisions that wait, as an audience sees them."""

from moondice.rules.engine.prompts import show_prompt, waiting
from moondice.rules.views.audience import Viewer


def waiting_decisions(viewer: Viewer) -> tuple[str, ...]:
    """Their titles, oldest first."""
    seen = filter(viewer.sees_prompt, waiting(viewer.game))
    titles = (viewer.words(show_prompt(viewer.game, one.id).title) for one in seen)
    return tuple(filter(None, titles))
