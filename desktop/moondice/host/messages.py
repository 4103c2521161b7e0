"""A seat's view and its moves as JSON, for a front end that is not the GM's window."""

from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from moondice.host.authority import Authority, Request
from moondice.rules.engine.moves import Move
from moondice.rules.errors import RuleError
from moondice.rules.faults import explain
from moondice.rules.frozen import Frozen, Id, Whole
from moondice.rules.views.audience import Audience
from moondice.rules.views.seat.options import SeatOptions
from moondice.rules.views.table import PlayersView, players_view


class _Sent(Frozen):
    move: Move
    seen: Whole


@dataclass(frozen=True)
class Reply:
    """All that a seat sees and may do, and why its move was refused, if it was."""

    revision: int
    table: PlayersView
    options: SeatOptions
    refusal: str = ""


_REPLY = TypeAdapter(Reply)


def look(authority: Authority, seat: Id, refusal: str = "") -> str:
    options, revision = authority.seats.options(authority.game, seat)
    table = players_view(authority.game, audience=Audience(seat=seat))
    return _REPLY.dump_json(Reply(revision, table, options, refusal)).decode()


def send(authority: Authority, seat: Id, message: str) -> str:
    """The front end vouches for `seat`. A message cannot say who sent it."""
    try:
        sent = _Sent.from_json(message)
        authority.submit(Request(sent.move, Audience(seat=seat), sent.seen))
    except ValidationError as error:
        return look(authority, seat, f"That is not a move ({explain(error)}).")
    except RuleError as error:
        return look(authority, seat, str(error))
    return look(authority, seat)
