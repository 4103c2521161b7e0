"""A character's attributes and actions, each a click from being rolled."""

from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from moondice.rules.core.rolls.traits import roll_trait
from moondice.rules.frozen import Id
from moondice.rules.sheets.actions import ATTRIBUTES
from moondice.rules.sheets.character import Character
from moondice.rules.words import capital
from moondice.ui import theme
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.layout import column, row
from moondice.ui.widgets.paint import RIGHT, paint_box, paint_dots, paint_text
from moondice.ui.widgets.text import Policy

_DOT_PITCH = 12


class Rating(Pressable):
    def __init__(self, trait: str, on_click: Action) -> None:
        super().__init__(on_click)
        self.trait, self.dots = trait, -1
        self.setCheckable(True)
        self.setSizePolicy(Policy.Ignored, Policy.Fixed)

    def set_dots(self, dots: int) -> None:
        if dots != self.dots:
            self.dots = dots
            verb = "Resist with" if self.trait in ATTRIBUTES else "Roll"
            self.setAccessibleName(f"{verb} {capital(self.trait)}: {dots}")
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, 20)

    def paint(self, painter: QPainter) -> None:
        if self.isChecked() or self.hovered:
            paint_box(painter, self.rect(), "chosen" if self.isChecked() else "raised", radius=4)
        inside = QRectF(self.rect()).adjusted(4, 0, -4, 0)
        if self.trait in ATTRIBUTES:
            tone: theme.Tone = "text" if self.isChecked() else "quiet"
            paint_text(painter, inside, self.trait, theme.font("caps"), tone)
            paint_text(painter, inside, f"{self.dots}d", theme.font("small"), tone, RIGHT)
            return
        paint_text(painter, inside, capital(self.trait), theme.font("body", 15))
        size = max(4, self.dots)
        inside.setLeft(inside.right() + 2 - min(4 * _DOT_PITCH, inside.width() - 60))
        paint_dots(painter, inside.translated(1, 0.5), size, self.dots)


class Ratings(QWidget):
    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__()
        self.buttons: dict[str, Rating] = {}
        self._rolling = ""
        for attribute, actions in ATTRIBUTES.items():
            for trait in (attribute, *actions):
                self.buttons[trait] = Rating(trait, partial(desk.do, roll_trait, who, trait))
        columns = [
            column(*(self.buttons[trait] for trait in (attribute, *actions)), gap=0)
            for attribute, actions in ATTRIBUTES.items()
        ]
        self.setLayout(row(*columns, gap=6))

    def show_character(self, character: Character) -> None:
        for trait, button in self.buttons.items():
            button.set_dots(character.rating(trait))

    def mark(self, rolling: str) -> None:
        for trait in {self._rolling, rolling} & self.buttons.keys():
            self.buttons[trait].setChecked(trait == rolling)
        self._rolling = rolling
