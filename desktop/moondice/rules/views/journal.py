"""The journal as an audience may read it, knowing what became a secret afterwards."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from moondice.rules.dice import tally
from moondice.rules.engine.game import Game, Receipt
from moondice.rules.engine.mentions import HIDEABLE, holds_name
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import kind_of
from moondice.rules.model.pending import Line
from moondice.rules.views.audience import Audience, SeenLine, Viewer, is_part_of_secret
from moondice.rules.views.disguise import plain_throw

# The lines of file format 1 that give a subject's name: its only record of former names.
_OLD_NAMES = re.compile(
    r"New clock: (?P<new>.+), of \d+|(.+): name \2 → (.+)"
    r"|(.+): (?:visibility|\d+ →) .+|Deleted (.+)"
)


@dataclass(frozen=True)
class SeenEntry:
    """One move in the journal, as an audience reads it."""

    title: SeenLine
    lines: tuple[SeenLine, ...]


def seen_journal(
    game: Game, audience: Audience, receipts: Sequence[Receipt]
) -> list[SeenEntry | None]:
    """One for each receipt, or None where it may not be read.

    Give the receipts oldest first, and up to the newest that has not been undone: a later one may
    make a secret of something in an earlier one.
    """
    history = _History(game, receipts)
    viewer, table = Viewer(game, audience), Viewer(game)
    return [_entry(viewer, table, history, index) for index in range(len(receipts))]


@dataclass
class _Subject:
    """What the whole journal says about one clock, faction, person or character."""

    made: int = 0  # the index of the receipt that made it
    deleted: bool = False
    ended_secret: bool = False
    names: set[str] = field(default_factory=set)


class _History:
    """What the journal knows of the subjects that its lines are tied to.

    A deleted subject stays as secret as the last line about it was. File format 1 reused deleted
    ids, so a subject is keyed by its id and the number of times that id had been deleted before.
    """

    def __init__(self, game: Game, receipts: Sequence[Receipt]) -> None:
        self.receipts = receipts
        self._game = game
        self._subjects: dict[tuple[Id, int], _Subject] = defaultdict(_Subject)
        # For each receipt: how often each id had been deleted before it.
        self._reuses: list[Counter[Id]] = []
        reuses: Counter[Id] = Counter()
        for index, receipt in enumerate(receipts):
            self._reuses.append(reuses)
            self._learn(index, receipt)
            for id in receipt.removed:
                self._subjects[id, reuses[id]].deleted = True
            if receipt.removed:
                reuses = reuses + Counter(receipt.removed)
        for id in (id for kind in HIDEABLE for id in game.campaign.of_kind(kind)):
            self._subjects[id, reuses[id]].names.add(game.name_of(id))
        # For speed, search lines only for secret subjects' names: no other can withhold a line.
        table = Viewer(game)
        self._secrets = {
            (id, reuse): subject
            for (id, reuse), subject in self._subjects.items()
            if (subject.ended_secret if subject.deleted else table.hides(id))
        }

    def _learn(self, index: int, receipt: Receipt) -> None:
        # A line that is secret only because its roll was private, or because it names a hidden
        # clock, says nothing about whether its own subject was secret.
        private = bool(receipt.roll and receipt.roll.is_secret)
        for line in receipt.lines if receipt.roll else (receipt.heading, *receipt.lines):
            id = line.secret_of or line.about or ""
            has_name = kind_of(id) in HIDEABLE
            if not (has_name or line.secret_of):
                continue
            subject = self._subjects[id, self._reuses[index][id]]
            if kind_of(id) in ("faction", "npc"):
                # Edits to GM notes are secret even if the subject is not, so go by its deletion.
                subject.ended_secret = id in receipt.removed and line.secret
            elif not (private or any(kind_of(one) == "clock" for one in line.names)):
                subject.ended_secret = line.secret
            if has_name and (found := _OLD_NAMES.fullmatch(line.text)):
                subject.names.update(filter(None, found.groups()))
                subject.made = index if found["new"] else subject.made

    def hides(self, viewer: Viewer, index: int, id: Id) -> bool:
        subject = self._subjects.get((id, self._reuses[index][id]), _Subject())
        if subject.deleted or self._game.campaign.get(id) is None:
            return subject.ended_secret and not viewer.audience.gm
        return viewer.hides(id)

    def lines(self, index: int) -> list[Line]:
        """The receipt's title and then its lines, each tied to all that it names."""
        receipt = self.receipts[index]
        lines = [receipt.heading, *receipt.lines]
        if receipt.tied:
            return lines
        lines = [line.but(names=self._named(index, line)) for line in lines]
        return lines if receipt.roll else _with_effects_of_secrets(lines)

    def _named(self, index: int, line: Line) -> tuple[Id, ...]:
        return tuple(
            id
            for (id, reuse), subject in self._secrets.items()
            for name in subject.names
            if name in line.text
            and subject.made <= index
            and reuse == self._reuses[index][id]
            and holds_name(self._game.campaign, line.text, name)
        )


def _with_effects_of_secrets(lines: list[Line]) -> list[Line]:
    """Once a line belongs to a character's secret, so do the later lines about that character.

    Format 1 marked only the cause, and not what followed from it in the same move, such as healing.
    """
    causes: dict[Id | None, Line] = {}
    marked = []
    for line in lines:
        if line.secret_of:
            causes[line.secret_of] = line
        if cause := causes.get(line.about):
            secret = line.secret or cause.secret
            marked.append(line.but(secret=secret, secret_of=cause.secret_of, silver=cause.silver))
        else:
            marked.append(line)
    return marked


def _entry(viewer: Viewer, table: Viewer, history: _History, index: int) -> SeenEntry | None:
    """None if the title is secret, whatever its lines are."""
    title, *lines = history.lines(index)
    receipt = history.receipts[index]
    hides, table_hides = (partial(history.hides, one, index) for one in (viewer, table))
    if receipt.roll and receipt.roll.is_secret and not viewer.sees_roll(receipt.roll):
        return None
    disguised = _without_moon_dice(viewer.game, receipt, title)

    def seen(line: Line) -> SeenLine:
        return SeenLine(viewer.veiled(line.text), line.silver, not table.reads(line, table_hides))

    readable = (line for line in lines if viewer.reads(line, hides))
    if viewer.reads(title, hides):
        return SeenEntry(seen(title), tuple(map(seen, readable)))
    if disguised and viewer.reads(disguised, hides):
        return SeenEntry(seen(disguised), tuple(map(seen, readable)))
    return None


def _without_moon_dice(game: Game, receipt: Receipt, title: Line) -> Line | None:
    """The roll's title with ordinary dice in place of moon dice; None if it has no disguise."""
    roll = receipt.roll
    if not (title.secret_of and roll and roll.throw and roll.result and tally(roll.throw.dice)[1]):
        return None
    if roll.is_secret or roll.kind not in game.rules.rolls or is_part_of_secret(game, roll):
        return None
    throw, _ = plain_throw(roll.throw, roll.result.choice, roll.result.zero)
    return Line(text=f"{roll.result.title}: {throw}. {roll.result.headline}", names=title.names)
