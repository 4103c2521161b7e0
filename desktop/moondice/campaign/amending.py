"""Amending the last roll: take back what it did, and resolve it again."""

from collections.abc import Iterable
from dataclasses import dataclass

from moondice.campaign.errors import CampaignError
from moondice.campaign.file import CampaignFile
from moondice.campaign.history import History, States, Step
from moondice.rules.engine.game import Game, Move, Result, play
from moondice.rules.engine.rolling import replay
from moondice.rules.frozen import Entity, Id
from moondice.rules.sheets.pending import LAST_ROLL, OPEN_ROLL, Line, Roll

RECORD_ONLY = "Only the record was mended; the sheets stayed as they were"


@dataclass(frozen=True)
class Rewind:
    own: list[Step]  # the step that resolved the roll, and its amendments
    states: States  # what they changed, as it was before
    later: list[Step]  # all that follows the last of them to be clear of any conflict
    conflict: Step | None
    others: list[Step]  # every later step that is not its own


def find_rewind(history: History) -> Rewind | None:
    newest = history.newest_on_a_roll()
    if newest is None or newest.role != "roll":
        return None
    first = newest.amends or newest.id
    steps = history.since(first)
    if not steps or steps[0].id != first:
        return None
    own: list[Step] = []
    states: States = {OPEN_ROLL: steps[0].before.get(OPEN_ROLL)}
    conflict, clear = None, first
    for step in steps:
        if first in (step.id, step.amends):
            own.append(step)
            states = step.before | states
            clear = clear if conflict else step.id
        elif step.role != "dismissal" and (step.after.keys() - {OPEN_ROLL}) & states.keys():
            conflict = conflict or step
    later = [step for step in steps if step.id > clear]
    return Rewind(own, states, later, conflict, [step for step in steps if step not in own])


class BeforeTheRoll:
    """What the last roll changed, as it was. Asked for after every move while a result shows."""

    def __init__(self, file: CampaignFile, history: History) -> None:
        rewind = find_rewind(history)
        self._rests_on = {OPEN_ROLL, LAST_ROLL, *(rewind.states if rewind else ())}
        self._entities = file.entities(rewind.states) if rewind and not rewind.conflict else {}

    def outlasts(self, changed: Iterable[Id]) -> bool:
        return self._rests_on.isdisjoint(changed)

    def restored(self, game: Game, roll: Roll) -> tuple[Game, Roll]:
        """Both as they stand, if a later move is in the way."""
        if not self._entities:
            return game, roll
        campaign = game.campaign.replacing(self._entities)
        asked = campaign.roll if campaign.roll and campaign.roll.kind == roll.kind else roll
        if not all(map(campaign.get, (*asked.about, *roll.needs()))):
            return game, roll
        return Game(campaign, game.rulebook), roll.but(about=asked.about)


def replayed(game: Game, rewound: dict[Id, Entity | None], last: Roll, change: Move) -> Result:
    """The amended roll, as a change to the campaign as it stands now."""
    earlier = Game(game.campaign.replacing(rewound), game.rulebook)
    result = play(earlier, replay, last, change)
    campaign = result.campaign
    changed = [
        id
        for id in {**rewound, **dict.fromkeys(result.changed)}
        if campaign.get(id) != game.campaign.get(id)
    ]
    return Result(campaign, result.receipt, tuple(changed))


def keeping_open_roll(game: Game, result: Result) -> Result:
    """A roll that was opened since stays open, unless the amended one needs dice again."""
    roll = game.campaign.roll
    if not result.receipt.roll or (roll and not all(map(result.campaign.get, roll.needs()))):
        return result
    changed = tuple(id for id in result.changed if id != OPEN_ROLL)
    return Result(result.campaign.replacing({OPEN_ROLL: roll}), result.receipt, changed)


def record_of(game: Game, last: Roll, result: Result) -> Result:
    """The new dice and outcome, with none of their effects."""
    roll = result.receipt.roll
    if not (roll and roll.result and last.result):
        raise CampaignError(
            "That change needs new dice or a new choice. Undo back to the roll to make it."
        )
    roll = roll.but(about=last.about, result=roll.result.but(lines=last.result.lines))
    receipt = result.receipt.but(roll=roll, lines=(*last.result.lines, Line(text=RECORD_ONLY)))
    changed = () if roll == last else (LAST_ROLL,)
    return Result(game.campaign.replacing({LAST_ROLL: roll}), receipt, changed)
