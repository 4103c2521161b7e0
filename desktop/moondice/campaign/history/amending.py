"""Amending the last roll: take back what it did, and resolve it again."""

from collections.abc import Iterable
from typing import NamedTuple

from moondice.campaign.errors import AmendConflict, CampaignError
from moondice.campaign.history.steps import amendment_of
from moondice.campaign.history.undo import History, States, Step
from moondice.campaign.storage.consistency import loose_end
from moondice.rules.engine.game import Draft, Game, Result, play
from moondice.rules.engine.moves import Move
from moondice.rules.engine.rolling import after_amending, replay
from moondice.rules.engine.waiting import keep_waiting, set_aside
from moondice.rules.frozen import Entity, Id
from moondice.rules.model.campaign import Campaign, is_roll
from moondice.rules.model.pending import LAST_ROLL, OPEN_ROLL, Line, Roll

RECORD_ONLY = "Only the record was mended; the sheets stayed as they were"


class Rewind(NamedTuple):
    """What must be taken back to amend the last roll. `states` holds no rolls."""

    own: list[Step]  # the step that resolved the roll, and its amendments
    states: States  # the sheets and prompts that those steps changed, as they were before
    later: list[Step]  # the steps that must be undone before the roll can be amended
    conflict: Step | None  # the first later step that builds on the roll
    others: list[Step]  # every later step that is not in `own`


def find_rewind(history: History) -> Rewind | None:
    newest = history.newest_on_a_roll()
    if newest is None or newest.role != "roll":
        return None
    first = newest.amends or newest.id
    steps = history.since(first)
    if not steps or steps[0].id != first:
        return None
    own: list[Step] = []
    states: States = {}
    conflict, clear = None, first
    for step in steps:
        if first in (step.id, step.amends):
            own.append(step)
            states = {id: state for id, state in step.before.items() if not is_roll(id)} | states
            clear = clear if conflict else step.id
        elif step.role != "dismissal" and not conflict:
            builds_on_it = step.after.keys() & states.keys() or _uses_the_result(history, step)
            conflict = step if builds_on_it else None
    later = [step for step in steps if step.id > clear]
    return Rewind(own, states, later, conflict, [step for step in steps if step not in own])


def _rolls_in(history: History, states: States, only: Id = "") -> list[Roll]:
    wanted = {id: state for id, state in states.items() if is_roll(id) and only in ("", id)}
    return [one for one in history.entities(wanted).values() if isinstance(one, Roll)]


def _uses_the_result(history: History, step: Step) -> bool:
    """Whether a step took one of the last result's offers. Letting them lapse does not count."""
    before, after = (
        [one.but(answered=False) for one in _rolls_in(history, states, LAST_ROLL)]
        for states in (step.before, step.after)
    )
    return before != after


def _as_asked(history: History, rewind: Rewind, last: Roll) -> Roll:
    """The last roll with its original `about`, which may name a prompt that resolving removed."""
    # A player's roll may have been resolved while it waited, with another in hand.
    rolls = _rolls_in(history, rewind.own[0].before)
    for asked in sorted(rolls, key=lambda one: one.serial != last.serial):
        its_own = asked.id == OPEN_ROLL or (asked.serial == last.serial and not asked.result)
        if its_own and asked.kind == last.kind:
            return last.but(about=asked.about)
    return last


def _led_to(history: History, rewind: Rewind) -> set[int]:
    """The serials of the rolls that the last roll opened, such as the next turn of a group."""
    return {
        serial
        for step in rewind.own
        for serial in {one.serial for one in _rolls_in(history, step.after)}
        - {one.serial for one in _rolls_in(history, step.before)}
    }


class BeforeTheRoll:
    """A cache of the entities as they were before the last roll, which each repaint needs."""

    def __init__(self, history: History, last: Roll) -> None:
        rewind = find_rewind(history)
        self._rests_on = {OPEN_ROLL, LAST_ROLL, *(rewind.states if rewind else ())}
        self._entities: dict[Id, Entity | None] = {}
        self._asked = last
        if rewind and rewind.states and not rewind.conflict:
            self._entities = history.entities(rewind.states)
            self._asked = _as_asked(history, rewind, last)

    def outlasts(self, changed: Iterable[Id]) -> bool:
        return self._rests_on.isdisjoint(changed)

    def restored(self, game: Game, roll: Roll) -> tuple[Game, Roll]:
        """The game and the roll as they were; or as they are, if a later move builds on them."""
        campaign = game.campaign.replacing(self._entities)
        if not self._entities or not all(map(campaign.get, self._asked.needs())):
            return game, roll
        return Game(campaign, game.rulebook), self._asked


def amend(
    game: Game, history: History, change: Move, record_only: bool, keep_hand: bool = False
) -> tuple[Result, Step]:
    """The amended roll, as a change to the campaign as it stands now, and the step to store.

    With `keep_hand`, a roll that the amendment reopens waits, and does not come into hand.
    """
    now, rewind = game.campaign, find_rewind(history)
    if now.last is None or rewind is None:
        raise CampaignError("There is no roll to amend.")
    if rewind.conflict and not record_only:
        raise AmendConflict(
            f"A later move, “{rewind.conflict.title}”, builds on what this roll changed."
        )
    rolls = dict.fromkeys([LAST_ROLL, *(one.id for one in now.open_rolls)])
    rewound = history.entities(rewind.states) | rolls
    earlier = Game(now.replacing(rewound), game.rulebook)
    result = play(earlier, replay, _as_asked(history, rewind, now.last), change)
    if record_only:
        result = _record_of(now, now.last, result)
    else:
        draft = Draft(Game(result.campaign, game.rulebook))
        _keep_prompt_ids(draft, now)
        led_to = _led_to(history, rewind)
        if keep_hand and not (now.roll and now.roll.serial in led_to):
            set_aside(draft)
        _bring_back(draft, now.open_rolls, led_to)
        after_amending(draft)
        touched = dict.fromkeys([*rewound, *result.changed, *draft.touched])
        changed = tuple(id for id in touched if draft.campaign.get(id) != now.get(id))
        result = Result(draft.campaign, result.receipt, changed)
    if rewind.others and loose_end(result.campaign):
        raise AmendConflict("A later move relies on something that this roll made.")
    step = amendment_of(game, result)
    step.amends, step.supersedes = rewind.own[0].id, rewind.own[-1].entry
    return result, step


def _keep_prompt_ids(draft: Draft, now: Campaign) -> None:
    """A prompt that is opened again keeps its id, and so whatever has been typed into it."""
    amended = draft.campaign
    withdrawn = [one for one in now.prompts.values() if one.id not in amended.prompts]
    needed = {id for one in (*amended.open_rolls, *amended.prompts.values()) for id in one.needs()}
    for new in amended.prompts.values():
        same = [one for one in withdrawn if one.but(id=new.id) == new]
        if same and new.id not in now.prompts and new.id not in needed:
            withdrawn.remove(same[0])
            draft.remove(new.id)
            draft.put(same[0])


def _bring_back(draft: Draft, rolls: Iterable[Roll], led_to: set[int]) -> None:
    """Reopen the other open rolls, except those that the unamended roll had opened."""
    for roll in rolls:
        if roll.serial in led_to or not all(map(draft.campaign.get, roll.needs())):
            if roll.throw:
                raise AmendConflict("Dice have been thrown for a roll that this one led to.")
        elif roll.id == OPEN_ROLL and draft.campaign.roll:
            keep_waiting(draft, roll)
        else:
            draft.put(roll)


def _record_of(now: Campaign, last: Roll, result: Result) -> Result:
    """The new dice and outcome, with none of their effects."""
    roll = result.receipt.roll
    if not (roll and roll.result and last.result):
        raise CampaignError(
            "That change needs new dice or a new choice. Undo back to the roll to make it."
        )
    roll = roll.but(about=last.about, result=roll.result.but(lines=last.result.lines))
    receipt = result.receipt.but(roll=roll, lines=(*last.result.lines, Line(text=RECORD_ONLY)))
    changed = () if roll == last else (LAST_ROLL,)
    return Result(now.replacing({LAST_ROLL: roll}), receipt, changed)
