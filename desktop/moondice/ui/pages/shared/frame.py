"""What a page is framed with: the bar along its top, and what it says while it is empty."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QVBoxLayout, QWidget

from moondice.ui.widgets import theme
from moondice.ui.widgets.layout import STRETCH, Piece, boxed, column, divider, row, scrolling
from moondice.ui.widgets.paint import CENTRE
from moondice.ui.widgets.text import Label

_READABLE = 940


def top_bar(widest: QWidget, *tools: Piece) -> QVBoxLayout:
    line = row(*tools)
    line.insertWidget(0, widest, 1)
    line.setContentsMargins(theme.PAD, 11, theme.PAD, 11)
    return column(line, divider(), gap=0)


def long_scroll(body: QLayout) -> QScrollArea:
    """A scroll area that always leaves room for its bar, so that a long page is laid out once."""
    area = scrolling(boxed(body))
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.hide()
    bar.rangeChanged.connect(lambda _, most: bar.setVisible(most > 0))
    return area


def readable(body: QLayout) -> QWidget:
    """Limits the body to a width that is easy to read, however wide the window."""
    held = boxed(body)
    held.setMaximumWidth(_READABLE)
    line = row(gap=0)
    line.addWidget(held, 1)
    line.addStretch(0)
    return boxed(line)


class Empty(QWidget):
    """Says that there is nothing here, and what to do about it."""

    def __init__(self, *buttons: Piece) -> None:
        super().__init__()
        self._title = Label("", "title", align=CENTRE)
        self._words = Label("", "body", "quiet", wrap=True, align=CENTRE)
        actions = row(STRETCH, *buttons, STRETCH)
        self.setLayout(column(70, self._title, self._words, 6, actions, gap=6, pad=theme.PAD))
        self.hide()

    def say(self, title: str = "", words: str = "") -> None:
        """Show this message, or hide the widget if there is no title."""
        self._title.set_text(title)
        self._words.set_text(words)
        self.setVisible(bool(title))
