"""Every roll and change, newest first, by evening and score."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from moondice.campaign.errors import CampaignError
from moondice.campaign.history.journal import Entry, evening_heading
from moondice.ui.desk import Desk
from moondice.ui.pages.journal.asking import NOTE_KEY, ask_for_note
from moondice.ui.pages.journal.entry import EntryRow
from moondice.ui.pages.shared.frame import Empty, top_bar
from moondice.ui.pages.shared.titles import FAIRNESS
from moondice.ui.shell.files import exporting
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, MenuChip, MenuItem
from moondice.ui.widgets.layout import STRETCH, Keyed, boxed, column, row, scrolling
from moondice.ui.widgets.text import Label, Search

PAGE = 40
_ROOMY = 620

# A row's kind, text and entry id. A heading has the id of the last entry under it. An entry's text
# is not shown: it holds the entry's flags and remarks, so that the row is remade when they change.
Key = tuple[str, str, int]


class JournalPage(View):
    """The journal, a page of entries at a time, with a search and the recaps."""

    watches = ("*",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.entries: dict[int, Entry] = {}
        # One id for each older page turned to. That page lists the entries with lower ids.
        self._starts: list[int] = []
        self.search = Search("Search the journal")
        self.search.textChanged.connect(self._start_again)
        self.newer = Chip("‹ Newer", self._turn_back)
        self.older = Chip("Older ›", self._turn_on)
        fairness = partial(desk.show_page, "Settings", FAIRNESS)
        self._fairness = Chip(FAIRNESS, fairness, look="plain")
        top = top_bar(
            self.search,
            MenuChip("Evening", self._evenings),
            MenuChip("Recap", self._recaps),
            self._fairness,
            Chip("New note", partial(ask_for_note, desk), look="plain", key=NOTE_KEY),
        )
        self.rows: Keyed[Key, QWidget] = Keyed(column(gap=4), self._row)
        self.nothing = Empty()
        self._turning = boxed(row(self.newer, STRETCH, self.older))
        body = column(self.nothing, self.rows.layout, self._turning, STRETCH, pad=theme.PAD)
        self._scroll = scrolling(boxed(body))
        self.setLayout(column(top, self._scroll, gap=0))
        desk.opened.connect(self._forget)
        self.prepare()

    def refresh(self) -> None:
        file, words = self.desk.file, self.search.text()
        empty = (
            ("Nothing found", "No entry has all of those words. Try fewer.")
            if words.strip()
            else ("Nothing written yet", "Every roll and change goes here. Press J to add a note.")
        )
        try:
            before = self._starts[-1] if self._starts else None
            found = file.journal(PAGE + 1, before, words) if file else []
        except CampaignError as error:
            found, empty = [], ("The journal cannot be read", str(error))
        self.entries = {entry.id: entry for entry in found[:PAGE]}
        self.rows.show(_keys(found[:PAGE]))
        self.nothing.say(*(() if found else empty))
        self.newer.setEnabled(bool(self._starts))
        self.older.setEnabled(len(found) > PAGE)
        self._turning.setVisible(self.newer.isEnabled() or self.older.isEnabled())

    def reveal(self, subject: str) -> None:
        """Show the entries that hold these words."""
        self.search.setText(subject)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A narrow page can do without this button, as the Dice menu has the same command.
        self._fairness.setVisible(self.width() >= _ROOMY)

    def _row(self, key: Key) -> QWidget:
        kind, words, id = key
        if kind == "entry":
            return EntryRow(self.desk, self.entries[id])
        label = Label(words, "title") if kind == "evening" else Label(words, "caps", "warning")
        layout = column(label)
        layout.setContentsMargins(10 if kind == "score" else 0, 8, 0, 2)
        return boxed(layout)

    def _go(self, starts: list[int]) -> None:
        self._starts = starts
        self.invalidate()
        self._scroll.verticalScrollBar().setValue(0)

    def _start_again(self) -> None:
        self._go([])

    def _turn_on(self) -> None:
        self._go([*self._starts, min(self.entries)])

    def _turn_back(self) -> None:
        self._go(self._starts[:-1])

    def _forget(self) -> None:
        """Drop the rows, which are keyed by ids that another campaign uses too."""
        self.rows.show([])
        self._starts = []
        self.search.clear()

    def _evenings(self) -> list[MenuItem]:
        lasts: list[Entry] = []
        self.desk.attempt(lambda: lasts.extend(self.desk.campaign.evenings()))
        evenings = [(evening_heading(one), partial(self._go, [one.id + 1])) for one in lasts]
        return [("The newest entries", self._start_again), *evenings]

    def _recaps(self) -> list[MenuItem]:
        newest = next(iter(self.entries.values()), None)
        evening, desk = newest.evening if newest else self.game.table.evening, self.desk
        name = f"evening {evening}" if evening else "play so far"
        return [
            (f"Copy {name}, for the group’s chat", partial(exporting.copy_recap, desk, evening)),
            (f"Save {name}…", partial(exporting.save_recap, desk, evening)),
            ("Save the whole campaign…", partial(exporting.save_recap, desk)),
            ("", None),
            (f"Save {name}, with secrets…", partial(exporting.save_recap, desk, evening, True)),
            ("Save it all, with secrets…", partial(exporting.save_recap, desk, None, True)),
        ]


def _keys(entries: Sequence[Entry]) -> Iterator[Key]:
    for _, group in groupby(entries, lambda entry: entry.evening):
        night = list(group)
        yield ("evening", evening_heading(night[-1]), night[-1].id)
        scored = any(entry.score for entry in night)
        for score, part in groupby(night, lambda entry: entry.score):
            stretch = list(part)
            if scored:
                yield ("score", score or "Between scores", stretch[-1].id)
            for one in stretch:
                yield ("entry", f"{one.undone} {one.superseded} {one.remarks}", one.id)
