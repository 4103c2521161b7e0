"""Seeded random play through a real file, under variants that are switched as it goes."""

import json
import re
from contextlib import closing, suppress

import pytest

from moondice.campaign.check import check_campaign
from moondice.campaign.create import create_campaign
from moondice.campaign.errors import AmendConflict
from moondice.campaign.history.amending import find_rewind
from moondice.campaign.open_campaign import OpenCampaign
from moondice.rules.core.character.harm import SLOTS
from moondice.rules.core.character.stress import stress_boxes
from moondice.rules.core.character.xp import xp_boxes
from moondice.rules.core.crew.rep import rep_needed
from moondice.rules.core.handbook.reference import reference
from moondice.rules.core.table.checklist import checklist
from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.switches import switch_variant, switches
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.prompts import show_prompt, waiting
from moondice.rules.engine.roll_kind import kind_of_roll, roll_controls, roll_pool
from moondice.rules.errors import RuleError
from moondice.rules.model.campaign import MANY, Campaign
from moondice.rules.views.table import players_view
from tests.random_play import Chooser

AN_ID = re.compile(rf'"((?:{"|".join(MANY)})-[0-9]+)"')


def check_tracks(game):
    needed = rep_needed(game)
    assert needed is None or game.crew.rep <= needed
    for one in game.campaign.characters.values():
        assert one.stress < stress_boxes(game, one)
        assert all(xp < xp_boxes(game, one, track) for track, xp in one.xp.items())
        levels = [harm.level for harm in one.harm]
        assert all(levels.count(level) <= slots for level, slots in SLOTS.items())


def check_references(game):
    for entity in game.campaign.entities():
        text = json.dumps({**entity.to_data(), "result": None})
        assert not [id for id in AN_ID.findall(text) if game.campaign.get(id) is None], entity


def look_at_everything(game):
    """Whatever a window would ask of the rules gives an answer."""
    players_view(game)
    checklist(game)
    for prompt in waiting(game):
        show_prompt(game, prompt.id)
    if roll := game.campaign.roll:
        kind_of_roll(game, roll).forecast(game, roll, roll_pool(game, roll))


def delete_everything(game, rng):
    """Chance seldom deletes just the sheet that something points at, so try them all."""
    ids = [one.id for one in game.campaign.entities() if "-" in one.id and hasattr(one, "name")]
    for id in rng.sample(ids, len(ids)):
        if game.campaign.get(id):
            game = Game(play(game, delete, id).campaign, game.rulebook)
            check_references(game)
            look_at_everything(game)


def can_amend(file):
    return file.game.campaign.last and find_rewind(file._history)


def take_a_turn(file, chooser):
    luck, before = chooser.rng.random(), file.game
    if luck < 0.03 and file.undo_title:
        file.undo()
        if luck < 0.02:
            file.redo()
            assert file.game.campaign == before.campaign
    elif luck < 0.12 and can_amend(file) and not before.campaign.roll:
        with suppress(AmendConflict):
            file.amend(chooser.change_to(*file.as_rolled(before.campaign.last)))
    else:
        chosen = chooser.any_move(before)
        try:
            preview = play(before, chosen)
        except RuleError as refusal:
            return str(refusal)
        assert file.do(chosen).receipt == preview.receipt
        assert file.game.campaign == preview.campaign
    return ""


def play_at_random(path, seed, turns):
    """Gives what was refused, and the kinds of roll and prompt that came up."""
    chooser, refusals, seen = Chooser(seed), [], set()
    create_campaign(path, sample=True, edition="published" if seed % 3 else "quick-start")
    with closing(OpenCampaign.open(path)) as file:
        file._file.db.execute("PRAGMA synchronous = OFF")  # durability has tests of its own
        start = file.game.campaign
        for variant in [one.variant for one in switches(file.game)]:
            if seed % 4 and chooser.rng.random() < 0.5:
                with suppress(RuleError):
                    file.do(switch_variant, variant.id, True)
        for turn in range(1, turns + 1):
            refusals += filter(None, [take_a_turn(file, chooser)])
            for check in (check_tracks, check_references, look_at_everything):
                check(file.game)
            if turn % 50 == 0:
                delete_everything(file.game, chooser.rng)
            campaign = file.game.campaign
            if campaign.last:
                roll_controls(*file.as_rolled(campaign.last))
            seen |= {one.kind for one in (campaign.roll, *campaign.prompts.values()) if one}
        reference(file.game)
        assert Campaign.from_json(campaign.to_json()) == campaign
        check_campaign(path)
        while file.undo_title:
            file.undo()
        assert file.game.campaign == start
    return refusals, seen


@pytest.mark.parametrize("seed", range(4))
def test_random_play_keeps_the_campaign_whole_and_can_all_be_undone(tmp_path, seed):
    refusals, seen = play_at_random(tmp_path / "random.moondice", seed, turns=200)
    # A run that was mostly refused, or went in circles, would prove little.
    assert len(refusals) < 10
    assert len(seen) > 12
