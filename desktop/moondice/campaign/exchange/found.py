"""The plain result that every format gives: what a file would bring in, and what was left out."""

from dataclasses import dataclass, field
from typing import Literal, TypeVar

from moondice.rules.frozen import Frozen, Id, Whole
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock
from moondice.rules.model.cohort import Cohort
from moondice.rules.model.crew import Crew
from moondice.rules.model.faction import Faction, Npc

Sheet = Character | Crew | Cohort | Faction | Npc | Clock
S = TypeVar("S", bound=Sheet)


class Arrival(Frozen):
    """One sheet or clock from a file. Its ids mean something only within that file."""

    sheet: Sheet
    # The other tool's id for the sheet. A later import matches by this, and failing that by name.
    key: str = ""
    # The fields that the file sets. Updating a faction, person or clock changes no others.
    gives: tuple[str, ...] = ()
    place: str = ""  # where the file has it, such as “row 4”
    # A faction's hold as a number, for the variant that counts it.
    counted_hold: Whole | None = None


class ImportRemark(Frozen):
    """Something that was guessed or left out, as a sentence that says why."""

    sort: Literal["guessed", "left out"]
    text: str


@dataclass
class Found:
    """All that one file holds. A format fills it in as it reads."""

    arrivals: list[Arrival] = field(default_factory=list)
    remarks: list[ImportRemark] = field(default_factory=list)
    _ids_given: int = 0

    def new_id(self, kind: str) -> Id:
        """An id for ties and owners within this file. The campaign will give its own."""
        self._ids_given += 1
        return f"{kind}-{self._ids_given}"

    def add(
        self,
        sheet: S,
        key: str = "",
        *,
        gives: tuple[str, ...] | None = None,
        place: str = "",
        counted_hold: int | None = None,
    ) -> S:
        """Add an arrival. `gives` defaults to the fields that `sheet` was constructed with."""
        if gives is None:
            gives = tuple(sorted(sheet.model_fields_set - {"id", "name"}))
        self.arrivals.append(
            Arrival(sheet=sheet, key=key, gives=gives, place=place, counted_hold=counted_hold)
        )
        return sheet

    def guessed(self, text: str) -> None:
        self.remarks.append(ImportRemark(sort="guessed", text=text))

    def left_out(self, text: str) -> None:
        self.remarks.append(ImportRemark(sort="left out", text=text))
