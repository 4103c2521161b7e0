"""Where play stands, and under which rules."""

from typing import Literal, get_args

from pydantic import NonNegativeInt

from moondice.rules.frozen import Entity, Id

Phase = Literal["free play", "plan", "score", "aftermath", "downtime"]
PHASES: tuple[Phase, ...] = get_args(Phase)

TABLE = "table"


class Table(Entity):
    id: Id = TABLE
    name: str = "A new campaign"
    variants: tuple[str, ...] = ()
    phase: Phase = "free play"
    scene: str = ""
    # The journal groups its entries by these two.
    evening: NonNegativeInt = 0
    score_name: str = ""
