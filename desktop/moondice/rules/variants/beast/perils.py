"""Warning of a transformation before the choice that would bring it on (BEAST-6, BEAST-15)."""

from moondice.rules.engine.game import Game
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import roll_controls
from moondice.rules.engine.warnings import Extra, Peril, paid_extras, perils
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Roll
from moondice.rules.variants.beast.moon_dice import MOON_FEAT
from moondice.rules.variants.beast.state import beast_of
from moondice.rules.variants.beast.wedges import WedgesOwed

RULES = Rules()


def _rolls_owed(game: Game, who: Id) -> int:
    return sum(
        one.kind == WedgesOwed.id and one.who == who for one in game.campaign.prompts.values()
    )


@RULES.amend(perils)
def _transformations(found: list[Peril], game: Game, before: Game) -> list[Peril]:
    ours = []
    for who, character in game.campaign.characters.items():
        if character is before.campaign.characters.get(who):
            continue
        beast, was = beast_of(game, who), beast_of(before, who)
        if beast is None or was is None or was.due:
            continue
        sure = possible = beast.due
        if (owed := _rolls_owed(game, who)) > _rolls_owed(before, who):
            # Each roll marks at least 1 wedge, and at most 2 more than its dice.
            room = beast.size - beast.filled
            sure, possible = owed >= room, owed * (2 + beast.pool) >= room
        if possible:
            what = beast.names.transformation.lower()
            ours.append(
                Peril(what, who, sure, secret=beast.secret, part_of_secret=True, silver=True)
            )
    return [*found, *ours]


@RULES.amend(paid_extras)
def _feat(extras: list[Extra], game: Game, roll: Roll, worst: Game) -> list[Extra]:
    beast = beast_of(game, roll.who)
    controls = roll_controls(game, roll) if beast and beast.has("magical") else []
    return [*extras, *(Extra(one.label, one.key) for one in controls if one.key == MOON_FEAT)]
