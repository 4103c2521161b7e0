"""Each kind of roll that is a player's can be played to its result from their seat."""

from random import Random

import pytest

from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.core.table.switches import switch_variant
from moondice.rules.dice import Source
from moondice.rules.engine.prompts import answer, ask, show_prompt, waiting
from moondice.rules.engine.rolling import open_roll
from moondice.rules.model.recipe import Recipe
from tests.host.seated import Player

WREN = "character-1"
THE_GMS = {
    "fortune",
    "table",
    "engagement",
    "entanglement",
    "questioning",
    "income",
    "faction clocks",
}


def tap(label, tab="now"):
    return lambda wren: wren.tap(label, tab=tab)


def gm(rule, *args, **settings):
    return lambda wren: wren.table.do(rule, *args, **settings)


def gm_answers(words):
    def step(wren):
        card = show_prompt(wren.table.game, waiting(wren.table.game)[-1].id)
        place = next(n for n, one in enumerate(card.options) if words in one.label.lower())
        wren.table.do(answer, card.prompt.id, place)

    return step


def knows(kind):
    def learn(draft):
        draft.put(Recipe(id=draft.new_id("recipe"), name="Fog", kind=kind, owner=WREN))

    return lambda wren: wren.table.host.authority.campaign.do(learn) and ""


DOWNTIME = gm(set_phase, "downtime")
# The steps that open each kind for Wren.
OPENED_BY = {
    "action": [tap("Prowl", "sheet")],
    "resistance": [tap("Resist with Prowess", "sheet")],
    "gather information": [tap("Gather information")],
    "group action": [tap("Lead a group"), gm_answers("")],
    "cohort action": [gm(add_cohort, "Fang", owner=WREN), tap("Fang at work")],
    "vice": [DOWNTIME, tap("Indulge")],
    "recover": [DOWNTIME, tap("Recover")],
    "project": [DOWNTIME, tap("Project")],
    "acquire asset": [DOWNTIME, tap("Acquire")],
    "reduce heat": [DOWNTIME, tap("Reduce heat")],
    "craft": [DOWNTIME, tap("Craft")],
    "ritual fortune": [knows("ritual"), DOWNTIME, tap("Ritual"), gm_answers("fortune")],
    "incarceration": [gm(open_roll, "incarceration", who=WREN)],
    "grease palms": [gm(switch_variant, "greasing-palms", True), tap("Grease")],
    "beast wedges": [gm(ask, "beast wedges", who=WREN), tap("Roll 2 moon")],
    "run amok": [DOWNTIME, tap("Run Amok")],
}


def test_every_kind_of_roll_is_accounted_for():
    kinds = {kind for id in RULEBOOK.variants for kind in RULEBOOK.in_force((id,)).rolls}
    assert kinds == {*OPENED_BY, *THE_GMS}


def tap_faces(wren):
    pool = wren.roll["pool"]
    ordinary = 0 if pool["moon_alone"] else max(pool["dice"], 0) or 2
    return wren.throw(*[4] * ordinary, moon=[1] * pool["moon"])


def let_the_app_roll(wren):
    return wren.dice("roll")


@pytest.mark.parametrize("kind", OPENED_BY)
def test_only_its_player_throws_for_it_and_the_gm_can_undo_that(table, monkeypatch, kind):
    monkeypatch.setattr("moondice.devices.tray.reading.SystemRandom", lambda: Random(1))
    wren, authority, start = Player(table, "Wren"), table.host.authority, table.game.campaign
    for throw, source in ((tap_faces, Source.CLICKED), (let_the_app_roll, Source.ROLLED)):
        for step in OPENED_BY[kind]:
            assert not step(wren)
        assert not any(one["own"] for one in Player(table, "Brack").look()["rolls"])
        assert throw(wren) == ""
        if choices := wren.roll["choices"]:
            assert wren.send(choices[0]) == ""
        last = table.game.campaign.last
        assert (last.kind, last.throw.source) == (kind, source)
        while authority.campaign.undo_title and table.game.campaign != start:
            authority.undo()
        assert table.game.campaign == start
