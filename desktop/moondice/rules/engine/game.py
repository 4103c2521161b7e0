"""Reading a campaign (`Game`), changing it (`Draft`), and working out a whole move (`play`)."""

from collections.abc import Callable, Hashable
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from moondice.rules.engine.memory import Memory, memory_of_sheets, recall
from moondice.rules.engine.mentions import clocks_named, people_named
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.errors import RuleError
from moondice.rules.faults import refusing_bad_values
from moondice.rules.frozen import Entity, Frozen, Id, Natural, Positive
from moondice.rules.model.campaign import Campaign, kind_of, number_of
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock
from moondice.rules.model.crew import Crew
from moondice.rules.model.pending import Line, Roll
from moondice.rules.model.table import Table

P = ParamSpec("P")
T = TypeVar("T")
E = TypeVar("E", bound=Entity)


class Remark(Frozen):
    """An addition to an earlier journal entry: a note, or a corrected record of its roll."""

    entry: Positive
    serial: Natural = 0  # of the entry's roll, so that a note stays with a roll that is amended
    note: str = ""  # replaces any earlier note on the entry
    corrected: Roll | None = None


class Receipt(Frozen):
    """What a move did. One with no title only set something up, and is not journalled."""

    title: str = ""
    lines: tuple[Line, ...] = ()
    secret: bool = False
    roll: Roll | None = None  # the roll that it resolved
    # The next four describe the title, as on a `Line`, so that it can be withheld like one.
    about: Id | None = None
    names: tuple[Id, ...] = ()
    secret_of: Id | None = None
    silver: bool = False
    tied: bool = False  # `names` is filled in, here and on the lines; file format 1 left it empty
    # The ids of the sheets and clocks that the move deleted. File format 1 could reuse such an id.
    removed: tuple[Id, ...] = ()
    remark: Remark | None = None  # if set, this receipt shows on an earlier entry, not as its own
    by_phone: bool = False  # a player made the move, and not the GM

    @property
    def heading(self) -> Line:
        """The title, as a line that can be filtered like any other."""
        return Line(
            text=self.title,
            secret=self.secret,
            about=self.about,
            names=self.names,
            secret_of=self.secret_of,
            silver=self.silver,
        )


class Game:
    """A campaign under its rules, to be read."""

    def __init__(self, campaign: Campaign, rulebook: Rulebook) -> None:
        self.campaign = campaign
        self.rulebook = rulebook
        self._memory: tuple[Campaign, Memory] = (campaign, {})

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Cache the value of `work_out` under `key`, until the campaign changes."""
        if self._memory[0] is not self.campaign:
            self._memory = (self.campaign, {})
        return recall(self._memory[1], key, work_out)

    def remembered_across_rolls(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Cache a value that depends on no roll, until something other than a roll changes."""
        known = self.remembered("sheets", lambda: memory_of_sheets(self.campaign, self.rulebook))
        return recall(known, key, work_out)

    @property
    def rules(self) -> Rules:
        return self.rulebook.in_force(self.campaign.table.variants)

    @property
    def table(self) -> Table:
        return self.campaign.table

    @property
    def crew(self) -> Crew:
        return self.campaign.crew

    @property
    def active(self) -> list[Character]:
        """The crew's members, whether or not their players came."""
        return [one for one in self.campaign.characters.values() if one.standing == "active"]

    @property
    def at_table(self) -> list[Character]:
        """The characters in play this evening."""
        return [one for one in self.active if one.present]

    def find(self, id: Id, kind: type[E]) -> E:
        entity = self.campaign.get(id)
        if not isinstance(entity, kind):
            raise RuleError(f"That {kind.__name__.lower()} is no longer in the campaign.")
        return entity

    def character(self, id: Id) -> Character:
        return self.find(id, Character)

    def name_of(self, id: Id) -> str:
        return str(getattr(self.campaign.get(id), "name", ""))


class Draft(Game):
    """A move in the making. Nothing outside it changes until its result is committed."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.campaign, game.rulebook)
        self.before = game.campaign
        self.touched: dict[Id, None] = {}
        self._looked_up: set[Id] = set()
        self.title = ""
        self.secret = False
        self.about: Id | None = None
        self.secret_of: Id | None = None
        self.silver = False
        self.lines: list[Line] = []
        self.resolved: Roll | None = None
        self.remark: Remark | None = None
        self.seat: Id = ""  # the character whose player makes this move; empty for the GM
        # The move must end with the same roll in hand as before, or still none.
        self.keeps_hand = False
        self.dice_down = False  # the GM's tray holds dice; the campaign does not record these

    def new_id(self, kind: str) -> Id:
        """An id that this campaign has never used, even for something since deleted or undone."""
        id = f"{kind}-{self.campaign.ids.highest.get(kind, 0) + 1}"
        self.campaign = self.campaign.having_given([id])
        return id

    def find(self, id: Id, kind: type[E]) -> E:
        self._looked_up.add(id)
        return super().find(id, kind)

    def name_of(self, id: Id) -> str:
        self._looked_up.add(id)
        return super().name_of(id)

    def put(self, entity: E) -> E:
        self.campaign = self.campaign.replacing({entity.id: entity})
        self.touched[entity.id] = None
        return entity

    def remove(self, id: Id) -> None:
        """Take an entity out, with all that needs it, and leave no reference to it."""
        if self.campaign.get(id) is None:
            return
        self.campaign = self.campaign.replacing({id: None})
        self.touched[id] = None
        if not number_of(id):
            return
        for other in [entity.id for entity in self.campaign.entities() if id in entity.needs()]:
            self.remove(other)
        for entity in list(self.campaign.entities()):
            if (cleared := entity.without(id)) is not entity:
                self.put(cleared)

    def name(self, title: str, secret: bool = False) -> None:
        """Name the move for the journal and for Undo. The first name given stands."""
        if not self.title:
            self.title, self.secret = title, self.secret or secret

    def say(
        self,
        text: str,
        about: Entity | None = None,
        *,
        secret: bool = False,
        secret_of: Id | None = None,
        silver: bool = False,
    ) -> None:
        """Add a line to the receipt. The keywords are as on `Line`."""
        secret = secret or bool(about and about.is_secret)
        id = about.id if about else None
        line = Line(text=text, secret=secret, about=id, secret_of=secret_of, silver=silver)
        self.lines.append(self.tie(line))

    def tie(self, line: Line) -> Line:
        """Fill in `names` from the text, and make the line secret if any of its clocks is.

        A hidden faction or person withholds the line only until they are met.
        """
        used = self._looked_up.union(self.touched)
        named: list[Clock] = [
            clock
            for campaign in (self.before, self.campaign)
            for clock in clocks_named(campaign, line.text, used)
            if clock.id != line.about
        ]
        people = [
            one.id
            for campaign in (self.before, self.campaign)
            for one in people_named(campaign, line.text)
            if one.id != line.about
        ]
        if not (named or people):
            return line
        secret = line.secret or any(clock.is_secret for clock in named)
        names = dict.fromkeys([*(clock.id for clock in named), *people])
        return line.but(names=tuple(names), secret=secret)


class Result(NamedTuple):
    """A move worked out: the new campaign, its receipt, and the ids of what changed."""

    campaign: Campaign
    receipt: Receipt
    changed: tuple[Id, ...]


@point
def tidy(draft: Draft) -> None:
    """Runs at the end of every move, to mend what it upset, such as a track that has shrunk."""


@point
def finish(draft: Draft) -> None:
    """Runs after `tidy`, so that rolls and prompts are judged on the final state."""


def play(
    game: Game, rule: Callable[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs
) -> Result:
    """Work a move out. A preview is a result that nobody commits."""
    draft = Draft(game)
    with refusing_bad_values():
        rule(draft, *args, **kwargs)
        tidy(draft)
        finish(draft)
    lines = draft.lines
    if lines and not draft.title:
        first, *lines = lines
        draft.name(first.text, first.secret)
        draft.about, draft.secret_of, draft.silver = first.about, first.secret_of, first.silver
    changed = tuple(id for id in draft.touched if draft.campaign.get(id) != draft.before.get(id))
    sheets = (id for id in changed if number_of(id) and kind_of(id) not in ("prompt", "roll"))
    heading = draft.tie(Line(text=draft.title, secret=draft.secret, about=draft.about))
    receipt = Receipt(
        title=draft.title,
        lines=tuple(lines),
        secret=heading.secret,
        roll=draft.resolved,
        about=draft.about,
        names=heading.names,
        secret_of=draft.secret_of,
        silver=draft.silver,
        tied=True,
        remark=draft.remark,
        removed=tuple(id for id in sheets if draft.campaign.get(id) is None),
    )
    return Result(draft.campaign, receipt, changed)
