"""Files to import, read and checked before anything changes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, cast

from moondice.campaign.errors import CampaignError, Unrecognised
from moondice.campaign.exchange.contents import (
    Contents,
    Given,
    Own,
    check_size,
    read_contents,
    size_of,
)
from moondice.campaign.exchange.merging import Delivery, import_files
from moondice.campaign.exchange.report import Answer, Report
from moondice.campaign.exchange.whole import WholeCampaign
from moondice.campaign.open_campaign import OpenCampaign
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.moves import Move, move
from moondice.rules.errors import RuleError

IMPORTABLE = (
    "Moondice imports factions and people from a spreadsheet (.xlsx, .xls, .ods or CSV), "
    "Blades in the Dark files from Foundry and from blades-in-the-sheets, "
    "and its own campaigns, characters and packs."
)
_LONG_IMPORT_BYTES = 40_000  # enough for thousands of spreadsheet rows

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Addition:
    """What some files would add to a campaign: all or nothing, and one step to undo."""

    files: tuple[Contents, ...]
    answers: dict[str, Answer] = field(default_factory=dict)
    otherwise: Answer = "keep"  # for a question that has no answer

    @property
    def source(self) -> str:
        return self.files[0].name if len(self.files) == 1 else f"{len(self.files)} files"

    def move(self, game: Game) -> Move:
        own = sorted(self._own(), key=lambda one: not one.is_pack)
        # A character may use a pack that comes with it.
        for pack in (one for one in own if one.is_pack):
            game = Game(play(game, pack.move).campaign, game.rulebook)

        def deliver(file: Contents) -> Delivery:
            if not callable(file.holds):
                return Delivery(name=file.name)
            found = file.holds(game)
            return Delivery(
                name=file.name, arrivals=tuple(found.arrivals), remarks=tuple(found.remarks)
            )

        moves, deliveries = tuple(one.move for one in own), tuple(_each(deliver, self.files))
        return move(import_files, self.source, moves, deliveries, self.answers, self.otherwise)

    def preview(self, game: Game) -> Report:
        return _report(game, self.move(game))

    def add_to(self, campaign: OpenCampaign) -> Report:
        chosen = self.move(campaign.game)
        if pictures := [picture for one in self._own() for picture in one.pictures]:
            # Try the move first, so that a refused import leaves no picture behind.
            _report(campaign.game, chosen)
            for picture in pictures:
                campaign.put_picture(picture)
        reports = []
        campaign.do(lambda draft: reports.append(chosen(draft)))
        return cast("Report", reports[0])

    def _own(self) -> list[Own]:
        return [one.holds for one in self.files if isinstance(one.holds, Own)]


def is_long(files: Sequence[Given]) -> bool:
    """Whether importing them may take long enough to need a sign of progress."""
    return sum(map(size_of, files)) > _LONG_IMPORT_BYTES


def read_import(
    *files: Given, encoding: str = "", progress: Callable[[str], object] = lambda words: None
) -> Addition | WholeCampaign:
    """If any of the files is refused, they all are."""
    _each(check_size, files)

    def read(numbered: tuple[int, Given]) -> Contents:
        number, file = numbered
        progress(f"Reading {file.name}" + (f", {number} of {len(files)}…" if files[1:] else "…"))
        return read_contents(file, encoding)

    contents = _each(read, enumerate(files, 1))
    for one in contents:
        if isinstance(one.holds, WholeCampaign):
            if files[1:]:
                raise CampaignError(f"{one.name} is a whole campaign. Import it by itself.")
            one.holds.assumed = one.assumed
            return one.holds
    return Addition(tuple(contents))


def _report(game: Game, chosen: Move) -> Report:
    reports = []
    play(game, lambda draft: reports.append(chosen(draft)))
    return cast("Report", reports[0])


def _each(read: Callable[[T], R], files: Iterable[T]) -> list[R]:
    """Go on past a file that is refused, so that one refusal can name them all."""
    results, errors = [], []
    for file in files:
        try:
            results.append(read(file))
        except RuleError as error:
            errors.append(error)
    if not errors:
        return results
    words = list(dict.fromkeys(map(str, errors)))
    if results or errors[1:]:
        words.append("Nothing was imported.")
    if any(isinstance(one, Unrecognised) for one in errors):
        words.append(IMPORTABLE)
    raise CampaignError(" ".join(words)) if words[1:] else errors[0]
