"""Which ids have been given, so that none is given twice."""

from pydantic import Field

from moondice.rules.frozen import Entity, Id, Natural

IDS = "ids"


class Ids(Entity):
    """The highest number given to each kind. It only rises: undo does not take it back."""

    id: Id = IDS
    highest: dict[str, Natural] = Field(default_factory=dict)
