"""Clocks as tiles, for the Table page and the sheets."""

from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple, get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from moondice.rules.core.clocks.kinds import describe_clock
from moondice.rules.core.clocks.progress import (
    USUAL_SIZES,
    fill_clock,
    is_locked,
    resize_clock,
)
from moondice.rules.core.clocks.typed import describe_words, write_clock
from moondice.rules.core.table.edits import delete, edit
from moondice.rules.engine.additions import clock_offers
from moondice.rules.frozen import Id
from moondice.rules.model.clock import Clock, ClockKind, Visibility
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import MenuChip, MenuItem
from moondice.ui.widgets.gauges import ClockFace
from moondice.ui.widgets.layout import STRETCH, Card, Flow, Keyed, column, hold_size
from moondice.ui.widgets.paint import CENTRE, LEFT, TOP_CENTRE
from moondice.ui.widgets.text import Editable, Label

TileSize = Literal["small", "long", "usual", "large"]


class _Dimensions(NamedTuple):
    """The measures of one size of tile, in pixels."""

    width: int  # the tile's minimum width
    face: int
    letters: int


_DIMENSIONS: dict[TileSize, _Dimensions] = {
    "small": _Dimensions(170, 44, 17),
    "long": _Dimensions(300, 52, 19),
    "usual": _Dimensions(theme.CLOCK_TILE_WIDTH, 88, 19),
    "large": _Dimensions(205, 104, 22),
}


def ask_for_clock(
    desk: Desk,
    visibility: Visibility = "shown",
    kind: ClockKind = "danger",
    owner: Id | None = None,
) -> None:
    def add(words: str) -> bool:
        return desk.do(write_clock, words, kind=kind, visibility=visibility, owner=owner)

    what = "hidden clock" if visibility == "hidden" else "clock"
    desk.ask_words(f"New {what}: its name, and a count such as 0/6 or 3/8", add, describe_words)


class _Name(Label):
    """A clock's name. It wraps, which a line edit cannot, and a click swaps it for its editor."""

    def __init__(self, editor: Editable) -> None:
        super().__init__("", "name", wrap=True, align=TOP_CENTRE)
        self._editor = editor
        self.setCursor(Qt.CursorShape.IBeamCursor)
        editor.hide()
        editor.left.connect(self._return)

    def edit(self) -> None:
        self.hide()
        self._editor.show()
        self._editor.setFocus()
        self._editor.selectAll()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.edit()

    def _return(self) -> None:
        self._editor.hide()
        self.show()


class ClockTile(View):
    """One clock: a face to click, a name to edit, and a menu."""

    watches = ("clock",)  # filling a linked clock may unlock this one

    def __init__(self, desk: Desk, id: Id, size: TileSize) -> None:
        super().__init__(desk, id)
        self.face = ClockFace("", desk.doing(fill_clock, id))
        self.editor = Editable(lambda name: desk.do(edit, id, name=name), "Name", "name")
        self.name = _Name(self.editor)
        self.note = Label("", "small", "quiet")
        self.menu = MenuChip("", self._menu, look="plain", role="small")
        self._words = column(self.name, self.editor, self.note, STRETCH, self.menu, gap=0)
        self._body = column(self.face, gap=3, pad=8)
        self._body.addLayout(self._words, 1)
        self._card = Card(self._body)
        self.setLayout(column(self._card))
        self.set_size(size)

    def set_size(self, size: TileSize) -> None:
        """Small and long tiles put the clock's face beside its name, to save height."""
        ways, measures, small = QBoxLayout.Direction, _DIMENSIONS[size], size in ("small", "long")
        self._body.setDirection(ways.LeftToRight if small else ways.TopToBottom)
        self._body.setContentsMargins(*((6, 3, 2, 2) if small else (8, 8, 8, 4)))
        self._body.setSpacing(5 if small else 3)
        self._body.setAlignment(self.face, CENTRE)
        self._words.setAlignment(self.menu, LEFT if small else CENTRE)
        self.face.setFixedSize(measures.face, measures.face)
        self.name.set_role("name", measures.letters)
        self.name.setAlignment(LEFT if small else TOP_CENTRE)
        self.note.setAlignment(LEFT if small else CENTRE)

    def refresh(self) -> None:
        clock = self.game.find(self.subject, Clock)
        self.face.name = clock.name
        if self.face.tone != clock.colour:
            self.face.tone = clock.colour
            self.face.update()
        self.face.set_value(clock.filled, clock.size)
        self.name.set_text(clock.name)
        self.editor.set_text(clock.name)
        self.note.show_text(describe_clock(self.game, clock))
        state = "Locked" if is_locked(self.game, clock) else f"{clock.filled}/{clock.size}"
        self.menu.set_text(f"{state} · {capital(clock.visibility)}")
        hold_size(self.menu)
        hidden = clock.visibility == "hidden"
        self._card.set_edge("ember" if clock.full else "rim" if hidden else None, dashed=hidden)

    def _menu(self) -> list[MenuItem]:
        do, clock = self.desk.do, self.game.find(self.subject, Clock)
        seen = [one for one in get_args(Visibility) if one != clock.visibility]
        sizes = [size for size in USUAL_SIZES if size != clock.size]
        return [
            *((f"Make it {one}", partial(do, edit, clock.id, visibility=one)) for one in seen),
            ("", None),
            *((f"{size} segments", partial(do, resize_clock, clock.id, size)) for size in sizes),
            ("", None),
            ("Rename", self.name.edit),
            *self.desk.menu_of(clock_offers(self.game, clock)),
            ("Delete", partial(do, delete, clock.id)),
        ]


class ClockTiles(QWidget):
    """A grid of clock tiles."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._size: TileSize = "usual"
        self._grid = Flow(self, gap=10, cell=theme.CLOCK_TILE_WIDTH)
        self.tiles: Keyed[Id, ClockTile] = Keyed(self._grid, self._make)

    def show_clocks(self, clocks: Iterable[Clock]) -> None:
        self.tiles.show(clock.id for clock in clocks)

    def set_size(self, size: TileSize) -> None:
        if size != self._size:
            self._size = size
            self._grid.set_cell(_DIMENSIONS[size].width)
            for tile in self.tiles.widgets.values():
                tile.set_size(size)

    def _make(self, id: Id) -> ClockTile:
        tile = ClockTile(self._desk, id, self._size)
        tile.prepare()
        return tile
