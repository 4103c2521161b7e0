"""Where play stands, and under which rules."""

from typing import Literal, Self, get_args

from pydantic import Field

from moondice.rules.frozen import Entity, Frozen, Id, Natural
from moondice.rules.model.pending import Line

Phase = Literal["free play", "plan", "score", "aftermath", "downtime"]
PHASES: tuple[Phase, ...] = get_args(Phase)
Position = Literal["controlled", "risky", "desperate"]

TABLE = "table"


class Score(Frozen):
    """The job in hand, or the last one until another is planned."""

    plan: str = ""
    detail: str = ""
    target: Id | None = None
    on_grounds: bool = False  # the preferred operation, on the hunting grounds (CORE-NEW-4)
    over: bool = False


class Deed(Frozen):
    """A record that something was done, for rules such as “once in each downtime”."""

    what: str
    who: Id = ""
    note: str = ""


class SetUp(Frozen):
    """The benefit that a set-up action leaves for whoever follows through."""

    who: Id
    gives: Literal["effect", "position"]


class Asset(Frozen):
    """Something that the crew acquired in downtime."""

    name: str
    quality: Natural = 0


# The stretch of play for which a deed is remembered.
Span = Literal["score", "downtime", "evening"]


class Table(Entity):
    """The state of play that belongs to no sheet: phase, score, evening and variants."""

    id: Id = TABLE
    name: str = "A new campaign"
    variants: tuple[str, ...] = ()
    phase: Phase = "free play"
    scene: str = ""
    # The journal groups its entries by these two.
    evening: Natural = 0
    score_name: str = ""

    evening_open: bool = False
    recap: str = ""
    last_time: tuple[Line, ...] = ()  # on the players' screen until the evening's play begins
    boss: Id | None = None  # the faction that is owed a tithe
    score: Score = Field(default_factory=Score)
    # Downtime runs on through free play, until it is ended or a score is planned.
    in_downtime: bool = False
    deeds: dict[Span, tuple[Deed, ...]] = Field(default_factory=dict)
    # The next action roll's starting position, by character id or, under "crew", for whoever acts.
    next_position: dict[Id, Position] = Field(default_factory=dict)
    # The last action roll's clock: the default for the next, until the scene ends.
    aimed_at: Id = ""
    set_ups: tuple[SetUp, ...] = ()
    # Everything ever acquired, since finding a thing again is easier (CORE-DT-3).
    assets: tuple[Asset, ...] = ()

    def done(self, span: Span, what: str, who: Id | None = None) -> list[Deed]:
        deeds = self.deeds.get(span, ())
        return [one for one in deeds if one.what == what and who in (None, one.who)]

    def noting(self, span: Span, what: str, who: Id = "", note: str = "") -> Self:
        deeds = (*self.deeds.get(span, ()), Deed(what=what, who=who, note=note))
        return self.but(deeds={**self.deeds, span: deeds})

    def forgetting(self, span: Span) -> Self:
        return self.but(deeds={key: deeds for key, deeds in self.deeds.items() if key != span})

    def without(self, gone: Id) -> Self:
        if gone == self.boss:
            return self.but(boss=None).without(gone)
        if gone == self.aimed_at:
            return self.but(aimed_at="").without(gone)
        if gone == self.score.target:
            return self.but(score=self.score.but(target=None)).without(gone)
        deeds = {
            span: tuple(one for one in deeds if one.who != gone)
            for span, deeds in self.deeds.items()
        }
        set_ups = tuple(one for one in self.set_ups if one.who != gone)
        if (deeds, set_ups) == (self.deeds, self.set_ups) and gone not in self.next_position:
            return self
        positions = {who: one for who, one in self.next_position.items() if who != gone}
        return self.but(deeds=deeds, set_ups=set_ups, next_position=positions)
