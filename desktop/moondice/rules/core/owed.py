"""Prompts that hold a cost or something earned. None can be closed unanswered.

A prompt that can be dismissed is only a form: whoever opened it can open it again. Where the GM may
let something off, that is an answer with a label of its own, and the journal records it.
"""

from dataclasses import replace
from typing import ClassVar

from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, kind_of_prompt, prompt_options
from moondice.rules.model.pending import Prompt
from moondice.rules.words import uncapital

RULES = Rules()
WAIVE, BY_HAND = "The GM waives it", "Write it in by hand"


class Owed(PromptKind):
    """A prompt that cannot be dismissed, and waits until it is answered."""

    dismissible = False
    # The label of the answer that closes it with no effect; empty if it has none.
    waiver: ClassVar[str] = ""

    def waived(self, draft: Draft, prompt: Prompt) -> None:
        """Runs when the waiver is taken. By default it only writes the journal entry."""
        news = "left to be written in by hand" if self.waiver == BY_HAND else uncapital(self.waiver)
        secret = prompt.is_secret or not self.public(draft, prompt)
        draft.name(f"{self.title(draft, prompt)} ({news})", secret)


@move_kind
def waive(draft: Draft, prompt: Prompt) -> None:
    kind = kind_of_prompt(draft, prompt)
    if isinstance(kind, Owed):
        kind.waived(draft, prompt)


@RULES.amend(prompt_options)
def _waiver(options: list[Offer], game: Game, prompt: Prompt) -> list[Offer]:
    kind = kind_of_prompt(game, prompt)
    if not (isinstance(kind, Owed) and kind.waiver):
        return options
    if len(options) == 1:
        options = [replace(options[0], leads=True)]  # so that Enter still takes it
    return [*options, Offer(kind.waiver, move(waive, prompt), for_gm=True)]


def refused(offers: list[Offer], why: str) -> list[Offer]:
    """The offers, each refused for this reason; unchanged if `why` is empty."""
    return [replace(one, refusal=why or one.refusal) for one in offers]
