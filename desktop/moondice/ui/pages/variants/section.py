"""A variant's section of a sheet."""

from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.view import View


class VariantSection(View):
    """A view that is hidden while its variant is off, or while `applies` is false."""

    def __init__(self, desk: Desk, subject: Id, variant: str) -> None:
        super().__init__(desk, subject)
        self._variant = variant
        if not self._wanted():
            self.hide()

    def applies(self) -> bool:
        return True

    def invalidate(self) -> None:
        if self.parentWidget() and self._wanted() == self.isHidden():
            self.setHidden(not self.isHidden())
        super().invalidate()

    def _wanted(self) -> bool:
        here = self._variant in self.game.table.variants and self.game.campaign.get(self.subject)
        return bool(here) and self.applies()
