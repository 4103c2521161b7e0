"""A move is data: it can be compared, and sent as JSON."""

import json

import pytest
from pydantic import ValidationError

from moondice.campaign.sample import sample_campaign
from moondice.rules.core.character.stress import take_stress
from moondice.rules.engine.game import play
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.rolling import open_roll
from moondice.rules.errors import RuleError
from moondice.rules.faults import explain
from tests.playing import Playing
from tests.random_play import Chooser


def test_a_move_is_its_name_and_its_arguments():
    prowl = move(open_roll, "action", who="character-1", trait="prowl")
    settings = {"who": "character-1", "trait": "prowl"}
    arguments = {"kind": "action", "about": [], "settings": settings}
    assert prowl.to_data() == {"name": "rolling.open_roll", "arguments": arguments}
    assert prowl == move(open_roll, "action", trait="prowl", who="character-1")
    assert prowl != move(open_roll, "action", who="character-1", trait="hunt")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"who": "character-1", "amount": True}, "amount: it should be a whole number"),
        ({"who": "character-1"}, "amount: it is missing"),
        ({"who": "character-1", "amuont": 1}, "amuont: there is no such key"),
    ],
)
def test_wrong_arguments_are_refused(arguments, message):
    with pytest.raises(ValidationError) as refusal:
        Move.from_data({"name": "stress.take_stress", "arguments": arguments})
    assert explain(refusal.value) == message


def test_only_a_registered_rule_can_be_named():
    with pytest.raises(ValueError, match="no move called “print”"):
        Move.from_data({"name": "print"})


def test_a_move_cannot_be_made_with_a_wrong_argument():
    with pytest.raises(RuleError, match="Amount: it should be a whole number"):
        move(take_stress, "character-1", "some")


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_offered_in_random_play_survives_json(seed):
    table, chooser, sent = Playing(), Chooser(seed), set()
    table.campaign = sample_campaign()
    for _ in range(250):
        chosen = chooser.any_move(table)
        try:
            result = play(table, chosen)
        except RuleError:
            continue
        if isinstance(chosen, Move):
            assert play(table, Move.from_data(json.loads(json.dumps(chosen.to_data())))) == result
            sent.add(chosen.name)
        table.campaign = result.campaign
    assert len(sent) > 20
