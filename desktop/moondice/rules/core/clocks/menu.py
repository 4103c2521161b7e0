"""What the GM can do with a clock by hand: set it up, move it, put it away."""

from typing import get_args

from moondice.rules.core.clocks.kinds import archive_clock, pair_clocks
from moondice.rules.core.clocks.progress import (
    add_clock,
    fill_clock,
    live_clocks,
    resize_clock,
    table_clocks,
)
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.scenes import is_of_score
from moondice.rules.engine.additions import clock_offers, table_offers
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Words, labelled, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.clock import MOST_SEGMENTS, Clock, ClockColour, ClockKind, Visibility
from moondice.rules.model.pending import Prompt

RULES = Rules()


class EditClockSettings(CommonSettings):
    """The values in the form for editing a clock."""

    name: str = ""
    size: Whole = 0
    visibility: Visibility = "shown"
    colour: ClockColour = "ember"
    owner: Id = ""
    kind: ClockKind = "danger"
    partner: Id = ""


class ArchivedClocksSettings(CommonSettings):
    """Which clock to bring back."""

    clock: Id = ""


@move_kind
def place_clock(draft: Draft, id: Id, other: Id) -> None:
    """Move a clock to where another is. Those between shift along."""
    clocks = live_clocks(draft)
    moved = draft.find(id, Clock)
    place = clocks.index(draft.find(other, Clock))
    clocks.remove(moved)
    clocks.insert(place, moved)
    for order, clock in enumerate(clocks, 1):
        draft.put(clock.but(order=order))
    draft.say(f"{moved.name}: moved", moved)


def _leftovers(game: Game) -> list[Clock]:
    return [clock for clock in live_clocks(game) if is_of_score(game, clock)]


@move_kind
def _archive_leftovers(draft: Draft) -> None:
    draft.name("The score’s clocks are put away")
    for clock in _leftovers(draft):
        archive_clock(draft, clock.id)


def _leads_to(game: Game, clock: Clock, id: Id) -> bool:
    """Whether `clock` is the clock `id`, or waits for it through a chain of linked clocks."""
    for _ in game.campaign.clocks:
        if clock.id == id or clock.kind != "linked" or clock.partner is None:
            break
        clock = game.find(clock.partner, Clock)
    return clock.id == id


@move_kind
def _set_up(draft: Draft, prompt: Prompt) -> None:
    id, form = prompt.about[0], EditClockSettings.of(prompt)
    before = draft.find(id, Clock)
    draft.say(f"{before.name}: changed", before, secret=form.visibility != "shown")
    edit(draft, id, visibility=form.visibility)
    edit(draft, id, name=form.name.strip(), colour=form.colour, owner=form.owner or None)
    resize_clock(draft, id, form.size)
    pair_clocks(draft, id, form.kind, form.partner or None)


@move_kind
def _add_partner(draft: Draft, id: Id, kind: ClockKind) -> None:
    old = draft.find(id, Clock)
    # The new name does not quote the old clock's, which would leak if that clock were hidden.
    name = "The other side" if kind == "racing" else "What comes next"
    new = add_clock(draft, name, old.size, kind=kind, visibility=old.visibility, owner=old.owner)
    pair_clocks(draft, new.id, kind, id)
    ask(draft, EditClock.id, new.id)


@RULES.prompt
class EditClock(PromptKind):
    """The form for a clock's name, size, visibility, colour, owner and kind."""

    id = "clock"
    settings = EditClockSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"Clock: {game.name_of(prompt.about[0])}"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        clock, campaign = game.find(prompt.about[0], Clock), game.campaign
        sheets = [game.crew, *campaign.characters.values(), *campaign.factions.values()]
        owners = {"": "The score", **named(sheets)}
        seen, kinds = labelled(get_args(Visibility)), labelled(get_args(ClockKind))
        controls: list[Control] = [
            Words("name", "Name", clock.name),
            Count("size", "Segments", 1, MOST_SEGMENTS, clock.size, row="Size"),
            Pick("visibility", "Seen", seen, clock.visibility, row="Seen"),
            Pick("colour", "Colour", labelled(get_args(ClockColour)), clock.colour, row="Colour"),
            Pick("owner", "The score", owners, clock.owner, menu=True, row="Of"),
            Pick("kind", "Kind", kinds, clock.kind, menu=True, row="Kind"),
        ]
        if verb := {"racing": "Races", "linked": "Waits for"}.get(
            EditClockSettings.of(prompt).kind
        ):
            others = [
                one
                for one in campaign.clocks.values()
                if (not one.archived or one.id == clock.partner)
                and not _leads_to(game, one, clock.id)
            ]
            partners = {"": "No clock yet", **named(others)}
            controls.append(
                Pick("partner", "No clock yet", partners, clock.partner, menu=True, row=verb)
            )
        return controls

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        refusal = "" if EditClockSettings.of(prompt).name.strip() else "A clock needs a name."
        return [Offer("Done", move(_set_up, prompt), refusal=refusal)]


@RULES.prompt
class ArchivedClocks(PromptKind):
    """Asks which archived clock to bring back."""

    id = "archived clocks"
    settings = ArchivedClocksSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Archived clocks"

    def _archived(self, game: Game) -> list[Clock]:
        return [one for one in reversed(game.campaign.clocks.values()) if one.archived]

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not self._archived(game)

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        clocks = {one.id: f"{one.name}, {one.filled}/{one.size}" for one in self._archived(game)}
        return [Pick("clock", "Clock", clocks, menu=True, row="Clock")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        clock = ArchivedClocksSettings.of(prompt).clock
        return [Offer("Bring it back", move(archive_clock, clock, False))]


@RULES.amend(clock_offers)
def _menu(offers: list[Offer], game: Game, clock: Clock) -> list[Offer]:
    id = clock.id
    if clock.archived:
        return [Offer("Bring back", move(archive_clock, id, False))]
    row = table_clocks(game)
    if clock not in row:
        row = [one for one in live_clocks(game) if one.owner == clock.owner]
    index = row.index(clock)
    neighbours = {
        "Move earlier": row[max(0, index - 1) : index],
        "Move later": row[index + 1 : index + 2],
    }
    return [
        Offer("Kind, size, colour and owner…", move(ask_once, EditClock.id, id)),
        *offers,
        Offer("Race it against a new clock…", move(_add_partner, id, "racing")),
        Offer("Link a new clock after it…", move(_add_partner, id, "linked")),
        *(Offer(label, move(place_clock, id, to[0].id)) for label, to in neighbours.items() if to),
        *([Offer("Empty it", move(fill_clock, id, 0))] if clock.filled else []),
        Offer("Archive", move(archive_clock, id)),
    ]


@RULES.amend(table_offers)
def _archive_offer(offers: list[Offer], game: Game) -> list[Offer]:
    if game.table.phase == "free play" and any(c.archived for c in game.campaign.clocks.values()):
        return [*offers, Offer("Archived clocks…", move(ask_once, ArchivedClocks.id))]
    if game.table.phase in ("aftermath", "downtime") and _leftovers(game):
        return [Offer("Archive the score’s clocks", move(_archive_leftovers)), *offers]
    return offers
