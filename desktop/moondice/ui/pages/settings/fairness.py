"""“Are these dice fair?”: a histogram of the real dice thrown, and a verdict."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.dice import Die, DieKind
from moondice.rules.fairness import FEWEST, judge_fairness, usual_range
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.layout import STRETCH, Card, Flow, column
from moondice.ui.widgets.paint import CENTRE, paint_box, paint_die, paint_text, smooth
from moondice.ui.widgets.text import Label, heading, paragraph
from moondice.ui.widgets.theme import Tone

_DIE, _NUMBER = 26, 20
_TONES: dict[str, Tone] = {"too few": "quiet", "fair": "success", "uneven": "warning"}


class Histogram(QWidget):
    """How often each face came up, over a band that shows the range of fair dice."""

    def __init__(self, kind: DieKind) -> None:
        super().__init__()
        self._kind = kind
        self.faces: Sequence[int] = [0] * 6
        self.setFixedHeight(170)

    def set_faces(self, faces: Sequence[int]) -> None:
        self.faces = faces
        self.setAccessibleName(", ".join(f"{n} of face {face}" for face, n in enumerate(faces, 1)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        dice, pitch = sum(self.faces), self.width() / 6
        low, high = usual_range(dice)
        floor = self.height() - _DIE - _NUMBER - theme.GAP
        scale = floor / max(*self.faces, high, FEWEST / 6)
        with smooth(self) as painter:
            if dice >= FEWEST:
                band = QRectF(0, floor - high * scale, self.width(), (high - low) * scale)
                paint_box(painter, band, "raised", radius=3)
            painter.fillRect(QRectF(0, floor, self.width(), 1), theme.colour("line"))
            for index, seen in enumerate(self.faces):
                middle = pitch * (index + 0.5)
                bar = QRectF(middle - _DIE / 2, floor - seen * scale, _DIE, seen * scale)
                painter.fillRect(bar, theme.colour("moon" if self._kind == "moon" else "ember"))
                die = QRectF(middle - _DIE / 2, floor + theme.GAP, _DIE, _DIE)
                paint_die(painter, die, Die(value=index + 1, kind=self._kind))
                number = QRectF(pitch * index, die.bottom(), pitch, _NUMBER)
                paint_text(painter, number, str(seen), theme.font("small"), "quiet", CENTRE)


class DiceVerdict(Card):
    """The histogram of one kind of die, and whether those dice look fair."""

    def __init__(self, title: str, kind: DieKind) -> None:
        super().__init__()
        self.histogram, self.verdict, self.reason = Histogram(kind), Label("", "name"), paragraph()
        pieces = (heading(title), self.histogram, self.verdict, self.reason, STRETCH)
        self.setLayout(column(*pieces, pad=theme.PAD))

    def set_faces(self, faces: Sequence[int]) -> None:
        verdict = judge_fairness(faces)
        self.histogram.set_faces(faces)
        self.verdict.set_text(verdict.headline, _TONES[verdict.finding])
        self.reason.set_text(verdict.reason)


class Fairness(View):
    """The Settings section that judges the ordinary dice and the moon dice."""

    watches = ("last",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.cards: dict[DieKind, DiceVerdict] = {
            "ordinary": DiceVerdict("Ordinary dice", "ordinary"),
            "moon": DiceVerdict("Moon dice", "moon"),
        }
        grid = Flow(cell=300)
        for card in self.cards.values():
            grid.addWidget(card)
        note = paragraph(
            "Every real die in the journal, except in throws that were only called, or undone. "
            "The band is where fair dice put a face 19 times in 20."
        )
        self.setLayout(column(note, grid))

    def refresh(self) -> None:
        self.desk.attempt(self._count)

    def _count(self) -> None:
        if self.desk.file:
            for kind, faces in self.desk.file.faces().items():
                self.cards[kind].set_faces(faces)
