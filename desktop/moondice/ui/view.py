"""What every view of the campaign is built on."""

from collections.abc import Sequence
from typing import ClassVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from moondice.host.authority import EVERYTHING
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import kind_of
from moondice.rules.model.table import TABLE
from moondice.ui.desk import Desk
from moondice.ui.widgets.offers import OfferRow
from moondice.ui.widgets.theme import Role


class View(QWidget):
    """Refreshes when its subject or a watched kind changes, and only while it can be seen.

    A change to the `TABLE` entity refreshes every view, since the rules in force may have changed.
    """

    # Kinds of entity ("clock", "crew"), or "*" for any change.
    watches: ClassVar[Sequence[str]] = ()

    def __init__(self, desk: Desk, subject: Id = "") -> None:
        super().__init__()
        self.desk, self.subject = desk, subject
        self._stale = True
        self._prepared_for: Game | None = None
        desk.changed.connect(self._on_change)

    @property
    def game(self) -> Game:
        return self.desk.game

    def refresh(self) -> None:
        """Show the game as it is now. Never called once the subject has gone."""
        raise NotImplementedError

    def invalidate(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale and (not self.subject or self.game.campaign.get(self.subject)):
            self.refresh()

    def prepare(self) -> None:
        """Refresh this view and those within it, just before they are first shown.

        Once a widget can be seen, Qt lays it out afresh for every child that it gains.
        """
        for view in (self, *self.findChildren(View)):
            if view._stale and (view is self or view.isVisibleTo(self)):
                view._stale, view._prepared_for = False, self.game
                view.refresh()

    def offer_row(self, role: Role = "body") -> OfferRow:
        """A row of buttons, each of which plays its offer."""
        return OfferRow(self._take, role)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self.invalidate()

    def _take(self, place: int, offer: Offer) -> None:
        self.desk.take(offer)

    def _on_change(self, ids: frozenset[Id]) -> None:
        prepared_for, self._prepared_for = self._prepared_for, None
        if ids is EVERYTHING and prepared_for is self.game:
            return  # `prepare` has already refreshed this view for the newly opened campaign
        named = ids is EVERYTHING or TABLE in ids or self.subject in ids or "*" in self.watches
        if named or any(kind_of(id) in self.watches for id in ids):
            self.invalidate()
