"""A Foundry crew's claims, which are kept in its crew type and in its prison."""

from pydantic import Field

from moondice.campaign.exchange.formats.foundry.records import Label, Record
from moondice.campaign.exchange.loose import Html, Loose, Subject, Tick
from moondice.campaign.exchange.pack_entries import Index, name_key, report_plain, split_detail
from moondice.rules.content import content, copy_as
from moondice.rules.core.crew.founding import claims_map
from moondice.rules.engine.game import Game
from moondice.rules.model.crew import MAP_COLUMNS, Claim, are_neighbours
from moondice.rules.model.pack import ClaimType, CrewType

Paths = tuple[tuple[int, int], ...]


class FoundrySquare(Loose):
    """One square of a map of claims."""

    name: Label = ""
    value: Tick = False  # whether the crew holds this claim
    description: Html = ""
    connects: list[str | None] | dict[str, Tick] = Field(default=[])

    def opens(self, side: str) -> bool:
        sides = self.connects
        return sides.get(side, False) if isinstance(sides, dict) else side in sides


class MapBody(Loose):
    """An item of the type `crew_type` or `prison`. Its squares are numbered by rows, from 1."""

    turfs: dict[int, FoundrySquare] = Field(default={})


def read_claims(
    subject: Subject, record: Record, kind: CrewType | None, extra_turf: int, game: Game
) -> tuple[tuple[Claim, ...], Paths]:
    """The claims, and the neighbouring squares that no path joins."""
    packs = content(game)
    index = Index(packs.claims, packs)
    maps = [subject.parse(MapBody, one.body).turfs for one in record.owned("crew_type")]
    squares = dict(maps[0]) if maps else {}
    no_path = kind.no_path if kind and kind.map else _closed(squares)
    plain: list[str] = []
    claims = []
    for ours in claims_map(game, kind or CrewType(name="Blank")):
        theirs = squares.pop(ours.square or 0, None)
        if theirs is None or ours.lair:
            if theirs and not theirs.value:
                subject.guessed("the lair’s square is not ticked, and is taken to be held")
            claims.append(ours)
        elif not theirs.name or name_key(theirs.name) == name_key(split_detail(ours.name)[0]):
            claims.append(ours.but(held=theirs.value))
        else:
            claims.append(_claim(theirs, index, plain).but(square=ours.square))
    claims += [_claim(one, index, plain) for one in squares.values() if one.value and one.name]
    claims += [_claim(FoundrySquare(name="Turf", value=True), index, plain)] * extra_turf
    for prison in record.owned("prison"):
        cells = subject.parse(MapBody, prison.body).turfs.values()
        won = (one for one in cells if one.value and one.name not in ("", "Prison"))
        claims += [_claim(one, index, plain).but(prison=True) for one in won]
    report_plain(subject, "claims", plain)
    return tuple(claims), no_path


def _claim(square: FoundrySquare, index: Index[ClaimType], plain: list[str]) -> Claim:
    """The claim on a square. If no pack has that claim, its name is added to `plain`."""
    entry, detail = index.with_detail(square.name)
    if entry is None:
        plain.append(square.name)
        return Claim(name=square.name, summary=square.description, held=square.value)
    if entry.borrows:  # “Allied Claim: Warehouses” works as Warehouses.
        entry = index.get(detail) or entry
    return copy_as(Claim, entry, name=square.name if detail else entry.name, held=square.value)


def _closed(squares: dict[int, FoundrySquare]) -> Paths:
    if not any(one.connects for one in squares.values()):
        return ()
    steps = ((1, "right", "left"), (MAP_COLUMNS, "bottom", "top"))
    return tuple(
        (number, number + step)
        for number in sorted(squares)
        for step, out, back in steps
        if number + step in squares and are_neighbours(number, number + step)
        if not (squares[number].opens(out) or squares[number + step].opens(back))
    )
