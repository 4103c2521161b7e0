"""Every handout, beside the one that is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent

from moondice.rules.core.table.handouts import handout_on_show
from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.pages.handouts.asking import ask_for_letter, pick_pictures
from moondice.ui.pages.handouts.editors import HandoutEditor, LetterEditor, PictureEditor
from moondice.ui.pages.handouts.gallery import Gallery
from moondice.ui.pages.shared.frame import Empty, top_bar
from moondice.ui.roll_panel.photos import PICTURE_SUFFIXES, on_clipboard, pictures_in
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip
from moondice.ui.widgets.layout import STRETCH, Keyed, boxed, column, row
from moondice.ui.widgets.text import Search

_ROOMY = 560


class HandoutsPage(View):
    """The gallery and the open handout. A dropped picture becomes a handout, even during a roll."""

    watches = ("handout",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen: Id = ""
        self.search = Search("Search the handouts")
        self.search.textChanged.connect(self.invalidate)
        self._paste_chip = Chip("Paste", self._paste)
        top = top_bar(
            self.search,
            Chip("Add a picture…", partial(pick_pictures, desk)),
            self._paste_chip,
            Chip("Write a letter", partial(ask_for_letter, desk)),
        )
        self.gallery = Gallery(lambda key: desk.campaign.picture(key), self._choose)
        self.editors: Keyed[Id, HandoutEditor] = Keyed(column(), self._editor)
        self._body = boxed(row(self.gallery, self.editors.layout, pad=theme.GAP))
        self.nothing = Empty()
        layout = column(top, self.nothing, STRETCH, gap=0)
        layout.insertWidget(2, self._body, 1000)
        self.setLayout(layout)
        self.setAcceptDrops(True)
        desk.opened.connect(self._forget)
        desk.handout_added.connect(self.reveal)
        self.prepare()

    @property
    def editor(self) -> HandoutEditor:
        return self.editors.widgets[self._chosen]

    def refresh(self) -> None:
        everything, words = self.game.campaign.handouts, self.search.text().casefold().split()
        listed = [
            one
            for one in reversed(everything.values())
            if all(word in f"{one.name} {one.text}".casefold() for word in words)
        ]
        if self._chosen not in (one.id for one in listed):
            shown = handout_on_show(self.game)
            self._chosen = next((one.id for one in (shown, *listed) if one and one in listed), "")
        self.gallery.show_handouts(listed, self._chosen)
        self.editors.show([self._chosen] if listed else [])
        self._body.setVisible(bool(listed))
        if listed:
            self.nothing.say()
        elif everything:
            self.nothing.say("Nothing found", "No handout has all of those words. Try fewer.")
        else:
            how = "Drop or paste a picture, or write a letter. One click then shows the players."
            self.nothing.say("Nothing to show yet", how)

    def reveal(self, id: Id) -> None:
        self.search.clear()
        self._choose(id)
        editor = self.editors.widgets.get(id)
        if isinstance(editor, LetterEditor) and not editor.handout.text:
            editor.words.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._paste_chip.setVisible(self.width() >= _ROOMY)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Other files are left to the window, which imports them."""
        data = event.mimeData()
        suffixes = {Path(url.toLocalFile()).suffix.lower() for url in data.urls()}
        event.setAccepted(data.hasImage() or bool(suffixes & PICTURE_SUFFIXES))

    def dropEvent(self, event: QDropEvent) -> None:
        self._add(event.mimeData())
        event.acceptProposedAction()

    def _paste(self) -> None:
        self._add(on_clipboard())

    def _add(self, data: QMimeData) -> None:
        self.desk.attempt(lambda: self.desk.host.handouts.add(pictures_in(data)))

    def _choose(self, id: Id) -> None:
        if editor := self.editors.widgets.get(self._chosen):
            editor.settle()
        self._chosen = id
        self.invalidate()

    def _editor(self, id: Id) -> HandoutEditor:
        is_picture = self.game.campaign.handouts[id].picture
        return (PictureEditor if is_picture else LetterEditor)(self.desk, id)

    def _forget(self) -> None:
        """Drop the editor, which is keyed by an id that another campaign uses too."""
        self._chosen = ""
        self.editors.show([])
        self.gallery.show_handouts([], "")
        self.search.clear()
