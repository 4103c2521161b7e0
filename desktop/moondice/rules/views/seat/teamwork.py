"""What a player can do about someone else's roll: assist it, or throw beside it in a group."""

from moondice.rules.core.character.stress import stress_boxes
from moondice.rules.core.rolls.effort import EffortSettings, assist, assist_cost, can_assist
from moondice.rules.core.score.group import GroupSettings, take_turn, turns_to_take
from moondice.rules.engine.moves import move
from moondice.rules.engine.roll_kind import kind_of_roll
from moondice.rules.model.pending import Roll
from moondice.rules.views.audience import Viewer
from moondice.rules.views.options import Cost
from moondice.rules.views.seat.pieces import Button, SeatCard
from moondice.rules.words import capital, dotted


def assist_buttons(viewer: Viewer, roll: Roll) -> tuple[Button, ...]:
    """One button, or none. Pressed again before the throw, it takes the help back."""
    game, seat = viewer.game, viewer.audience.seat
    kind, settings = kind_of_roll(game, roll), EffortSettings.of(roll)
    roller = kind.roller(game, roll)
    # While a secret Beast's player chooses, the table is shown a roll that has no dice yet.
    thrown = roll.throw and not (roller and viewer.hides(roller))
    helps = kind.effort and settings.assist == seat
    if thrown or not (helps or can_assist(game, roll, seat)):
        return ()
    helper, cost = game.character(seat), assist_cost(game, roll.set(assist=seat))
    price = f"your stress {helper.stress} → {helper.stress + cost}" if cost else "no stress"
    costs = [Cost(f"+1d · {price}")]
    if settings.wants_help and not helps:
        costs.insert(0, Cost(f"{game.name_of(roll.who)} asks for help"))
    if helper.stress + cost >= stress_boxes(game, helper):
        costs.append(Cost(f"Trauma for {helper.name}", grave=True))
    return (Button("Assist", move(assist, roll.serial, seat, not helps), tuple(costs), helps),)


def group_turns(viewer: Viewer) -> tuple[SeatCard, ...]:
    """For each group action in which the player has still to throw, a way to do so now."""
    game, seat = viewer.game, viewer.audience.seat
    cards = []
    for roll in filter(viewer.sees_roll, turns_to_take(game, seat)):
        leader = game.name_of(GroupSettings.of(roll).leader)
        button = Button(f"Roll {capital(roll.trait)}", move(take_turn, roll.serial, seat))
        text = dotted(leader and f"Led by {leader}", "everyone can throw at once")
        cards.append(
            SeatCard("A group action", (button,), "Your throw", capital(text), urgent=True)
        )
    return tuple(cards)
