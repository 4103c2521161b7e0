"""What the table is in the middle of: a roll, and prompts that wait for people."""

from collections.abc import Mapping
from typing import Self

from pydantic import Field

from moondice.rules.choices import Choice
from moondice.rules.dice import Throw
from moondice.rules.frozen import Entity, Frozen, Id, Natural, Scalar

Setting = Scalar
# Some prompts in order of preference, each with what has been entered in it so far.
Entered = Mapping[Id, Mapping[str, Setting]]

# A roll's id says what stage it has reached.
OPEN_ROLL = "roll"  # the roll “in hand”: the one that the next dice go to
LAST_ROLL = "last"  # the newest result
WAITING_ROLL = "roll"  # the prefix of every other roll's id, as in "roll-3"


class Line(Frozen):
    """One line of a receipt. Players never see a secret one."""

    text: str
    secret: bool = False
    about: Id | None = None
    names: tuple[Id, ...] = ()  # any other clocks, factions and people that its text names
    # The character whose secret this line would give away. It is withheld while they have a secret.
    secret_of: Id | None = None
    silver: bool = False  # drawn in the moon's colour; this says nothing about secrecy


class Pending(Entity):
    """A roll or prompt: its kind, its subjects, and its settings (see `engine/settings.py`)."""

    kind: str
    about: tuple[Id, ...] = ()
    settings: dict[str, Setting] = Field(default_factory=dict)
    entered: tuple[str, ...] = ()  # the settings that players have entered from their seats

    @property
    def who(self) -> Id:
        """The character or cohort concerned; empty if none."""
        return str(self.settings.get("who", ""))

    @property
    def is_secret(self) -> bool:
        return bool(self.settings.get("private"))

    def set(self, **settings: Setting) -> Self:
        return self.but(settings={**self.settings, **settings})

    def needs(self) -> tuple[Id, ...]:
        return (*self.about, self.who) if self.who else self.about

    def without(self, gone: Id) -> Self:
        kept = {key: value for key, value in self.settings.items() if value != gone}
        return self if len(kept) == len(self.settings) else self.but(settings=kept)


class Prompt(Pending):
    """Something that people must decide. Its kind works out the options afresh each time."""

    ready: tuple[Id, ...] = ()  # the characters whose players have finished their part of it

    def entries_since(self, before: "Prompt") -> set[str] | None:
        """The keys that players have filled in since `before`; None if anything else changed."""
        keys = self.settings.keys() | before.settings.keys()
        changed = {key for key in keys if self.settings.get(key) != before.settings.get(key)}
        theirs = changed <= {*self.entered, *before.entered}
        return (
            changed if theirs and (self.kind, self.about) == (before.kind, before.about) else None
        )

    def without(self, gone: Id) -> Self:
        rest = super().without(gone)
        if gone not in self.ready:
            return rest
        return rest.but(ready=tuple(one for one in self.ready if one != gone))


class RollResult(Frozen):
    """The choice that was taken, with its words and receipt as they were at the time."""

    choice: Choice
    title: str
    headline: str
    meaning: str = ""
    lines: tuple[Line, ...] = ()
    zero: bool = False  # the pool had no dice, so the lower of two counted
    detail: Line | None = None  # such as the roll's position and effect
    story: tuple[Line, ...] = ()  # what the roll was for, and any bargain's price


class Roll(Pending):
    """A roll, from its request through its throw to its result."""

    id: Id = OPEN_ROLL
    # Names the roll from its request to its last offer, while its `id` changes with each stage.
    serial: Natural = 0
    owed: bool = False  # another move requires this roll, so it is never dropped to make way
    begun: bool = False  # someone has set it up, or thrown for it
    answered: bool = False  # the story has moved on, so offers marked `lapses` are withdrawn
    throw: Throw | None = None
    result: RollResult | None = None

    @property
    def trait(self) -> str:
        """The action or attribute rolled; empty if none."""
        return str(self.settings.get("trait", ""))
