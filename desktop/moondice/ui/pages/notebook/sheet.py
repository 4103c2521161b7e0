"""One page of the notebook, to read or to write."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QLabel, QStackedWidget

from moondice.rules.core.crew.factions import add_faction
from moondice.rules.core.crew.npcs import add_npc
from moondice.rules.core.table.edits import delete, edit
from moondice.rules.core.table.links import as_typed, link_names, typable
from moondice.rules.core.table.notebook import (
    add_page,
    bring_in_clock,
    clock_in_play,
    is_being_played,
    stand_beside_table,
    start_score,
    write_page,
)
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import kind_of
from moondice.rules.model.page import Page
from moondice.ui.desk import Desk
from moondice.ui.pages.notebook.editor import PageEditor
from moondice.ui.pages.notebook.markup import UNTIED, rich_text
from moondice.ui.pages.notebook.peek import Peek
from moondice.ui.pages.notebook.prepared import PreparedClocks
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Chip, MenuChip, MenuItem, paint_focus, pop_menu
from moondice.ui.widgets.layout import STRETCH, Flow, Keyed, boxed, column, scrolling
from moondice.ui.widgets.paint import smooth
from moondice.ui.widgets.text import Editable, Policy


class PageText(QLabel):
    """A notebook page's formatted text. A double click opens the editor."""

    def __init__(self, on_edit: Action) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._on_edit = on_edit
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)
        # A click must not take the focus, or Enter would follow a link, not accept the dice.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setProperty("tone", "text")
        self.setFont(theme.font("body"))
        self.setAccessibleName("The page")
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(Policy.Ignored)
        self.setSizePolicy(policy)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with smooth(self) as painter:
            paint_focus(painter, self)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._on_edit()


class PageSheet(View):
    """A page's name, tools, text and clocks. `beside` is the narrow form for the Table."""

    watches = ("npc", "faction", "clock", "handout", "page", "character")

    def __init__(self, desk: Desk, id: Id, beside: bool = False) -> None:
        super().__init__(desk, id)
        self._beside, self._peeked = beside, ""
        self.name = Editable(
            lambda name: desk.do(edit, id, name=name), "Name", "name" if beside else "title"
        )
        tool = partial(Chip, role="small" if beside else "body")
        self.start = tool("Start this score", self._start, look="primary")
        self.write = tool("Edit", self._toggle_editing)
        self.link = tool("Link…", self._link, tip="Or type [[ and part of a name")
        self.stand = tool("", self._stand, look="plain" if beside else "chip")
        self.more = MenuChip("More", self._menu, look="plain", role="small" if beside else "body")
        self.text = PageText(self.edit)
        self.text.linkActivated.connect(self.follow)
        self.editor = PageEditor(desk.doing(write_page, id), self._link_names)
        self.editor.finished.connect(self.read)
        self.clocks = PreparedClocks(desk, id, only_waiting=beside)
        self.peeks: Keyed[Id, Peek] = Keyed(
            column(), lambda peeked: Peek(desk, peeked, partial(self._peek, ""))
        )
        tools = Flow(gap=5)
        for chip in (self.write, self.link, self.stand, self.start, self.more):
            tools.addWidget(chip)
        body = column(self.text, 4, self.clocks, STRETCH)
        body.setContentsMargins(3, 2, 4, 0)
        self._reading = scrolling(boxed(body))
        self._faces = QStackedWidget()
        self._faces.addWidget(self._reading)
        self._faces.addWidget(self.editor)
        layout = column(self.name, tools, gap=6)
        layout.addWidget(self._faces, 1)
        layout.addLayout(self.peeks.layout)
        self.setLayout(layout)

    @property
    def is_editing(self) -> bool:
        return self._faces.currentWidget() is self.editor

    def refresh(self) -> None:
        game, page = self.game, self.game.find(self.subject, Page)
        self.name.set_text(page.name)
        self.editor.set_text(as_typed(game, page.text))
        self.text.setText(rich_text(game, page.text) or "Nothing is written here yet.")
        self.write.set_text("Done" if self.is_editing else "Edit")
        self.link.setVisible(self.is_editing)
        self.start.setVisible(not (self._beside or is_being_played(game, page.id)))
        self.stand.set_text("Put away" if self._beside else "Beside the Table")
        if not self._beside:
            self.stand.set_on(page.beside_table)
        self.peeks.show([self._peeked] if game.campaign.get(self._peeked) else [])

    def edit(self) -> None:
        self._faces.setCurrentWidget(self.editor)
        self._peek("")
        self.editor.setFocus()

    def read(self) -> None:
        if self.editor.save():
            self.editor.clearFocus()
            self._faces.setCurrentWidget(self._reading)
            self.invalidate()

    def follow(self, address: str) -> None:
        if address.startswith(UNTIED):
            pop_menu(self, self._missing_target_menu(address.removeprefix(UNTIED)), QCursor.pos())
        elif kind_of(address) == "page" and not self._beside:
            self.desk.show_page("Notebook", address)
        else:
            self._peek("" if address == self._peeked else address)

    def _peek(self, id: Id) -> None:
        self._peeked = id
        self.invalidate()

    def _toggle_editing(self) -> None:
        (self.read if self.is_editing else self.edit)()

    def _link(self) -> None:
        self.editor.begin_link()

    def _link_names(self) -> set[str]:
        waiting = (typable(one.name) for one in self.game.find(self.subject, Page).clocks)
        return {*link_names(self.game).values(), *waiting}

    def _missing_target_menu(self, name: str) -> list[MenuItem]:
        """The menu for a link whose target does not exist yet: ways to create the target."""
        do, game = self.desk.do, self.game
        for place, one in enumerate(game.find(self.subject, Page).clocks):
            if typable(one.name).casefold() == name.casefold() and not clock_in_play(game, one):
                return [(f"Bring in {one.name}", partial(do, bring_in_clock, self.subject, place))]
        return [
            (f"Nothing is called {name} yet", None),
            ("Make a person, hidden until met", partial(do, add_npc, name, hidden=True)),
            ("Make a faction, hidden until met", partial(do, add_faction, name, hidden=True)),
            ("Make a page", partial(do, add_page, name)),
        ]

    def _start(self) -> None:
        self.read()
        if self.desk.do(start_score, self.subject):
            self.desk.show_page("Table")

    def _stand(self) -> None:
        standing = self.game.find(self.subject, Page).beside_table
        if self.editor.save():
            self.desk.do(stand_beside_table, None if standing else self.subject)

    def _menu(self) -> list[MenuItem]:
        desk, id = self.desk, self.subject
        if not self._beside:
            return [("Delete this page", partial(desk.do, delete, id))]
        others = (one for one in self.game.campaign.pages.values() if one.id != id)
        return [
            ("Open it in the Notebook", partial(desk.show_page, "Notebook", id)),
            *([] if is_being_played(self.game, id) else [("Start this score", self._start)]),
            ("", None),
            *(
                (f"Turn to {one.name}", partial(desk.do, stand_beside_table, one.id))
                for one in sorted(others, key=lambda one: one.name.casefold())
            ),
        ]
