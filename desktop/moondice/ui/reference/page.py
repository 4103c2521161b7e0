"""The Rules page."""

from PySide6.QtWidgets import QWidget

from moondice.rules.core.reference import Entry, reference
from moondice.ui import theme
from moondice.ui.desk import Desk
from moondice.ui.reference.entries import EntryCard, Masonry
from moondice.ui.reference.part import SEARCH
from moondice.ui.view import View
from moondice.ui.widgets.buttons import Chips
from moondice.ui.widgets.layout import STRETCH, Keyed, boxed, column, divider, scrolling
from moondice.ui.widgets.text import Search, heading, paragraph

_NOW, _ALL = "This phase", "Everything"


class _Topic(QWidget):
    def __init__(self, topic: str) -> None:
        super().__init__()
        self.cards: Keyed[Entry, EntryCard] = Keyed(Masonry(gap=10, cell=350), EntryCard)
        self.setLayout(column(heading(topic), self.cards.layout, gap=6))


class RulesPage(View):
    watches = ("character",)  # a variant may list only the options that someone plays with

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._topic = _ALL
        self.search = Search("Search the rules of this campaign")
        self.search.textChanged.connect(self.refresh)
        self.topics = Chips(self._pick)
        self.sections: Keyed[str, _Topic] = Keyed(column(gap=16), _Topic)
        self._nothing = paragraph()
        body = column(self.sections.layout, self._nothing, STRETCH, pad=theme.PAD)
        self._scroll = scrolling(boxed(body))
        top = column(self.search, self.topics, pad=theme.PAD - 2)
        self.setLayout(column(top, divider(), self._scroll, gap=0))

    @property
    def shown(self) -> list[Entry]:
        return [entry for one in self.sections.widgets.values() for entry in one.cards.widgets]

    def reveal(self, words: str) -> None:
        if words == SEARCH:
            self.search.setFocus()
            self.search.selectAll()
        else:
            self.search.setText(words)

    def refresh(self) -> None:
        entries, words = reference(self.game), self.search.text().strip()
        topics = list(dict.fromkeys([_ALL, _NOW, *(entry.topic for entry in entries)]))
        topic = self._topic if self._topic in topics and not words else _ALL
        self.topics.set_options({one: one for one in topics}, topic)
        if words:
            # Those named so come before those that only mention it.
            entries = [entry for entry in entries if entry.matches(words)]
            entries.sort(key=lambda entry: words.casefold() not in entry.title.casefold())
        elif topic == _NOW:
            entries = [entry for entry in entries if self.game.table.phase in entry.phases]
        elif topic != _ALL:
            entries = [entry for entry in entries if entry.topic == topic]
        for name, section in self.sections.show(entry.topic for entry in entries).items():
            section.cards.show(entry for entry in entries if entry.topic == name)
        self._nothing.show_text("" if entries else f"No rule in force mentions “{words}”.")

    def _pick(self, topic: str) -> None:
        self._topic = topic
        self.search.clear()
        self.refresh()
        self._scroll.verticalScrollBar().setValue(0)
