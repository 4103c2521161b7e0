"""Reserves the coin and free activities that thrown but unfinished rolls will need.

Costs are paid only when a roll resolves, and a throw may wait long for a choice of dice. If its
coin were spent meanwhile, the roll would go unpaid (CORE-DT-1, CORE-DT-2).
"""

from collections import Counter

from moondice.rules.core.character.coin import coin_held, coin_set_aside
from moondice.rules.core.downtime.activities import (
    FREE,
    Activity,
    ActivitySettings,
    PaySettings,
    activities_left,
    apart_from,
)
from moondice.rules.core.downtime.vice import ViceRoll
from moondice.rules.core.table.scenes import downtime_ending
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import kind_of_roll
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Roll

RULES = Rules()


def _spends_an_activity(game: Game, roll: Roll) -> bool:
    kind = kind_of_roll(game, roll)
    return (
        kind.takes_an_activity(roll) if isinstance(kind, Activity) else isinstance(kind, ViceRoll)
    )


def _thrown(game: Game) -> list[Roll]:
    return [one for one in game.campaign.open_rolls if one.throw and one.kind in game.rules.rolls]


@RULES.amend(coin_set_aside)
def _coin(coin: int, game: Game, holder: Id) -> int:
    aside: Counter[Id] = Counter()
    for roll in _thrown(game):
        pay = PaySettings.of(roll).pay if _spends_an_activity(game, roll) else ""
        if pay in ("coin", "crew coin"):
            aside[roll.who if pay == "coin" else CREW] += 1
        if isinstance(kind_of_roll(game, roll), Activity):
            lift = ActivitySettings.of(roll).coin
            own = min(lift, max(0, coin_held(game, roll.who) - aside[roll.who]))
            aside.update({roll.who: own, CREW: lift - own})
    return coin + aside[holder]


@RULES.amend(activities_left)
def _free_activities(left: int | None, game: Game, character: Character) -> int | None:
    theirs = (one for one in _thrown(game) if one.who == character.id)
    free = sum(_spends_an_activity(game, one) and not PaySettings.of(one).pay for one in theirs)
    return left and max(0, left - free)


@RULES.after(downtime_ending)
def _keep_free_activities_free(draft: Draft) -> None:
    """Count each open roll's free activity now: after downtime it would have to be paid for."""
    for roll in draft.campaign.open_rolls:
        spends = _spends_an_activity(draft, roll)
        if spends and activities_left(apart_from(draft, roll), draft.character(roll.who)):
            draft.put(draft.table.noting("downtime", FREE, roll.who))
            draft.put(roll.set(pay=FREE))
