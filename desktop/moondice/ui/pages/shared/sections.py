"""A sheet's sections, their columns, and the small pieces that sections are made of."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.core.table.edits import edit
from moondice.rules.frozen import GM_FIELDS, Id
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Chip, MenuChip, Pressable
from moondice.ui.widgets.layout import STRETCH, Card, Piece, boxed, column, row
from moondice.ui.widgets.paint import paint_box, paint_text, paint_track, text_width
from moondice.ui.widgets.text import Editable, Label, Notes, Policy, heading, set_tip

SPACE = 12
LINE = 23
_TWO_COLUMNS, _THREE_COLUMNS = 660, 1100

# The sections of each column, from the top.
Piles = Sequence[Sequence[QWidget]]


class Section(View):
    """One card of a sheet."""

    def lay_out(self, title: str, *pieces: Piece, tools: Sequence[Piece] = ()) -> None:
        self.title = heading(title)
        self.title.setFixedHeight(LINE - 1)
        top = row(self.title, STRETCH, *tools, gap=4)
        body = column(top, *pieces, STRETCH, gap=5)
        body.setContentsMargins(theme.PAD, 9, theme.PAD, 11)
        self.setLayout(column(Card(body)))

    def write(self, field: str) -> Callable[[object], bool]:
        return writing(self.desk, self.subject, field)


def writing(desk: Desk, id: Id, field: str) -> Callable[[object], bool]:
    """A callback that edits one field of an entity."""
    return lambda value: desk.do(edit, id, **{field: value})


class Columns(QWidget):
    """Two equal columns, or the three of `wide` where there is room.

    Where there is too little even for two, one lies above the other.
    """

    def __init__(self, left: Sequence[QWidget], right: Sequence[QWidget], wide: Piles = ()) -> None:
        super().__init__()
        self._two: Piles = (left, right)
        self._wide = wide or self._two
        self._one: Piles = ([piece for pile in self._wide for piece in pile],)
        self._shown: Piles = ()
        self._sides = [column(STRETCH, gap=SPACE) for _ in self._wide]
        self._row = row(*self._sides, gap=SPACE)
        self.setLayout(self._row)
        for piece in self._one[0]:
            piece.setSizePolicy(Policy.Ignored, Policy.Preferred)
        self._deal(self._two)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.width() < _TWO_COLUMNS:
            self._deal(self._one)
        else:
            self._deal(self._two if self.width() < _THREE_COLUMNS else self._wide)

    def _deal(self, piles: Piles) -> None:
        if piles is self._shown:
            return
        for side, pile in zip(self._sides, self._shown, strict=False):
            for piece in pile:
                side.removeWidget(piece)
        for side, pile in zip(self._sides, piles, strict=False):
            for index, piece in enumerate(pile):
                side.insertWidget(index, piece)
        for index in range(len(self._sides)):
            self._row.setStretch(index, index < len(piles))
        self._shown = piles


def hint(words: str) -> Label:
    """What a section says while it is empty."""
    return Label(words, "small", "quiet", wrap=True)


def captioned(caption: str, *pieces: Piece, width: int = 84) -> QWidget:
    label = heading(caption)
    label.setFixedWidth(width)
    return boxed(row(label, *pieces, gap=4))


class Blank(QWidget):
    """A captioned line to write on, with a menu if there is anything to suggest."""

    def __init__(self, caption: str, on_edit: Callable[[str], object]) -> None:
        super().__init__()
        self._words: Sequence[str] = ()
        self.field = Editable(on_edit, "…")
        self.field.setAccessibleName(caption)
        self.menu = MenuChip(
            "", lambda: [(w, partial(on_edit, w)) for w in self._words], look="plain"
        )
        self.menu.setAccessibleName(f"Suggestions for {caption}")
        self.setLayout(column(captioned(caption, self.field, self.menu, STRETCH)))
        self.setFixedHeight(LINE)

    def show_text(self, text: str, suggestions: Sequence[str] = ()) -> None:
        self._words = suggestions
        self.field.set_text(text)
        self.menu.setVisible(bool(suggestions))
        set_tip(self.field, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.field.setFocus()


class Boxes(Pressable):
    """A button that shows a row of boxes to mark and a name, as for an item or an upgrade."""

    def __init__(self, on_click: Action) -> None:
        super().__init__(on_click)
        self._text, self.marked, self.size_ = "", 0, 1
        self.setSizePolicy(Policy.Preferred, Policy.Fixed)

    def text(self) -> str:
        return self._text

    def show_boxes(self, text: str, marked: int, size: int) -> None:
        if (text, marked, size) != (self._text, self.marked, self.size_):
            self._text, self.marked, self.size_ = text, marked, size
            self.setAccessibleName(f"{text}: {marked} of {size}")
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(ceil(text_width(self._text, theme.font("body", 15))) + self._lead() + 6, 22)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 22)

    def paint(self, painter: QPainter) -> None:
        paint_box(painter, self.rect(), "raised" if self.hovered else None, radius=4)
        paint_track(painter, QRectF(3, 5, self._lead() - 8, 12), self.size_, self.marked)
        words = QRectF(self.rect()).adjusted(self._lead(), 0, 0, 0)
        paint_text(
            painter, words, self._text, theme.font("body", 15), "text" if self.marked else "quiet"
        )

    def _lead(self) -> int:
        return 11 * self.size_ + 11


def section_button(label: str, on_click: Action) -> Chip:
    """A small button for the top of a section."""
    return Chip(label, on_click, look="plain", role="small")


class NotesSection(Section):
    """A card that edits one long text field of its subject."""

    def __init__(
        self, desk: Desk, id: Id, field: str = "notes", title: str = "Notes", lines: int = 4
    ) -> None:
        super().__init__(desk, id)
        self._field = field
        hint = "Players never see this" if field in GM_FIELDS else "Players may see this"
        self.notes = Notes(self.write(field), hint, lines)
        self.notes.setAccessibleName(title)
        self.lay_out(title, self.notes)

    def refresh(self) -> None:
        self.notes.set_text(getattr(self.game.campaign.get(self.subject), self._field))
