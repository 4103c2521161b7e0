"""A tower's latest lines, each beside what it was taken to mean."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from moondice.devices.tower.meanings import OTHER_FORM, UNKNOWN, Meaning, Rejected, Thrown, Trigger
from moondice.host.tower import MONITOR_LINES, Tower
from moondice.ui.widgets import theme
from moondice.ui.widgets.paint import CENTRE, paint_box, paint_text, smooth
from moondice.ui.widgets.theme import Tone

_LINE, _PAD = 20, 8


def _tone(meaning: Meaning) -> Tone:
    if isinstance(meaning, Thrown):
        return "success" if meaning.sure else "partial"
    if isinstance(meaning, Trigger):
        return "success"
    return "warning" if isinstance(meaning, Rejected) else "quiet"


class TowerMonitor(QWidget):
    """Lists the tower's latest lines and their meanings, like a serial monitor."""

    def __init__(self, tower: Tower) -> None:
        super().__init__()
        self._tower = tower
        self.rows: list[tuple[str, str, Tone]] = []
        self.setFixedHeight(MONITOR_LINES * _LINE + 2 * _PAD)
        self.setAccessibleName("The tower's lines")

    def refresh(self) -> None:
        """Retry unrecognised lines with the user's pattern, so that it is tested as it is typed."""
        pattern, self.rows = self._tower.pattern, []
        for heard in self._tower.lines:
            unread = heard.meaning in (UNKNOWN, OTHER_FORM)
            tried = pattern.meaning(heard.line) if pattern and unread else None
            meaning = tried or heard.meaning
            tone = _tone(meaning)
            words = f"Your pattern fits. {meaning}" if tried else str(meaning)
            self.rows.append((heard.line, words, tone))
        self.setAccessibleDescription("; ".join(f"{line}: {said}" for line, said, _ in self.rows))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        font, room = theme.font("small"), self.width() - 3 * _PAD
        with smooth(self) as painter:
            paint_box(painter, self.rect(), "ground", "line", radius=6)
            if not self.rows:
                nothing = "The tower's lines will show here."
                paint_text(painter, self.rect(), nothing, font, "quiet", CENTRE)
            for place, (line, meaning, tone) in enumerate(self.rows):
                left = QRectF(_PAD, _PAD + place * _LINE, room * 0.45, _LINE)
                paint_text(painter, left, line, font)
                right = QRectF(left.right() + _PAD, left.top(), room * 0.55, _LINE)
                paint_text(painter, right, meaning, font, tone)
