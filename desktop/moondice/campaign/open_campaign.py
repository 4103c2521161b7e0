"""The campaign in play. There is no Save: a move is on the disk before anyone is told of it."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, Self

from moondice.campaign import amending, schema
from moondice.campaign.backups import Keeper, save_backup
from moondice.campaign.disk import write_new
from moondice.campaign.disk_file import DiskFile
from moondice.campaign.errors import AmendConflict, CampaignError
from moondice.campaign.faces import Faces, count_faces
from moondice.campaign.file import CampaignFile, dump
from moondice.campaign.history import History, Step, states_after, states_before
from moondice.campaign.journal import Entry, add_entry, last_of_each_evening, read_entries
from moondice.campaign.lock import Lock
from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.steps import step_of
from moondice.rules.engine.game import Draft, Game, Move, Receipt, Result, play
from moondice.rules.frozen import Id
from moondice.rules.sheets.campaign import Campaign
from moondice.rules.sheets.ids import IDS
from moondice.rules.sheets.pending import OPEN_ROLL, Roll

P = ParamSpec("P")
Subscriber = Callable[[frozenset[Id]], object]


def _now() -> datetime:
    return datetime.now().astimezone()


def _bring_up_to_date(file: DiskFile) -> None:
    from moondice.campaign.migrations import migrate  # which launching can do without

    save_backup(file.path, file.image(), f"before format {schema.FORMAT}")
    migrate(file)


class OpenCampaign:
    def __init__(self, file: DiskFile, lock: Lock) -> None:
        self._file, self._lock = file, lock
        self._history = History(file)
        self._subscribers: list[Subscriber] = []
        self._closed = False
        self._before_the_roll: amending.BeforeTheRoll | None = None
        self.game = Game(file.campaign(), RULEBOOK)
        self._look_back()
        self.backups = Keeper(file)
        self.backups.start()

    @classmethod
    def open(cls, path: Path | str) -> Self:
        with ExitStack() as on_failure:
            file = DiskFile.connect(Path(path))
            on_failure.callback(file.close)
            lock = Lock(file.path)
            on_failure.callback(lock.release)
            file.verify()
            if file.format < schema.FORMAT:
                _bring_up_to_date(file)
            opened = cls(file, lock)
            on_failure.pop_all()
        return opened

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with closing(self._file):
                self.backups.close()
            self._lock.release()

    def settle(self) -> None:
        """For a pause in play: make the one file whole, in case it is copied or synced."""
        self._file.settle()

    def snapshot(self) -> CampaignFile:
        """A copy in memory of the campaign as it is shown, even if its file is out of reach."""
        doubtful = self._file.failed or self._file.place.disturbed
        if doubtful and (rebuilt := self.backups.rebuilt()):
            return rebuilt
        with suppress(CampaignError):
            copy = CampaignFile.in_memory(self.path, self._file.image())
            if copy.revision == self._file.revision:
                return copy
            copy.close()
        if rebuilt := self.backups.rebuilt():
            return rebuilt
        copy, table = CampaignFile.holding(self.path, self.game.campaign), self.game.table
        with copy.transaction():
            lost = Receipt(title="The journal and portraits before this were lost with their file")
            add_entry(copy, Entry(0, _now(), table.evening, table.score_name, lost))
        return copy

    def save_copy(self, to: Path) -> None:
        """Never overwrites. To go on in the copy, open it."""
        with closing(self.snapshot()) as copy:
            write_new(to, copy.db.serialize())

    @property
    def path(self) -> Path:
        return self._file.path

    def subscribe(self, callback: Subscriber) -> None:
        """Be told which entities changed, after each move, undo and redo."""
        self._subscribers.append(callback)

    def do(
        self, rule: Callable[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        result = play(self.game, rule, *args, **kwargs)
        if result.changed or result.receipt.title:
            self._commit(result, step_of(self.game, result))
        return result

    def undo(self) -> None:
        self._file.reconnect()
        self._undo(self._history.to_undo())

    def redo(self) -> None:
        self._file.reconnect()
        if steps := self._history.to_redo():
            entities = self._file.entities(states_after(steps))
            with self._file.transaction():
                self._history.redo(steps)
            self._publish(self.game.campaign.replacing(entities), entities)

    def amend(self, change: Move, record_only: bool = False) -> Result:
        """Make a change to the last roll, and let its result follow."""
        from moondice.campaign.soundness import loose_end  # which launching can do without

        last, rewind = self.game.campaign.last, amending.find_rewind(self._history)
        if last is None or rewind is None:
            raise CampaignError("There is no roll to amend.")
        if rewind.conflict and not record_only:
            raise AmendConflict(
                f"A later move, “{rewind.conflict.title}”, builds on what this roll changed."
            )
        result = amending.replayed(self.game, self._file.entities(rewind.states), last, change)
        if record_only:
            result = amending.record_of(self.game, last, result)
        elif any(OPEN_ROLL in step.after for step in rewind.others):
            result = amending.keeping_open_roll(self.game, result)
        if rewind.others and loose_end(result.campaign):
            raise AmendConflict("A later move relies on something that this roll made.")
        if result.changed:
            step, own = step_of(self.game, result), rewind.own
            step.amends, step.supersedes = own[0].id, own[-1].entry
            if self._history.newest_run() == own[-1].run:
                step.run = own[-1].run
            self._commit(result, step)
        return result

    def as_rolled(self, roll: Roll) -> tuple[Game, Roll]:
        """The last roll and the game before it paid its costs, which its controls must go by."""
        if roll.result is None:
            return self.game, roll
        if self._before_the_roll is None:
            self._before_the_roll = amending.BeforeTheRoll(self._file, self._history)
        return self._before_the_roll.restored(self.game, roll)

    def undo_back_to_roll(self) -> None:
        """Undo what came after the last roll, so that it can be amended."""
        if rewind := amending.find_rewind(self._history):
            self._undo(rewind.later)

    def journal(self, limit: int = 50, before: int | None = None, search: str = "") -> list[Entry]:
        """Newest first. For the next page, `before` is the id of the last entry given."""
        return read_entries(self._file, limit, before, search)

    def faces(self) -> Faces:
        return count_faces(self._file)

    def evenings(self) -> list[Entry]:
        """The last entry of each, newest first."""
        return last_of_each_evening(self._file)

    def put_picture(self, data: bytes) -> str:
        """Keep a portrait in the file, and give the key for a sheet to hold."""
        with self._file.transaction():
            return self._file.put_picture(data)

    def picture(self, key: str) -> bytes | None:
        return self._file.picture(key)

    def _commit(self, result: Result, step: Step) -> None:
        table = result.campaign.table
        # The move that ends a score belongs to it.
        score = table.score_name or self.game.table.score_name
        with self._file.transaction():
            if result.receipt.title:
                entry = Entry(0, _now(), table.evening, score, result.receipt)
                step.entry = add_entry(self._file, entry)
            self._history.add(step)
            if result.campaign.ids != self.game.campaign.ids:  # beside the step, and never undone
                self._file.put({IDS: dump(result.campaign.ids)})
        self._publish(result.campaign, result.changed)

    def _undo(self, steps: Sequence[Step]) -> None:
        if steps:
            entities = self._file.entities(states_before(steps))
            with self._file.transaction():
                self._history.undo(steps)
            self._publish(self.game.campaign.replacing(entities), entities)

    def _look_back(self) -> None:
        self.undo_title = self._history.undo_title()
        self.redo_title = self._history.redo_title()

    def _publish(self, campaign: Campaign, changed: Iterable[Id]) -> None:
        self.game = Game(campaign, RULEBOOK)
        with suppress(CampaignError):  # The move is saved, even if the drive goes just now.
            self._look_back()
        ids = frozenset(changed)
        if self._before_the_roll and not self._before_the_roll.outlasts(ids):
            self._before_the_roll = None
        for subscriber in list(self._subscribers):
            try:
                subscriber(ids)
            except Exception:
                # The move is saved. One view's bug must not hide it from the others.
                sys.excepthook(*sys.exc_info())
        self.backups.moved()
