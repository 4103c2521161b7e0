"""The controls of a roll that one player may set."""

from collections.abc import Iterator
from dataclasses import replace

from moondice.rules.core.rolls.effort import ASK_FOR_HELP, EffortSettings, assisters
from moondice.rules.engine.controls import Control, Count, Pick
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.roll_kind import kind_of_roll, roll_controls
from moondice.rules.engine.rolling import set_on
from moondice.rules.model.pending import Roll, Setting
from moondice.rules.views.audience import Viewer
from moondice.rules.views.options import as_offered
from moondice.rules.views.seat.pieces import SeatField
from moondice.rules.views.seat.prompts import seen_value
from moondice.rules.views.seat.throws import Stage, owner, thrower


def roll_fields(viewer: Viewer, roll: Roll, stage: Stage) -> tuple[SeatField, ...]:
    game, kind = viewer.game, kind_of_roll(viewer.game, roll)
    if stage != "throw" and not kind.after_the_throw:
        return ()
    fields = []
    for control in _players_controls(game, roll):
        # The owner pays a roll's costs, but moon dice are the thrower's, and may be secret.
        whose = thrower(game, roll) if control.silver else owner(game, roll)
        for_players = control.for_player or control.key in kind.players_say
        theirs = for_players and whose == viewer.audience.seat
        if theirs and (stage == "throw" or control.key in kind.after_the_throw):
            value = control.fit(roll.settings.get(control.key))
            if seen := _as_seen(viewer, control, value):
                change = move(set_on, roll.serial, control.key, value)
                fields.append(SeatField(seen, seen_value(viewer, roll, control, value), change))
    return tuple(sorted(fields, key=lambda one: one.control.folded))


def _players_controls(game: Game, roll: Roll) -> Iterator[Control]:
    """A teammate's stress is not the roller's to spend, so they can only ask for help."""
    for control in roll_controls(game, roll):
        if control.key == "assist":
            if not EffortSettings.of(roll).assist and assisters(game, roll):
                yield replace(ASK_FOR_HELP, for_player=True)
        elif control.key != ASK_FOR_HELP.key:
            yield control


def _as_seen(viewer: Viewer, control: Control, value: Setting) -> Control | None:
    """The control without its hidden hint or options. None if that leaves nothing to choose."""
    if not viewer.words(control.label):
        return None
    if control.hint and not viewer.words(control.hint):
        control = replace(control, hint="")
    if isinstance(control, Count):
        return control if control.low < control.high else None
    control, clocks = as_offered(viewer, control, value), viewer.game.campaign.clocks
    if not isinstance(control, Pick):
        return control
    options = {
        id: label
        for id, label in control.options.items()
        if viewer.words(label) and not (id in clocks and viewer.hides(id))
    }
    # With one way to pay there is no choice, but the player must still be told the price.
    worth_showing = len(options) > 1 or bool(control.gm_only)
    return replace(control, options=options) if value in options and worth_showing else None
