"""What is on show while no campaign is open."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.dice import parse_dice
from moondice.ui.desk import Desk
from moondice.ui.shell import campaigns
from moondice.ui.shell.files.import_preview import ImportPreview
from moondice.ui.shell.files.importing import pick
from moondice.ui.view import View
from moondice.ui.widgets import paint, theme
from moondice.ui.widgets.buttons import Action, Chip, Chips, Pressable
from moondice.ui.widgets.layout import STRETCH, Card, Flow, Keyed, boxed, column, row
from moondice.ui.widgets.text import Field, Label, heading, paragraph

_EDITIONS = {"published": "Published rules", "quick-start": "Quick Start edition"}


class _Emblem(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(132, 76)
        self.setAccessibleName("A black die and a moon die")

    def paintEvent(self, event: QPaintEvent) -> None:
        with paint.smooth(self) as painter:
            for die, across, turn in zip(parse_dice("5 m6"), (36, 94), (-12, 9), strict=True):
                painter.resetTransform()
                painter.translate(across, 38)
                painter.rotate(turn)
                paint.paint_die(painter, QRectF(-31, -31, 62, 62), die)


class _StartTile(Pressable):
    """A large button, with a title and a sentence, for one way to begin."""

    def __init__(self, title: str, text: str, on_click: Action) -> None:
        super().__init__(on_click)
        self.setText(title)
        self.setAccessibleDescription(text)
        self.setFixedHeight(108)

    def corner(self) -> float:
        return theme.RADIUS

    def paint(self, painter: QPainter) -> None:
        paint.paint_box(painter, self.rect(), "card", "ember" if self.hovered else "line")
        inside = QRectF(self.rect()).adjusted(18, 14, -18, -10)
        paint.paint_text(painter, inside, self.text(), theme.font("title"), "text", paint.TOP_LEFT)
        words = (self.accessibleDescription(), theme.font("body"))
        paint.paint_text(
            painter, inside.adjusted(0, 38, 0, 0), *words, "quiet", paint.TOP_LEFT, wrap=True
        )


class Welcome(View):
    """The ways to begin: the sample, only dice and clocks, a new campaign, or a recent one."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.sample = _StartTile(
            "Try the sample",
            "A crew of four in the middle of a score. One of them is a werewolf.",
            desk.campaigns.open_sample,
        )
        self.just_dice = _StartTile(
            "Just dice and clocks",
            "For a table that keeps its sheets on paper.",
            desk.campaigns.just_dice,
        )
        self._edition = "published"
        self.name = Field("The campaign’s name")
        self.name.returnPressed.connect(self._begin)
        self.editions = Chips(self._pick_edition)
        self.begin = Chip("Begin", self._begin, look="primary")
        new = column(
            Label("A new campaign", "title"),
            row(self.name, self.begin),
            self.editions,
            Label(
                f"Kept in {desk.folder}, and saved with every move.", "small", "quiet", wrap=True
            ),
            pad=18,
        )
        self.recent: Keyed[Path, Chip] = Keyed(Flow(gap=5), self._recent_chip)
        self._other = Chip("", partial(campaigns.pick, desk), look="plain")
        bring = Chip("Import from another tool…", partial(pick, desk), look="plain")
        tagline = paragraph("Throw real dice. It reads them, keeps the books, and shows the table.")
        name = column(STRETCH, Label("Moondice", "display"), tagline, STRETCH, gap=0)
        top = row(_Emblem(), gap=16)
        top.addLayout(name, 1)
        self._recent_heading = heading("Recent")
        middle = boxed(
            column(
                top,
                10,
                row(self.sample, self.just_dice, gap=12),
                Card(new),
                row(self._recent_heading, STRETCH, bring, self._other),
                self.recent.layout,
                gap=12,
            )
        )
        self._ways = middle
        self.preview = ImportPreview(desk, lambda: (self.name.text(), self._edition))
        for one in (middle, self.preview):
            one.setFixedWidth(680)
        self.setLayout(column(STRETCH, row(STRETCH, middle, self.preview, STRETCH), STRETCH))
        desk.import_changed.connect(self.invalidate)

    def refresh(self) -> None:
        self._ways.setVisible(not self.preview.in_use)
        self.preview.setVisible(self.preview.in_use)
        self.editions.set_options(_EDITIONS, self._edition)
        # Avoid Path.exists, which raises for a folder that may not be read.
        shown = self.recent.show(filter(os.path.exists, self.desk.campaigns.recent()))
        self._recent_heading.setVisible(bool(shown))
        self._other.set_text("Open another…" if shown else "Open a campaign…")

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # A GM with recent campaigns is probably here to name a new one, so focus that field.
        if not event.spontaneous():
            (self.name if self.recent.widgets else self).setFocus()

    def _recent_chip(self, path: Path) -> Chip:
        chip = Chip(path.stem, partial(self.desk.open, path), tip=str(path))
        chip.setMaximumWidth(220)
        return chip

    def _pick_edition(self, edition: str) -> None:
        self._edition = edition
        self.refresh()

    def _begin(self) -> None:
        if self.desk.campaigns.start(self.name.text(), self._edition):
            self.name.clear()
