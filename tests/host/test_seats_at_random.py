"""Players tap whatever their pages offer, under random variants, while the GM plays on."""

from contextlib import suppress
from functools import partial
from itertools import count
from random import Random

import pytest

from moondice.rules.core.table.switches import switch_variant, switches
from moondice.rules.engine.prompts import kind_of_prompt, waiting
from moondice.rules.errors import RuleError
from moondice.rules.views.seat.awaited import awaited
from tests.host.seated import Player, pieces
from tests.random_play import WORDS, Chooser

GMS_SETTINGS = ("position", "effect", "extra", "private", "purpose", "ruling", "no_moon")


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


def kept_by_the_gm(game):
    """What no tap may change, each thing under a name of its own."""
    campaign, table = game.campaign, game.table
    kept = {"table": (table.phase, table.evening, table.variants)}
    kept |= campaign.factions | campaign.npcs | campaign.pages | campaign.handouts
    kept |= {id: one.notes for id, one in campaign.characters.items()}
    kept |= {one.id: one for one in waiting(game) if not kind_of_prompt(game, one).for_player}
    # A player works on projects, and may accept the ticks of a consequence that the GM has named.
    threatened = {one.settings.get("clock") for one in waiting(game) if one.kind == "consequence"}
    clocks = (one for one in campaign.clocks.values() if one.kind != "project")
    return kept | {one.id: one for one in clocks if one.id not in threatened}


def terms_of_rolls(game):
    rolls = game.campaign.open_rolls
    return {one.serial: [one.settings.get(key) for key in GMS_SETTINGS] for one in rolls}


def check_that_the_gm_lost_nothing(before, after):
    assert kept_by_the_gm(before).items() <= kept_by_the_gm(after).items()
    old, new = terms_of_rolls(before), terms_of_rolls(after)
    assert all(old[serial] == new[serial] for serial in old.keys() & new.keys())
    held, in_hand = before.campaign.roll, after.campaign.roll
    if held and in_hand and in_hand.serial != held.serial:
        # It gave way only by being made, called off or put off for its group's throws.
        waits = [one for one in after.campaign.waiting_rolls if one.serial == held.serial]
        assert not waits or (waits[0].throw and not held.throw)


def can_go_on(player):
    view = player.look()
    if any(one["own"] and one["stage"] == "throw" for one in view["rolls"]):
        return True
    urgent = [one for one in (*view["rolls"], *view["cards"]) if one["urgent"]]
    return any(not one.get("refusal") for one in pieces(urgent))


def switch_on_a_share_of_the_variants(table, seed, rng):
    """Between them, an odd seed and an even one try them all."""
    for number, one in enumerate(switches(table.game)):
        if not one.on and (number % 2 == seed % 2 or rng.random() < 0.3):
            with suppress(RuleError):
                table.do(switch_variant, one.variant.id, True)


@pytest.mark.parametrize("seed", range(2))
def test_no_tap_crashes_strands_its_player_or_changes_what_is_the_gms(table, monkeypatch, seed):
    monkeypatch.setattr(
        "moondice.devices.tray.reading.SystemRandom", partial(next, map(Random, count()))
    )
    gm, authority, turns, taken = Chooser(seed), table.host.authority, 80, 0
    authority.campaign._file.db.execute("PRAGMA synchronous = OFF")  # durability has its own tests
    switch_on_a_share_of_the_variants(table, seed, gm.rng)
    start = table.game.campaign
    for _ in range(turns):
        if gm.rng.random() < 0.3 or not table.game.at_table:
            with suppress(RuleError):
                authority.campaign.do(gm.any_move(table.game))
            continue
        player, before = Player(table, gm.pick(table.game.at_table).name), table.game
        assert player.seat not in awaited(before) or can_go_on(player)
        refusal = take_a_turn(gm.rng, player)
        assert not refusal or (refusal.endswith(".") and "changed since" not in refusal), refusal
        taken += table.game is not before
        check_that_the_gm_lost_nothing(before, table.game)
    assert taken > turns / 4
    while authority.campaign.undo_title and table.game.campaign != start:
        authority.undo()
    assert table.game.campaign == start
