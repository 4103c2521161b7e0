"""What a player can choose, and what each choice would cost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from moondice.rules.core.character.harm import harm_penalty
from moondice.rules.core.character.load import load_allowed, load_carried
from moondice.rules.engine.controls import (
    Control,
    Count,
    Offer,
    Pick,
    Toggle,
    is_for_each,
    settled_with_controls,
)
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.prompts import PromptCard, take_option
from moondice.rules.engine.roll_kind import kind_of_roll, roll_controls, roll_pool
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Line, Roll, Setting
from moondice.rules.views.audience import Viewer
from moondice.rules.views.known import as_known, known_game
from moondice.rules.views.sheet import Marks
from moondice.rules.words import capital, dotted

_MOST_LISTED = 30  # a longer menu cannot be read across a room


@dataclass(frozen=True)
class Cost:
    """A line under an option."""

    text: str
    grave: bool = False  # a warning, or why it cannot be taken
    marks: Marks | None = None


@dataclass(frozen=True)
class SeenOption:
    """One thing that can be chosen, with what it gives and costs."""

    label: str
    costs: tuple[Cost, ...] = ()
    chosen: bool = False
    refused: bool = False
    silver: bool = False


def roll_extras(viewer: Viewer, roll: Roll) -> tuple[SeenOption, ...]:
    """What the players can add to a roll before the throw."""

    def work_out() -> tuple[SeenOption, ...]:
        game = known_game(viewer)
        if not roll.who or not all(map(game.campaign.get, roll.needs())):
            return ()
        plain, controls = settled_with_controls(
            as_known(viewer, roll), partial(roll_controls, game)
        )
        controls = sorted(controls, key=lambda one: one.folded)
        return control_options(viewer, controls, plain.settings)

    return viewer.game.remembered(("extras", viewer.audience, roll.id), work_out)


def control_options(
    viewer: Viewer, controls: Sequence[Control], values: Mapping[str, Setting]
) -> tuple[SeenOption, ...]:
    """The controls that players may set. A form for several people gives one option each."""
    options, owned = [], dict[Id, list[Cost]]()
    for_each = is_for_each(controls)
    for control in controls:
        if control.for_player and viewer.words(control.label):
            value = control.fit(values.get(control.key))
            control = as_offered(viewer, control, value)
            if for_each:
                owned.setdefault(control.by, []).append(_answer(control, value))
            elif option := _control_option(control, value):
                options.append(readable(viewer, option))
    columns = (SeenOption(viewer.game.name_of(id), tuple(lines)) for id, lines in owned.items())
    return (*(readable(viewer, one) for one in columns), *options)


def as_offered(viewer: Viewer, control: Control, chosen: Setting) -> Control:
    """The control with only the values that a player may pick, besides the one that it has.

    Even with no name, a hidden faction's or person's place in a list would tell of them.
    """
    if not isinstance(control, Pick):
        return control
    campaign = viewer.game.campaign
    people = (id for id in control.options if id in campaign.factions or id in campaign.npcs)
    barred = {*filter(viewer.hides, people), *control.gm_only} - {chosen}
    return replace(control, options={k: v for k, v in control.options.items() if k not in barred})


def _answer(control: Control, value: Setting) -> Cost:
    if isinstance(control, Pick):
        return Cost(f"{control.label}: {control.options.get(str(value), '')}")
    if isinstance(control, Count | Toggle):
        size = control.high if isinstance(control, Count) else 1
        return Cost(control.label, marks=Marks(int(value), size))
    return Cost(f"{control.label}: {value}")


def _control_option(control: Control, value: Setting) -> SeenOption | None:
    """None if there is nothing to choose."""
    label, texts = control.label, [control.hint]
    if isinstance(control, Pick):
        others = [words for key, words in control.options.items() if key and key != value]
        if not (others or value):
            return None
        if value:
            label = ("" if "" in control.options else f"{label}: ") + control.options[str(value)]
        if not control.hint:
            listing = (
                ", ".join(others) if len(others) <= _MOST_LISTED else control.options.get("", "")
            )
            texts = [f"Or {listing}" if value and others else listing]
    elif isinstance(control, Count):
        if control.low == control.high and not value:
            return None
        label, texts = f"{label}: {value}", [control.hint or f"{control.low} to {control.high}"]
    elif not isinstance(control, Toggle):
        texts = [str(value)]
    costs = tuple(Cost(capital(text)) for text in texts if text)
    # A control that must always have a value is not highlighted as chosen.
    required = isinstance(control, Pick) and "" not in control.options
    required = required or (isinstance(control, Count) and control.low > 0)
    return SeenOption(label, costs, chosen=bool(value) and not required, silver=control.silver)


def offer_option(
    viewer: Viewer, offer: Offer, card: PromptCard, warnings: Iterable[Line]
) -> SeenOption:
    """An option of a prompt, previewed on the known game."""
    costs, refusal = [Cost(offer.hint)], offer.refusal
    if not refusal:
        try:
            costs += _previewed(viewer, offer, card)
        except RuleError as error:
            refusal = str(error)
    costs += [Cost(one.text, grave=True) for one in viewer.lines(warnings)]
    costs = list(dict.fromkeys([*costs, Cost(refusal, grave=True)]))
    option = SeenOption(offer.label, tuple(costs), offer.chosen, bool(refusal), offer.silver)
    return readable(viewer, option)


def plain_option(viewer: Viewer, offer: Offer, warnings: Iterable[Line] = ()) -> SeenOption:
    """An offer in its own words, with no preview."""
    grave = [*(one.text for one in viewer.lines(warnings)), offer.refusal]
    costs = (Cost(offer.hint), *(Cost(text, grave=True) for text in grave))
    option = SeenOption(offer.label, costs, offer.chosen, bool(offer.refusal), offer.silver)
    return readable(viewer, option)


def readable(viewer: Viewer, option: SeenOption) -> SeenOption:
    """The option without its empty cost lines, or any that names a hidden clock."""
    return replace(option, costs=tuple(one for one in option.costs if viewer.words(one.text)))


def _previewed(viewer: Viewer, offer: Offer, card: PromptCard) -> Iterator[Cost]:
    game = known_game(viewer)
    result = play(game, take_option, card.prompt.id, offer)
    after, receipt = Game(result.campaign, game.rulebook), result.receipt
    lines = () if receipt.secret else viewer.lines((receipt.heading, *receipt.lines))
    # Drop what the prompt's title already says: the character's name, and the part after its colon.
    who, called = card.prompt.who, card.title.partition(": ")[2]
    texts = [line.text.removeprefix(f"{game.name_of(who)}: ") for line in lines]
    texts = [text.removesuffix(f": {called}").removesuffix(f", {called}") for text in texts]
    # A first line that only repeats the label, or introduces the rest, says nothing.
    if texts and ("→" not in texts[0] or texts[0] == offer.label):
        no_figure = not any(map(str.isdigit, texts[0]))
        if offer.label.lower() in texts[0].lower() or (no_figure and len(texts) > 1):
            del texts[0]
    texts += _sheet_changes(game, after, who)
    yield Cost(capital(dotted(*texts)))
    if roll := after.campaign.roll:
        pool = roll_pool(after, roll)
        yield Cost(f"{capital(roll.trait) or 'Throw'}: {pool}")
        yield Cost(kind_of_roll(after, roll).forecast(after, roll, pool))


def _sheet_changes(before: Game, after: Game, who: Id) -> Iterator[str]:
    """Changes that receipts do not mention: the load that is carried, and a new harm's penalty."""
    was, now = before.campaign.characters.get(who), after.campaign.characters.get(who)
    if was is None or now is None or was is now:
        return
    old, new, allowed = (
        load_carried(before, was),
        load_carried(after, now),
        load_allowed(after, now),
    )
    if old != new:
        yield f"load {old} → {new}" + ("" if allowed is None else f" of {allowed}")
    if len(now.harm) > len(was.harm):
        yield harm_penalty(after, now, now.harm[-1])
