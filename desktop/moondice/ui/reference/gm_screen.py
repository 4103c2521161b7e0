"""The second window as the GM's own screen: every secret, beside the tables for this phase."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.core.clocks import fill_clock, is_locked, live_clocks
from moondice.rules.core.crew.factions import describe_hold, status_name
from moondice.rules.core.reference import Entry, reference
from moondice.rules.engine.game import Game
from moondice.rules.engine.slots import character_badges
from moondice.rules.frozen import Id
from moondice.rules.sheets.clock import Clock
from moondice.rules.sheets.faction import Faction
from moondice.rules.words import NUMERALS, capital, dotted, signed
from moondice.ui import theme
from moondice.ui.desk import Desk
from moondice.ui.reference.entries import EntryCard, Masonry
from moondice.ui.view import View
from moondice.ui.widgets.gauges import ClockFace
from moondice.ui.widgets.layout import (
    STRETCH,
    Card,
    Flow,
    Keyed,
    boxed,
    column,
    divider,
    row,
    scrolling,
)
from moondice.ui.widgets.text import Label, heading

_CARD_WIDTH = 330


class _ClockLine(QWidget):
    def __init__(self, face: ClockFace) -> None:
        super().__init__()
        self.face = face
        self.name, self.detail = Label("", "strong"), Label("", "small", "quiet")
        layout = row(face)
        layout.addLayout(column(STRETCH, self.name, self.detail, STRETCH, gap=0), 1)
        self.setLayout(layout)

    def show_clock(self, name: str, filled: int, size: int, *notes: str) -> None:
        self.face.name = name
        self.face.set_value(filled, size)
        self.name.set_text(name)
        self.detail.set_text(dotted(f"{filled}/{size}", *notes))


class _FactionCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.standing = Label("", "name"), Label("", "small", "quiet")
        self.notes = Label("", "small", "quiet", wrap=True)
        self.secrets = Label("", "small", "warning", wrap=True)
        top = row(self.name, STRETCH, self.standing)
        body = column(top, self.notes, self.secrets, gap=2)
        body.setContentsMargins(10, 5, 10, 6)
        self.setLayout(body)

    def show_faction(self, game: Game, faction: Faction) -> None:
        status = f"{signed(faction.status)} {status_name(game, faction.status).lower()}"
        self.name.set_text(faction.name)
        self.standing.set_text(
            f"Tier {NUMERALS[faction.tier]} · {describe_hold(game, faction)} · {status}"
        )
        self.notes.show_text(faction.notes)
        people = (one for one in game.campaign.npcs.values() if one.faction == faction.id)
        secrets = [
            faction.secrets,
            *(f"{one.name}: {one.secrets}" for one in people if one.secrets),
        ]
        self.secrets.show_text("\n".join(filter(None, secrets)))


class GmScreen(View):
    watches = ("clock", "faction", "npc", "character")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.clocks: Keyed[Id, _ClockLine] = Keyed(Flow(gap=6, cell=260), self._clock_line)
        self.badges: Keyed[tuple[Id, str], _ClockLine] = Keyed(
            Flow(gap=6, cell=260), lambda key: _ClockLine(ClockFace("", side=48, tone="text"))
        )
        self.factions: Keyed[Id, _FactionCard] = Keyed(column(gap=6), lambda id: _FactionCard())
        self.loose_secrets = Label("", "small", "warning", wrap=True)
        self.phase = heading("")
        self._zoom, self._columns = 1.0, Masonry(gap=8, cell=_CARD_WIDTH)
        self.entries: Keyed[tuple[Entry, float], EntryCard] = Keyed(
            self._columns, lambda key: EntryCard(key[0], with_ids=False, zoom=key[1])
        )
        world = column(
            heading("Clocks"),
            self.clocks.layout,
            self.badges.layout,
            heading("Factions"),
            self.factions.layout,
            self.loose_secrets,
            STRETCH,
            pad=theme.PAD,
        )
        tables = column(self.phase, self.entries.layout, STRETCH, pad=theme.PAD)
        layout = row(gap=0)
        layout.addWidget(scrolling(boxed(world)), 1)
        layout.addWidget(divider(upright=True))
        layout.addWidget(scrolling(boxed(tables)), 2)
        self.setLayout(layout)

    def refresh(self) -> None:
        game, campaign = self.game, self.game.campaign
        for id, line in self.clocks.show(clock.id for clock in live_clocks(game)).items():
            clock = game.find(id, Clock)
            state = "locked" if is_locked(game, clock) else clock.visibility * clock.is_secret
            line.show_clock(
                clock.name, clock.filled, clock.size, state, game.name_of(clock.owner or "")
            )
        badges = {
            (one.id, badge.name): badge
            for one in game.at_table
            for badge in character_badges(game, one)
            if badge.size
        }
        for key, line in self.badges.show(badges).items():
            badge = badges[key]
            line.face.tone = "moon" if badge.moon else "ember"
            notes = ("hidden" * badge.secret, game.name_of(key[0]))
            line.show_clock(badge.name, badge.filled, badge.size, *notes)
        # Those with the strongest feelings about the crew come first.
        factions = sorted(campaign.factions.values(), key=lambda one: -abs(one.status))
        for id, card in self.factions.show(one.id for one in factions).items():
            card.show_faction(game, campaign.factions[id])
        loners = (one for one in campaign.npcs.values() if one.secrets and not one.faction)
        self.loose_secrets.show_text("\n".join(f"{one.name}: {one.secrets}" for one in loners))
        self.phase.set_text(capital(game.table.phase))
        in_play = (one for one in reference(game) if game.table.phase in one.phases)
        self.entries.show((one, self._zoom) for one in in_play)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A big monitor stands further off, so its tables are drawn larger."""
        super().resizeEvent(event)
        zoom = max(1.0, round(min(self.width() / 1600, self.height() / 900), 1))
        if zoom != self._zoom:
            self._zoom = zoom
            self._columns.set_cell(round(_CARD_WIDTH * zoom))
            self.invalidate()

    def _clock_line(self, id: Id) -> _ClockLine:
        return _ClockLine(ClockFace("", self.desk.doing(fill_clock, id), side=48))
