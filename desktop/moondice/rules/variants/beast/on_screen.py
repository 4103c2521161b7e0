"""What a Beast that is no secret adds to the players' screen."""

from dataclasses import replace

from moondice.rules.engine.game import Game
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import kind_of_roll
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Roll
from moondice.rules.variants.beast.state import BEAST, Beast, is_holding_back
from moondice.rules.variants.beast.transformation import fills_the_screen, headline
from moondice.rules.variants.beast.wedges import MoonRoll
from moondice.rules.views.audience import SeenLine, is_part_of_secret
from moondice.rules.views.moment import Moment, moments
from moondice.rules.views.roll import SeenRoll, reword_roll

RULES = Rules()


@RULES.replace(is_part_of_secret)
def _is_the_beasts_own(game: Game, roll: Roll) -> bool:
    return is_holding_back(roll) or isinstance(game.rules.rolls.get(roll.kind), MoonRoll)


@RULES.replace(reword_roll)
def _mention_the_beast(game: Game, roll: Roll, seen: SeenRoll) -> SeenRoll:
    character = game.campaign.characters.get(kind_of_roll(game, roll).roller(game, roll))
    if character is None or (beast := BEAST.get(character)) is None:
        return seen
    if is_holding_back(roll):
        return replace(seen, detail=f"to hold {beast.names.it} back")
    if seen.result and seen.result.silver:
        line = SeenLine(f"{beast.names.clock} had a hand in it.", silver=True)
        return replace(seen, result=replace(seen.result, lines=(line, *seen.result.lines)))
    return seen


def _moment(beast: Beast, name: str) -> Moment:
    if beast.lost:
        text = f"This is the end of {name}." if beast.has("fatal") else "Nothing else remains."
    elif beast.heroic:
        text = "Nothing is held back now."
    else:
        text = f"{name} is in the GM’s hands."
    return Moment(headline(beast, name), text, silver=True)


@RULES.amend(moments)
def _transformations(others: list[tuple[Id, Moment]], game: Game) -> list[tuple[Id, Moment]]:
    prompts = game.campaign.prompts.values()
    changed = [game.character(one.who) for one in prompts if fills_the_screen(one)]
    return [*others, *((one.id, _moment(BEAST.of(one), one.name)) for one in changed)]
