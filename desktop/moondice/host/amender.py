"""Changes to the roll on show, which amend it if it has been settled already."""

from functools import partial

from moondice.campaign.errors import AmendConflict
from moondice.host.authority import Authority, Request
from moondice.host.notices import Notices
from moondice.rules.engine.moves import Move


class Amender:
    """Plays a move on the open roll or, if none is open, amends the last roll with it."""

    def __init__(self, authority: Authority, notices: Notices) -> None:
        self._authority, self._notices = authority, notices

    def change(self, change: Move, holds_typing: bool = False, words_only: bool = False) -> bool:
        """Says whether the change was made. If it was not, the GM has been told why.

        A change of `words_only` touches no sheet, so no later move stands in its way.
        """
        authority, campaign = self._authority, self._authority.game.campaign
        if campaign.roll:
            return self._notices.attempt(partial(authority.submit, Request(change), holds_typing))
        serial, conflicts = campaign.last.serial if campaign.last else None, []

        def amend() -> None:
            try:
                authority.amend(change, serial)
            except AmendConflict as conflict:
                if words_only:
                    authority.amend(change, serial, record_only=True)
                    return
                conflicts.append(conflict)
                self._offer_ways_round(change, serial, conflict)

        return self._notices.attempt(amend) and not conflicts

    def _offer_ways_round(self, change: Move, serial: int | None, conflict: AmendConflict) -> None:
        attempt, amend = self._notices.attempt, partial(self._authority.amend, change, serial)
        ways = [
            ("Undo back to it", partial(attempt, partial(amend, undo_later=True))),
            ("Mend only the record", partial(attempt, partial(amend, record_only=True))),
        ]
        self._notices.tell(str(conflict), actions=ways)
