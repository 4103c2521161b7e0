"""The prompts that wait, as an audience sees them."""

from collections.abc import Mapping
from dataclasses import dataclass

from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.prompts import answer, show_prompt, waiting
from moondice.rules.engine.warnings import option_warnings
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Setting
from moondice.rules.views.audience import SeenLine, Viewer


@dataclass(frozen=True)
class SeenPrompt:
    """A prompt that waits, and what its answers could bring on someone."""

    title: str
    warnings: tuple[SeenLine, ...] = ()


def waiting_prompts(viewer: Viewer) -> tuple[SeenPrompt, ...]:
    """Oldest first.

    Finding warnings plays every option out, so only the oldest and the newest are given any.
    """
    game = viewer.game
    prompts = list(filter(viewer.sees_prompt, waiting(game)))
    seen = []
    for prompt in prompts:
        if title := viewer.words(show_prompt(game, prompt.id).title):
            warned = prompt in (prompts[0], prompts[-1])
            warnings = option_warnings(game, prompt.id) if warned else ()
            seen.append(SeenPrompt(title, viewer.lines(warnings)))
    return tuple(seen)


def preview_option(
    game: Game, id: Id, index: int, option: Offer, answers: Mapping[str, Setting]
) -> str:
    """For the GM: what taking one of a prompt's options would do, or why it cannot be taken."""
    try:
        receipt = play(game, answer, id, index, answers).receipt
    except RuleError as error:
        return str(error)
    lines = [option.hint, receipt.title, *(line.text for line in receipt.lines)]
    return "\n".join(filter(None, lines))
