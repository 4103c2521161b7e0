"""What the hack keeps: on a cursed character, and on what they leave behind."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.rulebook import VariantState
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Id, Natural, whole
from moondice.rules.variants.beast.themes import HEROIC, THEMES, WEREWOLF, Names

ID = "beast"
NAME = "Moon dice and the Beast"
# Leaves room for ordinary dice under the limit on one throw.
MOST_MOON_DICE = 40

# A setting of the resistance roll that puts a transformation off.
HOLDING_BACK = "holding_back"

Option = Literal[
    "magical", "gentle", "unpredictable", "healing", "temporary", "fatal", "shrinking", "growing"
]


class Beast(Frozen):
    filled: Natural = 0
    pool: Annotated[int, whole(1, MOST_MOON_DICE)] = 1
    resets: Natural = 0  # counted only under a ratchet

    secret: bool = False
    options: tuple[Option, ...] = ()
    cost: str = ""  # of a temporary power
    theme: str = WEREWOLF
    names: Names = Field(default_factory=Names)
    record: tuple[str, ...] = ()  # who was infected, and who knows (BEAST-12)

    deferred: bool = False  # resisted, until the scene ends
    amok_owed: bool = False  # transformed between scores, with the roll still to come
    lost: bool = False  # the character has met their end
    cured: bool = False  # the options and the record stay, in case it comes back

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.filled > self.size:
            raise ValueError(f"a clock of {self.size} cannot have {self.filled} filled")
        if self.theme not in THEMES:
            raise ValueError(f"there is no theme called “{self.theme}”")
        return self

    @property
    def size(self) -> int:
        return max(0, full_size(self.options) - self.resets * self.has("shrinking"))

    @property
    def due(self) -> bool:
        """BEAST-6."""
        return self.filled == self.size and not (self.lost or self.amok_owed)

    @property
    def next_reset_is_final(self) -> bool:
        """BEAST-18 to BEAST-20."""
        ratchet = self.has("shrinking") or self.has("growing")
        run_out = ratchet and self.resets + 1 >= full_size(self.options)
        return self.has("fatal") or (run_out and not self.has("temporary"))

    @property
    def heroic(self) -> bool:
        return self.theme == HEROIC

    def has(self, option: Option) -> bool:
        return option in self.options


def full_size(options: tuple[Option, ...]) -> int:
    """The clock before any reset (BEAST-1, BEAST-15, BEAST-19, BEAST-20)."""
    ratchet = "shrinking" in options or "growing" in options
    return (8 if "unpredictable" in options else 4) + 2 * ratchet


class Rampage(Frozen):
    """A transformation whose heat waits for the score's own (BEAST-7)."""

    name: str
    heat: Natural


class Trail(Frozen):
    """On the crew."""

    rampages: tuple[Rampage, ...] = ()


class Fear(Frozen):
    """Marks the clock of BEAST-10, whatever it comes to be called."""


class Hunt(Frozen):
    """Marks the faction of BEAST-11."""

    times: Natural = 0


BEAST = VariantState(ID, Beast)
TRAIL = VariantState(ID, Trail)
FEAR = VariantState(ID, Fear)
HUNT = VariantState(ID, Hunt)


def beast_of(game: Game, who: Id) -> Beast | None:
    character = game.campaign.characters.get(who)
    beast = BEAST.get(character) if character else None
    return None if beast is None or beast.cured else beast


def the_beast(game: Game, who: Id) -> Beast:
    if (beast := beast_of(game, who)) is None:
        raise RuleError(f"{game.character(who).name} has no moon dice.")
    return beast


def keep(draft: Draft, who: Id, beast: Beast) -> Beast:
    draft.put(BEAST.set(draft.character(who), beast))
    return beast


def drop_prompts(draft: Draft, who: Id, *kinds: str) -> None:
    for prompt in list(draft.campaign.prompts.values()):
        if prompt.who == who and prompt.kind in kinds:
            draft.remove(prompt.id)


def tell(draft: Draft, who: Id, text: str) -> None:
    """A receipt line of the moon, which a secret Beast keeps from the players."""
    character = draft.character(who)
    draft.say(text, character, secret=BEAST.of(character).secret, moon=True)


def announce(draft: Draft, who: Id, title: str) -> None:
    """Name the move; or, as part of a move that has a name, add a line."""
    if draft.title or draft.lines:
        tell(draft, who, title)
    else:
        draft.name(title)
        betrays(draft, who)


def betrays(draft: Draft, who: Id) -> None:
    """The move's title gives this Beast away, so it is as secret as the Beast is, now or later."""
    draft.secret = draft.secret or BEAST.of(draft.character(who)).secret
    draft.about, draft.moon = who, True
