"""The notebook page that is shown beside the Table."""

from functools import partial

from moondice.rules.core.table.notebook import page_beside_table
from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.pages.notebook.sheet import PageSheet
from moondice.ui.view import View
from moondice.ui.widgets.layout import Card, Keyed, column


class PageBeside(View):
    """Shows a notebook page in the place "beside the table", which is hidden if there is none."""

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
        """Drop the sheet, which is keyed by an id that another campaign uses too."""
        self.sheets.show([])
