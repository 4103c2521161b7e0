"""Which lines of the journal players may read, knowing what became a secret afterwards."""

from moondice.rules.engine.game import Game, Receipt
from moondice.rules.frozen import Id
from moondice.rules.players import is_public
from moondice.rules.sheets.campaign import kind_of
from moondice.rules.sheets.pending import Line


class Hindsight:
    """Judges receipts, which must be handed in from the newest back.

    The rules know what is secret now. Of a clock that was deleted, or a Beast that is gone or
    switched off, they know nothing, so it stays as secret as the last line about it was.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._ended_secret: dict[Id, bool] = {}
        self._removed: set[Id] = set()

    def public(self, receipt: Receipt) -> list[bool]:
        """For its title, and then for each of its lines."""
        for id in receipt.removed:
            # Whatever was given this id later is another thing, and does not answer for it.
            self._removed.add(id)
            self._ended_secret.pop(id, None)
        private = bool(receipt.roll and receipt.roll.is_secret)
        newest_first = reversed((receipt.heading, *receipt.lines))
        return [self._public(line, private) for line in newest_first][::-1]

    def _public(self, line: Line, private: bool) -> bool:
        id = line.about
        if id is None:
            return is_public(self._game, line)
        gone = id in self._removed or self._game.campaign.get(id) is None
        goes_by_last_line = gone if kind_of(id) == "clock" else line.moon
        # A private roll is secret for its own sake, and tells nothing of what it is about.
        if goes_by_last_line and not private and self._ended_secret.setdefault(id, line.secret):
            return False
        return not line.secret if gone else is_public(self._game, line)
