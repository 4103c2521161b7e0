"""The decision that stands on the players' screen: a prompt's, or else the phase's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from moondice.rules.core.table.checklist import ChecklistItem, current_checklist
from moondice.rules.engine.controls import Offer, Words, is_for_each
from moondice.rules.engine.prompts import PromptCard, kind_of_prompt, show_prompt, waiting
from moondice.rules.engine.warnings import warnings_by_option
from moondice.rules.errors import RuleError
from moondice.rules.model.pending import Entered, Prompt, Setting
from moondice.rules.views.audience import Viewer
from moondice.rules.views.known import as_known, known_game
from moondice.rules.views.options import (
    Cost,
    SeenOption,
    control_options,
    offer_option,
    plain_option,
    readable,
)
from moondice.rules.words import listed


@dataclass(frozen=True)
class Decision:
    """Something for the players to decide."""

    whose: str
    title: str
    notes: tuple[str, ...]
    options: tuple[SeenOption, ...]
    silver: bool = False
    fills_screen: bool = False  # it has a part for each player, so cards and clocks make way


@dataclass(frozen=True)
class Question:
    """A players' prompt as an audience knows it."""

    card: PromptCard
    options: tuple[tuple[Offer, SeenOption], ...]  # the options open to players, with their costs


def prompts_decision(viewer: Viewer, forms: Entered | None = None) -> Decision | None:
    """With no `forms`, the newest prompt comes first. Each is worked out once for a game state."""
    game = viewer.game
    prompts = {one.id: one for one in reversed(waiting(game))}
    for id, entered in ({id: {} for id in prompts} if forms is None else forms).items():
        if id in prompts and (decision := _of_prompt(viewer, prompts[id], entered)):
            return decision
    return None


def phases_decision(viewer: Viewer) -> Decision | None:
    """What the phase's checklist asks of each player, such as a load."""
    key = "phase's decision", viewer.audience
    return viewer.game.remembered(key, lambda: _of_checklist(viewer))


def _of_prompt(viewer: Viewer, prompt: Prompt, entered: Mapping[str, Setting]) -> Decision | None:
    game = viewer.game
    kind = kind_of_prompt(game, prompt)
    if not (kind.for_player and kind.on_screen and viewer.sees_prompt(prompt.set(**entered))):
        return None
    asked = question(viewer, prompt, entered)
    key = "decision", viewer.audience, prompt.id, tuple(entered.items())
    return game.remembered(key, lambda: _decision(viewer, asked)) if asked else None


def question(viewer: Viewer, prompt: Prompt, entered: Mapping[str, Setting]) -> Question | None:
    """Worked out once for a game state, for the players' screen and their seats alike."""
    key = "question", viewer.audience, prompt.id, tuple(entered.items())
    try:
        return viewer.game.remembered(key, lambda: _work_out(viewer, prompt, entered))
    except RuleError:
        return None  # the prompt depends on something that is secret, or has been deleted


def _work_out(viewer: Viewer, prompt: Prompt, entered: Mapping[str, Setting]) -> Question | None:
    game = known_game(viewer)
    if prompt.id not in game.campaign.prompts:
        return None
    answers = as_known(viewer, prompt.but(settings=dict(entered))).settings
    card = show_prompt(game, prompt.id, answers)
    # Leave out text that the GM is still typing, so that players do not see it half written.
    if (
        typing := {c.key for c in card.controls if isinstance(c, Words) and not c.for_player}
        & answers.keys()
    ):
        answers = {key: value for key, value in answers.items() if key not in typing}
        card = show_prompt(game, prompt.id, answers)
    theirs = [one for one in card.options if not one.for_gm and viewer.words(one.label)]
    # Use the real game, not the known one: the GM's window has already cached its warnings.
    warnings = warnings_by_option(viewer.game, prompt.id, answers) if card.kind.on_screen else {}

    def costed(offer: Offer) -> SeenOption:
        if offer.by or not card.kind.on_screen:
            return plain_option(viewer, offer, warnings.get(offer.label, ()))
        return offer_option(viewer, offer, card, warnings.get(offer.label, ()))

    return Question(card, tuple((one, costed(one)) for one in theirs))


def _decision(viewer: Viewer, asked: Question) -> Decision | None:
    game, card = viewer.game, asked.card
    who = card.prompt.who
    own = (option for offer, option in asked.options if not offer.by)
    others = teammates_options(viewer, [offer for offer, _ in asked.options if offer.by])
    options = (*own, *others, *control_options(viewer, card.controls, card.prompt.settings))
    if not (options and viewer.words(card.title)):
        return None
    whose = f"{game.name_of(who)}’s call" if who else "The crew’s call"
    notes = tuple(filter(None, [viewer.words(card.text)]))
    for_each = is_for_each(card.controls)
    return Decision(whose, card.title, notes, options, card.kind.silver, for_each)


def teammates_options(viewer: Viewer, offers: Sequence[Offer]) -> Iterator[SeenOption]:
    """Offers that differ only in who takes them make one option: “A teammate protects”."""
    names: dict[tuple[str, str], list[str]] = {}
    for offer in offers:
        name = viewer.game.name_of(offer.by)
        if offer.label.startswith(f"{name} "):
            names.setdefault((offer.label.removeprefix(name), offer.hint), []).append(name)
        else:
            yield readable(viewer, SeenOption(offer.label, (Cost(offer.hint),)))
    for (deed, hint), able in names.items():
        label = (able[0] if len(able) == 1 else "A teammate") + deed
        who = listed(able, "or") if len(able) > 1 else ""
        yield readable(viewer, SeenOption(label, (Cost(hint), Cost(who))))


def _of_checklist(viewer: Viewer) -> Decision | None:
    """One option for each offer, however many characters have it."""
    if not any(one.question and not one.done for one in current_checklist(viewer.game)):
        return None
    items = [one for one in viewer.among(current_checklist(known_game(viewer))) if one.question]
    if not items:
        return None
    labels = dict.fromkeys(offer.label for one in items for offer in one.offers)
    options = (_shared_option(label, items) for label in labels if viewer.words(label))
    return Decision(
        whose=" · ".join(filter(None, ["Each player’s call", items[0].terms])),
        title=items[0].question,
        notes=tuple(f"{one.title}: {viewer.words(one.detail)}" for one in items),
        options=tuple(readable(viewer, one) for one in options),
    )


def _shared_option(label: str, items: Sequence[ChecklistItem]) -> SeenOption:
    offers: list[tuple[str, Offer]] = [
        (one.title, offer) for one in items for offer in one.offers if offer.label == label
    ]
    hints = dict.fromkeys(offer.hint for _, offer in offers)
    able = [name for name, offer in offers if offer.chosen or not offer.refusal]
    first = offers[0][1]
    costs = [Cost(first.hint)]
    if len(hints) > 1:
        costs = [
            Cost(f"{listed([n for n, o in offers if o.hint == hint])}: {hint}") for hint in hints
        ]
    if not able:
        costs.append(Cost(first.refusal, grave=True))
    elif len(able) < len(items):
        costs.append(Cost(f"Only {listed(able)}"))
    chosen = any(offer.chosen for _, offer in offers)
    return SeenOption(label, tuple(costs), chosen, refused=not able, silver=first.silver)
