"""A throw's choices, each with its cost, and the result once one is taken."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple, Self

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QWidget

from moondice.rules.dice import Die
from moondice.rules.engine.controls import Offer
from moondice.rules.views.audience import SeenLine
from moondice.rules.views.roll_card import CardResult, RollCard, other_choices
from moondice.ui.desk import Desk
from moondice.ui.widgets import paint, theme
from moondice.ui.widgets.announcing import announce
from moondice.ui.widgets.buttons import MenuChip, MenuItem, Pressable
from moondice.ui.widgets.layout import STRETCH, Flow, Keyed, column, row
from moondice.ui.widgets.text import Policy
from moondice.ui.widgets.theme import Tone

_PAD, _CAPTION, _HEAD = 12, 20, 42
_KEYS = ("←", "→", "↓")


class ChoiceText(NamedTuple):
    """What a choice's card says."""

    headline: str = ""
    tone: Tone = "text"
    dice: tuple[Die, ...] = ()
    meaning: str = ""
    lines: Sequence[SeenLine] = ()
    caption: str = ""
    key: str = ""
    warnings: Sequence[SeenLine] = ()

    @classmethod
    def of(cls, result: CardResult, key: str = "") -> Self:
        seen = result.seen
        return cls(
            headline=seen.headline,
            tone=theme.outcome_tone(seen.outcome),
            dice=result.dice,
            meaning=result.meaning,
            lines=seen.lines,
            caption=seen.caption,
            key=key,
            warnings=seen.warnings,
        )


class ChoiceCard(Pressable):
    """A button that shows one choice with its costs. Disabled, it shows a result."""

    def __init__(self) -> None:
        super().__init__()
        self.face = ChoiceText()
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(Policy.Preferred)
        policy.setVerticalPolicy(Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_face(self, face: ChoiceText) -> None:
        if face != self.face:
            self.face = face
            self.setAccessibleName(f"{face.caption}: {face.headline}".strip(": "))
            self.setAccessibleDescription(". ".join(text for text, _ in self._words()))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(180, self.heightForWidth(180))

    def heightForWidth(self, width: int) -> int:
        font, room = theme.font("body", 15), width - 2 * _PAD
        words = sum(paint.wrapped_height(text, font, room) for text, _ in self._words())
        caption = _CAPTION if self.face.caption else 0
        return ceil(2 * _PAD - 4 + caption + _HEAD + words)

    def paint(self, painter: QPainter) -> None:
        face, live = self.face, self.isEnabled()
        edge: Tone = "moon" if any(die.is_moon for die in face.dice) else "line"
        edge = "text" if self.hovered and edge == "line" else edge
        paint.paint_box(
            painter, self.rect(), "raised" if live else "card", edge, width=2 if self.hovered else 1
        )
        rest = QRectF(self.rect()).adjusted(_PAD, _PAD - 4, -_PAD, 0)
        if face.caption:
            line = QRectF(rest.x(), rest.y(), rest.width() - 24, _CAPTION)
            paint.paint_text(painter, line, face.caption, theme.font("caps"), "quiet")
            if face.key:
                paint.paint_key(painter, rest.right(), line.center().y(), face.key)
            rest.setTop(line.bottom())
        self._paint_headline(painter, QRectF(rest.x(), rest.y(), rest.width(), _HEAD))
        rest.setTop(rest.top() + _HEAD)
        font = theme.font("body", 15)
        for text, tone in self._words():
            paint.paint_text(painter, rest, text, font, tone, paint.TOP_LEFT, wrap=True)
            rest.setTop(rest.top() + paint.wrapped_height(text, font, rest.width()))

    def _paint_headline(self, painter: QPainter, line: QRectF) -> None:
        for die in self.face.dice:
            paint.paint_die(painter, QRectF(line.x() - 2, line.y(), 36, _HEAD), die)
            line.setLeft(line.left() + 36)
        if self.face.dice:
            line.setLeft(line.left() + 5)
        font = paint.fitted_font("title", 28, self.face.headline, line.width(), least=15)
        paint.paint_text(painter, line, self.face.headline, font, self.face.tone)

    def _words(self) -> list[tuple[str, Tone]]:
        words: list[tuple[str, Tone]] = [(one.text, "warning") for one in self.face.warnings]
        words += [(self.face.meaning, "text")] if self.face.meaning else []
        return words + [(one.text, "moon" if one.silver else "quiet") for one in self.face.lines]


class ChoicesView(QWidget):
    """The choices on offer, which the arrow keys also take, or else the result."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.offers: list[Offer] = []
        self._announced = ""
        self.cards: Keyed[int, ChoiceCard] = Keyed(Flow(cell=180), self._make, reuse=True)
        self.result = ChoiceCard()
        self.result.setEnabled(False)
        self.others = MenuChip("Take another die", self._other_choices, look="plain")
        # Use shortcuts, because a button or a scroll area would take arrow keys for itself.
        self._keys = [
            QShortcut(QKeySequence(key), self, partial(self.take, index))
            for index, key in enumerate(("Left", "Right", "Down"))
        ]
        self.setLayout(column(self.cards.layout, self.result, row(STRETCH, self.others), gap=3))

    def show_card(self, card: RollCard) -> None:
        self.offers = [choice.offer for choice in card.choices]
        for index, widget in self.cards.show(range(len(card.choices))).items():
            key = _KEYS[index] if index < len(_KEYS) else ""
            widget.show_face(ChoiceText.of(card.choices[index].result, key))
        if card.result:
            self.result.show_face(ChoiceText.of(card.result))
        self._arm_keys()
        self.result.setVisible(card.result is not None)
        self.others.setVisible(card.has_other_choices)
        self._announce([self.result] if card.result else self.cards.widgets.values())

    def take(self, index: int) -> None:
        if self.isVisible() and index < len(self.offers):
            self._desk.take(self.offers[index])

    def _announce(self, cards: Iterable[ChoiceCard]) -> None:
        words = " ".join(f"{one.accessibleName()}. {one.accessibleDescription()}" for one in cards)
        if words and words != self._announced:
            announce(self, words)
        self._announced = words

    def _arm_keys(self) -> None:
        for index, key in enumerate(self._keys):
            key.setEnabled(index < len(self.offers))

    def _make(self, index: int) -> ChoiceCard:
        card = ChoiceCard()
        card.on_click = partial(self.take, index)
        return card

    def _other_choices(self) -> list[MenuItem]:
        dice = self._desk.dice
        offers = other_choices(self._desk.game, dice.roll) if dice.roll else []
        return [(one.label, partial(dice.change, one.move)) for one in offers]
