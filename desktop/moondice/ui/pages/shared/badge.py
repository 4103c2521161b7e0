"""A variant's note on a character, with its small clock."""

from PySide6.QtWidgets import QWidget

from moondice.rules.engine.additions import Badge
from moondice.rules.words import dotted
from moondice.ui.desk import Desk
from moondice.ui.widgets.gauges import ClockFace
from moondice.ui.widgets.layout import STRETCH, column, row
from moondice.ui.widgets.paint import RIGHT
from moondice.ui.widgets.text import Label, set_tip


class BadgeView(QWidget):
    """A badge's name and detail, beside its clock if it has one."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._badge = desk, Badge("")
        self.name = Label("", "small", align=RIGHT)
        self.detail = Label("", "small", "quiet", align=RIGHT)
        self.clock = ClockFace("", self._fill, side=38)
        words = column(STRETCH, self.name, self.detail, STRETCH, gap=0)
        self.setLayout(row(words, self.clock, gap=6))

    def show_badge(self, badge: Badge) -> None:
        self._badge = badge
        count = f" {badge.filled}/{badge.size}" if badge.size else ""
        self.name.set_text(badge.name + count, "moon" if badge.silver else "text")
        self.detail.show_text(dotted(badge.detail, "secret" if badge.secret else ""))
        set_tip(self, f"{self.name.text()}\n{self.detail.text()}".strip())
        self.clock.name, self.clock.tone = badge.name, "moon" if badge.silver else "ember"
        self.name.setMinimumWidth(min(self.name.sizeHint().width(), 90))
        self.clock.set_value(badge.filled, badge.size)
        self.clock.setVisible(badge.size > 0)

    def _fill(self, filled: int) -> None:
        if self._badge.fill:
            self._desk.submit(self._badge.fill(filled))
