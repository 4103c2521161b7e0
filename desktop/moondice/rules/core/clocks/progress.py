"""Clocks (CORE-CLK-1, CORE-CLK-2)."""

from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import point
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id, clamp
from moondice.rules.model.clock import MOST_SEGMENTS, Clock, ClockKind, Visibility

USUAL_SIZES = (4, 6, 8, 10, 12)


def live_clocks(game: Game) -> list[Clock]:
    clocks = (clock for clock in game.campaign.clocks.values() if not clock.archived)
    return sorted(clocks, key=lambda clock: clock.order)


def table_clocks(game: Game) -> list[Clock]:
    """The clocks in play at the table: all the live ones, except factions' hidden clocks."""
    factions = game.campaign.factions
    return [
        one for one in live_clocks(game) if one.owner not in factions or one.visibility != "hidden"
    ]


@move_kind
def add_clock(
    draft: Draft,
    name: str,
    size: int = 4,
    *,
    kind: ClockKind = "danger",
    visibility: Visibility = "shown",
    owner: Id | None = None,
) -> Clock:
    if not name.strip():
        raise RuleError("A clock needs a name.")
    check_size(size)
    if draft.secret:
        visibility = "hidden"  # showing it would give the move away
    order = max((clock.order for clock in draft.campaign.clocks.values()), default=0) + 1
    clock = Clock(
        id=draft.new_id("clock"),
        name=name.strip(),
        size=size,
        kind=kind,
        visibility=visibility,
        owner=owner,
        order=order,
    )
    draft.say(f"New clock: {clock.name}, of {size}", clock)
    return draft.put(clock)


@move_kind
def resize_clock(draft: Draft, id: Id, size: int) -> None:
    check_size(size)
    clock = draft.find(id, Clock)
    if size != clock.size:
        draft.put(clock.but(size=size, filled=min(clock.filled, size)))
        draft.say(f"{clock.name}: size {clock.size} → {size}", clock)
        if size <= clock.filled and not clock.full:
            clock_filled(draft, id)


def is_locked(game: Game, clock: Clock) -> bool:
    """A linked clock waits for its partner to fill."""
    key = game.campaign.clocks.get(clock.partner or "")
    return clock.kind == "linked" and key is not None and not key.full


@move_kind
def fill_clock(draft: Draft, id: Id, filled: int) -> None:
    clock = draft.find(id, Clock)
    filled = clamp(filled, 0, clock.size)
    if filled == clock.filled:
        return
    draft.say(f"{clock.name}: {clock.filled} → {filled} of {clock.size}", clock)
    if draft.put(clock.but(filled=filled)).full:
        clock_filled(draft, id)


@move_kind
def tick_clock(draft: Draft, id: Id, ticks: int) -> None:
    fill_clock(draft, id, draft.find(id, Clock).filled + ticks)


@point
def clock_filled(draft: Draft, id: Id) -> None:
    """Runs when a clock's last segment is marked."""


def check_size(size: int) -> None:
    if not 1 <= size <= MOST_SEGMENTS:
        raise RuleError(f"A clock has from 1 to {MOST_SEGMENTS} segments, not {size}.")
