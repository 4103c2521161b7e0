"""The crew's upgrades."""

from functools import partial

from moondice.rules.core.crew.upgrades import add_upgrade, find_upgrade, set_upgrade, sheet_upgrades
from moondice.rules.model.crew import CREW
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import Boxes, Section, section_button
from moondice.ui.widgets.layout import Flow, Keyed
from moondice.ui.widgets.text import set_tip


class Upgrades(Section):
    """The crew's upgrades, as boxes to mark."""

    watches = ("pack",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, CREW)
        caption = (
            "An upgrade from any crew’s sheet, or your own: its name, a colon, and what it does"
        )
        self.add = section_button("Add", partial(desk.ask_words, caption, desk.doing(add_upgrade)))
        self.lines: Keyed[str, Boxes] = Keyed(
            Flow(gap=0, cell=155), lambda name: Boxes(partial(self._mark, name))
        )
        self.lay_out("Upgrades", self.lines.layout, tools=[self.add])

    def refresh(self) -> None:
        upgrades = {one.name: one for one in sheet_upgrades(self.game)}
        for name, line in self.lines.show(upgrades).items():
            upgrade = upgrades[name]
            line.show_boxes(name, upgrade.marked, upgrade.boxes * upgrade.times)
            set_tip(line, upgrade.summary)

    def _mark(self, name: str) -> None:
        """Mark the next box, or clear them all if they are full."""
        upgrade = find_upgrade(self.game, name)
        self.desk.do(
            set_upgrade, upgrade, (upgrade.marked + 1) % (upgrade.boxes * upgrade.times + 1)
        )
