"""Typed settings read the flat keys that rolls and prompts store."""

import pytest

from moondice.rules.choices import Outcome
from moondice.rules.core.perks import PerkSettings
from moondice.rules.core.rolls.effort import EffortSettings
from moondice.rules.core.score.group import GroupSettings, members_of
from moondice.rules.core.table.evenings import TriggerSettings
from moondice.rules.engine.rolling import set_roll
from moondice.rules.errors import RuleError
from moondice.rules.model.pending import Prompt, Roll
from tests.playing import Playing


def test_a_family_of_keys_is_read_as_one_dictionary():
    prompt = Prompt(id="prompt-1", kind="crew xp", settings={"trigger 0": "2", "trigger 3": "1"})
    assert TriggerSettings.of(prompt).marks == {0: 2, 3: 1}
    assert TriggerSettings.declares("trigger 7") and not TriggerSettings.declares("marks")


def test_a_perks_toggle_is_not_taken_for_a_member_of_the_group():
    toggle = "member of the guild: among its own"
    stored = {"member 0": "character-1", "rolled character-1": "failure", toggle: True}
    roll = Roll(kind="group action", settings=stored)
    assert members_of(roll) == ["character-1"]
    assert GroupSettings.of(roll).outcomes == {"character-1": Outcome.FAILURE}
    assert PerkSettings.of(roll).conditions == {toggle: 1}


def test_an_assist_that_a_toggle_excluded_reads_as_nobody():
    assert EffortSettings.of(Roll(kind="action", settings={"assist": False})).assist == ""


def test_a_value_that_a_setting_cannot_take_is_refused_in_words():
    game = Playing()
    game.open("action", who=game.add(), trait="prowl")
    with pytest.raises(RuleError, match="Position"):
        game.do(set_roll, "position", "hopeless")
