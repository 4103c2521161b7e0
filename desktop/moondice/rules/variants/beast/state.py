"""What the variant keeps: on a cursed character, and on what they leave behind."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.settings import Settings
from moondice.rules.engine.variant import VariantState
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Id, Natural, whole
from moondice.rules.model.clock import check_fill
from moondice.rules.model.pending import Roll
from moondice.rules.variants.beast.themes import HEROIC, THEMES, WEREWOLF, Names

ID = "beast"
NAME = "Moon dice and the Beast"
# Leaves room for ordinary dice under the limit on one throw.
MOST_MOON_DICE = 40

Option = Literal[
    "magical", "gentle", "unpredictable", "healing", "temporary", "fatal", "shrinking", "growing"
]


class Beast(Frozen):
    """A character's curse: its clock, its pool of moon dice, and the options that it has."""

    filled: Natural = 0
    pool: Annotated[int, whole(1, MOST_MOON_DICE)] = 1
    resets: Natural = 0  # counted only under a shrinking or growing doom

    secret: bool = False
    options: tuple[Option, ...] = ()
    cost: str = ""  # what a temporary power costs when it ends
    theme: str = WEREWOLF
    names: Names = Field(default_factory=Names)
    record: tuple[str, ...] = ()  # who was infected, and who knows (BEAST-12)

    deferred: bool = False  # the transformation was resisted, and waits until the scene ends
    amok_owed: bool = False  # transformed between scores, with the Run Amok roll still to come
    lost: bool = False  # the character has met their end
    cured: bool = False  # the options and the record stay, in case the curse comes back

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_fill(self.filled, self.size)
        if self.theme not in THEMES:
            raise ValueError(f"there is no theme called “{self.theme}”")
        return self

    @property
    def size(self) -> int:
        shrunk_by = self.resets if self.has("shrinking") else 0
        return max(0, full_size(self.options) - shrunk_by)

    @property
    def due(self) -> bool:
        """Whether the clock is full and the transformation is still to come (BEAST-6)."""
        return self.filled == self.size and not (self.lost or self.amok_owed)

    @property
    def next_reset_is_final(self) -> bool:
        """Whether the next reset would end the character (BEAST-18 to BEAST-20)."""
        doomed = self.has("shrinking") or self.has("growing")
        run_out = doomed and self.resets + 1 >= full_size(self.options)
        return self.has("fatal") or (run_out and not self.has("temporary"))

    @property
    def heroic(self) -> bool:
        return self.theme == HEROIC

    def has(self, option: Option) -> bool:
        return option in self.options


def full_size(options: tuple[Option, ...]) -> int:
    """The clock's size before any reset (BEAST-1, BEAST-15, BEAST-19, BEAST-20)."""
    doomed = "shrinking" in options or "growing" in options
    return (8 if "unpredictable" in options else 4) + (2 if doomed else 0)


class Rampage(Frozen):
    """A transformation whose heat will be added to the score's heat (BEAST-7)."""

    name: str
    heat: Natural


class HeatOwed(Frozen):
    """On the crew: the transformations whose heat has yet to be taken."""

    rampages: tuple[Rampage, ...] = ()


class Fear(Frozen):
    """Marks the Fear clock (BEAST-10), so that it is still found if it is renamed."""


class Hunt(Frozen):
    """Marks the Hunters' faction, and counts the times that they were drawn (BEAST-11)."""

    times: Natural = 0


BEAST = VariantState(ID, Beast)
HEAT_OWED = VariantState(ID, HeatOwed)
FEAR = VariantState(ID, Fear)
HUNT = VariantState(ID, Hunt)


class HoldingBackSettings(Settings):
    """Marks the resistance roll that puts a transformation off (BEAST-6)."""

    holding_back: bool = False


def is_holding_back(roll: Roll) -> bool:
    return HoldingBackSettings.of(roll).holding_back


def beast_of(game: Game, who: Id) -> Beast | None:
    """The character's Beast; None if they have none, or are cured."""
    character = game.campaign.characters.get(who)
    beast = BEAST.get(character) if character else None
    return None if beast is None or beast.cured else beast


def the_beast(game: Game, who: Id) -> Beast:
    """The character's Beast. A character without one is refused."""
    if (beast := beast_of(game, who)) is None:
        raise RuleError(f"{game.character(who).name} has no moon dice.")
    return beast


def keep(draft: Draft, who: Id, beast: Beast) -> Beast:
    """Store the Beast on its character."""
    draft.put(BEAST.set(draft.character(who), beast))
    return beast


def drop_prompts(draft: Draft, who: Id, *kinds: str) -> None:
    for prompt in list(draft.campaign.prompts.values()):
        if prompt.who == who and prompt.kind in kinds:
            draft.remove(prompt.id)


def tell(draft: Draft, who: Id, text: str) -> None:
    """Add a line about the Beast to the receipt. It is secret if the Beast is."""
    character = draft.character(who)
    draft.say(text, character, secret=BEAST.of(character).secret, secret_of=who, silver=True)


def announce(draft: Draft, who: Id, title: str) -> None:
    """Give the move this title or, if it has a title or lines already, add this as a line."""
    if draft.title or draft.lines:
        tell(draft, who, title)
    else:
        draft.name(title)
        tie_title_to_beast(draft, who)


def tie_title_to_beast(draft: Draft, who: Id) -> None:
    """Hide the move's title from the players whenever this Beast is secret, now or later."""
    draft.secret = draft.secret or BEAST.of(draft.character(who)).secret
    draft.about, draft.secret_of, draft.silver = who, who, True
