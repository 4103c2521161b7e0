"""A page of the GM's notebook."""

from typing import Annotated, Self

from pydantic import model_validator

from moondice.rules.frozen import Entity, Frozen, Id, Natural, NotEmpty, whole
from moondice.rules.model.clock import MOST_SEGMENTS, Visibility, check_fill


class PreparedClock(Frozen):
    """A clock planned on a notebook page. No view shows it until it is brought into the game."""

    name: NotEmpty
    size: Annotated[int, whole(1, MOST_SEGMENTS)] = 4
    filled: Natural = 0
    visibility: Visibility = "shown"  # what the clock gets when it is brought into the game
    with_score: bool = True  # starting the page's score brings the clock into the game
    clock: Id | None = None  # the real clock made from this one, once it is in the game

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_fill(self.filled, self.size)
        return self


class Page(Entity):
    """A score, a place or a rumour, in the GM's own words. Players never see a page."""

    name: str
    text: str = ""  # simple Markdown, in which a link is kept as [[npc-3|Odile Farthing]]
    clocks: tuple[PreparedClock, ...] = ()
    beside_table: bool = False

    @property
    def is_secret(self) -> bool:
        return True

    def without(self, gone: Id) -> Self:
        clocks = tuple(one.but(clock=None) if one.clock == gone else one for one in self.clocks)
        return self if clocks == self.clocks else self.but(clocks=clocks)
