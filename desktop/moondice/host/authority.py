"""The one way into the campaign. Every move is checked against what its sender had seen."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from moondice.campaign.events import Event
from moondice.campaign.open_campaign import OpenCampaign
from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.engine.game import Game, Result, play
from moondice.rules.engine.moves import Move
from moondice.rules.errors import RuleError, Stale
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import MANY, SINGLES, Campaign

if TYPE_CHECKING:
    from moondice.campaign.exchange.incoming import Addition
    from moondice.campaign.exchange.report import Report

# Announced as changed when another campaign is opened.
EVERYTHING = frozenset([*SINGLES, *MANY])


class Request(NamedTuple):
    """A move, and the revision that the GM saw when choosing it.

    `seen` is left out for a move made on what is shown at this instant, or checked by `Seats`.
    """

    move: Move
    seen: int | None = None


class Authority:
    """Holds the open campaign, and commits the moves that are allowed and current."""

    def __init__(self) -> None:
        self.file: OpenCampaign | None = None
        # The open campaign is about to be left: the last chance to submit what is being typed.
        self.leaving: Event[[]] = Event()
        self.opened: Event[[]] = Event()
        self.changed: Event[[frozenset[Id]]] = Event()
        # The seat whose move is being played and announced, if any. Meanwhile, no view may move
        # the GM's focus or scroll.
        self.acting_seat: Id = ""
        self.undoing = False  # while an undo is being announced
        self.revision = 0  # counts every change; seats have revisions of their own
        self._opened_at = 0
        self._changed_at: dict[Id, int] = {}
        self._no_game = Game(Campaign.of([]), RULEBOOK)

    @property
    def game(self) -> Game:
        return self.file.game if self.file else self._no_game

    @property
    def campaign(self) -> OpenCampaign:
        if self.file is None:
            raise RuleError("Open a campaign first.")
        return self.file

    def is_open(self, path: Path) -> bool:
        return self.file is not None and self.file.path.resolve() == path.resolve()

    def open(self, path: Path) -> None:
        """The campaign that is open stays so if the new one cannot be opened."""
        if not self.is_open(path):
            self.use(OpenCampaign.open(path))

    def use(self, file: OpenCampaign | None) -> None:
        self.leaving.announce()
        self.close()
        self.file = file
        self._opened_at = self.revision = self.revision + 1
        self._changed_at = {}
        if file:
            file.subscribe(self._announce)
        self.opened.announce()
        self.changed.announce(EVERYTHING)

    def close(self) -> None:
        if self.file:
            self.file.close()
            self.file = None

    def submit(self, request: Request, holds_typing: bool = False) -> Result:
        """Play a move and save it, or raise a `RuleError` that says why not.

        With `holds_typing`, a move that cannot be saved yet is played now and saved later.
        """
        campaign = self.campaign
        if request.seen is not None:
            self._check_current(request.move, request.seen)
        return campaign.keep_words(request.move) if holds_typing else campaign.do(request.move)

    @contextmanager
    def acting_for(self, seat: Id) -> Iterator[None]:
        before, self.acting_seat, file = self.acting_seat, seat, self.campaign
        file.by_phone = bool(seat)
        try:
            yield
        finally:
            self.acting_seat, file.by_phone = before, bool(before)

    def amend(
        self,
        change: Move,
        serial: int | None,
        *,
        record_only: bool = False,
        undo_later: bool = False,
        keep_hand: bool = False,
    ) -> Result:
        """Change the last roll, which must have this serial, and let its result follow.

        If later moves depend on that result, this raises `AmendConflict`, unless `undo_later` lets
        it undo them, or `record_only` has it mend only the roll's record.
        """
        campaign, last = self.campaign, self.game.campaign.last
        if (last.serial if last else None) != serial:
            raise RuleError("That roll is no longer the newest, so it cannot be amended.")
        if undo_later:
            campaign.undo_back_to_roll()
        return campaign.amend(change, record_only, keep_hand)

    def add_import(self, addition: "Addition") -> "Report":
        """Add what some files hold, as one step to undo."""
        return addition.add_to(self.campaign)

    def put_picture(self, data: bytes) -> str:
        """Keep a portrait in the file, and give the key for a move to put on a sheet."""
        return self.campaign.put_picture(data)

    def undo(self) -> None:
        if self.file and self.file.undo_title:
            self.undoing = True
            try:
                self.file.undo()
            finally:
                self.undoing = False

    def redo(self) -> None:
        if self.file and self.file.redo_title:
            self.file.redo()

    def _check_current(self, move: Move, seen: int) -> None:
        """The GM's move is stale only if something that it would change has changed already."""
        if not self._opened_at <= seen <= self.revision:
            raise Stale
        if seen < self.revision:
            touched = play(self.game, move).changed
            if any(self._changed_at.get(id, 0) > seen for id in touched):
                raise Stale

    def _announce(self, ids: Iterable[Id]) -> None:
        self.revision += 1
        self._changed_at |= dict.fromkeys(ids, self.revision)
        self.changed.announce(frozenset(ids))
