"""Teach my dice, for tables whose moon dice are not white or silver; and what a logo means."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from moondice.devices.photos.logo import LOGOS, Logo
from moondice.rules.words import count
from moondice.ui.desk import Desk
from moondice.ui.widgets.buttons import Chip, Chips
from moondice.ui.widgets.layout import STRETCH, column, row
from moondice.ui.widgets.text import heading, paragraph


class TeachView(QWidget):
    """Guides the user in teaching the camera their dice's colours. Leaving the page stops it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._camera = camera = desk.sensors.camera
        self.prompt, self.fault = paragraph(), paragraph(tone="warning")
        self.start = Chip("Teach my dice", lambda: camera.teach(camera.lesson is None))
        self.forget = Chip("Forget them", lambda: camera.set_colours(None), look="plain")
        buttons = row(self.start, self.forget, STRETCH)
        self.setLayout(column(heading("Moon dice"), self.fault, self.prompt, buttons, gap=5))
        desk.camera_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        # A lesson that was left running would swallow the evening's throws.
        if self._camera.lesson:
            self._camera.teach(False)

    def _refresh(self) -> None:
        camera = self._camera
        if camera.lesson and camera.lesson.moon:
            seen = count(len(camera.lesson.moon), "moon die", "moon dice")
            self.prompt.set_text(f"Saw {seen}. Now throw all your other dice.", "text")
        elif camera.lesson:
            self.prompt.set_text("Throw your moon dice, and only those.", "moon")
        elif camera.setup.colours:
            self.prompt.set_text("Moondice knows your dice by their colours.", "success")
        else:
            usual = "White, ivory and silver dice are moon dice. Are yours another colour?"
            self.prompt.set_text(usual, "quiet")
        self.fault.show_text(camera.lesson_fault if camera.lesson else "")
        self.start.set_text("Stop teaching" if camera.lesson else "Teach my dice")
        self.start.setEnabled(camera.is_well or camera.lesson is not None)
        self.forget.setVisible(bool(camera.setup.colours) and not camera.lesson)


class LogoChoice(QWidget):
    """What a logo on a die stands for, in photos as well as under the camera."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._logo = desk.dice.logo
        self._values: dict[str, Logo | None] = {f"The {value}": value for value in LOGOS}
        self._values["Ask me"] = None
        self.choices = Chips(lambda key: self._logo.set(self._values[key]))
        self.setLayout(column(heading("A logo stands for"), self.choices, STRETCH, gap=5))
        desk.camera_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        chosen = next(key for key, value in self._values.items() if value == self._logo.value)
        self.choices.set_options({key: key for key in self._values}, chosen)
