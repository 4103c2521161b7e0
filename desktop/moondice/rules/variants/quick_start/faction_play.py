"""Status, blows to a faction's hold and its projects (QS-7, QS-9, QS-10)."""

from moondice.rules.core.clocks.progress import live_clocks, tick_clock
from moondice.rules.core.crew.factions import at_war, status_name
from moondice.rules.core.table.checklist import ChecklistItem, checklist
from moondice.rules.engine.additions import faction_offers
from moondice.rules.engine.controls import Control, Count, Offer, Pick, named
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id, Natural, Whole
from moondice.rules.model.clock import Clock
from moondice.rules.model.faction import WAR, Faction
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.quick_start.hold import hold_of, set_hold, shift_hold
from moondice.rules.words import count

RULES = Rules()

STATUSES = ("Hostile", "Unfriendly", "Interfering", "Neutral", "Helpful", "Friendly", "Allies")
_WEIGHTS = {"0": "No", "1": "−1", "2": "−2"}


@RULES.replace(status_name)
def _status(game: Game, status: int) -> str:
    return STATUSES[status - WAR]


@RULES.replace(at_war)
def _never_war(game: Game) -> bool:
    return False


class BlowSettings(CommonSettings):
    """The hold that each factor takes, and the faction, if any, that backed the crew."""

    backer: Id = ""
    rank: Whole = 0  # the target is of a lower Tier than the crew or its backer
    claim: Whole = 0  # it lost a claim
    fame: Whole = 0  # the operation was high-profile


@RULES.prompt
class Blow(PromptKind):
    """Asks how much hold an operation takes from a faction (QS-9)."""

    id = "blow to hold"
    settings = BlowSettings

    def _outranked(self, game: Game, prompt: Prompt) -> bool:
        backer = game.campaign.factions.get(BlowSettings.of(prompt).backer)
        tier = max(game.crew.tier, backer.tier if backer else 0)
        return game.find(prompt.about[0], Faction).tier < tier

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"A blow to {game.name_of(prompt.about[0])}"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "Each factor that applies takes 1 or 2 from their hold."

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        others = named(one for one in game.campaign.factions.values() if one.id not in prompt.about)
        rank = Pick("rank", "Outranked", _WEIGHTS, "1", row="Outranked", hint="They are lower Tier")
        return [
            Pick("backer", "No backer", {"": "No backer", **others}, menu=True, row="Backer"),
            *([rank] if self._outranked(game, prompt) else []),
            Pick("claim", "Claim", _WEIGHTS, row="Claim", hint="One was seized or destroyed"),
            Pick("fame", "High profile", _WEIGHTS, row="Profile", hint="It was high-profile"),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = BlowSettings.of(prompt)
        rank = settings.rank if self._outranked(game, prompt) else 0
        lost = rank + settings.claim + settings.fame
        blow = move(shift_hold, prompt.about[0], -lost)
        return [Offer(f"Take {lost} hold", blow, refusal="" if lost else "No factor applies.")]


class HoldByHandSettings(CommonSettings):
    """The hold as the GM has entered it."""

    hold: Natural = 0


@RULES.prompt
class HoldByHand(PromptKind):
    """Lets the GM set a faction's hold to any number."""

    id = "faction hold"
    settings = HoldByHandSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.about[0])}: hold"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        hold = hold_of(game.find(prompt.about[0], Faction))
        return [Count("hold", "Hold", 0, max(99, hold), hold, row="Hold")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [
            Offer("Set it", move(set_hold, prompt.about[0], HoldByHandSettings.of(prompt).hold))
        ]


def _projects(game: Game) -> list[Clock]:
    return [one for one in live_clocks(game) if one.owner in game.campaign.factions]


class ProjectsSettings(CommonSettings):
    """A faction's project, and how far to move it."""

    clock: Id = ""
    segments: Natural = 0


@RULES.prompt
class Projects(PromptKind):
    """Asks how a score helped or set back the factions' projects (QS-10)."""

    id = "faction projects"
    settings = ProjectsSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return "What did the score do to their projects?"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not _projects(game)

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        clocks = {
            one.id: f"{game.name_of(one.owner or '')}: {one.name}, {one.filled}/{one.size}"
            for one in _projects(game)
        }
        return [
            Pick("clock", "Project", clocks, menu=True, row="Project"),
            Count("segments", "Segments", 1, 12, 1, row="By"),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = ProjectsSettings.of(prompt)
        clock, by = settings.clock, settings.segments
        return [
            Offer(f"{verb} {count(by, 'segment')}", move(tick_clock, clock, ticks), keeps=True)
            for verb, ticks in (("Add", by), ("Remove", -by))
        ]


def _blow(id: Id, label: str) -> Offer:
    return Offer(label, move(ask_once, Blow.id, id))


@RULES.amend(faction_offers)
def _offers(offers: list[Offer], game: Game, faction: Faction) -> list[Offer]:
    by_hand = Offer("Set hold…", move(ask_once, HoldByHand.id, faction.id))
    return [*offers, by_hand, _blow(faction.id, "Strike at its hold…")]


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    if game.table.phase != "aftermath":
        return items
    target = game.campaign.factions.get(game.table.score.target or "")
    offers = [_blow(target.id, f"A blow to {target.name}…")] if target else []
    if _projects(game):
        offers.append(Offer("Move their projects…", move(ask_once, Projects.id)))
    item = ChecklistItem("Factions", "Hold lost, and projects helped or set back", offers=offers)
    return [*items, item] if offers else items
