"""What each kind of clock does (CORE-CLK-2)."""

from moondice.rules.core.clocks.progress import clock_filled, live_clocks
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.scenes import is_of_score, score_ended
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.frozen import Id
from moondice.rules.model.clock import Clock
from moondice.rules.words import capital, dotted

RULES = Rules()

_NEWS = {
    "danger": "{}: it comes to pass",
    "mission": "{}: time has run out",
    "project": "{}: the work is done",
    "faction": "{}: they have done it",
    "tug-of-war": "{}: full, for now",
}


@move_kind
def archive_clock(draft: Draft, id: Id, archived: bool = True) -> None:
    clock = draft.put(draft.find(id, Clock).but(archived=archived))
    draft.say(f"{clock.name}: {'archived' if archived else 'back in play'}", clock)


def describe_clock(game: Game, clock: Clock) -> str:
    """The clock's partner, or else any special kind and its owner. For the GM alone."""
    if partner := game.name_of(clock.partner or ""):
        return f"Races {partner}" if clock.kind == "racing" else f"After {partner}"
    kind = clock.kind if clock.kind in ("mission", "tug-of-war") else ""
    return dotted(capital(kind), game.name_of(clock.owner or ""))


def pair_clocks(draft: Draft, id: Id, kind: str, partner: Id | None) -> None:
    """Set a clock's kind and partner. Racing clocks point at each other, so both are updated."""
    partner = partner if kind in ("racing", "linked") else None
    rivals = {id, partner} if kind == "racing" else {id}
    for other in list(draft.campaign.clocks.values()):
        if other.kind == "racing" and other.partner in rivals and other.id not in rivals:
            draft.put(other.but(partner=None))
    edit(draft, id, kind=kind)
    draft.put(draft.find(id, Clock).but(partner=partner))
    if partner and kind == "racing":
        draft.put(draft.find(partner, Clock).but(kind="racing", partner=id))


@RULES.after(clock_filled)
def _announce(draft: Draft, id: Id) -> None:
    clock = draft.find(id, Clock)
    rival = draft.campaign.clocks.get(clock.partner or "") if clock.kind == "racing" else None
    if rival:
        tie = f"ties with {rival.name}, if one moment filled both"
        news = tie if rival.full else f"wins the race with {rival.name}"
        draft.say(f"{clock.name} {news}", clock, secret=rival.is_secret)
    elif clock.kind in _NEWS:
        draft.say(_NEWS[clock.kind].format(clock.name), clock)
    for other in live_clocks(draft):
        if other.kind == "linked" and other.partner == id:
            draft.say(f"{other.name} is unlocked", other, secret=clock.is_secret)


@RULES.after(score_ended)
def _archive_finished(draft: Draft) -> None:
    """Archive the score's full clocks, except a tug-of-war, which can still swing back."""
    for clock in live_clocks(draft):
        if clock.full and is_of_score(draft, clock) and clock.kind != "tug-of-war":
            archive_clock(draft, clock.id)
