"""Whether the players know of a faction or a person, and where the notebook mentions them."""

from functools import partial

from moondice.rules.core.crew.npcs import set_hidden
from moondice.rules.core.table.notebook import pages_linking_to
from moondice.rules.frozen import Entity, Id
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import captioned
from moondice.ui.view import View
from moondice.ui.widgets.buttons import Chip, Chips
from moondice.ui.widgets.layout import Flow, Keyed, column

UNMET = "Hidden until met"


class Meeting(View):
    """A switch to hide a faction or person, and buttons for the notebook pages linking to them."""

    watches = ("page",)

    def __init__(self, desk: Desk, id: Id) -> None:
        super().__init__(desk, id)
        self.seen = Chips(lambda word: desk.do(set_hidden, id, word == "hidden"))
        self.pages: Keyed[Id, Chip] = Keyed(
            Flow(gap=5), lambda page: Chip("", partial(desk.show_page, "Notebook", page))
        )
        self._pages = captioned("Notebook", self.pages.layout)
        self.setLayout(column(captioned("Players", self.seen), self._pages, gap=5))

    def refresh(self) -> None:
        hidden = self.game.find(self.subject, Entity).is_secret
        self.seen.set_options({"met": "Known", "hidden": UNMET}, "hidden" if hidden else "met")
        pages = {one.id: one.name for one in pages_linking_to(self.game, self.subject)}
        for id, chip in self.pages.show(pages).items():
            chip.set_text(pages[id])
        self._pages.setVisible(bool(pages))
