"""The Rules page."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from moondice.rules.core.handbook.reference import RuleEntry, reference
from moondice.ui.desk import Desk
from moondice.ui.pages.rules.entries import EntryCard, Masonry
from moondice.ui.pages.shared.frame import Empty, long_scroll, top_bar
from moondice.ui.pages.shared.titles import SEARCH
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, MenuChip, MenuItem
from moondice.ui.widgets.layout import STRETCH, Keyed, column
from moondice.ui.widgets.text import Search, heading

_NOW, _ALL = "This phase", "Every topic"


class _Topic(QWidget):
    """A heading and its cards. Its size hint is zero, as a real one would lay out all its text."""

    def __init__(self, topic: str, width: int) -> None:
        super().__init__()
        self.resize(width, 0)
        self.cards: Keyed[RuleEntry, EntryCard] = Keyed(Masonry(gap=10, cell=350), EntryCard)
        self.setLayout(column(heading(topic), self.cards.layout, gap=6))

    def sizeHint(self) -> QSize:
        return QSize(0, 0)


class RulesPage(View):
    """The rules in force, by topic, by phase or by search."""

    watches = ("character",)  # a variant may list only the options that someone plays with

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._topic = _ALL
        self.search = Search("Search the rules")
        self.search.textChanged.connect(self._show_from_top)
        self.now = Chip(_NOW, lambda: self._pick(_ALL if self.now.isChecked() else _NOW))
        self.topics = MenuChip("", self._topics)
        self.sections: Keyed[str, _Topic] = Keyed(
            column(gap=16),
            lambda topic: _Topic(topic, self._scroll.viewport().width() - 2 * theme.PAD),
        )
        self._nothing = Empty(Chip("Show every rule", partial(self._pick, _ALL)))
        body = column(self.sections.layout, self._nothing, STRETCH, pad=theme.PAD)
        self._scroll = long_scroll(body)
        self.setLayout(column(top_bar(self.search, self.now, self.topics), self._scroll, gap=0))

    @property
    def shown(self) -> list[RuleEntry]:
        return [entry for one in self.sections.widgets.values() for entry in one.cards.widgets]

    def reveal(self, words: str) -> None:
        if words == SEARCH:
            self.search.setFocus()
            self.search.selectAll()
        else:
            self.search.setText(words)

    def refresh(self) -> None:
        entries, words = reference(self.game), self.search.text().strip()
        topics = {_NOW, *(entry.topic for entry in entries)}
        topic = self._topic if self._topic in topics and not words else _ALL
        self.now.set_on(topic == _NOW)
        self.topics.set_text(_ALL if topic == _NOW else topic)
        self.topics.set_on(topic not in (_ALL, _NOW))
        if words:
            # Entries with the words in their title come first.
            entries = [entry for entry in entries if entry.matches(words)]
            entries.sort(key=lambda entry: words.casefold() not in entry.title.casefold())
        elif topic == _NOW:
            entries = [entry for entry in entries if self.game.table.phase in entry.phases]
        elif topic != _ALL:
            entries = [entry for entry in entries if entry.topic == topic]
        for name, section in self.sections.show(entry.topic for entry in entries).items():
            section.cards.show(entry for entry in entries if entry.topic == name)
        why = f"No rule in force mentions “{words}”. Those of a variant show while it is on."
        self._nothing.say("" if entries else "Nothing found", why if words else "")

    def _topics(self) -> list[MenuItem]:
        topics = dict.fromkeys([_ALL, *(entry.topic for entry in reference(self.game))])
        return [(topic, partial(self._pick, topic)) for topic in topics]

    def _pick(self, topic: str) -> None:
        self._topic = topic
        self.search.clear()
        self._show_from_top()

    def _show_from_top(self) -> None:
        self.refresh()
        self._scroll.verticalScrollBar().setValue(0)
