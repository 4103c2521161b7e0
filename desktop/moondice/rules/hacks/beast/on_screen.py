"""The Beast on the players' screen: its moment, or no trace of it at all."""

from collections.abc import Sequence
from dataclasses import replace

from moondice.rules.dice import Die
from moondice.rules.engine.game import Game
from moondice.rules.engine.plugs import Rules
from moondice.rules.engine.roll_kind import kind_of_roll, roll_pool
from moondice.rules.hacks.beast.state import BEAST, HOLDING_BACK, Beast
from moondice.rules.hacks.beast.transformation import MOMENT, Transformed, headline
from moondice.rules.hacks.beast.wedges import MoonRoll
from moondice.rules.players import (
    Moment,
    PlayersView,
    SeenRoll,
    call_for,
    is_public,
    players_view,
    seen_roll,
)
from moondice.rules.sheets.pending import Line, Roll

RULES = Rules()


@RULES.amend(is_public)
def _hidden_since(public: bool, game: Game, line: Line) -> bool:
    character = game.campaign.characters.get(line.about or "")
    return public and not (line.moon and character and BEAST.of(character).secret)


@RULES.amend(seen_roll)
def _roll(seen: SeenRoll | None, game: Game, roll: Roll) -> SeenRoll | None:
    kind = kind_of_roll(game, roll)
    character = game.campaign.characters.get(kind.roller(game, roll) or roll.who)
    beast = BEAST.get(character) if character else None
    if seen is None or beast is None:
        return seen
    own_roll = isinstance(kind, MoonRoll)
    if beast.secret:
        return None if own_roll or roll.on(HOLDING_BACK) else _veiled(seen, game, roll)
    if roll.on(HOLDING_BACK):
        return replace(seen, detail=f"to hold {beast.names.it} back")
    if seen.result and seen.result.moon and not own_roll:
        hand = Line(text=f"{beast.names.clock} had a hand in it.", moon=True)
        return replace(seen, result=replace(seen.result, lines=(hand, *seen.result.lines)))
    return seen


def _veiled(seen: SeenRoll, game: Game, roll: Roll) -> SeenRoll:
    """The roll as if there were no moon dice. Dice that would belie the outcome are left out."""
    places = [place for place, die in enumerate(seen.dice) if not die.is_moon]
    pool = roll_pool(game, roll)
    plain = call_for(pool.but(moon=0)) if seen.to_throw and not pool.moon_alone else ""
    seen = replace(seen, to_throw=plain, choices=())
    if result := seen.result:
        places = [] if result.moon else places
        kept = tuple(places.index(place) for place in result.kept if place in places)
        lines = tuple(line for line in result.lines if not line.moon)
        seen = replace(seen, result=replace(result, caption="", kept=kept, lines=lines, moon=False))
    return replace(seen, dice=tuple(seen.dice[place] for place in places))


def _moment(beast: Beast, name: str) -> Moment:
    if beast.lost:
        text = f"This is the end of {name}." if beast.has("fatal") else "Nothing else remains."
    elif beast.heroic:
        text = "Nothing is held back now."
    else:
        text = f"{name} is in the GM’s hands."
    return Moment(headline(beast, name), text, moon=True)


@RULES.amend(players_view)
def _view(view: PlayersView, game: Game, lying: Sequence[Die] = ()) -> PlayersView:
    for prompt in reversed(game.campaign.prompts.values()):
        if prompt.kind == Transformed.id and prompt.on(MOMENT):
            character = game.character(prompt.who)
            if not (beast := BEAST.of(character)).secret:
                return replace(view, moment=_moment(beast, character.name))
    return view
