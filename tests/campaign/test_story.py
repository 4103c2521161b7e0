"""A roll's story, and notes and corrections made afterwards, in a real file."""

from contextlib import closing

import pytest

from moondice.campaign.exchange.incoming import read_import
from moondice.campaign.exchange.whole import campaign_json
from moondice.rules.core.clocks.progress import add_clock, fill_clock
from moondice.rules.core.table.edits import delete, edit
from moondice.rules.core.table.notes import correct_roll, note_entry, note_in, write_note
from moondice.rules.core.table.scenes import end_scene
from moondice.rules.core.table.switches import switch_variant
from moondice.rules.engine.moves import move
from moondice.rules.engine.rolling import open_roll, throw_dice
from moondice.rules.errors import RuleError
from moondice.rules.variants.beast.curse import make_werewolf
from moondice.rules.views.table import players_view
from tests.campaign.filing import ALARM, BRACK, WREN, opened, resist, typed
from tests.campaign.test_recap import told


def prowl(campaign, dice="3 2", **settings):
    campaign.do(open_roll, "action", who=WREN, trait="prowl", **settings)
    campaign.do(throw_dice, typed(dice))
    return campaign.journal(1)[0]


def correct(campaign, entry, dice, **changes):
    roll = entry.receipt.roll
    record = {"title": roll.result.title, "headline": roll.result.headline} | changes
    campaign.do(correct_roll, entry.id, roll, dice=dice, **record)


def found(campaign, words):
    return [one.id for one in campaign.journal(search=words)]


def test_the_journal_keeps_position_effect_purpose_and_price(campaign):
    """CORE-ACT-5, CORE-ACT-6: as they came out after a trade."""
    story = {"purpose": "Past *the* dogs", "bargain": True, "bargain_price": "A torn coat"}
    entry = prowl(campaign, "6 2 1", trade="effect", **story)
    assert r"""
  - Desperate, great
  - For: Past \*the\* dogs
  - The bargain: A torn coat
""" in told(campaign)
    assert found(campaign, "desperate DOGS coat") == [entry.id]


def test_a_purpose_that_names_a_hidden_clock_is_kept_from_the_players(campaign):
    campaign.do(add_clock, "The traitor")
    prowl(campaign, purpose="Outrun The traitor")
    campaign.do(edit, "clock-2", visibility="hidden")
    assert "traitor" not in repr(players_view(campaign.game))
    campaign.do(delete, "clock-2")
    assert "Wren prowls" in told(campaign) and "traitor" not in told(campaign)
    assert "Outrun" in told(campaign, secrets=True)


def test_notes_are_edited_undone_found_and_kept_from_the_players(campaign):
    entry = prowl(campaign)
    campaign.do(note_entry, entry.id, "Lyssa saw", entry.receipt.roll.serial)
    campaign.amend(move(throw_dice, typed("5 2")))
    assert [one.note for one in campaign.journal() if one.stands] == ["Lyssa saw"]
    assert "Lyssa" not in told(campaign) and "Lyssa saw *(secret)*" in told(campaign, secrets=True)

    campaign.do(write_note, "The buyer lied")
    note = campaign.journal(1)[0].id
    campaign.do(note_entry, note, "The seller lied")
    assert note_in(campaign.journal(1)[0].receipt) == "The seller lied"
    assert (found(campaign, "seller"), found(campaign, "buyer")) == ([note], [])
    campaign.undo()
    assert (found(campaign, "seller"), found(campaign, "buyer")) == ([], [note])
    assert found(campaign, "lyssa partial") == [note - 1]


def test_an_old_roll_is_corrected_in_the_record_only_and_survives_an_export(campaign, tmp_path):
    """CORE-RES-2: a 5 costs 1 stress, where the 3 that was entered cost 3."""
    resist(campaign, "3")
    old = campaign.journal(1)[0]
    prowl(campaign)
    sheets, before = campaign.game.campaign, told(campaign)
    with pytest.raises(RuleError, match="cannot show 7"):
        correct(campaign, old, "7")
    correct(campaign, old, "5", purpose="The fall")
    campaign.do(note_entry, old.id, "Misread")
    now = told(campaign, secrets=True)
    assert "Prowess: 5 (typed, corrected). 1 stress\n  - For: The fall" in now
    assert "the sheets stayed as they were" in now and campaign.game.campaign == sheets
    assert found(campaign, "fall misread") == [old.id]

    with closing(campaign.snapshot()) as copy:
        (tmp_path / "all.json").write_bytes(campaign_json(copy))
    read_import(tmp_path / "all.json").create(tmp_path / "again.moondice")
    with opened(tmp_path / "again.moondice") as again:
        assert told(again, secrets=True) == now
    campaign.undo()
    campaign.undo()
    assert told(campaign) == before


def test_a_correction_gives_away_no_moon_dice_and_no_private_roll(campaign):
    open_one, private = prowl(campaign), prowl(campaign, private=True)
    campaign.do(switch_variant, "beast", True)
    campaign.do(make_werewolf, WREN, "werewolf", True)
    correct(campaign, open_one, "5 2 m6")
    correct(campaign, private, "6 6", title="Wren steals")
    assert "Partial" in told(campaign)
    assert not any(word in told(campaign) for word in ("m6", "steals", "Critical"))


def test_a_roll_starts_with_the_clock_that_the_last_was_aimed_at(campaign):
    def aim():
        campaign.do(open_roll, "action", who=BRACK, trait="wreck")
        return campaign.game.campaign.roll.settings["clock"]

    for forget in (move(end_scene), move(fill_clock, ALARM, 4), move(delete, ALARM)):
        campaign.do(fill_clock, ALARM, 0)
        prowl(campaign, clock=ALARM)
        assert aim() == ALARM
        campaign.do(throw_dice, typed("2"))
        campaign.do(forget)
        assert aim() == ""
        campaign.do(throw_dice, typed("2"))
