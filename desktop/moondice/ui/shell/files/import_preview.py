"""The preview of what an import would do."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtWidgets import QProgressBar, QWidget

from moondice.campaign.exchange.names import some_of
from moondice.campaign.exchange.report import NOTHING_NEW, Answer, OverwriteQuestion, Report
from moondice.rules.errors import RuleError
from moondice.ui.desk import Desk
from moondice.ui.shell.files.importing import paste, pick
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, Chips, MenuChip, MenuItem
from moondice.ui.widgets.layout import STRETCH, Card, Keyed, boxed, column, row, scrolling
from moondice.ui.widgets.text import Label, heading, paragraph

_ABOUT = (
    "Drop files on the window, or choose them: spreadsheets of factions or people, files from "
    "Foundry or blades-in-the-sheets, or Moondice’s own. You see what they would do first."
)
_ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "mac-roman": "Old Macintosh",
}
_MOST_SHOWN, _MOST_HEIGHT, _LONGEST_LINE = 300, 380, 900


class _Asking(QWidget):
    """One question of the preview, and its answers."""

    def __init__(self, desk: Desk, id: str) -> None:
        super().__init__()
        self._words = paragraph(tone="warning")
        answer = desk.host.importing.answer
        self._answers = Chips(lambda chosen: answer(id, cast("Answer", chosen)))
        self.setLayout(column(self._words, self._answers, gap=4))

    def ask(self, question: OverwriteQuestion) -> None:
        self._words.set_text(question.text)
        self._answers.set_options({**question.options}, question.answer)  # type: ignore[dict-item]


class ImportPreview(View):
    """Shows what the waiting import would do, with the buttons to accept or cancel it.

    On the welcome page, `new_campaign` gives the name and edition of the campaign to start.
    """

    # Play goes on while the import waits, and any move may change what it would do.
    watches = ("*",)

    def __init__(
        self, desk: Desk, new_campaign: Callable[[], tuple[str, str]] | None = None
    ) -> None:
        super().__init__(desk)
        self._importing = importing = desk.host.importing
        self._name, self._about = Label("", "name", wrap=True), paragraph()
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.setAccessibleName("Importing")
        self._busy.setFixedHeight(6)
        self._assumed = paragraph(tone="warning")
        self.encoding = MenuChip("Encoding", self._encodings)
        self.pick = Chip("Choose files…", partial(pick, desk))
        self.paste = Chip("Paste rows", partial(paste, desk))
        self.accept = Chip(
            "Import as a new campaign" if new_campaign else "Import",
            lambda: importing.accept(*new_campaign() if new_campaign else ()),
            look="primary",
        )
        self.cancel = Chip("Cancel", importing.cancel)
        self._questions: Keyed[str, _Asking] = Keyed(column(), partial(_Asking, desk))
        titles = ("Left out", "Guessed", "Changed", "Added", "Unchanged")
        self._lists = {title: (heading(title), paragraph(tone="text")) for title in titles}
        parts = (part for pair in self._lists.values() for part in pair)
        self._report = boxed(column(self._questions.layout, *parts, STRETCH, gap=4))
        self._scroll = scrolling(self._report)
        self._scroll.setAccessibleName("What the import would do")
        buttons = (self.paste, self.pick, self.encoding, self.cancel, self.accept)
        top = row(heading("Import"), STRETCH, *buttons)
        pieces = (self._name, self._about, self._busy, self._assumed, self._scroll)
        self._card = Card(column(top, *pieces, gap=4, pad=theme.PAD))
        self.setLayout(column(self._card))
        desk.import_changed.connect(self.invalidate)

    @property
    def in_use(self) -> bool:
        return bool(self._importing.waiting or self._importing.progress)

    def refresh(self) -> None:
        importing = self._importing
        waiting = None if importing.progress else importing.waiting
        self._card.set_edge("ember" if self.in_use else None)
        for chip in (self.pick, self.paste):
            chip.setVisible(not self.in_use)
        self.cancel.setVisible(self.in_use)
        self._busy.setVisible(bool(importing.progress))
        for widget in (self.accept, self._scroll):
            widget.setVisible(bool(waiting))
        self._name.show_text(f"What {waiting.source} would do" if waiting else "")
        files = waiting.files if waiting else ()
        assumed = [f"{one.name} ({_named(one.assumed)})" for one in files if one.assumed]
        words = f"The encoding was assumed for {some_of(assumed)}. If letters look wrong, set it."
        self._assumed.show_text(words if assumed else "")
        self.encoding.setVisible(bool(waiting and (assumed or importing.encoding)))
        self.encoding.set_text(_named(importing.encoding) if importing.encoding else "Encoding")
        if not waiting:
            self._about.set_text(importing.progress or _ABOUT, "quiet")
            return
        try:
            report = importing.preview()
        except RuleError as error:
            report = Report()
            self._about.set_text(str(error), "warning")
        else:
            nothing = NOTHING_NEW if report.unchanged and not report.questions else "Nothing."
            self._about.set_text(report.title or nothing, "text")
        self.accept.setEnabled(bool(report.title))
        self._show(report)

    def _show(self, report: Report) -> None:
        shown = self._questions.show(one.id for one in report.questions)
        for question in report.questions:
            shown[question.id].ask(question)
        unchanged = [some_of(report.unchanged)] if report.unchanged else []
        lists = (report.left_out, report.guessed, report.changed, report.added, unchanged)
        for (title, text), lines in zip(self._lists.values(), lists, strict=True):
            rest = [f"and {len(lines) - _MOST_SHOWN} more"] if lines[_MOST_SHOWN:] else []
            title.setVisible(bool(lines))
            short = (f"· {line[:_LONGEST_LINE]}" for line in lines[:_MOST_SHOWN])
            text.show_text("\n".join([*short, *rest]))
        wanted = self._report.heightForWidth(max(self.width(), 500) - 4 * theme.PAD)
        self._scroll.setFixedHeight(max(0, min(wanted + theme.PAD, _MOST_HEIGHT)))

    def _encodings(self) -> list[MenuItem]:
        return [(_named(one), partial(self._importing.set_encoding, one)) for one in _ENCODINGS]


def _named(encoding: str) -> str:
    return f"{_ENCODINGS[encoding]}, {encoding}" if encoding in _ENCODINGS else encoding
