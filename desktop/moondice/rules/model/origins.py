"""Where imported sheets came from, so that a later import knows them again."""

from typing import Self

from pydantic import Field

from moondice.rules.frozen import Entity, Frozen, Id

ORIGINS = "origins"


class Origin(Frozen):
    """What is remembered of one sheet or clock that came from another tool."""

    key: str = ""  # that tool's own id for it
    # Digests of the sheet as it was in the file, and as it was just after the import. If the sheet
    # no longer matches `left`, it has been changed in this campaign since.
    given: str = ""
    left: str = ""


class Origins(Entity):
    """The origin of everything imported. A campaign has none until something is."""

    id: Id = ORIGINS
    of: dict[Id, Origin] = Field(default_factory=dict)

    def without(self, gone: Id) -> Self:
        if gone not in self.of:
            return self
        return self.but(of={id: one for id, one in self.of.items() if id != gone})
