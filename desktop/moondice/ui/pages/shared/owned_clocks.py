"""A sheet's section for its own clocks."""

from moondice.rules.core.clocks.progress import live_clocks
from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.clocks import ClockTiles, ask_for_clock
from moondice.ui.pages.shared.sections import Section, hint, section_button


class OwnedClocks(Section):
    """The clocks that belong to a character, the crew or a faction."""

    watches = ("clock",)

    def __init__(self, desk: Desk, owner: Id) -> None:
        super().__init__(desk, owner)
        self.add = section_button("New clock", self._ask)
        self.clocks = ClockTiles(desk)
        self._none = hint("None running. Start one for a project or a long scheme.")
        self.lay_out("Clocks", self._none, self.clocks, tools=[self.add])

    def refresh(self) -> None:
        clocks = [one for one in live_clocks(self.game) if one.owner == self.subject]
        self.clocks.show_clocks(clocks)
        self.clocks.setVisible(bool(clocks))
        self._none.setVisible(not clocks)

    def _ask(self) -> None:
        if self.subject in self.game.campaign.factions:
            ask_for_clock(self.desk, "hidden", "faction", self.subject)
        else:
            ask_for_clock(self.desk, "shown", "project", self.subject)
