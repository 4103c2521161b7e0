"""The Notebook page."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent

from moondice.rules.core.table.links import as_typed
from moondice.rules.core.table.notebook import is_being_played
from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.pages.notebook.asking import ask_for_page
from moondice.ui.pages.notebook.sheet import PageSheet
from moondice.ui.pages.shared.frame import Empty, top_bar
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Chip, Pressable
from moondice.ui.widgets.layout import STRETCH, Keyed, boxed, column, divider, row, scrolling
from moondice.ui.widgets.paint import RIGHT, paint_box, paint_text, text_width
from moondice.ui.widgets.text import Search, set_tip

_WIDEST_SHEET = 820  # beyond this a line is hard to read


class PageTab(Pressable):
    """A page's line in the list."""

    def __init__(self, on_click: Action) -> None:
        super().__init__(on_click)
        self._name = self._note = ""
        self.setCheckable(True)
        self.setFixedHeight(32)

    def show_page(self, name: str, note: str, is_open: bool) -> None:
        self._name, self._note = name, note
        self.setAccessibleName(name)
        self.setChecked(is_open)
        set_tip(self, name)
        self.update()

    def paint(self, painter: QPainter) -> None:
        fill: theme.Tone | None = "card" if self.hovered else None
        paint_box(painter, self.rect(), "chosen" if self.isChecked() else fill, radius=6)
        inside, small = QRectF(self.rect()).adjusted(8, 0, -6, 0), theme.font("small")
        paint_text(painter, inside, self._note, small, "text", RIGHT)
        inside.setRight(inside.right() - text_width(self._note, small) - 4)
        paint_text(painter, inside, self._name, theme.font("body"))


class NotebookPage(View):
    """The list of pages, and the one that is open."""

    watches = ("page",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.opened = ""
        self.search = Search("Search the notebook")
        self.search.textChanged.connect(self.invalidate)
        ask = partial(ask_for_page, desk)
        self.tabs: Keyed[Id, PageTab] = Keyed(
            column(gap=2), lambda id: PageTab(partial(self._open, id))
        )
        self.sheets: Keyed[Id, PageSheet] = Keyed(column(pad=theme.PAD), partial(PageSheet, desk))
        self._list = scrolling(boxed(column(self.tabs.layout, STRETCH, pad=8)))
        held = boxed(self.sheets.layout)
        held.setMaximumWidth(_WIDEST_SHEET)
        sides = row(self._list, divider(upright=True), gap=0)
        sides.addWidget(held, 1)
        sides.addStretch(0)
        self._sides = boxed(sides)
        self._nothing = Empty(Chip("Name a page", ask, look="primary"))
        layout = column(top_bar(self.search, Chip("New page", ask, look="plain")), gap=0)
        layout.addWidget(self._nothing)
        layout.addWidget(self._sides, 1)
        layout.addStretch(0)
        self.setLayout(layout)
        desk.opened.connect(self._forget)
        self.prepare()

    @property
    def sheet(self) -> PageSheet:
        return self.sheets[self.opened]

    def refresh(self) -> None:
        game, pages = self.game, self.game.campaign.pages
        wanted = self.search.text().casefold().split()
        listed = sorted(pages.values(), key=lambda one: one.name.casefold())
        if wanted:
            texts = {id: f"{p.name} {as_typed(game, p.text)}".casefold() for id, p in pages.items()}
            listed = [one for one in listed if all(word in texts[one.id] for word in wanted)]
        if self.opened not in pages:
            first = min(listed, key=lambda one: not one.beside_table, default=None)
            self.opened = first.id if first else ""
        for id, tab in self.tabs.show(one.id for one in listed).items():
            note = "in play" if is_being_played(game, id) else ""
            tab.show_page(pages[id].name, note, id == self.opened)
        self.sheets.show([self.opened] if self.opened else [])
        self._sides.setVisible(bool(pages))
        self.search.setEnabled(bool(pages))
        if pages:
            self._nothing.say()
        else:
            words = "Prepare a score, a place or a rumour. Players never see these pages."
            self._nothing.say("The notebook is empty", words)

    def reveal(self, subject: Id) -> None:
        self.search.clear()
        self._open(subject)
        page = self.game.campaign.pages.get(subject)
        if page and self.opened == subject and not (page.text or page.clocks):
            self.sheet.edit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._list.setFixedWidth(max(120, min(260, self.width() // 4)))

    def _open(self, id: Id) -> None:
        if all(sheet.editor.save() for sheet in self.sheets.widgets.values()):
            self.opened = id
            self.refresh()

    def _forget(self) -> None:
        """Drop the open sheet, which is keyed by an id that another campaign uses too."""
        self.opened = ""
        self.sheets.show([])
        self.search.clear()
