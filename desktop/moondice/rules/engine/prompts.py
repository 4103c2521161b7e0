"""Prompts: what people must decide, waiting while play goes on."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple, cast

from moondice.rules.engine.controls import Control, Offer, rests_with_gm, settled, with_setting
from moondice.rules.engine.game import Draft, Game, finish
from moondice.rules.engine.kind import Kind
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.settings import check_settings
from moondice.rules.errors import RuleError
from moondice.rules.faults import refusing_bad_values
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Prompt, Setting

RULES = Rules()

LONGEST_ENTRY = 500


class PromptKind(Kind[Prompt]):
    """One kind of prompt: its words, its controls and its options.

    Subclass it under `@RULES.prompt`. A kind holds no state: all of that is on the `Prompt`.
    """

    # Players decide this prompt, so their screen shows it, with its options and what each costs.
    # The player of the character that it concerns may answer it, as well as the GM.
    for_player: ClassVar[bool] = False
    # The GM sets the price or terms, so the player only fills in their part, and the GM answers.
    gm_settles: ClassVar[bool] = False
    # False for a player's prompt that is only a form: it stays off their screen and shows no costs.
    on_screen: ClassVar[bool] = True
    holds_up_play: ClassVar[bool] = True  # its player is shown as someone whom the table waits for
    # The prompt would give away its character's secret, so it is withheld while they have one.
    part_of_secret: ClassVar[bool] = False
    silver: ClassVar[bool] = False  # drawn in the moon's colour
    # Whether the prompt may be closed unanswered. False where that would lose something.
    dismissible: ClassVar[bool] = True
    # A roll opened from this prompt continues the move that raised it: one Undo takes back both.
    further_throw: ClassVar[bool] = False

    def title(self, game: Game, prompt: Prompt) -> str:
        raise NotImplementedError

    def text(self, game: Game, prompt: Prompt) -> str:
        return ""

    def to_its_player(self, game: Game, prompt: Prompt) -> tuple[str, str]:
        """The title and text for the deciding player's phone, which need not name them."""
        return self.title(game, prompt), self.text(game, prompt)

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return []

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return []

    def decider(self, game: Game, prompt: Prompt) -> Id:
        """The character whose player decides the prompt. Any other value means the whole crew."""
        cohort = game.campaign.cohorts.get(prompt.who)
        return cohort.owner or "" if cohort else prompt.who

    def public(self, game: Game, prompt: Prompt) -> bool:
        """Whether the players' screen may show its title."""
        return self.for_player and self.on_screen

    def stale(self, game: Game, prompt: Prompt) -> bool:
        """Whether it no longer applies, and so should be removed unanswered."""
        return False

    def dismissed(self, draft: Draft, prompt: Prompt) -> None:
        """Runs when it has been closed unanswered."""


class PromptCard(NamedTuple):
    """All that a front end needs to show one prompt."""

    prompt: Prompt  # with every control's value filled in
    kind: PromptKind
    title: str
    text: str
    controls: list[Control]
    options: list[Offer]


def prompt_kind(game: Game, id: str) -> PromptKind:
    """The kind in force under this id. A variant may have replaced the core's."""
    return cast(PromptKind, game.rules.prompts[id])


def kind_of_prompt(game: Game, prompt: Prompt) -> PromptKind:
    return prompt_kind(game, prompt.kind)


@point
def prompt_controls(game: Game, prompt: Prompt) -> list[Control]:
    return kind_of_prompt(game, prompt).controls(game, prompt)


@point
def prompt_options(game: Game, prompt: Prompt) -> list[Offer]:
    return kind_of_prompt(game, prompt).options(game, prompt)


def waiting(game: Game) -> list[Prompt]:
    """Oldest first. A prompt of a variant that is off is kept, unseen."""
    return [one for one in game.campaign.prompts.values() if one.kind in game.rules.prompts]


@move_kind
def ask(draft: Draft, kind: str, /, *about: Id, **settings: Setting) -> Prompt:
    return draft.put(Prompt(id=draft.new_id("prompt"), kind=kind, about=about, settings=settings))


@move_kind
def ask_once(draft: Draft, kind: str, /, *about: Id, **settings: Setting) -> Prompt:
    """Ask, unless the very same prompt is waiting already."""
    for prompt in draft.campaign.prompts.values():
        asked = {key: one for key, one in prompt.settings.items() if key not in prompt.entered}
        if (prompt.kind, prompt.about, asked) == (kind, about, settings):
            return prompt
    return ask(draft, kind, *about, **settings)


def show_prompt(game: Game, id: Id, answers: Mapping[str, Setting] | None = None) -> PromptCard:
    """The prompt as it stands, given what has been entered in its controls."""
    stored = _still_waiting(game, id)
    kind = kind_of_prompt(game, stored)
    with refusing_bad_values():
        prompt = settled(stored.set(**(answers or {})), lambda one: prompt_controls(game, one))
        entered = prompt.settings.keys() - stored.settings.keys()
        check_settings(prompt, entered, game.rules.settings_of(kind))
    return PromptCard(
        prompt,
        kind,
        kind.title(game, prompt),
        kind.text(game, prompt),
        prompt_controls(game, prompt),
        prompt_options(game, prompt),
    )


@move_kind
def answer(
    draft: Draft,
    id: Id,
    option: int,
    answers: Mapping[str, Setting] | None = None,
    label: str | None = None,
) -> None:
    """Take the option at this index. Refused if its label is no longer the `label` given."""
    options = show_prompt(draft, id, answers).options
    if not 0 <= option < len(options) or label not in (None, options[option].label):
        raise RuleError("That question has changed since you saw it. Please choose again.")
    take_option(draft, id, options[option])


@move_kind
def answer_from_seat(draft: Draft, id: Id, label: str, by: Id = "") -> None:
    """Take the option with this label. A seat has no index, since it may not see every option."""
    options = enumerate(show_prompt(draft, id).options)
    found = (n for n, one in options if (one.label, one.by, one.for_gm) == (label, by, False))
    answer(draft, id, next(found, -1))


@move_kind
def enter(draft: Draft, id: Id, who: Id, key: str, value: Setting) -> None:
    """Store what a player has entered in a control, so that every screen shows it."""
    stored, controls = _still_waiting(draft, id), show_prompt(draft, id).controls
    control = next((one for one in controls if one.key == key and one.for_player), None)
    if control is None or control.fit(value) != value or rests_with_gm([control], {key: value}):
        raise RuleError("That question has changed since you saw it. Please choose again.")
    if len(str(value)) > LONGEST_ENTRY:
        raise RuleError(f"That is too long. There is room for {LONGEST_ENTRY} characters.")
    changes = with_setting(stored.but(settings={}), controls, key, control.fit(value)).settings
    entered = tuple(dict.fromkeys([*stored.entered, *changes]))
    draft.put(stored.set(**changes).but(entered=entered))
    set_ready(draft, id, who, False)


@move_kind
def set_ready(draft: Draft, id: Id, who: Id, ready: bool) -> None:
    """Say whether a player has finished their part of a prompt that someone else answers."""
    prompt = _still_waiting(draft, id)
    others = tuple(one for one in prompt.ready if one != who)
    draft.put(prompt.but(ready=(*others, who) if ready else others))


def take_option(draft: Draft, id: Id, offer: Offer) -> None:
    """`offer` is one of the prompt's options as it now stands."""
    draft.secret = draft.secret or draft.find(id, Prompt).is_secret
    if offer.refusal:
        raise RuleError(offer.refusal)
    if not offer.keeps:
        draft.remove(id)
    offer.move(draft)


@move_kind
def dismiss(draft: Draft, id: Id) -> None:
    prompt = _still_waiting(draft, id)
    kind = kind_of_prompt(draft, prompt)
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
def _check_new_settings(draft: Draft) -> None:
    """Only new keys must be declared: an old one may belong to a variant that is now off."""
    stored = {key for one in draft.before.pending() for key in one.settings}
    for one in draft.campaign.pending():
        kinds = draft.rules.prompts if isinstance(one, Prompt) else draft.rules.rolls
        if one.id in draft.touched and one.kind in kinds:
            models = draft.rules.settings_of(kinds[one.kind])
            check_settings(one, one.settings.keys() - stored, models)


@RULES.after(finish)
def _drop_stale(draft: Draft) -> None:
    for prompt in waiting(draft):
        # Removing an earlier prompt may have removed this one.
        still_there = prompt.id in draft.campaign.prompts
        if still_there and kind_of_prompt(draft, prompt).stale(draft, prompt):
            draft.remove(prompt.id)
