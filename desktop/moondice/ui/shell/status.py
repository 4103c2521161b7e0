"""The foot of the window: undo, the devices, and whatever the app has to say."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from moondice.host.notices import Notice
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets.announcing import announce
from moondice.ui.widgets.buttons import Action, Chip
from moondice.ui.widgets.layout import STRETCH, Card, Keyed, column, row
from moondice.ui.widgets.text import paragraph

_NOTICE_MS = 6000


class StatusBar(View):
    """Undo, Redo and the search, then the widgets of the place "status"."""

    watches = ("*",)

    def __init__(self, desk: Desk, find: Action) -> None:
        super().__init__(desk)
        small = partial(Chip, look="plain", role="small")
        self.undo = small("", desk.undo_as_shown, key="Ctrl+Z")
        self.redo = small("", desk.redo)
        self.undo.setMaximumWidth(380)
        self.redo.setMaximumWidth(220)
        finder = small("Find anything", find, key="Ctrl+K")
        layout = row(
            self.undo, self.redo, finder, STRETCH, *desk.parts.widgets_for("status"), gap=6
        )
        layout.setContentsMargins(10, 4, 10, 4)
        self.setLayout(column(Card(layout, "rail", radius=0)))

    def refresh(self) -> None:
        file = self.desk.file
        undo, redo = (file.undo_title, file.redo_title) if file else ("", "")
        # Mention the phone before the title, since a long label is cut off at its end.
        theirs = file is not None and file.undo_by_phone
        verb = "Undo a phone’s move" if theirs else "Undo"
        self.undo.set_text(f"{verb}: {undo}")
        self.undo.set_look("plain", "partial" if theirs else None)
        self.undo.setVisible(bool(undo))
        self.redo.set_text(f"Redo: {redo}")
        self.redo.setVisible(bool(redo))


class NoticeBar(QWidget):
    """Shows one notice until the GM's next move. It times out unless it is bad or has buttons."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.notice = desk, Notice("")
        self.words = paragraph(tone="text")
        self.buttons: Keyed[int, Chip] = Keyed(row(), lambda n: Chip("", partial(self._act, n)))
        close = Chip("×", self.hide, look="plain", role="lead")
        close.setAccessibleName("Dismiss")
        layout = row(self.buttons.layout, close, pad=8)
        layout.insertWidget(0, self.words, 1)
        self._card = Card(layout, "raised")
        self.setLayout(column(self._card, pad=6))
        self._fading = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._fading.timeout.connect(self.hide)
        desk.changed.connect(self._follow)
        self.hide()

    def say(self, notice: Notice) -> None:
        self.notice = notice
        self.words.set_text(notice.text)
        self._card.set_edge("failure" if notice.bad else "rim")
        for index, button in self.buttons.show(range(len(notice.actions))).items():
            button.set_text(notice.actions[index][0])
            button.show()
        self._fading.stop()
        if not (notice.bad or notice.actions):
            self._fading.start()
        self.show()
        announce(self, notice.text)

    def _follow(self) -> None:
        if not self._desk.from_phone:
            self.hide()

    def _act(self, index: int) -> None:
        self.hide()
        self.notice.actions[index][1]()
