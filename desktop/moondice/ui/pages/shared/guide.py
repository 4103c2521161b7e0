"""The base of the guides to a new character or crew, and the tiles and fields that they use."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.pages.shared.frame import readable
from moondice.ui.pages.shared.sections import SPACE, captioned
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Chip, Chips, Pressable
from moondice.ui.widgets.focus import first_to_fill, in_reading_order, tab_to, type_into
from moondice.ui.widgets.layout import (
    STRETCH,
    Flow,
    Keyed,
    Piece,
    boxed,
    column,
    divider,
    row,
    scrolling,
)
from moondice.ui.widgets.paint import TOP_LEFT, paint_box, paint_text, wrapped_height
from moondice.ui.widgets.text import Field, Label, Policy

_CAPTION = 104


class Tile(Pressable):
    """A button for one choice, with a line or two to explain it."""

    def __init__(self, on_click: Action) -> None:
        super().__init__(on_click)
        self.name = self.words = ""
        self.setCheckable(True)
        self.setSizePolicy(Policy.Preferred, Policy.Preferred)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return 48 + round(wrapped_height(self.words, theme.font("body", 15), width - 2 * SPACE))

    def sizeHint(self) -> QSize:
        return QSize(220, 86)

    def paint(self, painter: QPainter) -> None:
        fill: theme.Tone = "chosen" if self.isChecked() else "raised" if self.hovered else "card"
        paint_box(painter, self.rect(), fill, "ember" if self.isChecked() else None)
        inside = QRectF(self.rect()).adjusted(SPACE, 9, -SPACE, 0)
        paint_text(painter, inside, self.name, theme.font("name"), "text", TOP_LEFT)
        tone: theme.Tone = "text" if self.isChecked() else "quiet"
        words = inside.adjusted(0, 27, 0, 0)
        paint_text(painter, words, self.words, theme.font("body", 15), tone, TOP_LEFT, wrap=True)


class Tiles(QWidget):
    """A grid of tiles, of which one is chosen."""

    def __init__(self, on_pick: Callable[[str], object]) -> None:
        super().__init__()
        self.tiles: Keyed[str, Tile] = Keyed(
            Flow(self, gap=10, cell=210), lambda name: Tile(lambda: on_pick(name))
        )

    def set_options(self, options: Mapping[str, str], chosen: str | None) -> None:
        """`options` gives each name's description. The empty name is shown as “Blank”."""
        for name, tile in self.tiles.show(options).items():
            tile.name, tile.words = name or "Blank", options[name]
            tile.setAccessibleName(tile.name)
            tile.setAccessibleDescription(tile.words)
            tile.setChecked(name == chosen)
            tile.updateGeometry()
            tile.update()


class AnswerLine(QWidget):
    """A captioned field to type in, over suggestions that fill it with a click."""

    def __init__(self, caption: str, hint: str, on_set: Callable[[str], object]) -> None:
        super().__init__()
        self.field = Field(hint)
        self.field.setAccessibleName(caption)
        self.field.textEdited.connect(on_set)
        self.chips = Chips(on_set)
        self._suggested = captioned("", self.chips, width=_CAPTION)
        self.setLayout(column(asked(caption, self.field), self._suggested, gap=5))

    def show_answer(self, text: str, suggestions: Sequence[str] = ()) -> None:
        if self.field.text() != text:
            self.field.setText(text)
        self.chips.set_options({word: word for word in suggestions}, text)
        self._suggested.setVisible(bool(suggestions))


def asked(caption: str, *pieces: Piece) -> QWidget:
    return captioned(caption, *pieces, width=_CAPTION)


def stage(text: str, *pieces: Piece) -> QWidget:
    return boxed(column(Label(text, "name", wrap=True), *pieces, gap=SPACE))


class Guide(View):
    """Stages that are shown one at a time. The campaign changes only at the end, in one move."""

    watches = ("pack", "faction", "npc")

    def __init__(self, desk: Desk, title: str, on_close: Action) -> None:
        super().__init__(desk)
        self.on_close = on_close
        self.current = ""
        self._stages: dict[str, QWidget] = {}
        self.tabs = Chips(self.go)
        self.cancel = Chip("Cancel", on_close, look="plain")
        self.back = Chip("Back", lambda: self._move(-1))
        self.skip = Chip(
            "Skip the rest", self.finish, tip="Everything can be filled in on the sheet"
        )
        self.next = Chip("", lambda: self._move(1), look="primary")
        self.advice = Label("", tone="warning")
        self._body = column(gap=0)
        top = column(row(Label(title, "title"), STRETCH, self.cancel), self.tabs, pad=theme.PAD)
        foot = row(self.back, self.advice, STRETCH, self.skip, self.next, pad=theme.PAD)
        self._scroll = scrolling(readable(column(self._body, STRETCH, pad=theme.PAD)))
        layout = column(top, divider(), self._scroll, divider(), readable(foot), gap=0)
        layout.setStretchFactor(self._scroll, 1)
        self.setLayout(layout)

    def finish(self) -> None:
        raise NotImplementedError

    def show_stages(self, stages: Mapping[str, QWidget]) -> None:
        for widget in self._stages.values():
            widget.setVisible(widget is stages.get(self.current))
        self._stages = dict(stages)
        titles = list(stages)
        self.current = self.current if self.current in stages else titles[0]
        for title, widget in stages.items():
            if self._body.indexOf(widget) < 0:
                self._body.addWidget(widget)
                for field in widget.findChildren(Field):
                    field.returnPressed.connect(self._to_next_field)
            widget.setVisible(title == self.current)
        self.tabs.set_options({title: title for title in titles}, self.current)
        last = self.current == titles[-1]
        self.back.setEnabled(self.current != titles[0])
        self.skip.setVisible(not last)
        self.next.set_text("Finish" if last else "Next")

    def go(self, title: str) -> None:
        self.current = title
        self.refresh()
        self._scroll.verticalScrollBar().setValue(0)
        self._focus_first_to_fill()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._focus_first_to_fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Send letters typed after a click on a suggestion or a dot to the first empty field."""
        if not type_into(self._fields(), event):
            super().keyPressEvent(event)

    def _focus_first_to_fill(self) -> None:
        if field := first_to_fill(self._fields()):
            field.setFocus()

    def _fields(self) -> list[Field]:
        shown = in_reading_order(self._stages[self.current])
        return [one for one in shown if isinstance(one, Field)]

    def _to_next_field(self) -> None:
        stops: list[QWidget] = [*self._fields(), self.next]
        for stop, following in pairwise(stops):
            if stop.hasFocus():
                tab_to(following)
                return

    def _move(self, by: int) -> None:
        titles = list(self._stages)
        index = titles.index(self.current) + by
        if index < len(titles):
            self.go(titles[index])
        else:
            self.finish()
