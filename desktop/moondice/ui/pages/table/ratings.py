"""A character's attributes and actions, each a click from being rolled."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QWidget

from moondice.rules.core.rolls.traits import roll_trait
from moondice.rules.frozen import Id
from moondice.rules.model.actions import ATTRIBUTES
from moondice.rules.model.character import Character
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Pressable
from moondice.ui.widgets.paint import RIGHT, paint_box, paint_dots, paint_text
from moondice.ui.widgets.text import Policy


class _Dimensions(NamedTuple):
    """The measures of one size of button, in pixels."""

    height: int
    letters: int
    pitch: int  # of the dots
    gap: int  # between columns


_USUAL, _LARGE = _Dimensions(20, 15, 12, 6), _Dimensions(28, 19, 19, 16)
_LEAST_FOR_DOTS = 28  # with less width than this, a rating shows as a number instead of dots


class Rating(Pressable):
    """A button that rolls one action, or resists with one attribute."""

    def __init__(self, trait: str, on_click: Action) -> None:
        super().__init__(on_click)
        self.trait, self.dots, self.measures = trait, -1, _USUAL
        self.setCheckable(True)
        self.setSizePolicy(Policy.Ignored, Policy.Fixed)

    def set_dots(self, dots: int) -> None:
        if dots != self.dots:
            self.dots = dots
            verb = "Resist with" if self.trait in ATTRIBUTES else "Roll"
            self.setAccessibleName(f"{verb} {capital(self.trait)}: {dots}")
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, self.measures.height)

    def paint(self, painter: QPainter) -> None:
        if self.isChecked() or self.hovered:
            paint_box(painter, self.rect(), "chosen" if self.isChecked() else "raised", radius=4)
        inside, letters = QRectF(self.rect()).adjusted(4, 0, -4, 0), self.measures.letters
        if self.trait in ATTRIBUTES:
            tone: theme.Tone = "text" if self.isChecked() else "quiet"
            paint_text(painter, inside, self.trait, theme.font("caps", letters * 4 // 5), tone)
            dice = theme.font("small", letters - 1)
            paint_text(painter, inside, f"{self.dots}d", dice, tone, RIGHT)
            return
        room = inside.width() - 4.1 * letters  # what is left beside the longest action's name
        name, font = capital(self.trait), theme.font("body", letters)
        if room < _LEAST_FOR_DOTS:
            tone = "warning" if self.dots else "quiet"
            paint_text(painter, inside, str(self.dots), theme.font("strong", letters), tone)
            paint_text(painter, inside.adjusted(10, 0, 4, 0), name, font)
            return
        paint_text(painter, inside, name, font)
        inside.setLeft(inside.right() + 2 - min(4 * self.measures.pitch, room))
        paint_dots(painter, inside.translated(1, 0.5), max(4, self.dots), self.dots)


class Ratings(QWidget):
    """A column of buttons for each attribute and its actions."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__()
        self.buttons: dict[str, Rating] = {}
        self._rolling = ""
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(0)
        for across, (attribute, actions) in enumerate(ATTRIBUTES.items()):
            for down, trait in enumerate((attribute, *actions)):
                self.buttons[trait] = Rating(trait, partial(desk.do, roll_trait, who, trait))
                self._grid.addWidget(self.buttons[trait], down, across)

    def set_large(self, large: bool) -> None:
        measures = _LARGE if large else _USUAL
        self._grid.setHorizontalSpacing(measures.gap)
        for button in self.buttons.values():
            if button.measures != measures:
                button.measures = measures
                button.updateGeometry()

    def show_character(self, character: Character) -> None:
        for trait, button in self.buttons.items():
            button.set_dots(character.rating(trait))

    def mark(self, rolling: str) -> None:
        for trait in {self._rolling, rolling} & self.buttons.keys():
            self.buttons[trait].setChecked(trait == rolling)
        self._rolling = rolling
