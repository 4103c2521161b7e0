"""Players tap whatever their pages offer, under random variants, while the GM plays on."""

from contextlib import suppress
from functools import partial
from itertools import count
from random import Random

from moondice.rules.core.table.switches import switch_variant, switches
from moondice.rules.errors import RuleError
from tests.host.seated import Player, pieces
from tests.random_play import WORDS, Chooser


def any_value(rng, control):
    if "options" in control:
        return rng.randrange(len(control["options"]))
    if "low" in control:
        return rng.randint(control["low"], max(control["low"], control["high"]))
    return rng.choice(WORDS) if "lines" in control else rng.random() < 0.6


def take_a_turn(rng, player):
    """Gives the refusal, if any."""
    view = player.look(rng.choice(["now"] * 6 + ["sheet", "gear", "crew"]))
    own = [one for one in view["rolls"] if one["own"]]
    if own and (roll := rng.choice(own))["stage"] == "throw" and rng.random() < 0.6:
        what = rng.choice(["roll", "roll", "add", "add", "add", "accept", "clear"])
        return player.dice(what, roll, value=rng.randint(1, 6), moon=rng.random() < 0.2)
    if own and roll["dice"] and rng.random() < 0.25:
        die = {"index": rng.randrange(len(roll["dice"])), "moon": rng.random() < 0.2}
        return player.dice(rng.choice(["set", "set", "remove"]), roll, value=6, **die)
    if offered := list(pieces(view)):
        piece = rng.choice(offered)
        return player.send(piece, any_value(rng, piece["control"]) if "control" in piece else None)
    return ""


def play_at_random(table, seed, turns):
    gm, taken = Chooser(seed), 0
    rng, authority = gm.rng, table.host.authority
    for one in switches(table.game):
        if not one.on and rng.random() < 0.4:
            with suppress(RuleError):
                table.do(switch_variant, one.variant.id, True)
    start = table.game.campaign
    for _ in range(turns):
        if rng.random() < 0.25 or not table.game.at_table:
            with suppress(RuleError):
                authority.campaign.do(gm.any_move(table.game))
            continue
        player = Player(table, rng.choice(table.game.at_table).name)
        before = table.game.campaign
        refusal = take_a_turn(rng, player)
        after = table.game.campaign
        assert not refusal or (refusal.endswith(".") and "changed since" not in refusal), refusal
        taken += after is not before
        held = before.roll
        if held and after.roll and after.roll.serial != held.serial:
            # It gave way only by being made, called off or put off for its group's throws.
            waits = [one for one in after.waiting_rolls if one.serial == held.serial]
            assert not waits or (waits[0].throw and not held.throw)
    assert taken > turns / 4
    for _ in range(2 * turns):
        if table.game.campaign == start:
            break
        authority.undo()
    assert table.game.campaign == start


def test_nothing_raises_but_a_refusal_and_the_gm_can_undo_it_all(table, monkeypatch):
    monkeypatch.setattr(
        "moondice.devices.tray.reading.SystemRandom", partial(next, map(Random, count()))
    )
    play_at_random(table, seed=1, turns=80)
