"""One handout, open on the page: a picture with its pins, or a letter."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.handouts import (
    rename_handout,
    show_pin,
    take_back_handout,
    write_letter,
)
from moondice.rules.frozen import Id
from moondice.rules.model.handout import Handout
from moondice.rules.views.audience import THE_GM, Viewer
from moondice.rules.views.handout import seen_handout
from moondice.ui.desk import Desk
from moondice.ui.pages.handouts.map import ZOOM_STEP, MapView
from moondice.ui.second_screen.handout import letter_fits
from moondice.ui.view import View
from moondice.ui.widgets.buttons import Chip, MenuChip, MenuItem
from moondice.ui.widgets.layout import Flow, Keyed, boxed, column, row, scrolling
from moondice.ui.widgets.paint import CENTRE
from moondice.ui.widgets.text import Editable, Label, Notes, Policy

_MAP_HINT = "Scroll to zoom, drag to pan, double-click for a pin."
_LETTER_HINT = "The players see these words, and not the name."
_TOO_LONG = "This is too long for the players’ screen, which cuts its end off. Make it two letters."
_PINS_HEIGHT = 64  # fits two rows of pin switches; any more scroll


class HandoutEditor(View):
    """A handout's name, and the button that shows it. Subclasses add its content."""

    def __init__(self, desk: Desk, id: Id) -> None:
        super().__init__(desk, id)
        self.name = Editable(desk.doing(rename_handout, id), "Its name, for you alone", "title")
        self.showing = Chip("", self._toggle)
        self.delete = Chip("Delete", partial(desk.do, delete, id), look="plain")
        take_back = partial(desk.do, take_back_handout, id)
        self.take_back = Chip("Take it off the phones", take_back, look="plain")
        self.head = row(self.take_back, self.showing)
        self.head.insertWidget(0, self.name, 1)

    @property
    def handout(self) -> Handout:
        return self.game.find(self.subject, Handout)

    def refresh(self) -> None:
        shown = self.handout.shown
        self.name.set_text(self.handout.name)
        self.showing.set_text("Take it down" if shown else "Show the players")
        self.showing.set_look("chip" if shown else "primary")
        self.take_back.setVisible(bool(self.handout.last_shown) and not shown)

    def settle(self) -> None:
        """Submit any change that is on screen but not yet saved, such as a zoom."""

    def _toggle(self) -> None:
        self.settle()
        self.desk.screen.put_up(self.subject)


class LetterEditor(HandoutEditor):
    """The editor for a letter's text."""

    def __init__(self, desk: Desk, id: Id) -> None:
        super().__init__(desk, id)
        self.words = Notes(self._write, "What the letter says")
        self.words.setMaximumHeight(10_000)
        self.words.setSizePolicy(Policy.Expanding, Policy.Expanding)
        self.hint = Label("", "small", "quiet", wrap=True)
        foot = row(self.delete)
        foot.insertWidget(0, self.hint, 1)
        self.setLayout(column(self.head, self.words, foot))

    def refresh(self) -> None:
        super().refresh()
        self.words.set_text(self.handout.text)
        if letter_fits(self.handout.text):
            self.hint.set_text(_LETTER_HINT, "quiet")
        else:
            self.hint.set_text(_TOO_LONG, "warning")

    def _write(self, text: str) -> None:
        if self.subject in self.game.campaign.handouts:
            self.desk.do(write_letter, self.subject, text)


class PictureEditor(HandoutEditor):
    """A picture, above its zoom and a switch for each of its pins."""

    def __init__(self, desk: Desk, id: Id) -> None:
        super().__init__(desk, id)
        self.map = MapView(desk)
        tool = partial(Chip, look="plain")
        out = tool("−", partial(self.map.zoom, 1 / ZOOM_STEP**2), role="lead")
        closer = tool("+", partial(self.map.zoom, ZOOM_STEP**2), role="lead")
        out.setAccessibleName("Zoom out")
        closer.setAccessibleName("Zoom in")
        whole, pin = tool("Fit", self.map.show_all), tool("Add a pin", self.map.ask_for_pin)
        hint = Label(_MAP_HINT, "small", "quiet", align=CENTRE)
        hint.setSizePolicy(Policy.Ignored, Policy.Fixed)
        tools = row(out, closer, whole, pin, self.delete)
        tools.insertWidget(4, hint, 1)
        self.pins: Keyed[int, _PinSwitch] = Keyed(Flow(gap=5), partial(_PinSwitch, self))
        self._pins = scrolling(boxed(self.pins.layout))
        self._pins.setFixedHeight(_PINS_HEIGHT)
        self.setLayout(column(self.head, self.map, tools, self._pins))

    def refresh(self) -> None:
        super().refresh()
        pins = self.handout.pins
        self.map.show_picture(self.subject, seen_handout(Viewer(self.game, THE_GM), self.handout))
        for place, switch in self.pins.show(range(len(pins))).items():
            switch.chip.set_text(
                f"{pins[place].name}: {'shown' if pins[place].shown else 'hidden'}"
            )
            switch.chip.set_on(pins[place].shown)
            switch.menu.setAccessibleName(f"More for {pins[place].name}")
        self._pins.setVisible(bool(pins))

    def settle(self) -> None:
        self.map.settle()

    def toggle_pin(self, place: int) -> None:
        self.settle()
        self.desk.do(show_pin, self.subject, place, not self.handout.pins[place].shown)


class _PinSwitch(QWidget):
    """A button that shows or hides one pin, beside a menu that can rename or remove it."""

    def __init__(self, editor: PictureEditor, place: int) -> None:
        super().__init__()

        def lines() -> list[MenuItem]:
            return editor.map.pin_menu(place)

        self.chip = Chip("", partial(editor.toggle_pin, place), role="small")
        self.chip.setMaximumWidth(210)
        self.menu = MenuChip("", lines, look="plain", role="small")
        self.setLayout(row(self.chip, self.menu, gap=0))
