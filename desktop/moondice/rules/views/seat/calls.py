"""The decisions that are one player's, other than a roll."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from moondice.rules.core.character.guide import GuidePrompt
from moondice.rules.core.score.flashbacks import open_any_action
from moondice.rules.core.table.checklist import ChecklistItem, current_checklist
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.prompts import ask, ask_once, waiting
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.warnings import move_warnings
from moondice.rules.views.audience import Viewer, veiling
from moondice.rules.views.known import known_game
from moondice.rules.views.options import plain_option
from moondice.rules.views.seat.pieces import Button, Piece, SeatCard, SeatRow
from moondice.rules.views.seat.prompts import button, onlooker, prompt_card
from moondice.rules.words import dotted

_ASKING = (ask.name, ask_once.name)


@veiling
def seat_calls(viewer: Viewer) -> tuple[SeatCard, ...]:
    """The cards that the table is waiting on come first, with the newest prompt at the top."""
    game, seat = viewer.game, viewer.audience.seat
    if seat not in game.campaign.characters:
        return ()
    prompts = waiting(game)[::-1]
    # Nothing else can be decided for a sheet that is still blank.
    guide = [one for one in prompts if (one.kind, one.who) == (GuidePrompt.id, seat)]
    cards = list(filter(None, (prompt_card(viewer, one) for one in guide or prompts)))
    if not guide and any(one.id == seat for one in game.at_table):
        # Safe to cache across rolls: the known game has none.
        key = "seat's offers", viewer.audience
        cards += game.remembered_across_rolls(key, lambda: tuple(_offer_cards(viewer)))
    return tuple(sorted(cards, key=lambda one: not one.urgent))


def _offer_cards(viewer: Viewer) -> Iterator[SeatCard]:
    known, seat = known_game(onlooker(viewer)), viewer.audience.seat
    for item in viewer.among(current_checklist(known)):
        if item.who == seat:
            yield _checklist_card(viewer, item)
    offers = (one for one in character_offers(known, known.character(seat)) if one.by == seat)
    if buttons := _buttons(viewer, offers):
        yield SeatCard("Other things you can do", buttons, folded=True)


def _checklist_card(viewer: Viewer, item: ChecklistItem) -> SeatCard:
    pieces: tuple[Piece, ...] = _buttons(viewer, (one for one in item.offers if not one.for_gm))
    if any(one.for_gm for one in item.offers):
        pieces += (SeatRow("Anything more is for the GM to allow"),)
    text = dotted(viewer.words(item.detail), item.terms)
    caption = "Done" if item.done else "Your call"
    return SeatCard(item.question or item.title, pieces, caption, text, urgent=not item.done)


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
