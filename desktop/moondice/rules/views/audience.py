"""Who is looking, and the one filter that decides what they may see."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from moondice.rules.engine.game import Game
from moondice.rules.engine.mentions import HIDEABLE, name_veil, names_hidden_clock, secret_states
from moondice.rules.engine.points import point
from moondice.rules.engine.prompts import kind_of_prompt
from moondice.rules.frozen import GM_FIELDS, PLAYER_NOTES, Entity, Id
from moondice.rules.model.campaign import kind_of
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock, ClockColour
from moondice.rules.model.handout import Handout, Pin
from moondice.rules.model.pending import Line, Prompt, Roll
from moondice.rules.views.veil import reworded


class _Flagged(Protocol):
    @property
    def secret(self) -> bool: ...


E = TypeVar("E", bound=Entity)
V = TypeVar("V")
P = ParamSpec("P")
F = TypeVar("F", bound=_Flagged)


@dataclass(frozen=True)
class Audience:
    """The GM, the whole table, or the player in one character's seat."""

    gm: bool = False
    seat: Id = ""


THE_GM, THE_TABLE = Audience(gm=True), Audience()


@dataclass(frozen=True)
class SeenClock:
    """A clock as an audience sees it. A size of 0 means that only its name is known."""

    name: str
    filled: int = 0
    size: int = 0
    silver: bool = False
    note: str = ""
    colour: ClockColour = "ember"


@dataclass(frozen=True)
class SeenLine:
    """A line of a receipt, with no id left on it."""

    text: str
    silver: bool = False
    secret: bool = False  # hidden from the table; only the GM and a seat are given such lines


@point
def is_part_of_secret(game: Game, roll: Roll) -> bool:
    """Whether making this roll at all would give away a secret of the roller's."""
    return False


def _reveal_secret(game: Game, own: Character) -> Game:
    def characters() -> dict[Id, Character]:
        told = {id: {**own.hacks[id], "secret": False} for id in secret_states(own)}
        return game.campaign.characters | {own.id: own.but(hacks=own.hacks | told)}

    # Reuse the same objects from roll to roll, since `remembered_across_rolls` compares identities.
    kept = game.remembered_across_rolls(("own secret", own.id), characters)
    return Game(game.campaign.model_copy(update={"characters": kept}), game.rulebook)


class Viewer:
    """A game as one audience may see it. Every view asks this, and decides nothing itself."""

    def __init__(self, game: Game, audience: Audience = THE_TABLE) -> None:
        self.audience = audience
        self.game = game
        # To their own player, a character's secret is as plain as any other part of the sheet.
        own = game.campaign.characters.get(audience.seat)
        self.has_secret = bool(own and secret_states(own))
        if own and self.has_secret:
            self.game = game.remembered(("own secret", own.id), lambda: _reveal_secret(game, own))

    def hides(self, id: Id) -> bool:
        """Whether a clock's progress, a character's secret or a person is kept from this audience.

        A deleted entity counts as hidden, since it may have been secret.
        """
        entity = self.game.campaign.get(id)
        secret = entity is None or entity.is_secret or bool(secret_states(entity))
        return secret and not self.audience.gm

    def sheet(self, entity: E) -> E:
        """A copy without the GM's notes, another player's, or any state that is secret."""
        if self.audience.gm:
            return entity
        own = entity.id == self.audience.seat
        private = GM_FIELDS if own else (*GM_FIELDS, PLAYER_NOTES)
        blanks = {field: "" for field in private if hasattr(entity, field)}
        secret = [] if own else secret_states(entity)
        states = {id: state for id, state in entity.hacks.items() if id not in secret}
        return entity.but(hacks=states, **blanks)

    def clocks(self, clocks: Iterable[Clock]) -> tuple[SeenClock, ...]:
        seen = []
        for clock in clocks:
            if not self.hides(clock.id):
                note = clock.visibility if clock.is_secret else ""
                seen.append(
                    SeenClock(clock.name, clock.filled, clock.size, note=note, colour=clock.colour)
                )
            elif clock.visibility == "name only":
                seen.append(SeenClock(clock.name))
        return tuple(seen)

    def pins(self, picture: Handout) -> tuple[Pin, ...]:
        """Players are not told even of a shown pin while it lies outside the part in view."""
        return picture.pins if self.audience.gm else picture.pins_in_view

    def among(self, things: Iterable[F]) -> list[F]:
        """The badges, facts or checklist items that may be seen."""
        return [one for one in things if self.audience.gm or not one.secret]

    def sees_roll(self, roll: Roll) -> bool:
        if self.audience.gm:
            return True
        if is_part_of_secret(self.game, roll):
            return roll.who == self.audience.seat or not (roll.is_secret or self.hides(roll.who))
        return not roll.is_secret

    def sees_prompt(self, prompt: Prompt) -> bool:
        kind = kind_of_prompt(self.game, prompt)
        betrays = bool(kind.part_of_secret and prompt.who and self.hides(prompt.who))
        secret = prompt.is_secret or betrays
        own = bool(kind.for_player and prompt.who and prompt.who == self.audience.seat)
        return self.audience.gm or ((own or kind.public(self.game, prompt)) and not secret)

    def reads(self, line: Line, hides: Callable[[Id], bool] | None = None) -> bool:
        """Whether the line may be seen now. What it names may have been hidden since.

        The journal gives its own `hides`, since it remembers what has been deleted.
        """
        hides, about = hides or self.hides, line.about or ""
        if self.audience.gm:
            return True
        if any(hides(id) for id in (about, *line.names) if kind_of(id) in HIDEABLE):
            return False
        if who := line.secret_of:
            return who == self.audience.seat or not (line.secret or hides(who))
        return not line.secret

    def words(self, text: str, otherwise: str = "") -> str:
        """The text, or `otherwise` if it names a hidden clock. For titles and other fresh text."""
        hidden = not self.audience.gm and names_hidden_clock(self.game.campaign, text)
        return otherwise if hidden else self.veiled(text)

    def veiled(self, view: V) -> V:
        """A text or a whole view, with “someone” for each hidden faction's or person's name."""
        campaign = self.game.campaign
        veil = self.game.remembered_across_rolls(name_veil, lambda: name_veil(campaign))
        seen: V = reworded(view, veil) if veil and not self.audience.gm else view
        return seen

    def lines(self, lines: Iterable[Line]) -> tuple[SeenLine, ...]:
        readable = (one for one in lines if self.reads(one) and self.words(one.text))
        return tuple(SeenLine(self.veiled(one.text), one.silver, one.secret) for one in readable)


def veiling(make: Callable[Concatenate[Viewer, P], V]) -> Callable[Concatenate[Viewer, P], V]:
    """Marks a function that makes a whole view, so that no hidden name leaves it."""

    @wraps(make)
    def veiled(viewer: Viewer, /, *args: P.args, **kwargs: P.kwargs) -> V:
        return viewer.veiled(make(viewer, *args, **kwargs))

    return veiled


def from_the_sheets(make: Callable[[Viewer], V]) -> Callable[[Viewer], V]:
    """Caches a view that depends on no roll, for each audience, until a sheet changes."""

    @wraps(make)
    def kept(viewer: Viewer) -> V:
        return viewer.game.remembered_across_rolls((make, viewer.audience), lambda: make(viewer))

    return kept
