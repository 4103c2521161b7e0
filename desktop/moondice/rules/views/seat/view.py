"""One tab of a player's page, put together from its parts."""

from dataclasses import dataclass, replace

from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.views.audience import Audience, Viewer
from moondice.rules.views.seat.calls import seat_calls
from moondice.rules.views.seat.crew import seat_crew
from moondice.rules.views.seat.gear import seat_gear
from moondice.rules.views.seat.header import SeatHeader, seat_header
from moondice.rules.views.seat.pieces import SeatCard, Tab
from moondice.rules.views.seat.rolls import SeatRoll, rolls_awaiting, seat_rolls
from moondice.rules.views.seat.sheet import SeatAttribute, seat_sheet
from moondice.rules.views.seat.story import Story, handout_mark, seat_story
from moondice.rules.views.seat.teamwork import group_turns
from moondice.rules.views.seat.throws import Throws


@dataclass(frozen=True)
class SeatView:
    """All that one player sees and may do on one tab."""

    header: SeatHeader
    tab: Tab
    rolls: tuple[SeatRoll, ...] = ()  # only on the Now tab
    attributes: tuple[SeatAttribute, ...] = ()  # only on the Sheet tab
    cards: tuple[SeatCard, ...] = ()
    calls: int = 0  # how many things wait for this player on the Now tab
    handout: str = ""  # a hash of the handout on show, so that the Story tab can flag a new one


def seat_viewer(game: Game, seat: Id) -> Viewer:
    """The seat's viewer. It is cached, since a seat with a secret has its own copy of the game."""
    return game.remembered(("viewer", seat), lambda: Viewer(game, Audience(seat=seat)))


def seat_view(
    game: Game, seat: Id, tab: Tab, throws: Throws | None = None, story: Story | None = None
) -> SeatView:
    """`throws` are needed only for the Now tab, and `story` only for the Story tab."""
    viewer = seat_viewer(game, seat)
    calls = game.remembered(
        ("seat's calls", seat), lambda: (*viewer.veiled(group_turns(viewer)), *seat_calls(viewer))
    )
    waiting = sum(card.urgent for card in calls) + rolls_awaiting(viewer)
    view = SeatView(seat_header(viewer), tab, calls=waiting, handout=handout_mark(Viewer(game)))
    match tab:
        case "now":
            last = game.campaign.last
            throws = throws or Throws(results=[last] if last else [])
            rolls = seat_rolls(viewer, Viewer(game), throws)
            return replace(view, rolls=rolls, cards=calls)
        case "sheet":
            sheet = seat_sheet(viewer)
            return replace(view, attributes=sheet.attributes, cards=sheet.cards)
        case "gear":
            return replace(view, cards=seat_gear(viewer))
        case "crew":
            return replace(view, cards=seat_crew(viewer))
        case "story":
            return replace(view, cards=seat_story(viewer, story))
