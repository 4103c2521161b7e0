"""A waiting prompt as one seat has it: what that player may fill in, and what they may answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from moondice.rules.core.score.consequences import Consequence
from moondice.rules.engine.controls import (
    Control,
    Offer,
    Pick,
    Toggle,
    Words,
    is_for_each,
    rests_with_gm,
)
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.prompts import (
    PromptCard,
    answer_from_seat,
    dismiss,
    enter,
    kind_of_prompt,
    set_ready,
)
from moondice.rules.frozen import Id
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Pending, Prompt, Setting
from moondice.rules.views.audience import Viewer
from moondice.rules.views.decision import Question, question, teammates_options
from moondice.rules.views.options import Cost, SeenOption, as_offered
from moondice.rules.views.seat.pieces import Button, Piece, SeatCard, SeatField, SeatRow
from moondice.rules.views.veil import Verbatim
from moondice.rules.words import dotted


@dataclass(frozen=True)
class PlayersPart:
    """One player's part in a prompt. All that a seat may do with a prompt is decided here."""

    own: bool  # this player decides the prompt
    crews: bool  # the whole crew decides, so anyone may fill the prompt in, and the GM answers it
    controls: tuple[Control, ...]
    answers: bool  # this player may take an option, and need not leave that to the GM
    hands_in: bool  # this player fills in their own controls, and then taps Done
    awaited: bool


def part_in(game: Game, card: PromptCard, seat: Id) -> PlayersPart:
    prompt, kind = card.prompt, card.kind
    # Use the stored `who`: until the GM picks a character, the card's `who` is only a default.
    decider = kind.decider(game, prompt.set(who=game.campaign.prompts[prompt.id].who))
    own, crews = decider == seat, decider not in game.campaign.characters
    shared = crews and any(one.id == seat for one in game.at_table)

    def is_theirs(control: Control) -> bool:
        return control.by == seat if control.by not in ("", CREW) else own or shared

    controls = tuple(one for one in card.controls if one.for_player and is_theirs(one))
    with_gm = kind.gm_settles or rests_with_gm(card.controls, prompt.settings)
    answers = own and not with_gm and any(not (one.by or one.for_gm) for one in card.options)
    hands_in = not answers and any(own or one.by == seat for one in controls)
    awaited = kind.holds_up_play and (answers or (hands_in and seat not in prompt.ready))
    return PlayersPart(own, shared, controls, answers, hands_in, awaited)


def is_being_rolled(game: Game, prompt: Prompt) -> bool:
    """Whether a roll has been opened to answer it, as resisting answers a consequence."""
    return any(prompt.id in one.about and not one.is_secret for one in game.campaign.open_rolls)


def button(option: SeenOption, does: Move) -> Button:
    """The last of a refused option's costs is the reason."""
    costs, refusal = option.costs, ""
    if option.refused:
        told = bool(costs) and costs[-1].grave
        costs, refusal = (costs[:-1], costs[-1].text) if told else (costs, "Not just now.")
    return Button(option.label, does, costs, option.chosen, refusal=refusal, silver=option.silver)


def seen_value(viewer: Viewer, pending: Pending, control: Control, value: Setting) -> Setting:
    """A player's own words come back as they were typed. The GM's may name what is hidden."""
    if not isinstance(control, Words):
        return value
    return Verbatim(value) if control.key in pending.entered else viewer.words(str(value))


def prompt_card(viewer: Viewer, prompt: Prompt) -> SeatCard | None:
    """None if this player has no part in it."""
    game, seat = viewer.game, viewer.audience.seat
    if not (kind_of_prompt(game, prompt).for_player and viewer.sees_prompt(prompt)):
        return None
    table = onlooker(viewer)
    asked = question(table if table.sees_prompt(prompt) else viewer, prompt, {})
    if asked is None or not viewer.words(asked.card.title):
        return None
    card, part = asked.card, part_in(game, asked.card, seat)
    if part.own and is_being_rolled(game, prompt):
        return None
    pieces = [*_fields(viewer, card, part), *_options(viewer, asked, part)]
    if part.hands_in:
        ready = seat in prompt.ready
        note = Cost("Tap again to take it back" if ready else "Hands your part in")
        pieces.append(Button("Done", move(set_ready, prompt.id, seat, not ready), (note,), ready))
    if part.own and prompt.who == seat and card.kind.dismissible:
        pieces.append(Button("Put it away", move(dismiss, prompt.id)))
    if not pieces:
        return None
    if part.hands_in and not is_for_each(card.controls):
        pieces = [*_others_entries(viewer, card, part), *pieces]
    title, text = card.title, card.text
    if part.own and prompt.who == seat:
        title, text = card.kind.to_its_player(game, card.prompt)
    return SeatCard(
        title,
        tuple(pieces),
        _caption(part),
        viewer.words(text),
        urgent=part.awaited,
        grave=isinstance(card.kind, Consequence),
        silver=card.kind.silver,
    )


def onlooker(viewer: Viewer) -> Viewer:
    """The table's viewer, whose cached views all seats share; `viewer` if its seat has a secret."""
    return viewer if viewer.has_secret else Viewer(viewer.game)


def _caption(part: PlayersPart) -> str:
    if part.answers or part.awaited:
        return "Your call" if part.answers else "Your part"
    if part.hands_in or part.own:
        return "Handed in" if part.hands_in else "Waiting for the GM"
    return "The crew’s call: agree, and tell the GM" if part.crews else "You may step in"


def _fields(viewer: Viewer, card: PromptCard, part: PlayersPart) -> Iterator[Piece]:
    prompt, heading = card.prompt, ""
    for control in part.controls:
        value = control.fit(prompt.settings.get(control.key))
        control = as_offered(viewer, control, value)
        if not viewer.words(control.label) or (isinstance(control, Pick) and not control.options):
            continue
        if isinstance(control, Toggle) and control.label == viewer.game.name_of(control.by):
            control = replace(control, label="Count me in")
        if control.by == CREW and not heading:
            yield SeatRow(heading := "For the crew", "Anyone may fill this in")
        change = move(enter, prompt.id, viewer.audience.seat, control.key, value)
        yield SeatField(control, seen_value(viewer, prompt, control, value), change)


def _others_entries(viewer: Viewer, card: PromptCard, part: PlayersPart) -> Iterator[SeatRow]:
    """What the other players have put in the same form, such as who joins a group."""
    if not part.own and (name := viewer.game.name_of(card.prompt.who)) not in card.title:
        yield SeatRow(f"{name}’s call")
    for control in card.controls:
        if control.for_player and control not in part.controls:
            value = control.fit(card.prompt.settings.get(control.key))
            if isinstance(control, Pick):
                value = control.options.get(str(value), "")
            elif isinstance(value, bool):
                value = "Yes" if value else "No"
            if (text := viewer.words(str(value))) and viewer.words(control.label):
                yield SeatRow(control.label, text)


def _options(viewer: Viewer, asked: Question, part: PlayersPart) -> Iterator[Piece]:
    """A button for each option that this player may take, and plain rows to describe others."""
    card, seat = asked.card, viewer.audience.seat
    # The GM's picks in the window are not stored, so a phone lists the crew's options only if the
    # GM has nothing to pick.
    settled = all(one.for_player or isinstance(one, Words) for one in card.controls)
    for offer, option in asked.options:
        if offer.by == seat or (part.answers and not offer.by):
            yield button(option, _answer(card, offer))
        elif part.crews and settled and not offer.by:
            text = dotted(*(one.text for one in option.costs))
            yield SeatRow(option.label, text, grave=any(one.grave for one in option.costs))
    if part.answers:
        theirs = [offer for offer, _ in asked.options if offer.by not in ("", seat)]
        for option in teammates_options(viewer, theirs):
            yield SeatRow(option.label, dotted("Their call", *(one.text for one in option.costs)))


def _answer(card: PromptCard, offer: Offer) -> Move:
    """An option's own move may hold secrets, so the seat gets one that only points at it."""
    return move(answer_from_seat, card.prompt.id, offer.label, offer.by)
