"""The page that stands beside the Table."""

from functools import partial

from moondice.rules.core.table.notebook import page_beside_table
from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.pages.notebook.sheet import PageSheet
from moondice.ui.view import View
from moondice.ui.widgets.layout import Card, Keyed, column


class PageBeside(View):
    """Fills the place "beside the table", which is on show only while a page stands there."""

    watches = ("page",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.sheets: Keyed[Id, PageSheet] = Keyed(
            column(pad=9), partial(PageSheet, desk, beside=True)
        )
        self.setLayout(column(Card(self.sheets.layout, "panel", radius=0)))
        desk.opened.connect(self._forget)

    def refresh(self) -> None:
        page = page_beside_table(self.game)
        self.sheets.show([page.id] if page else [])

    def _forget(self) -> None:
        """Another campaign uses the same ids."""
        self.sheets.show([])
