"""The preview that a link opens within a notebook page."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QResizeEvent

from moondice.host.search import place_of
from moondice.rules.core.clocks.progress import fill_clock
from moondice.rules.core.crew.factions import faction_tier, status_name
from moondice.rules.core.crew.npcs import set_hidden
from moondice.rules.core.table.handouts import take_down_handout
from moondice.rules.core.table.links import KINDS
from moondice.rules.core.table.notebook import stand_beside_table
from moondice.rules.engine.game import Game
from moondice.rules.frozen import Entity, Id
from moondice.rules.model.campaign import kind_of
from moondice.rules.model.clock import Clock
from moondice.rules.model.faction import Faction, Npc
from moondice.rules.model.handout import Handout
from moondice.rules.model.page import Page
from moondice.rules.words import NUMERALS, capital, dotted, signed
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets.buttons import Action, Chip, Pressable
from moondice.ui.widgets.gauges import ClockFace
from moondice.ui.widgets.layout import STRETCH, Card, Flow, boxed, column, row, scrolling
from moondice.ui.widgets.text import Label

_THUMB = 56
_MOST_HEIGHT = 110  # of the preview's text; longer text scrolls


class _Thumb(Pressable):
    def __init__(self, on_click: Action) -> None:
        super().__init__(on_click)
        self.key, self.image = "", QImage()
        self.setFixedSize(_THUMB, _THUMB)
        self.setAccessibleName("Picture")

    def paint(self, painter: QPainter) -> None:
        size = self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        painter.drawImage(QRectF(0, 0, size.width(), size.height()), self.image)


class Peek(View):
    """A card that previews a link's target, with a button for its most common use in play."""

    watches = ("faction",)

    def __init__(self, desk: Desk, id: Id, close: Action) -> None:
        super().__init__(desk, id)
        self.thumb = _Thumb(self._open)
        self.face = ClockFace("", desk.doing(fill_clock, id), side=_THUMB)
        self.name = Label("", "name", wrap=True)
        self.summary = Label("", "small", "quiet", wrap=True)
        self.words = Label("", "small", wrap=True)
        self._scroll = scrolling(boxed(column(self.words, STRETCH, gap=0)))
        self.act = Chip("", role="small")
        buttons = Flow(gap=5)
        for chip in (self.act, Chip("Open", self._open, role="small")):
            buttons.addWidget(chip)
        shut = Chip("×", close, look="plain", role="lead")
        shut.setAccessibleName("Close")
        top = row(self.thumb, self.face, gap=8)
        top.addLayout(column(self.name, self.summary, STRETCH, gap=0), 1)
        top.addWidget(shut, 0, Qt.AlignmentFlag.AlignTop)
        card = Card(column(top, self._scroll, buttons, gap=5, pad=10), "raised")
        self.setLayout(column(card))

    def refresh(self) -> None:
        game, one = self.game, self.game.find(self.subject, Entity)
        self.name.set_text(game.name_of(one.id))
        self.summary.set_text(_summary(game, one))
        self.words.set_text(_words(one))
        self._scroll.setVisible(bool(self.words.text()))
        self._fit_words()
        self._show_picture(getattr(one, "portrait", "") or getattr(one, "picture", ""))
        self.face.setVisible(isinstance(one, Clock))
        if isinstance(one, Clock):
            self.face.name = one.name
            self.face.set_value(one.filled, one.size)
        label, self.act.on_click = self._action(one)
        self.act.set_text(label)
        self.act.setVisible(bool(label))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_words()

    def _fit_words(self) -> None:
        self._scroll.setFixedHeight(min(_MOST_HEIGHT, self.words.heightForWidth(self.width() - 30)))

    def _show_picture(self, key: str) -> None:
        self.thumb.setVisible(bool(key))
        if key and key != self.thumb.key:
            image = QImage.fromData(self.desk.campaign.picture(key) or b"")
            smooth = Qt.TransformationMode.SmoothTransformation
            self.thumb.key, self.thumb.image = key, image.scaledToWidth(3 * _THUMB, smooth)
            self.thumb.update()

    def _action(self, one: Entity) -> tuple[str, Action | None]:
        desk = self.desk
        if isinstance(one, Faction | Npc) and one.hidden:
            return "The crew meets them", partial(desk.do, set_hidden, one.id, False)
        if isinstance(one, Handout) and one.shown:
            return "Take it down", partial(desk.do, take_down_handout)
        if isinstance(one, Handout):
            return "Show the players", partial(desk.screen.show_handout, one.id)
        if isinstance(one, Page) and not one.beside_table:
            return "Put it beside the Table", partial(desk.do, stand_beside_table, one.id)
        return "", None

    def _open(self) -> None:
        place = place_of(self.game, self.subject)
        self.desk.show_page(place.page, place.subject)


def _summary(game: Game, one: Entity) -> str:
    unmet = "Hidden until met" if getattr(one, "hidden", False) else ""
    if isinstance(one, Faction):
        status = f"{signed(one.status)} {status_name(game, one.status)}"
        return dotted(f"Tier {NUMERALS[faction_tier(game, one)]}", status, unmet)
    if isinstance(one, Npc):
        quality = "" if one.quality is None else f"Quality {one.quality}"
        return dotted(game.name_of(one.faction or ""), quality, unmet) or "Person"
    if isinstance(one, Clock):
        return dotted(f"{one.filled}/{one.size}", "Archived" if one.archived else one.visibility)
    if isinstance(one, Handout):
        return dotted("Picture" if one.picture else "Letter", "On show" if one.shown else "")
    return capital(KINDS[kind_of(one.id)])


def _words(one: Entity) -> str:
    if isinstance(one, Handout):
        return one.text
    parts = {"Players know": "known", "Notes": "notes", "Secrets": "secrets"}
    texts = {title: getattr(one, field, "") for title, field in parts.items()}
    return "\n".join(f"{title}: {text}" for title, text in texts.items() if text)
