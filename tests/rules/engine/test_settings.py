"""A roll or prompt stores only the keys that some model declares, each of the declared type."""

import pytest

from moondice.rules.engine.prompts import ask
from moondice.rules.engine.rolling import set_roll
from moondice.rules.errors import RuleError
from tests.playing import Playing


def test_a_misspelt_key_is_refused_and_not_stored():
    table = Playing()
    who = table.add()
    with pytest.raises(RuleError, match="no setting called “postion”"):
        table.open("action", who=who, trait="hunt", postion="desperate")
    table.open("action", who=who, trait="hunt")
    with pytest.raises(RuleError, match="no setting called “psuh”"):
        table.do(set_roll, "psuh", True)
    with pytest.raises(RuleError, match="no setting called “levle”"):
        table.do(ask, "consequence", who=who, sort="harm", levle=2)
    assert not table.campaign.prompts


def test_a_value_of_the_wrong_type_is_refused():
    table = Playing()
    with pytest.raises(RuleError, match="Level: it should be a whole number"):
        table.do(ask, "consequence", who=table.add(), sort="harm", level=True)
