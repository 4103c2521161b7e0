"""The campaign in play. There is no Save: a move is on the disk before anyone is told of it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, Self

from moondice.campaign.events import Event
from moondice.campaign.history import amending
from moondice.campaign.history.faces import Faces, count_faces
from moondice.campaign.history.journal import Entry, add_entry, last_of_each_evening, read_story
from moondice.campaign.history.steps import step_of
from moondice.campaign.history.undo import History, Step, states_after, states_before
from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.storage.disk import write_new
from moondice.campaign.storage.disk_file import DiskFile
from moondice.campaign.storage.file import CampaignFile, dump
from moondice.campaign.storage.scheduler import BackupScheduler
from moondice.campaign.storage.versions import NOT_IN_THE_FILE, left_behind
from moondice.campaign.storage.watch import CHANGED
from moondice.rules.engine.game import Draft, Game, Result, play
from moondice.rules.engine.moves import Move
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import Campaign
from moondice.rules.model.ids import IDS
from moondice.rules.model.pending import Roll

P = ParamSpec("P")


def _now() -> datetime:
    return datetime.now().astimezone()


class OpenCampaign:
    """The game as it stands, with its file, undo history, journal and backups."""

    def __init__(self, file: DiskFile) -> None:
        self._file = file
        self._history = History(file)
        self._changed: Event[[frozenset[Id]]] = Event()
        self._closed = False
        self.by_phone = False  # marks the moves made meanwhile as coming from a player's phone
        self._before_the_roll: amending.BeforeTheRoll | None = None
        self.game = Game(file.campaign(), RULEBOOK)
        self._refresh_titles()
        file.poll()
        self.left_behind = left_behind(file)
        self.backups = BackupScheduler(file)
        self.backups.start()

    @classmethod
    def open(cls, path: Path | str) -> Self:
        with ExitStack() as on_failure:
            file = DiskFile.open(Path(path))
            on_failure.callback(file.close)
            opened = cls(file)
            on_failure.pop_all()
        return opened

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            with closing(self._file) as file:
                file.finish()
                lacking = file.unsaved or file.trouble == CHANGED
                self.backups.close(NOT_IN_THE_FILE if lacking else "")

    @property
    def disk(self) -> DiskFile:
        """The file, for its warnings and its state. Do not write to it directly."""
        return self._file

    def snapshot(self) -> CampaignFile:
        """A copy in memory of the campaign as it is shown, even if its file is out of reach."""
        return self._file.copy()

    def save_copy(self, to: Path) -> None:
        """Write the campaign to a new file. Play stays in the old one."""
        write_new(to, self._file.image())

    @property
    def path(self) -> Path:
        return self._file.path

    def subscribe(self, callback: Callable[[frozenset[Id]], object]) -> None:
        """Be told which entities changed, after each move, undo and redo."""
        self._changed.listen(callback)

    def do(
        self, rule: Callable[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        result = play(self.game, rule, *args, **kwargs)
        if result.changed or result.receipt.title:
            self._commit(result, step_of(self.game, result))
        return result

    def keep_words(
        self, rule: Callable[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        """Play a move that holds typed text. If the file cannot be written, it is saved later."""
        with self._file.saving_later():
            return self.do(rule, *args, **kwargs)

    def undo(self) -> None:
        self._undo(self._history.to_undo())

    def redo(self) -> None:
        if steps := self._history.to_redo():
            entities = self._file.entities(states_after(steps))
            with self._file.transaction():
                self._history.redo(steps)
            self._publish(self.game.campaign.replacing(entities), entities)

    def amend(self, change: Move, record_only: bool = False, keep_hand: bool = False) -> Result:
        """Make a change to the last roll, and let its result follow."""
        result, step = amending.amend(self.game, self._history, change, record_only, keep_hand)
        if result.changed:
            self._commit(result, step)
        return result

    def as_rolled(self, roll: Roll) -> tuple[Game, Roll]:
        """The game before the last roll took effect, and that roll: what amending starts from."""
        if roll.result is None:
            return self.game, roll
        if self._before_the_roll is None:
            self._before_the_roll = amending.BeforeTheRoll(self._history, roll)
        return self._before_the_roll.restored(self.game, roll)

    def undo_back_to_roll(self) -> None:
        """Undo what came after the last roll, so that it can be amended."""
        if rewind := amending.find_rewind(self._history):
            self._undo(rewind.later)

    def journal(self, limit: int = 50, before: int | None = None, search: str = "") -> list[Entry]:
        """Newest first. For the next page, `before` is the id of the last entry given."""
        return read_story(self._file, limit, before, search)

    def faces(self) -> Faces:
        return count_faces(self._file)

    def evenings(self) -> list[Entry]:
        """The last journal entry of each evening, newest first."""
        return last_of_each_evening(self._file)

    def put_picture(self, data: bytes) -> str:
        """Keep a picture in the file, and give the key for a sheet or a handout to hold."""
        with self._file.transaction():
            return self._file.put_picture(data)

    def picture(self, key: str) -> bytes | None:
        return self._file.picture(key)

    def _commit(self, result: Result, step: Step) -> None:
        table = result.campaign.table
        # The move that ends a score is journalled under that score.
        score = table.score_name or self.game.table.score_name
        receipt = result.receipt
        if self.by_phone:
            receipt = receipt.but(by_phone=True)
            step.by_phone = True
        with self._file.transaction():
            if receipt.title:
                entry = Entry(0, _now(), table.evening, score, receipt)
                step.entry = add_entry(self._file, entry)
            self._history.add(step)
            # The id counters are stored outside the step, so that undo never frees an id.
            if result.campaign.ids != self.game.campaign.ids:
                self._file.put({IDS: dump(result.campaign.ids)})
        self._publish(result.campaign, result.changed)

    def _undo(self, steps: Sequence[Step]) -> None:
        if steps:
            entities = self._file.entities(states_before(steps))
            with self._file.transaction():
                self._history.undo(steps)
            self._publish(self.game.campaign.replacing(entities), entities)

    def _refresh_titles(self) -> None:
        undo = self._history.undo_label()
        self.undo_title, self.undo_by_phone = undo.title, undo.by_phone
        self.redo_title = self._history.redo_label().title

    def _publish(self, campaign: Campaign, changed: Iterable[Id]) -> None:
        self.game = Game(campaign, RULEBOOK)
        self._refresh_titles()
        ids = frozenset(changed)
        if self._before_the_roll and not self._before_the_roll.outlasts(ids):
            self._before_the_roll = None
        self._changed.announce(ids)
        self.backups.moved()
