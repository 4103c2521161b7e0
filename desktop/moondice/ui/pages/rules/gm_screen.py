"""The second window as the GM's own screen: every secret, beside the tables for this phase."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMargins
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from moondice.rules.core.clocks.progress import fill_clock, is_locked, live_clocks
from moondice.rules.core.crew.factions import describe_hold, faction_tier, status_name
from moondice.rules.core.handbook.reference import RuleEntry, reference
from moondice.rules.engine.additions import character_badges
from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.model.clock import Clock
from moondice.rules.model.faction import Faction
from moondice.rules.words import NUMERALS, capital, dotted, signed
from moondice.ui.desk import Desk
from moondice.ui.pages.rules.entries import EntryCard, Masonry
from moondice.ui.view import View
from moondice.ui.widgets import theme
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
from moondice.ui.widgets.text import Label
from moondice.ui.widgets.theme import Role, Tone

_CARD_WIDTH, _CLOCK_WIDTH, _FACE = 330, 230, 48


def _label(role: Role, tone: Tone, zoom: float, *, wrap: bool = True) -> Label:
    label = Label("", role, tone, wrap=wrap)
    label.set_role(role, round(theme.font(role).pixelSize() * zoom))
    return label


class _ClockLine(QWidget):
    def __init__(self, zoom: float, on_set: Callable[[int], object] | None = None) -> None:
        super().__init__()
        self.face = ClockFace("", on_set, side=round(_FACE * zoom))
        self.name, self.detail = _label("strong", "text", zoom), _label("small", "quiet", zoom)
        layout = row(self.face, gap=round(theme.GAP * zoom))
        layout.addLayout(column(STRETCH, self.name, self.detail, STRETCH, gap=0), 1)
        self.setLayout(layout)

    def show_clock(
        self, name: str, filled: int, size: int, *notes: str, tone: theme.Tone = "ember"
    ) -> None:
        self.face.name, self.face.tone = name, tone
        self.face.update()
        self.face.set_value(filled, size)
        self.name.set_text(name)
        self.detail.set_text(dotted(f"{filled}/{size}", *notes))


class _FactionCard(Card):
    def __init__(self, zoom: float) -> None:
        super().__init__()
        self.name = _label("name", "text", zoom, wrap=False)
        self.standing = _label("small", "quiet", zoom, wrap=False)
        self.notes, self.secrets = _label("small", "quiet", zoom), _label("small", "warning", zoom)
        top = row(self.name, STRETCH, self.standing)
        body = column(top, self.notes, self.secrets, gap=2)
        body.setContentsMargins(QMargins(10, 5, 10, 6) * zoom)
        self.setLayout(body)

    def show_faction(self, game: Game, faction: Faction) -> None:
        status = f"{signed(faction.status)} {status_name(game, faction.status).lower()}"
        self.name.set_text(faction.name)
        tier = NUMERALS[faction_tier(game, faction)]
        self.standing.set_text(f"Tier {tier} · {describe_hold(game, faction)} · {status}")
        self.notes.show_text("\n".join(filter(None, [faction.known, faction.notes])))
        people = (one for one in game.campaign.npcs.values() if one.faction == faction.id)
        secrets = [
            faction.secrets,
            *(f"{one.name}: {one.secrets}" for one in people if one.secrets),
        ]
        self.secrets.show_text("\n".join(filter(None, secrets)))


class GmScreen(QWidget):
    """Holds a `Board` at a zoom that suits the monitor, and remakes it when the zoom changes."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._boards: Keyed[float, Board] = Keyed(column(), partial(Board, desk))
        self.setLayout(self._boards.layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = min(self.width() / 1600, self.height() / 900)
        self._boards.show([max(1.0, round(zoom * 5) / 5)])


class Board(View):
    """Every clock, faction and secret, beside the reference's entries for this phase."""

    watches = ("clock", "faction", "npc", "character")

    def __init__(self, desk: Desk, zoom: float) -> None:
        super().__init__(desk)
        gap, clock_width = round(6 * zoom), round(_CLOCK_WIDTH * zoom)
        self.clocks: Keyed[Id, _ClockLine] = Keyed(
            Flow(gap=gap, cell=clock_width), lambda id: _ClockLine(zoom, desk.doing(fill_clock, id))
        )
        self.badges: Keyed[tuple[Id, str], _ClockLine] = Keyed(
            Flow(gap=gap, cell=clock_width), lambda key: _ClockLine(zoom)
        )
        self.factions: Keyed[Id, _FactionCard] = Keyed(
            column(gap=gap), lambda id: _FactionCard(zoom)
        )
        self.loose_secrets = _label("small", "warning", zoom)
        self.entries: Keyed[RuleEntry, EntryCard] = Keyed(
            Masonry(gap=gap, cell=round(_CARD_WIDTH * zoom)),
            partial(EntryCard, with_ids=False, zoom=zoom),
        )
        clocks, factions, self.phase = (_label("caps", "quiet", zoom) for _ in range(3))
        clocks.set_text("Clocks")
        factions.set_text("Factions")
        world = column(
            clocks,
            self.clocks.layout,
            self.badges.layout,
            factions,
            self.factions.layout,
            self.loose_secrets,
            STRETCH,
            pad=round(theme.PAD * zoom),
        )
        tables = column(self.phase, self.entries.layout, STRETCH, pad=round(theme.PAD * zoom))
        layout = row(gap=0)
        layout.addWidget(scrolling(boxed(world)), 1)
        layout.addWidget(divider(upright=True))
        layout.addWidget(scrolling(boxed(tables)), 2)
        self.setLayout(layout)

    def refresh(self) -> None:
        game, campaign = self.game, self.game.campaign
        for id, line in self.clocks.show(clock.id for clock in live_clocks(game)).items():
            clock = game.find(id, Clock)
            state = (
                "locked" if is_locked(game, clock) else clock.visibility if clock.is_secret else ""
            )
            line.show_clock(
                clock.name,
                clock.filled,
                clock.size,
                state,
                game.name_of(clock.owner or ""),
                tone=clock.colour,
            )
        badges = {
            (one.id, badge.name): badge
            for one in game.at_table
            for badge in character_badges(game, one)
            if badge.size
        }
        for key, line in self.badges.show(badges).items():
            badge = badges[key]
            tone: theme.Tone = "moon" if badge.silver else "ember"
            notes = ("hidden" if badge.secret else "", game.name_of(key[0]))
            line.show_clock(badge.name, badge.filled, badge.size, *notes, tone=tone)
        # Factions whose status is furthest from 0 come first.
        factions = sorted(campaign.factions.values(), key=lambda one: -abs(one.status))
        for id, card in self.factions.show(one.id for one in factions).items():
            card.show_faction(game, campaign.factions[id])
        loners = (one for one in campaign.npcs.values() if one.secrets and not one.faction)
        self.loose_secrets.show_text("\n".join(f"{one.name}: {one.secrets}" for one in loners))
        self.phase.set_text(capital(game.table.phase))
        self.entries.show(one for one in reference(game) if game.table.phase in one.phases)
