"""The decisions that are one player's, other than a roll."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from moondice.rules.core.character.guide import Guide
from moondice.rules.core.score.flashbacks import open_any_action
from moondice.rules.core.table.checklist import ChecklistItem, current_checklist
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Game
from moondice.rules.engine.prompts import (
    PromptCard,
    ask,
    ask_once,
    kind_of_prompt,
    show_prompt,
    waiting,
)
from moondice.rules.engine.roll_kind import kind_of_roll
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.warnings import move_warnings
from moondice.rules.frozen import Id
from moondice.rules.views.audience import Viewer, veiling
from moondice.rules.views.known import known_game
from moondice.rules.views.options import plain_option
from moondice.rules.views.seat.pieces import Button, Card, Piece, Row
from moondice.rules.views.seat.prompts import (
    button,
    is_being_rolled,
    onlooker,
    part_in,
    prompt_card,
)
from moondice.rules.words import capital, dotted

_ASKING = (ask.name, ask_once.name)


@veiling
def seat_calls(viewer: Viewer) -> tuple[Card, ...]:
    """What waits for this player comes first, and the newest of that at the top."""
    game, seat = viewer.game, viewer.audience.seat
    if seat not in game.campaign.characters:
        return ()
    prompts = waiting(game)[::-1]
    # Nothing else can be decided for a sheet that is still blank.
    guide = [one for one in prompts if (one.kind, one.who) == (Guide.id, seat)]
    cards = list(filter(None, (prompt_card(viewer, one) for one in guide or prompts)))
    if not guide and any(one.id == seat for one in game.at_table):
        key = "seat's offers", viewer.audience  # made from the known game, which has no rolls
        cards += game.remembered_across_rolls(key, lambda: tuple(_offer_cards(viewer)))
    return tuple(sorted(cards, key=lambda one: not one.urgent))


def _offer_cards(viewer: Viewer) -> Iterator[Card]:
    known, seat = known_game(onlooker(viewer)), viewer.audience.seat
    for item in viewer.among(current_checklist(known)):
        if item.who == seat:
            yield _checklist_card(viewer, item)
    offers = (one for one in character_offers(known, known.character(seat)) if one.by == seat)
    if buttons := _buttons(viewer, offers):
        yield Card("Other things you can do", buttons, folded=True)


def _checklist_card(viewer: Viewer, item: ChecklistItem) -> Card:
    pieces: tuple[Piece, ...] = _buttons(viewer, (one for one in item.offers if not one.for_gm))
    if any(one.for_gm for one in item.offers):
        pieces += (Row("Anything more is for the GM to allow"),)
    text = dotted(viewer.words(item.detail), item.terms)
    caption = "Done" if item.done else "Your call"
    return Card(item.question or item.title, pieces, caption, text, urgent=not item.done)


def _buttons(viewer: Viewer, offers: Iterable[Offer]) -> tuple[Button, ...]:
    known, buttons = known_game(onlooker(viewer)), []
    begun = {one.kind for one in waiting(known) if one.who == viewer.audience.seat}
    for offer in offers:
        if not viewer.words(offer.label):
            continue
        if offer.move.name in _ASKING and dict(offer.move.arguments)["kind"] in begun:
            offer = replace(offer, refusal="That is open already.")
        # A roll or a prompt gives its own warnings, once it is open.
        opens = offer.move.name in (*_ASKING, open_roll.name, open_any_action.name)
        warnings = () if opens or offer.refusal else move_warnings(known, offer.move)
        buttons.append(button(plain_option(viewer, offer, warnings), offer.move))
    return tuple(buttons)


def awaited(game: Game) -> dict[Id, str]:
    """For the GM: each character whom the table waits for, and the most pressing reason why."""

    def work_out() -> dict[Id, str]:
        reasons: dict[Id, str] = {}
        for who, words in _reasons(game):
            if who in game.campaign.characters:
                name = game.name_of(who)
                reasons.setdefault(
                    who, capital(words.removeprefix(f"{name}: ").removeprefix(f"{name} "))
                )
        return reasons

    return game.remembered("awaited", work_out)


def _reasons(game: Game) -> Iterator[tuple[Id, str]]:
    for roll in game.campaign.open_rolls:
        if not roll.is_secret:
            who = kind_of_roll(game, roll).roller(game, roll) or roll.who
            yield who, "Choosing a result" if roll.throw else "To throw"
    for card, who in game.remembered_across_rolls(_unanswered, lambda: list(_unanswered(game))):
        if not is_being_rolled(game, card.prompt):
            yield who, card.title
    for item in current_checklist(game):
        if item.who and not item.done:
            yield item.who, item.question or item.title


def _unanswered(game: Game) -> Iterator[tuple[PromptCard, Id]]:
    for prompt in reversed(waiting(game)):
        if kind_of_prompt(game, prompt).for_player and not prompt.is_secret:
            card = show_prompt(game, prompt.id)
            for who in game.campaign.characters:
                if part_in(game, card, who).awaited:
                    yield card, who
