"""What became a secret stays out of the players' recap, whatever happens to it next."""

import lzma
from contextlib import closing

import pytest

from moondice.campaign.exchange.incoming import read_import
from moondice.campaign.exchange.recap import recap
from moondice.campaign.exchange.whole import campaign_json
from moondice.rules.core.clocks.progress import add_clock, tick_clock
from moondice.rules.core.table.edits import add_character, delete, edit
from moondice.rules.core.table.switches import switch_variant
from moondice.rules.engine.rolling import open_roll, throw_dice
from moondice.rules.variants.beast.curse import make_werewolf, set_secret
from moondice.rules.views.table import players_view
from tests.campaign.filing import BRACK, WREN, opened, typed
from tests.campaign.make_fixture import FOLDER

TRAITOR = "clock-2"


def as_in_format_1(campaign, id, rule, name):
    """Add something under an id that was in use before."""

    def add(draft):
        draft.new_id = lambda kind: id
        rule(draft, name)

    campaign.do(add)


def told(campaign, **options):
    with closing(campaign.snapshot()) as copy:
        return recap(copy, **options)


@pytest.mark.parametrize("doomed", [TRAITOR, BRACK], ids=["the clock", "its owner"])
def test_a_clock_that_was_hidden_and_then_deleted_stays_out(campaign, doomed):
    campaign.do(add_clock, "The traitor", owner=BRACK)
    campaign.do(tick_clock, TRAITOR, 1)
    campaign.do(edit, "table", evening=2)
    assert "traitor" in told(campaign, evening=0)
    campaign.do(edit, TRAITOR, visibility="hidden")
    campaign.do(delete, doomed)
    assert "traitor" not in told(campaign) + told(campaign, evening=0)
    as_in_format_1(campaign, TRAITOR, add_clock, "The tide")
    assert campaign.game.name_of(TRAITOR) == "The tide"
    assert ("traitor" in told(campaign), "tide" in told(campaign)) == (False, True)
    assert r"The traitor: 0 → 1 of 4 *(secret)*" in told(campaign, secrets=True)


def test_a_new_hidden_clock_leaves_the_recap_as_it_was(campaign):
    """It takes the id of one that was played in the open."""
    campaign.do(add_clock, "The tide")
    campaign.do(delete, TRAITOR)
    before = told(campaign)
    campaign.do(add_clock, "The traitor", visibility="hidden")
    assert "tide" in before
    assert told(campaign) == before


def test_the_secret_holds_through_an_export_and_an_import(campaign, tmp_path):
    campaign.do(add_clock, "The traitor")
    campaign.do(edit, TRAITOR, visibility="hidden")
    campaign.do(delete, TRAITOR)
    campaign.do(add_clock, "The tide")
    with closing(campaign.snapshot()) as copy:
        (tmp_path / "all.json").write_bytes(campaign_json(copy))
    read_import(tmp_path / "all.json").create(tmp_path / "again.moondice")
    with opened(tmp_path / "again.moondice") as again:
        assert ("traitor" in told(again), "tide" in told(again)) == (False, True)


def test_a_clock_that_is_shown_again_returns(campaign):
    campaign.do(add_clock, "The traitor")
    campaign.do(edit, TRAITOR, visibility="hidden")
    campaign.do(edit, TRAITOR, visibility="shown")
    assert "traitor" in told(campaign)


@pytest.fixture
def cursed(campaign):
    campaign.do(switch_variant, "beast", True)
    campaign.do(make_werewolf, WREN)
    return campaign


@pytest.mark.parametrize("then", [(switch_variant, "beast", False), (delete, WREN)])
def test_a_beast_that_was_made_secret_stays_out_once_it_is_gone(cursed, then):
    cursed.do(set_secret, WREN, True)
    cursed.do(*then)
    assert "werewolf" not in told(cursed)
    assert "werewolf" in told(cursed, secrets=True)


def test_an_open_beast_does_not_answer_for_a_secret_one_that_had_its_id(cursed):
    cursed.do(make_werewolf, BRACK)
    cursed.do(set_secret, BRACK, True)
    cursed.do(delete, BRACK)
    as_in_format_1(cursed, BRACK, add_character, "Tallow")
    cursed.do(make_werewolf, BRACK)
    werewolves = [row.split()[1] for row in told(cursed).splitlines() if "werewolf" in row]
    assert werewolves == ["Wren", "Tallow"]


def test_a_private_roll_makes_no_secret_of_an_open_beast(cursed):
    cursed.do(open_roll, "action", who=WREN, trait="prowl", private=True)
    cursed.do(throw_dice, typed("6 6 m1"))
    assert ("werewolf" in told(cursed), "m1" in told(cursed)) == (True, False)


def test_a_journal_of_format_1_keeps_its_secrets(tmp_path):
    """BEAST-16. The fixture was played in the release that wrote format 1.

    Complications ticked three clocks. Traitor was renamed Turncoat, lost a race, and was hidden and
    deleted. Tide took its id, and Spy is in the result on show. Wren, a secret werewolf, took a
    moon 6 and later healed a Cut by transforming.
    """
    path = tmp_path / "old.moondice"
    path.write_bytes(lzma.decompress((FOLDER / "1-secrets.moondice.xz").read_bytes()))
    with opened(path) as old:
        assert "tick on Spy" in repr(players_view(old.game))
        old.do(edit, "clock-3", visibility="hidden")
        public, whole = told(old) + repr(players_view(old.game)), told(old, secrets=True)
    for secret in ("Traitor", "Turncoat", "Spy", "rid of Cut", "m6", "werewolf"):
        assert (secret in public, secret in whole) == (False, True), secret
    for news in ("tick on Tide", "Alarm: 0 → 4", "Wren prowls: 6 2 (typed). Success"):
        assert news in public
