"""The Beast's section of a character's sheet."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.frozen import Id
from moondice.rules.variants.beast.amok import add_record, strike_record
from moondice.rules.variants.beast.curse import cure, set_beast, set_secret, standing_of
from moondice.rules.variants.beast.options import (
    DOOMS,
    OPTIONS,
    option_refusal,
    rename,
    set_cost,
    set_option,
    set_resets,
    set_theme,
)
from moondice.rules.variants.beast.state import (
    BEAST,
    ID,
    MOST_MOON_DICE,
    Beast,
    Option,
    full_size,
    the_beast,
)
from moondice.rules.variants.beast.themes import THEMES
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.pages.variants.section import VariantSection
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, MenuChip, MenuItem, Stepper
from moondice.ui.widgets.gauges import ClockFace
from moondice.ui.widgets.layout import STRETCH, Card, Flow, Keyed, boxed, column, divider, row
from moondice.ui.widgets.switch import SwitchRow
from moondice.ui.widgets.text import Editable, Label, heading, paragraph


class BeastSection(VariantSection):
    """A cursed character's clock, moon dice and options, and who knows of the curse."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who, ID)
        do = desk.do
        self.clock = ClockFace("", lambda n: do(set_beast, who, n), side=76, tone="moon")
        self.name = Editable(
            lambda name: do(rename, who, "clock", name), "The clock’s name", "name"
        )
        self._wedges, self._dice = Label(tone="moon"), Label(tone="quiet")
        self.pool = Stepper("moon dice", lambda n: do(set_beast, who, pool=n), named=False)
        self.resets = Stepper("Resets", lambda n: do(set_resets, who, n))
        self.secret = Chip("Secret", self._flip_secret, tip="Keep it off the players’ screen")
        self.unfold = Chip("Options", self._fold)
        self.cost = Editable(lambda cost: do(set_cost, who, cost), "What will it cost?")
        self._cost = boxed(row(heading("Cost"), self.cost, STRETCH))
        self._chosen = Label("", "small", "quiet", wrap=True)
        self.options = BeastOptions(desk, who)
        self.options.hide()
        self._past = Label("", "name", "quiet")
        self.record: Keyed[tuple[int, str], QWidget] = Keyed(column(gap=2), self._note)

        numbers = Flow(gap=14)
        for piece in (self._wedges, boxed(row(self._dice, self.pool, gap=3)), self.resets):
            numbers.addWidget(piece)
        words = column(row(self.name, STRETCH, self.secret, self.unfold, gap=5), numbers, gap=2)
        words.addWidget(self._chosen)
        words.addStretch(1)
        self._live = boxed(
            column(row(self.clock, words, gap=theme.PAD), self._cost, self.options, gap=10)
        )
        self.card = Card(column(self._past, self._live, self.record.layout, pad=theme.PAD))
        self.setLayout(column(self.card))

    def applies(self) -> bool:
        beast = BEAST.get(self.game.character(self.subject))
        return bool(beast and (beast.record or not beast.cured))

    def refresh(self) -> None:
        beast = BEAST.of(self.game.character(self.subject))
        self._past.show_text(f"Free of {beast.names.it}" if beast.cured else "")
        self._live.setVisible(not beast.cured)
        self.record.show(enumerate(beast.record))
        self.card.set_edge("moon" if beast.due and not beast.cured else None)
        self.name.set_text(beast.names.clock)
        self.clock.name = beast.names.clock
        self.clock.set_value(beast.filled, beast.size)
        state = f", {standing_of(beast)}" if beast.lost or beast.deferred else ""
        self._wedges.set_text(f"{beast.filled} of {beast.size}{state}")
        self._dice.set_text(capital(beast.names.dice))
        self.pool.set_value(beast.pool, 1, MOST_MOON_DICE)
        self.resets.set_value(beast.resets, 0, full_size(beast.options) - 1)
        self.resets.setVisible(any(map(beast.has, DOOMS)))
        self.secret.set_on(beast.secret)
        self.cost.set_text(beast.cost)
        self._cost.setVisible(beast.has("temporary"))
        self._chosen.show_text(" · ".join(OPTIONS[one].name for one in beast.options))
        self.options.show_beast(beast)

    def _flip_secret(self) -> None:
        self.desk.do(set_secret, self.subject, not the_beast(self.game, self.subject).secret)

    def _fold(self) -> None:
        self.unfold.set_on(self.options.isHidden())
        self.options.setVisible(self.unfold.isChecked())

    def _note(self, key: tuple[int, str]) -> QWidget:
        index, note = key
        strike = Chip("×", partial(self.desk.do, strike_record, self.subject, index), look="plain")
        strike.setAccessibleName(f"Strike out: {note}")
        line = row()
        line.addWidget(paragraph(note, "warning"), 1)
        line.addWidget(strike)
        return boxed(line)


class BeastOptions(QWidget):
    """The switches and names that shape one character's curse, and its cure."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__()
        self._desk, self._who = desk, who
        self.switches = {
            option: SwitchRow(about.name, about.summary, partial(self._flip, option), "moon")
            for option, about in OPTIONS.items()
        }
        self.theme = MenuChip("", self._themes)
        self.names = {
            part: Editable(partial(self._rename, part), capital(part))
            for part in ("dice", "transformation", "activity")
        }
        self.cure = Chip("Cure", partial(desk.do, cure, who))
        note = partial(desk.ask_words, "Who knows, or is infected?", self._record)
        self.note = Chip("Note who knows…", note)
        grid, names = Flow(gap=12, cell=270), Flow(gap=theme.PAD)
        for switch in self.switches.values():
            grid.addWidget(switch)
        for part, name in self.names.items():
            names.addWidget(boxed(row(heading(part), name, gap=4)))
        foot = row(self.theme, STRETCH, self.note, self.cure, gap=5)
        self.setLayout(column(divider(), grid, divider(), foot, names, gap=10))

    def show_beast(self, beast: Beast) -> None:
        for option, switch in self.switches.items():
            switch.set_state(beast.has(option), bool(option_refusal(beast, option)))
        self.theme.set_text(THEMES[beast.theme].label)
        for part, name in self.names.items():
            name.set_text(getattr(beast.names, part))

    def _flip(self, option: Option) -> None:
        on = the_beast(self._desk.game, self._who).has(option)
        self._desk.do(set_option, self._who, option, not on)

    def _themes(self) -> list[MenuItem]:
        do, who = self._desk.do, self._who
        return [(one.label, partial(do, set_theme, who, id)) for id, one in THEMES.items()]

    def _rename(self, part: str, name: str) -> None:
        self._desk.do(rename, self._who, part, name)

    def _record(self, note: str) -> bool:
        return self._desk.do(add_record, self._who, note)
