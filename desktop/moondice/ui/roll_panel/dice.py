"""The dice in hand, and the ways to give them: clicking, typing, the app's roll, a photo."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache
from PySide6.QtWidgets import QWidget

from moondice.rules.dice import Die, DieKind, write_dice
from moondice.rules.views.roll_card import kept_dice
from moondice.ui.desk import Desk
from moondice.ui.roll_panel.logo import LogoChooser
from moondice.ui.roll_panel.photos import paste_photo, pick_photo
from moondice.ui.roll_panel.picture import paint_unread_die
from moondice.ui.widgets.buttons import Action, Chip, MenuChip, Pressable
from moondice.ui.widgets.layout import STRETCH, Card, Flow, Keyed, boxed, column, row
from moondice.ui.widgets.paint import paint_die, smooth
from moondice.ui.widgets.text import Field, Label, heading, paragraph
from moondice.ui.widgets.theme import Tone, colour

_OVER_THE_DICE, _UNDER_THE_DICE = 0, 2  # where the faces go in the column
_OVERTAKEN = (
    "A phone changed the roll while you typed, so those dice have not counted. "
    "Enter gives them to the roll that is on show now."
)


class DieButton(Pressable):
    """One die, with a ring if it is kept, unsure or being corrected."""

    def __init__(self, side: int, on_click: Action) -> None:
        super().__init__(on_click)
        self.die = Die(value=1)
        self._ring: Tone | None = None
        self._unread = False
        self.setFixedSize(side, side)

    def show_die(self, die: Die, ring: Tone | None = None, note: str = "") -> None:
        self.setAccessibleName(f"{die.kind} die {die.value} {note}".strip())
        if (die, ring, False) != (self.die, self._ring, self._unread):
            self.die, self._ring, self._unread = die, ring, False
            self.update()

    def show_unread(self, ring: Tone) -> None:
        self.setAccessibleName("a die that could not be read")
        self._ring, self._unread = ring, True
        self.update()

    def paint(self, painter: QPainter) -> None:
        if self._unread:
            paint_unread_die(painter, self.rect(), self._ring or "partial")
            return
        painter.drawPixmap(0, 0, self._picture(self._ring or ("rim" if self.hovered else None)))

    def _picture(self, ring: Tone | None) -> QPixmap:
        """Cached, since the same six faces are painted for every roll."""
        side, ratio, picture = self.width(), self.devicePixelRatioF(), QPixmap()
        key = f"{self.die.kind} die {self.die.value} {ring} {side} {ratio} {colour('pip').name()}"
        if not QPixmapCache.find(key, picture):
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with smooth(picture) as painter:
                paint_die(painter, self.rect(), self.die, ring)
            QPixmapCache.insert(key, picture)
        return picture


class Faces(QWidget):
    """The six faces of one kind of die."""

    def __init__(self, kind: DieKind, on_pick: Callable[[Die], object]) -> None:
        super().__init__()
        self.buttons = {}
        for die in (Die(value=value, kind=kind) for value in range(1, 7)):
            self.buttons[die.value] = DieButton(31, partial(on_pick, die))
            self.buttons[die.value].show_die(die)
        self.setLayout(row(*self.buttons.values(), gap=0))


class DiceField(Field):
    """Where dice are typed. Esc empties it."""

    def give_way(self) -> None:
        """Keep the text on show, but let the next key replace it."""
        self.setModified(False)
        self.selectAll()

    def escape(self) -> None:
        self.clear()
        super().escape()


class DiceView(QWidget):
    """The dice on show, which a click corrects, and the ways to give more."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._feed = desk, desk.dice
        self._correcting: int | None = None
        self._serial: int | None = None  # the serial of the roll on show
        self._thrown = False
        self.overtaken = False  # a phone has changed the roll under the dice that are being typed
        self.dice: Keyed[int, DieButton] = Keyed(
            Flow(gap=3), lambda index: DieButton(54, partial(self._select, index)), reuse=True
        )
        self._hint = Label("Click a die to correct it", "small", "quiet")
        discard = Chip("Throw again", self._feed.discard, look="plain", role="small", key="⌫")
        aside = column(STRETCH, self._hint, discard, STRETCH, gap=0)
        aside.setAlignment(self._hint, Qt.AlignmentFlag.AlignRight)
        aside.setAlignment(discard, Qt.AlignmentFlag.AlignRight)
        held = row()
        held.addLayout(self.dice.layout, 1)
        held.addLayout(aside)
        self.held = boxed(held)

        self.trouble = paragraph(tone="warning")
        self.accept = Chip("As they lie", self._feed.accept, key="Enter")
        trouble = row()
        trouble.addWidget(self.trouble, 1)
        trouble.addWidget(self.accept)
        self._trouble = boxed(trouble)

        self._ask = heading("")
        self.remove = Chip("Not a die", partial(self._pick, None), look="plain", role="small")
        self.faces = {kind: Faces(kind, self._pick) for kind in ("ordinary", "moon")}
        faces = row(self.faces["ordinary"], STRETCH, self.faces["moon"], gap=0)
        self._faces = Card(column(row(self._ask, STRETCH, self.remove), faces, gap=3), None)

        self.field = DiceField("Type dice")
        self.field.returnPressed.connect(self._typed)
        self.roll_for_me = Chip("Roll for me", self._feed.roll_for_me, key="Ctrl+R")
        photos = desk.photos
        ways = [
            ("Open a photo…", partial(pick_photo, desk)),
            ("Paste a photo", partial(paste_photo, desk)),
        ]
        self._photo = MenuChip("Photo", lambda: [*ways, ("Try a sample", photos.read_sample)])
        entry = row(self.field, self.roll_for_me, self._photo, gap=5)
        self._column = column(self._faces, self.held, self._trouble, LogoChooser(desk), entry)
        self.setLayout(self._column)

    def refresh(self) -> None:
        tray, roll, dice = self._feed.tray, self._feed.roll, self._feed.dice
        self._follow_roll(*((roll.serial, bool(roll.throw)) if roll else (None, False)))
        if self._correcting is not None and self._correcting >= len(dice):
            self._correcting = None
        kept = kept_dice(self._desk.game, roll) if roll else ()
        # Shrink the dice so that six fit on one line.
        side = 54 if len(dice) <= 4 else 42 if len(dice) == 5 else 35
        for index, button in self.dice.show(range(len(dice))).items():
            if index in tray.unread:
                button.show_unread("text" if index == self._chosen else "partial")
            elif index == self._correcting:
                button.show_die(dice[index], "text", "being corrected")
            elif tray.held and not tray.held[index].sure:
                button.show_die(dice[index], "partial", "unsure")
            else:
                button.show_die(dice[index], *(("ember", "kept") if index in kept else ()))
            button.setFixedSize(side, side)
            button.show()  # Qt would show it later, which costs a second repaint
        self.held.setVisible(bool(dice))
        self.trouble.set_text(tray.trouble)
        self._trouble.setVisible(bool(tray.trouble))
        self.accept.setVisible(not tray.unread)

        waiting = roll is not None and roll.throw is None
        correcting = self._chosen is not None
        # While dice are clicked in, keep the faces above them, so none moves under the pointer.
        line = _UNDER_THE_DICE if correcting else _OVER_THE_DICE
        if (waiting or correcting) and self._column.indexOf(self._faces) != line:
            self._column.removeWidget(self._faces)
            self._column.insertWidget(line, self._faces)
        self._faces.setVisible(waiting or correcting)
        self._ask.set_text("That die shows" if correcting else "Click the faces thrown")
        self.remove.setVisible(correcting)
        moon = bool(tray.pool and tray.pool.moon) or any(die.is_moon for die in dice)
        alone = bool(tray.pool and tray.pool.moon_alone)
        self.faces["moon"].setVisible(moon)
        self.faces["ordinary"].setVisible(correcting or not alone)
        self.roll_for_me.setVisible(waiting)
        self._photo.set_text("Reading…" if self._desk.photos.busy else "Photo")
        example = write_dice(dice) if dice and not tray.held else "642"
        example = "5 4 m6" if moon and not alone and not dice else example
        self.field.setPlaceholderText(f"Type dice, like {example}")

    def _follow_roll(self, serial: int | None, thrown: bool) -> None:
        another = serial != self._serial
        if another:
            self._correcting = None
        if self._desk.from_phone:
            typing = self.field.isModified() and bool(self.field.text())
            self.overtaken |= typing and (another or thrown != self._thrown)
        elif another:
            self.overtaken = False
            if self._serial is not None:
                self.field.give_way()  # the typed dice were meant for another roll
        self._serial, self._thrown = serial, thrown

    @property
    def _chosen(self) -> int | None:
        """The die that a click on a face sets: the selected one, or else the first unread one."""
        if self._correcting is not None:
            return self._correcting
        return next(iter(self._feed.tray.unread), None)

    def start_typing(self, text: str) -> None:
        self.field.setFocus()
        if not self.field.isModified():
            self.field.selectAll()
        self.field.insert(text)

    def _typed(self) -> None:
        overtaken, self.overtaken = self.overtaken, False
        if not self.field.text().strip():
            self._feed.accept()
        elif overtaken:
            self._desk.tell(_OVERTAKEN, bad=True)
        elif self._feed.add_typed(self.field.text()):
            self.field.escape()
        else:
            self.field.give_way()

    def _select(self, index: int) -> None:
        self._correcting = None if index == self._correcting else index
        self.refresh()

    def _pick(self, die: Die | None) -> None:
        index, self._correcting = self._chosen, None
        if index is not None:
            self._feed.correct(index, die)
            self.refresh()  # even if it was the same face, and so changed nothing
        elif die:
            self._feed.add_clicked(die)
