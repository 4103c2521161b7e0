"""The Settings page: a section for each part that has one."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from moondice.ui.desk import Desk
from moondice.ui.pages.shared.frame import readable, top_bar
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chips
from moondice.ui.widgets.layout import STRETCH, column, scrolling


class SettingsPage(QWidget):
    """A tab for each section of Settings. A section is made when it is first opened."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._makers = desk.parts.settings
        self.sections: dict[str, QWidget] = {}
        self.tabs = Chips(self.reveal)
        self._stack = QStackedWidget()
        self.setLayout(column(top_bar(self.tabs), self._stack, gap=0))
        self.reveal(next(iter(self._makers)))

    def reveal(self, title: str) -> None:
        if title not in self.sections:
            self.sections[title] = self._makers[title]()
            body = column(self.sections[title], STRETCH, pad=theme.PAD)
            self._stack.addWidget(scrolling(readable(body)))
        self._stack.setCurrentIndex(list(self.sections).index(title))
        self.tabs.set_options({one: one for one in self._makers}, title)
