"""The factions' turn (CORE-NPC-1)."""

from moondice.rules.choices import Choice
from moondice.rules.core.aftermath.payoff import PATIENCE
from moondice.rules.core.clocks.progress import is_locked, live_clocks, tick_clock
from moondice.rules.core.crew.factions import faction_tier, shift_faction_hold
from moondice.rules.core.downtime.activities import ticks_for
from moondice.rules.core.table.checklist import ChecklistItem, checklist
from moondice.rules.engine.additions import faction_offers
from moondice.rules.engine.controls import Control, Offer, Pick, Words, labelled, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import CommonSettings, RollSettings
from moondice.rules.frozen import Id
from moondice.rules.model.clock import Clock
from moondice.rules.model.faction import Faction
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.words import count

RULES = Rules()

ROLL = "Roll for its clocks"
CHECKLIST_TITLE = "Factions"
MANEUVERS = (
    "seizes a claim",
    "strengthens its hold",
    "gathers information",
    "acquires an asset",
    "calls in a favor",
    "applies pressure",
)


def running_clocks(game: Game, faction: Id) -> list[Clock]:
    """The clocks that a faction's turn ticks. Its tithe clock is ticked only by a skipped tithe."""
    clocks = (one for one in live_clocks(game) if one.owner == faction and one.name != PATIENCE)
    return [one for one in clocks if not (one.full or is_locked(game, one))]


def note_faction_turn(draft: Draft, faction: Id, clock: Id = "") -> None:
    """Mark this clock as rolled for this downtime or, with none given, all the faction's."""
    draft.put(draft.table.noting("downtime", FactionClocks.id, clock or faction))


def _clocks_still_to_roll(game: Game, faction: Id) -> list[Clock]:
    if game.table.done("downtime", FactionClocks.id, faction):
        return []
    clocks = running_clocks(game, faction)
    return [one for one in clocks if not game.table.done("downtime", FactionClocks.id, one.id)]


@move_point
def advance_faction(draft: Draft, faction: Id) -> None:
    """Open the roll that moves a faction's clocks."""
    clocks = _clocks_still_to_roll(draft, faction) or running_clocks(draft, faction)
    clock = clocks[0].id if clocks else ""
    open_roll(draft, FactionClocks.id, faction, clock=clock, private=True)


class FactionClockSettings(RollSettings):
    """Which of the faction's clocks is rolled for."""

    clock: Id = ""


@RULES.roll
class FactionClocks(RollKind):
    """Rolls a faction's Tier to tick one of its clocks."""

    id = "faction clocks"
    name = "Faction clock"
    offers_wait = False
    settings = FactionClockSettings

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.about[0])} at work"

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        clocks = named(running_clocks(game, roll.about[0])) or {"": "No clock"}
        return [Pick("clock", "Clock", clocks, menu=True, row="Clock")]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term("Tier", faction_tier(game, game.find(roll.about[0], Faction)))]

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return count(ticks_for(choice.outcome), "tick")

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        if clock := FactionClockSettings.of(roll).clock:
            note_faction_turn(draft, roll.about[0], clock)
            tick_clock(draft, clock, ticks_for(choice.outcome))

    def next_steps(self, game: Game, roll: Roll, choice: Choice) -> list[Offer]:
        return faction_turns(game)[:1] if game.table.in_downtime else []


@move_kind
def _maneuver(draft: Draft, faction: Id, what: str, how: str) -> None:
    draft.name(f"{draft.name_of(faction)} {what}" + (f": {how}" if how else ""), secret=True)
    if what == "strengthens its hold":
        shift_faction_hold(draft, faction, True)


class ManeuverSettings(CommonSettings):
    """What the faction does."""

    what: str = ""  # one of MANEUVERS
    how: str = ""


@RULES.prompt
class Maneuver(PromptKind):
    """Asks what a faction does in downtime, for a secret line in the journal."""

    id = "maneuver"
    settings = ManeuverSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.about[0])}: a maneuver"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [Pick("what", "It", labelled(MANEUVERS), menu=True, row="It"), Words("how", "How?")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = ManeuverSettings.of(prompt)
        what, how = settings.what, settings.how.strip()
        return [Offer("Note it", move(_maneuver, prompt.about[0], what, how))]


@point
def faction_turns(game: Game) -> list[Offer]:
    """An offer for each faction whose clocks have yet to move in this downtime."""
    factions = game.campaign.factions.values()
    return [
        Offer(f.name, move(advance_faction, f.id))
        for f in factions
        if _clocks_still_to_roll(game, f.id)
    ]


@RULES.amend(faction_offers)
def _menu(offers: list[Offer], game: Game, faction: Faction) -> list[Offer]:
    refusal = "" if running_clocks(game, faction.id) else "It has no clock running."
    return [
        Offer(ROLL, move(advance_faction, faction.id), refusal=refusal),
        Offer("Maneuver…", move(ask_once, Maneuver.id, faction.id)),
        *offers,
    ]


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    turns = faction_turns(game) if game.table.phase == "downtime" and game.table.in_downtime else []
    if turns or (game.table.phase == "downtime" and game.table.done("downtime", FactionClocks.id)):
        detail = "Roll Tier for each clock" if turns else "Every clock has moved"
        item = ChecklistItem(CHECKLIST_TITLE, detail, done=not turns, offers=turns, secret=True)
        return [*items, item]
    return items
