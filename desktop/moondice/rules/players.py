"""What the players may see. The second screen is painted from this alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.character.stress import stress_boxes
from moondice.rules.core.clocks import table_clocks
from moondice.rules.dice import Die, Pool, call_for_missing
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.plugs import point
from moondice.rules.engine.prompts import show_prompt, waiting
from moondice.rules.engine.roll_kind import choice_caption, kind_of_roll, roll_pool
from moondice.rules.engine.rolling import best_choices, choose
from moondice.rules.engine.slots import character_badges
from moondice.rules.sheets.character import Character
from moondice.rules.sheets.clock import Clock
from moondice.rules.sheets.pending import Line, Roll

if TYPE_CHECKING:
    from moondice.rules.posters import Poster


@dataclass(frozen=True)
class SeenClock:
    """A size of 0 means that players know only its name."""

    name: str
    filled: int = 0
    size: int = 0
    moon: bool = False


@dataclass(frozen=True)
class SeenCharacter:
    name: str
    stress: int
    stress_boxes: int
    notes: tuple[str, ...]
    clocks: tuple[SeenClock, ...]


@dataclass(frozen=True)
class SeenChoice:
    caption: str
    headline: str
    outcome: Outcome | None  # None where the roll is not graded from failure to critical
    kept: tuple[int, ...]
    lines: tuple[Line, ...]
    moon: bool = False


@dataclass(frozen=True)
class SeenRoll:
    title: str
    detail: str = ""
    to_throw: str = ""
    dice: tuple[Die, ...] = ()
    choices: tuple[SeenChoice, ...] = ()  # while the player decides
    result: SeenChoice | None = None


@dataclass(frozen=True)
class Moment:
    """Something that takes over the screen until it is dealt with."""

    title: str
    text: str = ""
    moon: bool = False


@dataclass(frozen=True)
class PlayersView:
    scene: str
    heat: int
    wanted: int
    coin: int
    characters: tuple[SeenCharacter, ...]
    clocks: tuple[SeenClock, ...]
    roll: SeenRoll | None
    waiting: tuple[str, ...]
    moment: Moment | None = None
    poster: "Poster | None" = None


@point
def players_view(game: Game, lying: Sequence[Die] = ()) -> PlayersView:
    """`lying` are the dice thrown so far for the open roll, if they are too few."""
    campaign = game.campaign
    rolls = [roll for roll in (campaign.roll, campaign.last) if roll and not roll.is_secret]
    public = [one for one in waiting(game) if game.rules.prompts[one.kind].public(game, one)]
    return PlayersView(
        scene=game.table.scene or game.table.score_name or game.crew.name,
        heat=game.crew.heat,
        wanted=game.crew.wanted,
        coin=game.crew.coin,
        characters=tuple(seen_character(game, one) for one in game.at_table),
        clocks=tuple(_seen_clock(one) for one in table_clocks(game) if one.visibility != "hidden"),
        roll=_roll_on_show(game, rolls[0], lying) if rolls else None,
        waiting=tuple(show_prompt(game, one.id).title for one in public),
    )


def _roll_on_show(game: Game, roll: Roll, lying: Sequence[Die]) -> SeenRoll | None:
    seen = seen_roll(game, roll)
    # What is missing would give away any part of the pool that the players were not told of.
    if lying and seen and seen.to_throw and seen.to_throw == throw_call(game, roll):
        missing = call_for_missing(roll_pool(game, roll), lying)
        return replace(seen, to_throw=missing or seen.to_throw)
    return seen


def _seen_clock(clock: Clock) -> SeenClock:
    if clock.is_secret:
        return SeenClock(clock.name)
    return SeenClock(clock.name, clock.filled, clock.size)


@point
def seen_character(game: Game, character: Character) -> SeenCharacter:
    badges = [badge for badge in character_badges(game, character) if not badge.secret]
    harm = sorted(character.harm, key=lambda one: -one.level)
    return SeenCharacter(
        name=character.name,
        stress=character.stress,
        stress_boxes=stress_boxes(game, character),
        notes=(
            *["Out of the scene"] * character.out_of_scene,
            *(one.name or f"Level {one.level} harm" for one in harm),
            *(badge.name for badge in badges if not badge.size),
        ),
        clocks=tuple(SeenClock(b.name, b.filled, b.size, b.moon) for b in badges if b.size),
    )


@point
def seen_roll(game: Game, roll: Roll) -> SeenRoll | None:
    kind = kind_of_roll(game, roll)
    detail = kind.detail(game, roll)
    if roll.throw is None:
        return SeenRoll(kind.title(game, roll), detail, to_throw=throw_call(game, roll))
    if result := roll.result:
        seen = _seen_choice(game, roll, result.choice, result.headline, result.lines)
        return SeenRoll(result.title, detail, dice=roll.throw.dice, result=seen)
    choices = tuple(
        _seen_choice(game, roll, one, kind.headline(game, roll, one), costs_of(game, one))
        for one in best_choices(game, roll)
    )
    return SeenRoll(kind.title(game, roll), detail, dice=roll.throw.dice, choices=choices)


def throw_call(game: Game, roll: Roll) -> str:
    """What the GM says before the throw."""
    return call_for(roll_pool(game, roll))


def call_for(pool: Pool) -> str:
    if pool.is_zero and pool.moon:
        return f"Throw 2 black, keeping the lower, and {pool.moon} moon"
    return f"Throw {pool}" + (", keep the lower" if pool.is_zero else "")


def costs_of(game: Game, choice: Choice) -> tuple[Line, ...]:
    """What taking a choice on the open roll would do."""
    return play(game, choose, choice).receipt.lines


def _seen_choice(
    game: Game, roll: Roll, choice: Choice, headline: str, lines: tuple[Line, ...]
) -> SeenChoice:
    return SeenChoice(
        caption=choice_caption(game, roll, choice),
        headline=headline,
        outcome=choice.outcome if kind_of_roll(game, roll).graded else None,
        kept=choice.kept,
        lines=tuple(line for line in lines if is_public(game, line)),
        moon=choice.moon_used > 0,
    )


@point
def is_public(game: Game, line: Line) -> bool:
    # Its subject may have been hidden since the line was written.
    subject = game.campaign.get(line.about or "")
    return not line.secret and not (subject and subject.is_secret)
