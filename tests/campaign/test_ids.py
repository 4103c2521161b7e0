"""No id is given twice, so a late answer can never reach another question."""

import pytest

from moondice.campaign.exchange.incoming import read_import
from moondice.campaign.exchange.whole import campaign_json
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.edits import delete
from moondice.rules.engine.prompts import answer, dismiss, show_prompt
from moondice.rules.errors import RuleError
from tests.campaign.filing import BRACK, WREN, interrupted, opened, reopened


def new_clock(file):
    (id,) = file.do(add_clock, "Fire").changed
    return id


def test_a_second_answer_does_not_reach_the_next_question(campaign):
    campaign.do(take_stress, WREN, 9)
    (asked,) = campaign.game.campaign.prompts
    campaign.do(answer, asked, 0)
    campaign.do(take_stress, BRACK, 9)
    for late, arguments in ((answer, (asked, 0)), (dismiss, (asked,))):
        with pytest.raises(RuleError, match="already been answered"):
            campaign.do(late, *arguments)
    assert campaign.game.character(BRACK).traumas == ()


def test_an_answer_to_options_that_have_shifted_is_refused(campaign):
    campaign.do(threaten, WREN, "harm", 2)
    (id,) = campaign.game.campaign.prompts
    labels = [one.label for one in show_prompt(campaign.game, id).options]
    protects = (id, labels.index("Brack protects"), None, "Brack protects")
    campaign.do(answer, *protects)
    for late in (protects, (id, 99), (id, -1)):
        with pytest.raises(RuleError, match="has changed"):
            campaign.do(answer, *late)
    assert campaign.game.campaign.prompts[id].who == BRACK


def test_no_id_comes_back_after_a_deletion_an_undo_a_restart_or_an_export(campaign, tmp_path):
    given = [new_clock(campaign)]
    campaign.do(delete, given[-1])
    given.append(new_clock(campaign))
    campaign.undo()
    given.append(new_clock(campaign))
    campaign.undo()
    with reopened(campaign) as again:
        given.append(new_clock(again))
        again.undo()
        (tmp_path / "out.json").write_bytes(campaign_json(again.snapshot()))
    read_import(tmp_path / "out.json").create(tmp_path / "copy.moondice")
    with opened(tmp_path / "copy.moondice") as copy:
        given.append(new_clock(copy))
    assert given == [f"clock-{number}" for number in range(2, 7)]


@pytest.mark.parametrize("suffix", [".moondice", ".json"])
def test_a_format_1_campaign_gives_no_id_that_only_its_journal_names(tmp_path, suffix):
    with interrupted(tmp_path, suffix) as old:
        assert list(old.game.campaign.clocks)[-1] == "clock-7"
        assert new_clock(old) == "clock-9"
