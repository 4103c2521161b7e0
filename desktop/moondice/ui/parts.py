"""What each part of the window adds to it: pages, commands, and widgets in named places."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from moondice.ui.widgets.buttons import Action

Menu = Literal["File", "Edit", "Play", "Dice", "Screen", "Go", "Help"]


class Command(NamedTuple):
    """A line in a menu, which Ctrl+K also finds."""

    title: str
    run: Action
    menu: Menu
    keys: str = ""
    usual_keys: QKeySequence.StandardKey | None = None  # the platform's own, which work as well
    needs_campaign: bool = True
    # The command opens a line to type in, so its key runs it without the usual pause.
    asks_words: bool = False
    # The command would use up any dice in the tray, so its key is ignored while there are some.
    takes_dice: bool = False

    @property
    def has_typing_key(self) -> bool:
        """Whether its key is also used in writing, and so might be pressed by mistake."""
        return self.keys == "Backspace" or len(self.keys.removeprefix("Shift+")) == 1


@dataclass
class Parts:
    """All that the parts have added. Each part's `install(desk)` fills this in at launch."""

    # Each page is made when it is first opened. It may have a method `reveal(subject)`.
    pages: dict[str, Callable[[], QWidget]] = field(default_factory=dict)
    commands: list[Command] = field(default_factory=list)
    # The sections of the Settings page, by title.
    settings: dict[str, Callable[[], QWidget]] = field(default_factory=dict)
    _places: dict[str, list[Callable[..., QWidget]]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def fill(self, place: str, make: Callable[..., QWidget]) -> None:
        """Have `make` called for a widget wherever a view shows this place."""
        self._places[place].append(make)

    def widgets_for(self, place: str, *subject: object) -> list[QWidget]:
        """New widgets for a place. `subject` is passed on to whatever makes them."""
        return [make(*subject) for make in self._places[place]]
