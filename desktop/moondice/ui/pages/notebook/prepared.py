"""The clocks that are prepared on a notebook page, to be brought into play later."""

from functools import partial
from typing import get_args

from moondice.rules.core.clocks.typed import describe_words
from moondice.rules.core.table.notebook import (
    bring_in_clock,
    change_prepared,
    clock_in_play,
    prepare_clock,
    reword_prepared,
)
from moondice.rules.frozen import Id
from moondice.rules.model.clock import Visibility
from moondice.rules.model.page import Page, PreparedClock
from moondice.rules.words import capital, dotted
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import hint, section_button
from moondice.ui.view import View
from moondice.ui.widgets.buttons import Chip, MenuChip, MenuItem
from moondice.ui.widgets.gauges import ClockFace
from moondice.ui.widgets.layout import STRETCH, Card, Flow, Keyed, column, row
from moondice.ui.widgets.text import Editable, heading


class PreparedRow(Card):
    """One clock of a page: its name and count to edit, and the button that brings it in."""

    def __init__(self, desk: Desk, page: Id, place: int) -> None:
        super().__init__()
        self._desk, self._page, self._place = desk, page, place
        self.face = ClockFace("", side=34)
        self.words = Editable(desk.doing(reword_prepared, page, place), "Name and count")
        self.menu = MenuChip("", self._menu, look="plain", role="small")
        self.bring = Chip("Bring in", partial(desk.do, bring_in_clock, page, place), role="small")
        lines = column(self.words, row(self.menu, STRETCH, self.bring, gap=2), gap=0)
        self.setLayout(row(self.face, lines, gap=4, pad=5))

    def show_clock(self, prepared: PreparedClock) -> None:
        playing = clock_in_play(self._desk.game, prepared)
        clock = playing or prepared
        self.face.name = clock.name
        self.face.set_value(clock.filled, clock.size)
        self.words.set_text(f"{clock.name} {clock.filled}/{clock.size}")
        self.words.setEnabled(not playing)
        when = "Played" if prepared.clock else "At the start" if prepared.with_score else "Later"
        seen = "" if clock.visibility == "shown" else capital(clock.visibility)
        self.menu.set_text(dotted("In play" if playing else when, seen))
        self.bring.setVisible(not playing)
        self.bring.setAccessibleName(f"Bring in {clock.name}")
        self.set_edge(None if playing else "rim", dashed=True)

    def _menu(self) -> list[MenuItem]:
        prepared = self._desk.game.find(self._page, Page).clocks[self._place]
        change = self._desk.doing(change_prepared, self._page, self._place)
        remove: MenuItem = ("Take it off the page", partial(change, None))
        if playing := clock_in_play(self._desk.game, prepared):
            find = partial(self._desk.show_page, "Table", playing.id)
            return [("Find it on the Table", find), remove]
        when = "Keep it for later" if prepared.with_score else "Bring it in with the score"
        return [
            (when, partial(change, prepared.but(with_score=not prepared.with_score))),
            *(
                (f"It comes in {one}", partial(change, prepared.but(visibility=one)))
                for one in get_args(Visibility)
                if one != prepared.visibility
            ),
            ("", None),
            remove,
        ]


class PreparedClocks(View):
    """A page's prepared clocks. `only_waiting` omits those in play, which the Table shows."""

    watches = ("clock",)

    def __init__(self, desk: Desk, page: Id, only_waiting: bool) -> None:
        super().__init__(desk, page)
        self._only_waiting = only_waiting
        self.add = section_button("Prepare a clock", self._ask)
        self._none = hint("A clock prepared here is unseen until you bring it in.")
        self.rows: Keyed[int, PreparedRow] = Keyed(
            Flow(gap=6, cell=270), partial(PreparedRow, desk, page)
        )
        top = row(heading("Waiting" if only_waiting else "Clocks"), STRETCH, self.add)
        self.setLayout(column(top, self._none, self.rows.layout, gap=4))

    def refresh(self) -> None:
        clocks = self.game.find(self.subject, Page).clocks
        places = [
            place
            for place, one in enumerate(clocks)
            if not (self._only_waiting and clock_in_play(self.game, one))
        ]
        for place, line in self.rows.show(places).items():
            line.show_clock(clocks[place])
        self._none.setVisible(not clocks)

    def _ask(self) -> None:
        self.desk.ask_words(
            "A clock to wait on this page: its name, and a count such as 0/6",
            self.desk.doing(prepare_clock, self.subject),
            describe_words,
        )
