"""Decisions that wait for people while play goes on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from moondice.rules.engine.controls import Control, Offer, settled
from moondice.rules.engine.game import Draft, Game, finish
from moondice.rules.engine.points import Rules, point
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Prompt, Setting

RULES = Rules()


class PromptKind:
    id: ClassVar[str]
    moon: ClassVar[bool] = False
    # Whether it may be closed unanswered. Where something would be lost, it may not.
    dismissible: ClassVar[bool] = True
    # It asks for another throw of the roll that left it, and the two are undone together.
    further_throw: ClassVar[bool] = False

    def title(self, game: Game, prompt: Prompt) -> str:
        raise NotImplementedError

    def text(self, game: Game, prompt: Prompt) -> str:
        return ""

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return []

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return []

    def public(self, game: Game, prompt: Prompt) -> bool:
        """Whether the players' screen may show its title."""
        return False

    def stale(self, game: Game, prompt: Prompt) -> bool:
        """Whether the question no longer arises."""
        return False

    def dismissed(self, draft: Draft, prompt: Prompt) -> None:
        """Runs when it has been closed unanswered."""


@dataclass(frozen=True)
class PromptCard:
    prompt: Prompt  # with every control's value filled in
    kind: PromptKind
    title: str
    text: str
    controls: list[Control]
    options: list[Offer]


@point
def prompt_controls(game: Game, prompt: Prompt) -> list[Control]:
    return game.rules.prompts[prompt.kind].controls(game, prompt)


@point
def prompt_options(game: Game, prompt: Prompt) -> list[Offer]:
    return game.rules.prompts[prompt.kind].options(game, prompt)


def waiting(game: Game) -> list[Prompt]:
    """Oldest first. A prompt of a variant that is off is kept, unseen."""
    return [one for one in game.campaign.prompts.values() if one.kind in game.rules.prompts]


def ask(draft: Draft, kind: str, /, *about: Id, **settings: Setting) -> Prompt:
    return draft.put(Prompt(id=draft.new_id("prompt"), kind=kind, about=about, settings=settings))


def ask_once(draft: Draft, kind: str, /, *about: Id, **settings: Setting) -> Prompt:
    """Ask, unless the very same question is waiting already."""
    for prompt in draft.campaign.prompts.values():
        if (prompt.kind, prompt.about, prompt.settings) == (kind, about, settings):
            return prompt
    return ask(draft, kind, *about, **settings)


def show_prompt(game: Game, id: Id, answers: Mapping[str, Setting] | None = None) -> PromptCard:
    """The prompt as it stands, given what has been entered in its controls."""
    prompt = _still_waiting(game, id).set(**(answers or {}))
    prompt = settled(prompt, lambda one: prompt_controls(game, one))
    kind = game.rules.prompts[prompt.kind]
    return PromptCard(
        prompt,
        kind,
        kind.title(game, prompt),
        kind.text(game, prompt),
        prompt_controls(game, prompt),
        prompt_options(game, prompt),
    )


def answer(
    draft: Draft,
    id: Id,
    option: int,
    answers: Mapping[str, Setting] | None = None,
    label: str | None = None,
) -> None:
    """Take an option by its place. `label` is what it read when the person chose it."""
    options = show_prompt(draft, id, answers).options
    if not 0 <= option < len(options) or label not in (None, options[option].label):
        raise RuleError("That question has changed since you saw it. Please choose again.")
    offer = options[option]
    draft.secret = draft.secret or draft.find(id, Prompt).is_secret
    if offer.refusal:
        raise RuleError(offer.refusal)
    if not offer.keeps:
        draft.remove(id)
    offer.move(draft)


def dismiss(draft: Draft, id: Id) -> None:
    prompt = _still_waiting(draft, id)
    kind = draft.rules.prompts[prompt.kind]
    if not kind.dismissible:
        raise RuleError("This needs an answer, though it can wait.")
    draft.remove(id)
    kind.dismissed(draft, prompt)


def _still_waiting(game: Game, id: Id) -> Prompt:
    prompt = game.campaign.prompts.get(id)
    if prompt is None or prompt.kind not in game.rules.prompts:
        raise RuleError("That question has already been answered, or is no longer asked.")
    return prompt


@RULES.after(finish)
def _drop_stale(draft: Draft) -> None:
    for prompt in waiting(draft):
        still_there = prompt.id in draft.campaign.prompts  # it may have gone with an earlier one
        if still_there and draft.rules.prompts[prompt.kind].stale(draft, prompt):
            draft.remove(prompt.id)
