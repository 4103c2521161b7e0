"""What a player's seat may do: only what its own view offers, and only while that is current."""

from secrets import randbits

from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import Move
from moondice.rules.errors import Forbidden, Stale
from moondice.rules.frozen import Id
from moondice.rules.views.seat.options import SeatOptions, seat_options

_REVISION_BITS = 48  # few enough for JavaScript's numbers


class Seats:
    """Gives each seat revisions of its own, and checks its moves against them.

    A seat's revision changes only with its options. So players do not get in each other's way,
    and it tells them nothing of the moves that they may not see.
    """

    def __init__(self) -> None:
        self._last_given: dict[Id, tuple[SeatOptions, int]] = {}

    def options(self, game: Game, seat: Id) -> tuple[SeatOptions, int]:
        """What the seat may do now, and the revision to send with a move."""
        if seat not in game.campaign.characters:
            raise Forbidden("That seat is not at this table.")
        options, given = seat_options(game, seat), self._last_given.get(seat)
        if given is None or given[0] != options:
            given = self._last_given[seat] = options, randbits(_REVISION_BITS)
        return given

    def check(self, game: Game, seat: Id, move: Move, seen: int | None) -> None:
        options, revision = self.options(game, seat)
        if seen != revision:
            raise Stale
        if not options.allow(move):
            raise Forbidden("That is not your move to make.")

    def moved(self, seat: Id) -> None:
        """End the seat's revision, so that a move which is sent twice counts once."""
        self._last_given.pop(seat, None)
