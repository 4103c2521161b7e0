"""Which ids have been given, so that none is given twice."""

from pydantic import Field

from moondice.rules.frozen import Entity, Id, Natural

IDS = "ids"


class Ids(Entity):
    """The highest id number used so far for each kind of entity. Undo does not lower it."""

    id: Id = IDS
    highest: dict[str, Natural] = Field(default_factory=dict)
