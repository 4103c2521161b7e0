"""A window of Markdown pages, with their titles beside them and a search."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QPainter, QShortcut, QTextCursor
from PySide6.QtWidgets import QDialog, QTextEdit, QWidget

from moondice.ui.shell.manual.page_text import BookletText
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.layout import STRETCH, Card, boxed, column, row, scrolling
from moondice.ui.widgets.paint import paint_box, paint_text
from moondice.ui.widgets.text import Field, paragraph, set_tip

_STYLE = """
h1, h2, h3 {{ font-family: "{serif}"; font-weight: 600; margin: 22px 0 4px 0; }}
p, li {{ line-height: 115%; margin: 5px 0; }}
code, pre {{ font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace; font-size: 13px; }}
pre {{ white-space: pre-wrap; background: {card}; margin: 10px 0; }}
table {{ border-collapse: collapse; margin: 8px 0; }}
th, td {{ border-bottom: 1px solid {line}; padding: 5px 16px 5px 0; text-align: left; }}
th {{ color: {quiet}; }}
p.picture {{ line-height: 100%; margin: 12px 0; }}
"""


@dataclass(frozen=True)
class BookletPage:
    """One page of a booklet."""

    title: str
    markdown: str

    @cached_property
    def words(self) -> str:
        """What a reader sees, in lower case: no pictures, links' addresses or emphasis."""
        seen = re.sub(r"!\[.*?\]\(.*?\)|\[([^][]*)\]\(.*?\)|[*`]", r"\1", self.markdown)
        return " ".join(seen.casefold().split())


class Booklet(QDialog):
    """Shows Markdown `pages`, keyed by the paths that link to them, with pictures in `folder`."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        pages: Mapping[str, BookletPage],
        folder: Path | None,
    ) -> None:
        super().__init__(parent)
        self.pages, self.current, self._folder = pages, "", folder
        self.setWindowTitle(title)
        self.setMinimumSize(720, 420)
        self.resize(QSize(1240, 820).boundedTo(self.screen().availableSize()))

        self.search = Field("Search")
        self.search.textChanged.connect(self._narrow)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        self.tabs = {key: _Tab(pages[key].title, partial(self.turn_to, key)) for key in pages}
        self._nothing = paragraph()
        self._nothing.hide()
        titles = scrolling(boxed(column(*self.tabs.values(), self._nothing, STRETCH, gap=1)))
        rail = Card(column(self.search, titles, pad=theme.PAD), fill="rail", radius=0)
        rail.setFixedWidth(280)

        self.text = BookletText()
        self.text.setAccessibleName(title)
        self.text.anchorClicked.connect(self._follow)
        self.setLayout(row(rail, self.text, gap=0))
        self.turn_to(next(iter(pages)))

    def turn_to(self, key: str, anchor: str = "") -> None:
        self.current = key
        for other, tab in self.tabs.items():
            tab.setChecked(other == key)
        if self._folder:
            self.text.setSearchPaths([str((self._folder / key).parent)])
        tones: tuple[theme.Tone, ...] = ("card", "line", "quiet")
        colours = {str(tone): theme.colour(tone).name() for tone in tones}
        style = _STYLE.format(serif=theme.font("title").family(), **colours)
        self.text.document().setDefaultStyleSheet(style)
        self.text.show_html(self._html(self.pages[key].markdown))
        self._mark(self.search.text().strip())
        if anchor:
            self.text.scrollToAnchor(anchor)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.current:
            self.turn_to(self.current)
        super().changeEvent(event)

    def _html(self, markdown: str) -> str:
        from markdown_it import MarkdownIt

        parser = MarkdownIt("js-default")
        tokens = parser.parse(markdown)
        for index, token in enumerate(tokens):
            if token.type == "heading_open":
                # The same anchors as GitHub makes, so that one link works in both places.
                words = re.sub(r"[^\w\- ]", "", tokens[index + 1].content.lower())
                token.attrSet("id", words.replace(" ", "-"))
            if token.type == "paragraph_open" and tokens[index + 1].content.startswith("!["):
                token.attrSet("class", "picture")
            for link in token.children or ():
                if link.type == "link_open" and not self._leads_somewhere(str(link.attrs["href"])):
                    del link.attrs["href"]
        return str(parser.renderer.render(tokens, parser.options, {}))

    def _leads_somewhere(self, link: str) -> bool:
        """Links into the source tree have nowhere to go once Moondice is installed."""
        return QUrl(link).scheme() in ("http", "https") or self._key(QUrl(link)) in self.pages

    def _key(self, link: QUrl) -> str:
        beside = posixpath.join(posixpath.dirname(self.current), link.path())
        return posixpath.normpath(beside) if link.path() else self.current

    def _follow(self, link: QUrl) -> None:
        if link.scheme():
            QDesktopServices.openUrl(link)
        else:
            self.turn_to(self._key(link), link.fragment())

    def _narrow(self, typed: str) -> None:
        sought = " ".join(typed.casefold().split())
        found = [key for key, page in self.pages.items() if sought in page.words]
        for key, tab in self.tabs.items():
            tab.setVisible(key in found)
        self._nothing.show_text("" if found else "No page has those words.")
        self.turn_to(self.current if self.current in found or not found else found[0])

    def _mark(self, sought: str) -> None:
        marks = []
        cursor = QTextCursor()
        while sought and not (cursor := self.text.document().find(sought, cursor)).isNull():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = cursor
            mark.format.setBackground(theme.colour("chosen"))
            marks.append(mark)
        self.text.setExtraSelections(marks)
        if marks:
            first = self.text.cursorRect(marks[0].cursor).top()
            bar = self.text.verticalScrollBar()
            bar.setValue(bar.value() + first - self.text.height() // 3)


class _Tab(Pressable):
    def __init__(self, title: str, on_click: Action) -> None:
        super().__init__(on_click)
        self._title = title
        self.setAccessibleName(title)
        set_tip(self, title)
        self.setCheckable(True)
        self.setFixedHeight(theme.CHIP_HEIGHT)

    def paint(self, painter: QPainter) -> None:
        on = self.isChecked()
        paint_box(painter, self.rect(), "raised" if on else None, radius=5)
        words = self.rect().adjusted(theme.GAP, 0, -theme.GAP, 0)
        face = theme.font("strong" if on else "body")
        paint_text(painter, words, self._title, face, "text" if on or self.hovered else "quiet")


def present(
    parent: QWidget, title: str, pages: Mapping[str, BookletPage], folder: Path | None
) -> None:
    """Open a booklet in a window that is not modal, or raise the open one with this title."""
    shown = (one for one in parent.findChildren(Booklet) if one.isVisible())
    booklet = next((one for one in shown if one.windowTitle() == title), None)
    booklet = booklet or Booklet(parent, title, pages, folder)
    booklet.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    booklet.showNormal()
    booklet.raise_()
    booklet.activateWindow()
