"""One roll for a faction, whose dice the GM deals onto its clocks (HOUSE-4)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from moondice.rules.choices import Choice, Outcome, outcome_of
from moondice.rules.core.clocks.progress import tick_clock
from moondice.rules.core.downtime.activities import ticks_for
from moondice.rules.core.downtime.faction_clocks import (
    CHECKLIST_TITLE,
    FactionClocks,
    faction_turns,
    note_faction_turn,
    running_clocks,
)
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.owed import Owed
from moondice.rules.core.table.checklist import ChecklistItem, checklist
from moondice.rules.core.table.evenings import end_evening
from moondice.rules.engine.controls import Control, Offer, Pick
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.settings import CommonSettings, Prefixed
from moondice.rules.engine.variant import Variant
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.words import count, listed

RULES = Rules()

# Dice are written as digits, best first. A clock's share is one die, two sixes, or "" for none.
TWO_SIXES = "66"
Deal = Mapping[Id, str]
_CLOCK_PREFIX = "clock-"  # how the id of every clock begins


def ticks_of(share: str) -> int:
    if not share:
        return 0
    return ticks_for(Outcome.CRITICAL if share == TWO_SIXES else outcome_of(int(share)))


def _shares(dice: str) -> list[str]:
    singles = list(dict.fromkeys(dice))
    return [TWO_SIXES, *singles] if TWO_SIXES in dice else singles


def _overdrawn(dice: str, deal: Deal) -> bool:
    """Whether the deal uses a die more often than it was rolled."""
    return not Counter("".join(deal.values())) <= Counter(dice)


def dealing(dice: str, deal: Deal, clock: Id, share: str) -> Deal:
    """The deal after giving a clock a share. A clock that loses its die takes the best one left."""
    new = {clock: share}
    for other, held in deal.items():
        if other != clock and not _overdrawn(dice, {**new, other: held}):
            new[other] = held
    for other in deal:
        left = Counter(dice) - Counter("".join(new.values()))
        new.setdefault(other, max(left, default=""))
    return new


@RULES.roll
class FactionDice(FactionClocks):
    """A faction's roll, whose dice are kept to be dealt onto its clocks."""

    graded = False

    def _dice(self, game: Game, roll: Roll, choice: Choice) -> str:
        if roll.throw is None or roll_pool(game, roll).is_zero:
            return str(choice.value)
        return "".join(sorted((str(die.value) for die in roll.throw.dice), reverse=True))

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        return []

    def detail(self, game: Game, roll: Roll) -> str:
        return "a die for each clock"

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"{count(len(self._dice(game, roll, choice)), 'die', 'dice')} to deal"

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        note_faction_turn(draft, roll.about[0])
        ask(draft, DealDice.id, roll.about[0], dice=self._dice(draft, roll, choice))


@move_kind
def _tick(draft: Draft, faction: Id, deal: Deal) -> None:
    draft.name(f"The dice are dealt for {draft.name_of(faction)}", secret=True)
    for clock, share in deal.items():
        if not share:
            draft.say(f"{draft.name_of(clock)} waits", secret=True)
        tick_clock(draft, clock, ticks_of(share))


class DealDiceSettings(CommonSettings):
    """The dice that were rolled, and each clock's share of them, stored under the clock's id."""

    dice: str = ""
    shares: Annotated[dict[str, str], Prefixed(_CLOCK_PREFIX)] = Field(default_factory=dict)

    def share_of(self, clock: Id) -> str:
        return self.shares.get(clock.removeprefix(_CLOCK_PREFIX), "")


@RULES.prompt
class DealDice(Owed):
    """Asks which of a faction's clocks gets which die."""

    id = "deal dice"
    settings = DealDiceSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        dice = DealDiceSettings.of(prompt).dice
        return f"{game.name_of(prompt.about[0])}: deal {listed(list(dice))}"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "A low die may go to a clock that they dread."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not running_clocks(game, prompt.about[0])

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        dice = DealDiceSettings.of(prompt).dice
        shares = {one: f"{listed(list(one))}: +{ticks_of(one)}" for one in _shares(dice)}
        return [
            Pick(clock.id, clock.name, {**shares, "": "It waits"}, dice[index : index + 1])
            for index, clock in enumerate(running_clocks(game, prompt.about[0]))
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        faction, settings = prompt.about[0], DealDiceSettings.of(prompt)
        deal = {one.id: settings.share_of(one.id) for one in running_clocks(game, faction)}
        twice = "A die can go to only one clock." if _overdrawn(settings.dice, deal) else ""
        return [Offer("Tick the clocks", move(_tick, faction, deal), refusal=twice)]


@RULES.amend(faction_turns)
def _between_evenings(turns: list[Offer], game: Game) -> list[Offer]:
    return [] if game.table.evening_open else turns


@RULES.after(end_evening)
def _new_turn(draft: Draft, words: str) -> None:
    deeds = draft.table.deeds
    kept = tuple(one for one in deeds.get("downtime", ()) if one.what != FactionClocks.id)
    draft.put(draft.table.but(deeds={**deeds, "downtime": kept}))
    ask_once(draft, FactionsTurn.id)


@RULES.prompt
class FactionsTurn(PromptKind):
    """Offers each faction's roll once an evening has ended."""

    id = "factions turn"

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Between evenings, the factions move"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not faction_turns(game)

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [replace(turn, keeps=True) for turn in faction_turns(game)]


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    return [
        replace(one, detail="Roll Tier, and deal the dice" if one.offers else "Between evenings")
        if one.secret and one.title == CHECKLIST_TITLE
        else one
        for one in items
    ]


def _switching_off(draft: Draft) -> None:
    for prompt in draft.campaign.prompts.values():
        if prompt.kind == DealDice.id:
            draft.say(f"Dice not yet dealt for {draft.name_of(prompt.about[0])} are put by")


VARIANT = with_reference(
    Variant(
        id="faction-dice",
        name="Faction clocks by Tier",
        summary="Between evenings, roll each faction’s Tier once and deal the dice to its clocks.",
        group="Downtime and factions",
        rules=(RULES,),
        switching_off=_switching_off,
    ),
    RuleEntry(
        "Faction clocks by Tier",
        "Downtime",
        "Each faction that matters makes a maneuver or two. Between evenings, roll its Tier and "
        "deal one die to each of its clocks. A clock with no die waits. Tier 0 has the lower of "
        "two dice.",
        ids=("HOUSE-4",),
        table=(("Die", "1–3", "4–5", "6", "Two 6s"), ("Ticks", "1", "2", "3", "5")),
        phases=("downtime",),
    ),
    replaces=("CORE-NPC-1",),
)
