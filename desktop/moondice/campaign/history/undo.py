"""Undo and redo. They restore stored states and never replay a move.

Every move is a step. The steps of one roll, or of one form, make a run, which is undone whole.
Turning to another roll starts a new run, and so does an amendment.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from moondice.campaign.storage.changes import add_change, read_changes
from moondice.campaign.storage.file import CampaignFile
from moondice.rules.frozen import Entity, Id

States = dict[Id, str | None]
Role = Literal["move", "roll", "dismissal"]

# Older steps are forgotten, so that the file stays small. The journal keeps everything.
MOST_STEPS = 2000

_NEWEST = "FROM steps WHERE NOT undone ORDER BY id DESC LIMIT 1"
_TO_UNDO = f"WHERE NOT undone AND run = (SELECT run {_NEWEST})"
_TO_REDO = "WHERE undone AND run = (SELECT run FROM steps WHERE undone ORDER BY id LIMIT 1)"


@dataclass
class Step:
    """One move as it is kept for undo: each entity that it changed, before and after."""

    title: str
    before: States = field(default_factory=dict)
    after: States = field(default_factory=dict)
    # The roll or prompt that this step left open. If the next step changes that, it joins this run.
    awaits: Id = ""
    role: Role = "move"  # "roll" if it resolved a roll, "dismissal" if it only closed prompts
    amends: int | None = None  # the step that first resolved the roll that this one amends
    entry: int | None = None
    supersedes: int | None = None  # the journal entry that this step's entry replaces
    run: int = 0
    id: int = 0
    by_phone: bool = False  # a player made it, and not the GM
    continues: Id = ""  # the `further_throw` prompt whose roll this step opens; not stored
    leaves: Id = ""  # a roll whose run this step must not join, even if awaited; not stored


class RunLabel(NamedTuple):
    """What Undo or Redo calls a run. The title is empty if there is none."""

    title: str = ""
    by_phone: bool = False


class History:
    """The steps in a campaign's file. Changes to them must be made inside a transaction."""

    def __init__(self, file: CampaignFile) -> None:
        self._file = file

    def _steps(self, clause: str, *values: object) -> list[Step]:
        columns = "title, awaits, role, amends, entry, supersedes, run, id, by_phone"
        rows = self._file.rows(f"SELECT {columns} FROM steps {clause}", *values)
        steps = [Step(title, {}, {}, *rest) for title, *rest in rows]
        for step in steps:
            for _, id, before, after in read_changes(self._file, step.id):
                step.before[id], step.after[id] = before, after
        return steps

    def entities(self, states: States) -> dict[Id, Entity | None]:
        return self._file.entities(states)

    def undo_label(self) -> RunLabel:
        return self._label(_TO_UNDO)

    def redo_label(self) -> RunLabel:
        return self._label(_TO_REDO)

    def _label(self, run: str) -> RunLabel:
        """Label a run by its amendment, or else its last journalled step, or else its last step."""
        order = "amends IS NULL, entry IS NULL, id DESC"
        rows = self._file.rows(f"SELECT title, by_phone FROM steps {run} ORDER BY {order} LIMIT 1")
        return next((RunLabel(title, bool(by_phone)) for title, by_phone in rows), RunLabel())

    def newest_on_a_roll(self) -> Step | None:
        clause = "WHERE NOT undone AND (role = 'roll' OR amends) ORDER BY id DESC LIMIT 1"
        return next(iter(self._steps(clause)), None)

    def since(self, first: int) -> list[Step]:
        return self._steps("WHERE id >= ? AND NOT undone ORDER BY id", first)

    def to_undo(self) -> list[Step]:
        return self._steps(f"{_TO_UNDO} ORDER BY id")

    def to_redo(self) -> list[Step]:
        return self._steps(f"{_TO_REDO} ORDER BY id")

    def add(self, step: Step) -> None:
        """Store a step and apply it. It joins the run that it continues, or starts a new one."""
        file = self._file
        self._forget("undone")
        newest = file.rows(f"SELECT run, awaits {_NEWEST}")
        run, awaits = newest[0] if newest else (0, "")
        if awaits in step.after and awaits != step.leaves:
            step.run = run
        elif step.continues:
            step.run = self._resume(step.continues)
        step.id = file.write(
            "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0, ?)",
            *(step.run, step.title, step.awaits, step.role),
            *(step.amends, step.entry, step.supersedes, step.by_phone),
        )
        for id, after in step.after.items():
            add_change(file, step.id, id, step.before[id], after)
        file.put(step.after)
        self._mark_superseded(step, True)
        if not step.run:
            file.write("UPDATE steps SET run = id WHERE id = ?", step.id)
        elif step.entry is None and _comes_to_nothing(self.to_undo()):
            self._forget("run = ?", step.run)
        if step.id > MOST_STEPS:
            self._forget("run <= ?", step.id - MOST_STEPS)

    def _resume(self, prompt: Id) -> int:
        """Rejoin the run that opened this prompt, if only dismissals have followed it. Else 0."""
        for last in self._steps("WHERE role != 'dismissal' ORDER BY id DESC LIMIT 1"):
            if prompt in states_after(self._steps("WHERE run = ?", last.run)):
                self._file.write("UPDATE steps SET run = ? WHERE id > ?", last.run, last.id)
                return last.run
        return 0

    def undo(self, steps: Sequence[Step]) -> None:
        self._file.put(states_before(steps))
        for step in reversed(steps):
            self._mark(step, undone=True)

    def redo(self, steps: Sequence[Step]) -> None:
        self._file.put(states_after(steps))
        for step in steps:
            self._mark(step, undone=False)

    def _mark(self, step: Step, undone: bool) -> None:
        write = self._file.write
        write("UPDATE steps SET undone = ? WHERE id = ?", undone, step.id)
        if step.entry:
            write("UPDATE journal SET undone = ? WHERE id = ?", undone, step.entry)
        self._mark_superseded(step, not undone)

    def _mark_superseded(self, step: Step, mark: bool) -> None:
        if entry := step.supersedes:
            self._file.write("UPDATE journal SET superseded = ? WHERE id = ?", mark, entry)

    def _forget(self, which: str, *values: object) -> None:
        steps = f"FROM steps WHERE {which}"
        # Check first, since every write is repeated on disk, even one that deletes nothing.
        if self._file.value(f"SELECT 1 {steps} LIMIT 1", *values):
            self._file.write(f"DELETE FROM changes WHERE step IN (SELECT id {steps})", *values)
            self._file.write(f"DELETE {steps}", *values)


def states_before(steps: Sequence[Step]) -> States:
    return {id: state for step in reversed(steps) for id, state in step.before.items()}


def states_after(steps: Iterable[Step]) -> States:
    return {id: state for step in steps for id, state in step.after.items()}


def _comes_to_nothing(run: Sequence[Step]) -> bool:
    replaced = {step.supersedes for step in run}
    journalled = any(step.entry and step.entry not in replaced for step in run)
    return not journalled and states_before(run) == states_after(run)
