"""What a kind of roll declares, and the points at which other rules reach into any roll."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, cast

from moondice.rules.choices import Choice, Outcome, by_outcome
from moondice.rules.dice import Die, Pool
from moondice.rules.engine.controls import Control, Count, Offer, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.kind import Kind
from moondice.rules.engine.points import point
from moondice.rules.engine.settings import RollSettings, Settings
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Roll
from moondice.rules.words import capital

_GM_CONTROLS = (
    Count("extra", "Extra dice", -9, 20, row="GM", folded=True),
    Toggle("private", "Private", row="GM", folded=True, hint="Keep it off the second screen"),
)


class Term(NamedTuple):
    """One part of a pool: “Prowl 2”, “assist +1”."""

    label: str
    dice: int


@dataclass(frozen=True)
class Verdict:
    """The dice that decide a result, and the outcome that gives it its colour."""

    outcome: Outcome | None  # None where the roll is not graded from failure to critical
    dice: tuple[Die, ...]
    kept: tuple[int, ...]  # indexes in this throw of `dice`, less any from a teammate's throw
    who: Id  # whose dice they are


class RollKind(Kind[Roll]):
    """One kind of roll: its controls, its pool, and what its result does.

    Subclass it under `@RULES.roll`. A kind holds no state: all of that is on the `Roll`.
    """

    name: ClassVar[str]
    settings: ClassVar[type[Settings]] = RollSettings
    # A character rolls on their own ratings, so that moon dice are due (BEAST-2).
    own_rating: ClassVar[bool] = False
    # It can be pushed, assisted and bargained for.
    effort: ClassVar[bool] = False
    # Its outcomes are failure to critical, so odds and colours for those make sense.
    graded: ClassVar[bool] = True
    # Several can be open at once. Otherwise, asking again returns to the one that is open.
    several: ClassVar[bool] = False
    # The result's offers stay open while other rolls are made. False if they are only short cuts.
    offers_wait: ClassVar[bool] = True
    # The keys of the controls that say what is attempted. The roll's player may set them, like
    # `for_player` controls, but the players' screen does not list them among the roll's extras.
    players_say: ClassVar[tuple[str, ...]] = ()
    # The keys of the controls that a player may still set once they have seen the dice.
    after_the_throw: ClassVar[tuple[str, ...]] = ()

    def title(self, game: Game, roll: Roll) -> str:
        return self.name

    def counts_as(self, game: Game, roll: Roll) -> tuple[str, ...]:
        """The kinds of roll whose bonuses it takes."""
        return (self.id,)

    def roller(self, game: Game, roll: Roll) -> Id:
        """The character whose rating is rolled, or empty. It may be a healer, not `roll.who`."""
        return roll.who if self.own_rating else ""

    def detail(self, game: Game, roll: Roll) -> str:
        """What the players should know before the throw: “risky, standard”."""
        return ""

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        return []

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        raise NotImplementedError

    def forecast(self, game: Game, roll: Roll, pool: Pool) -> str:
        """Odds that matter to this kind alone, such as the stress to expect."""
        return ""

    def merit(self, game: Game, roll: Roll, choice: Choice) -> tuple[int, ...]:
        """Scores for comparing choices, higher being better: one for each respect (BEAST-3)."""
        return by_outcome(choice)

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return capital(choice.outcome)

    def verdict(self, game: Game, roll: Roll, choice: Choice) -> Verdict:
        dice = tuple(roll.throw.dice[place] for place in choice.kept) if roll.throw else ()
        return Verdict(choice.outcome if self.graded else None, dice, choice.kept, roll.who)

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        return ""

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        """Change the sheets. Every cost is paid here, so that a roll can be amended."""

    def next_steps(self, game: Game, roll: Roll, choice: Choice) -> list[Offer]:
        return []


def roll_kind(game: Game, id: str) -> RollKind:
    """The kind in force under this id. A variant may have replaced the core's."""
    return cast(RollKind, game.rules.rolls[id])


def kind_of_roll(game: Game, roll: Roll) -> RollKind:
    return roll_kind(game, roll.kind)


@point
def roll_controls(game: Game, roll: Roll) -> list[Control]:
    return [*kind_of_roll(game, roll).controls(game, roll), *_GM_CONTROLS]


@point
def roll_story(game: Game, roll: Roll) -> list[str]:
    """What the GM has written about the roll, a line each. It changes no result."""
    return []


@point
def roll_terms(game: Game, roll: Roll) -> list[Term]:
    terms, extra = kind_of_roll(game, roll).terms(game, roll), RollSettings.of(roll).extra
    return [*terms, Term("GM", extra)] if extra else terms


@point
def roll_pool(game: Game, roll: Roll) -> Pool:
    return Pool(dice=sum(term.dice for term in roll_terms(game, roll)))


@point
def resolve_roll(draft: Draft, roll: Roll, choice: Choice) -> None:
    kind_of_roll(draft, roll).resolve(draft, roll, choice)


@point
def next_steps(game: Game, roll: Roll, choice: Choice) -> list[Offer]:
    """What is offered under the result."""
    return kind_of_roll(game, roll).next_steps(game, roll, choice)


@point
def choice_caption(game: Game, roll: Roll, choice: Choice) -> str:
    """The small heading on a choice's card."""
    return "Moon dice" if choice.moon_used else "Ordinary dice"
