"""A character's rituals and designs, and the crew's assets. Neither shows while it is empty."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from moondice.rules.core.downtime.assets import forget_asset
from moondice.rules.core.downtime.recipes import describe_recipe, edit_recipe, recipes_of
from moondice.rules.engine.game import Draft
from moondice.rules.engine.moves import MoveKind
from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Action, Chip
from moondice.ui.widgets.layout import Card, Keyed, column, row
from moondice.ui.widgets.text import Label, heading


class _Line(QWidget):
    def __init__(self, verb: str, action: Action) -> None:
        super().__init__()
        self.name, self.detail = Label("", "strong"), Label("", "small", "quiet", wrap=True)
        layout = row(self.name, gap=10)
        layout.addWidget(self.detail, 1)
        layout.addWidget(Chip(verb, action, look="plain"))
        self.setLayout(layout)


class _Records(View):
    """A card of named lines, each with one button."""

    def lay_out(self, title: str, verb: str, rule: MoveKind[[Draft, str], None]) -> None:
        self.lines: Keyed[str, _Line] = Keyed(
            column(), lambda key: _Line(verb, lambda: self.desk.do(rule, key))
        )
        self.setLayout(
            column(Card(column(heading(title), self.lines.layout, gap=5, pad=theme.PAD)))
        )

    def invalidate(self) -> None:
        """Show first, as a hidden view is never refreshed. Refreshing hides it again if empty."""
        if self.isHidden() and self.parentWidget():
            self.show()
        super().invalidate()

    def show_lines(self, lines: Mapping[str, tuple[str, str]]) -> None:
        for key, line in self.lines.show(lines).items():
            line.name.set_text(lines[key][0])
            line.detail.set_text(lines[key][1])
        self.setVisible(bool(lines))


class Recipes(_Records):
    """The rituals and designs that a character knows."""

    watches = ("recipe",)

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who)
        self.lay_out("Rituals and designs", "Change", edit_recipe)

    def refresh(self) -> None:
        recipes = recipes_of(self.game, self.subject)
        self.show_lines({one.id: (one.name, describe_recipe(one)) for one in recipes})


class Assets(_Records):
    """The assets that the crew has acquired before."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.lay_out("Assets acquired", "Forget", forget_asset)

    def refresh(self) -> None:
        assets = self.game.table.assets
        again = "+1d to acquire again"
        self.show_lines({a.name: (a.name, f"Quality {a.quality} · {again}") for a in assets})
