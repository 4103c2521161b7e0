"""The prompts that are waiting."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from moondice.rules.engine.prompts import prompt_kind, waiting
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Entered, Roll, Setting
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets.layout import Keyed, column

if TYPE_CHECKING:
    from moondice.ui.roll_panel.prompt import PromptView

_MOST_UNFOLDED = 2
Key = tuple[Id, str]  # a prompt's id and kind


class PromptsView(View):
    """The waiting prompts, newest first. After a roll, those that must be answered come first.

    One that a phone raises goes last, and is not announced, so that it disturbs nothing.
    """

    watches = ("*",)
    asked = Signal(object)  # the views that have just appeared, or have begun to ask for words
    opened = Signal(object)  # the view that the user has turned to

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.views: Keyed[Key, PromptView] = Keyed(column(), self._make)
        self.setLayout(self.views.layout)
        self._last_roll: Roll | None = None
        self._fresh: list[Key] = []
        # Words in a prompt that some other move took away, for Undo to bring back.
        self._half_typed: dict[Key, dict[str, Setting]] = {}
        self._announcing = QTimer(self, singleShot=True, interval=0)
        self._announcing.timeout.connect(self._announce)
        desk.opened.connect(self._forget)
        desk.prompt_wanted.connect(self._open)

    def refresh(self) -> None:
        game, views = self.game, self.views.widgets
        keys = [(prompt.id, prompt.kind) for prompt in waiting(game)]
        for key, view in views.items():
            if key not in keys and (words := view.half_typed()):
                self._half_typed[key] = words

        def is_optional(key: Key) -> bool:
            return prompt_kind(game, key[1]).dismissible

        new = sorted((key for key in keys if key not in views), key=is_optional)
        old, quietly = [key for key in views if key in keys], self.desk.from_phone
        order = old + new if quietly else new + old
        if new and game.campaign.last != self._last_roll and not quietly:
            order.sort(key=is_optional)
        self._last_roll = game.campaign.last
        for index, (key, view) in enumerate(self.views.show(order).items()):
            asked = set(view.word_keys)
            if quietly:
                view.refresh(index < _MOST_UNFOLDED if key in new else None)
                continue
            view.refresh(index < _MOST_UNFOLDED or key in new[:1])
            if key in new or set(view.word_keys) - asked:
                self._fresh.append(key)
                self._announcing.start()  # announce the prompt once it has been laid out

    def entered(self) -> Entered:
        return {id: view.answers for (id, _), view in self.views.widgets.items()}

    def view_of(self, id: Id) -> "PromptView | None":
        return next((view for key, view in self.views.widgets.items() if key[0] == id), None)

    def view_holding(self, widget: QWidget | None) -> "PromptView | None":
        views = self.views.widgets.values()
        return next((view for view in views if widget and view.isAncestorOf(widget)), None)

    def _open(self, id: Id) -> None:
        if view := self.view_of(id):
            view.unfolded = True
            view.refresh()
            self.desk.screen.turn_to(id, view.answers)
            self.opened.emit(view)

    def _make(self, key: Key) -> "PromptView":
        from moondice.ui.roll_panel.prompt import PromptView

        view = PromptView(self.desk, key[0], self._half_typed.pop(key, {}))
        view.wants_keys.connect(lambda: self.opened.emit(self.views[key]))
        return view

    def _announce(self) -> None:
        fresh, self._fresh = self._fresh, []
        if views := [view for key, view in self.views.widgets.items() if key in fresh]:
            self.asked.emit(views)

    def _forget(self) -> None:
        """Start afresh, since the campaign that has been opened uses the same ids."""
        self.views.show([])
        self._half_typed.clear()
        self.invalidate()
