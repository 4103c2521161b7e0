"""A throw's choices, each with its cost, and the result once one is taken."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QWidget

from moondice.rules.choices import Choice
from moondice.rules.dice import Die, write_dice
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.roll_kind import choice_caption, kind_of_roll
from moondice.rules.engine.rolling import all_choices, best_choices, choose
from moondice.rules.engine.warnings import choice_warnings
from moondice.rules.model.pending import Line, Roll
from moondice.rules.views.roll import costs_of
from moondice.ui.desk import Desk
from moondice.ui.widgets import paint, theme
from moondice.ui.widgets.buttons import MenuChip, MenuItem, Pressable
from moondice.ui.widgets.layout import STRETCH, Flow, Keyed, column, row
from moondice.ui.widgets.text import Policy
from moondice.ui.widgets.theme import Tone

_PAD, _CAPTION, _HEAD = 12, 20, 42
_KEYS = ("←", "→", "↓")


@dataclass(frozen=True)
class Face:
    """What a choice's card says."""

    headline: str = ""
    tone: Tone = "text"
    dice: tuple[Die, ...] = ()
    meaning: str = ""
    lines: Sequence[Line] = ()
    caption: str = ""
    key: str = ""
    warnings: Sequence[Line] = ()


class ChoiceCard(Pressable):
    def __init__(self) -> None:
        super().__init__()
        self.face = Face()
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(Policy.Preferred)
        policy.setVerticalPolicy(Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_face(self, face: Face) -> None:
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
        return ceil(2 * _PAD - 4 + _CAPTION * bool(self.face.caption) + _HEAD + words)

    def paint(self, painter: QPainter) -> None:
        face, live = self.face, self.isEnabled()
        edge: Tone = "moon" if any(die.is_moon for die in face.dice) else "line"
        edge = "text" if self.hovered and edge == "line" else edge
        paint.paint_box(
            painter, self.rect(), "raised" if live else "card", edge, width=1 + self.hovered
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
        line.setLeft(line.left() + 5 * bool(self.face.dice))
        font = paint.fitted_font("title", 28, self.face.headline, line.width(), least=15)
        paint.paint_text(painter, line, self.face.headline, font, self.face.tone)

    def _words(self) -> list[tuple[str, Tone]]:
        words: list[tuple[str, Tone]] = [(one.text, "warning") for one in self.face.warnings]
        words += [(self.face.meaning, "text")] if self.face.meaning else []
        return words + [(one.text, "moon" if one.silver else "quiet") for one in self.face.lines]


class ChoicesView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._choices: list[Choice] = []
        self.cards: Keyed[int, ChoiceCard] = Keyed(Flow(cell=180), self._make, reuse=True)
        self.result = ChoiceCard()
        self.result.setEnabled(False)
        self.others = MenuChip("Take another die", self._other_choices, look="plain")
        # Shortcuts, because a button or a scroll area would take arrow keys for itself.
        self._keys = [
            QShortcut(QKeySequence(key), self, partial(self.take, place))
            for place, key in enumerate(("Left", "Right", "Down"))
        ]
        self.setLayout(column(self.cards.layout, self.result, row(STRETCH, self.others), gap=3))

    def show_roll(self, game: Game, roll: Roll) -> None:
        self._choices = [] if roll.result else best_choices(game, roll)
        kind = kind_of_roll(game, roll)
        for place, card in self.cards.show(range(len(self._choices))).items():
            choice = self._choices[place]
            verdict = kind.verdict(game, roll, choice)
            face = Face(
                kind.headline(game, roll, choice),
                theme.outcome_tone(verdict.outcome),
                verdict.dice,
                kind.meaning(game, roll, choice),
                costs_of(game, choice),
                choice_caption(game, roll, choice),
                _KEYS[place] if place < len(_KEYS) else "",
                choice_warnings(game, choice),
            )
            card.show_face(face)
        if result := roll.result:
            verdict = kind.verdict(game, roll, result.choice)
            tone, dice = theme.outcome_tone(verdict.outcome), verdict.dice
            self.result.show_face(Face(result.headline, tone, dice, result.meaning, result.lines))
        self._arm_keys()
        self.result.setVisible(result is not None)
        self.others.setVisible(len(all_choices(game, roll)) > max(1, len(self._choices)))

    def show_plain(self, face: Face) -> None:
        self._choices = []
        self._arm_keys()
        self.cards.show([])
        self.result.show_face(face)
        self.result.show()
        self.others.hide()

    def take(self, place: int) -> None:
        if self.isVisible() and place < len(self._choices):
            self._desk.do(choose, self._choices[place])

    def _arm_keys(self) -> None:
        for place, key in enumerate(self._keys):
            key.setEnabled(place < len(self._choices))

    def _make(self, place: int) -> ChoiceCard:
        card = ChoiceCard()
        card.on_click = partial(self.take, place)
        return card

    def _other_choices(self) -> list[MenuItem]:
        game, roll = self._desk.game, self._desk.dice.roll
        if roll is None:
            return []
        shown = [roll.result.choice] if roll.result else self._choices
        kind = kind_of_roll(game, roll)
        return [
            (
                f"{write_dice(_kept(roll, one))}: {kind.headline(game, roll, one)}",
                partial(self._desk.dice.change, move(choose, one)),
            )
            for one in all_choices(game, roll)
            if one not in shown
        ]


def _kept(roll: Roll, choice: Choice) -> tuple[Die, ...]:
    return tuple(roll.throw.dice[place] for place in choice.kept) if roll.throw else ()
