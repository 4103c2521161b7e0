"""Preparing a score and playing it, through the host and a real file."""

from contextlib import closing

import pytest

from moondice.campaign.exchange.characters import character_json
from moondice.campaign.exchange.incoming import read_import
from moondice.campaign.exchange.recap import recap
from moondice.campaign.exchange.whole import campaign_json
from moondice.host.search import GoTo, everything, matching
from moondice.rules.core.clocks.progress import add_clock, fill_clock, table_clocks
from moondice.rules.core.crew.factions import add_faction, set_status
from moondice.rules.core.crew.npcs import add_npc, set_hidden, set_npc_portrait, tie_to
from moondice.rules.core.table.edits import delete, edit
from moondice.rules.core.table.links import LINK, Link, as_typed, read_link
from moondice.rules.core.table.notebook import (
    add_page,
    bring_in_clock,
    page_beside_table,
    prepare_clock,
    start_score,
    write_page,
)
from moondice.rules.core.table.notes import write_note
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.additions import table_offers
from moondice.rules.engine.moves import record
from moondice.rules.errors import RuleError
from moondice.rules.views.audience import THE_GM, Viewer
from moondice.rules.views.sheet import character_sheet, crew_sheet, faction_sheets
from moondice.rules.views.table import players_view


def links_in(game, text):
    return [read_link(game, found) for found in LINK.finditer(text)]


def running(table):
    return [one.name for one in table_clocks(table.game)]


def archive_the_rest(table):
    offer = next(one for one in table_offers(table.game) if one.label.startswith("Archive"))
    table.host.authority.campaign.do(offer.move)


def told(table):
    """All that reaches the players."""
    game, viewer = table.game, Viewer(table.game)
    sheets = [character_sheet(viewer, who) for who in game.campaign.characters]
    views = [players_view(game), players_view(game, poster="claims"), crew_sheet(viewer)]
    with closing(table.host.authority.campaign.snapshot()) as copy:
        files = [recap(copy), character_json(copy, "character-1").decode()]
    return str([sheets, views, faction_sheets(viewer), files])


def test_a_link_outlasts_a_rename_and_a_deletion_and_may_come_before_its_subject(table):
    table.do(add_page, "Docks", "Ask [[odile farthing]] about [[The Eel]]. [not a link]")
    page, odile = table.named("Docks").id, table.named("Odile Farthing").id
    table.do(add_npc, "The Eel")
    eel = table.named("The Eel").id
    table.do(edit, odile, name="Odile [the Elder]")
    table.do(edit, eel, name="Wren")  # a person now shares a character's name

    def typed():
        return as_typed(table.game, table.game.campaign.pages[page].text)

    assert typed() == "Ask [[Odile (the Elder)]] about [[Wren]]. [not a link]"
    table.do(write_page, page, typed() + " [[Wren (2)]]")
    links = links_in(table.game, table.game.campaign.pages[page].text)
    assert [one.id for one in links] == [odile, eel, "character-1"]
    table.do(delete, odile)
    assert links_in(table.game, table.named("Docks").text)[0] == Link("Odile (the Elder)")
    table.host.authority.undo()
    assert links_in(table.game, table.named("Docks").text)[0].id == odile


def test_a_score_brings_in_its_pages_clocks_and_archives_only_its_own(table):
    table.do(set_phase, "downtime")
    archive_the_rest(table)
    assert running(table) == []
    table.do(add_clock, "Winter comes")
    table.do(fill_clock, table.named("Winter comes").id, 4)
    barge, rumours = table.named("The widow's barge").id, table.named("Rumours").id
    table.do(prepare_clock, rumours, "The candles run out 1/8")
    assert "last bridge" not in told(table) and "widow" not in told(table)

    before = table.game.campaign
    table.do(start_score, barge)
    assert (table.game.table.score_name, table.game.table.phase) == ("The widow's barge", "plan")
    assert running(table) == ["Winter comes", "The last bridge", "The widow counts again"]
    assert page_beside_table(table.game).id == barge
    table.host.authority.undo()
    assert table.game.campaign == before
    table.host.authority.redo()
    with pytest.raises(RuleError, match="in play already"):
        table.do(bring_in_clock, barge, 0)
    table.do(bring_in_clock, barge, 2)
    assert "Something knocks" in running(table) and "Something knocks" not in told(table)
    table.do(bring_in_clock, rumours, 0)
    assert table.named("The candles run out").filled == 1
    table.do(add_clock, "A leak")

    table.do(set_phase, "downtime")
    table.do(add_clock, "A new roof")
    assert running(table) == ["Winter comes", "The candles run out", "A leak", "A new roof"]
    archive_the_rest(table)
    assert running(table) == ["Winter comes", "The candles run out", "A new roof"]
    assert page_beside_table(table.game) is None


def test_a_link_to_a_waiting_clock_is_not_taken_by_an_archived_namesake(table):
    table.do(edit, table.named("Crack the vault").id, archived=True)
    table.do(add_page, "Again", "First [[Crack the vault]].")
    page = table.named("Again").id
    table.do(prepare_clock, page, "Crack the vault 0/6")
    table.do(bring_in_clock, page, 0)
    again = table.named("Again")
    assert links_in(table.game, again.text) == [Link("Crack the vault", again.clocks[0].clock)]


def test_starting_a_score_ends_the_one_that_is_being_played(table):
    table.do(start_score, table.named("The widow's barge").id)
    assert running(table) == ["The last bridge", "The widow counts again"]


@pytest.mark.parametrize("add", [add_npc, add_faction])
def test_a_name_that_is_hidden_afterwards_reaches_no_output_until_they_are_met(table, add):
    table.do(add, "The Quince")
    id = table.named("The Quince").id
    table.do(record, "Word comes from the Quince")
    table.do(edit, id, name="The Zebedees")
    table.do(edit, id, notes="A change to the notes is a secret line")
    if add is add_npc:
        table.do(tie_to, "character-1", "The Zebedees", "rival")
    else:
        table.do(set_status, id, -3)
    table.do(edit, "table", scene="Tea with the Zebedees", score_name="Robbing The Zebedees")
    table.do(edit, "character-1", purveyor="Zebedees of Coal Row")
    table.do(add_clock, "The Zebedees wake")
    assert "Quince" in told(table) and "Zebedees" in told(table)

    table.do(set_hidden, id, True)
    table.do(record, "Nobody sees The Zebedees")
    assert "Quince" not in told(table) and "Zebedees" not in told(table)
    assert players_view(table.game).scene == "Tea with someone"
    assert players_view(table.game, audience=THE_GM).scene == "Tea with the Zebedees"
    table.do(set_hidden, id, False)
    assert "Word comes from the Quince" in told(table)
    table.do(delete, id)
    assert "Word comes from the Quince" in told(table)
    for _ in range(2):
        table.host.authority.undo()
    table.do(delete, id)
    assert "Quince" not in told(table) and "Nobody sees" not in told(table)


def test_a_hidden_namesake_leaves_a_known_name_alone(table):
    before = told(table)
    for name in ("Wren", "The Wren", "Farthing"):
        table.do(add_npc, name, hidden=True)
    assert told(table) == before
    table.do(record, "Wren calls on Odile Farthing")
    assert "Wren calls on Odile Farthing" in told(table)


def test_pages_hidden_people_and_portraits_are_exported_and_imported(table, tmp_path):
    key = table.host.authority.put_picture(b"a face")
    table.do(set_npc_portrait, table.named("Lucan Thrale").id, key)
    table.do(start_score, table.named("The widow's barge").id)
    with closing(table.host.authority.campaign.snapshot()) as copy:
        (tmp_path / "all.json").write_bytes(campaign_json(copy))
    before = table.game.campaign
    read_import(tmp_path / "all.json").create(tmp_path / "new.moondice")
    table.host.authority.open(tmp_path / "new.moondice")
    assert table.game.campaign == before
    assert table.host.authority.campaign.picture(key) == b"a face"


def test_search_finds_pages_waiting_clocks_people_items_and_notes(table):
    table.do(write_note, "The ferryman owes a favour")
    among = everything(table.host, {})

    def best(words):
        return matching(among, words)[0]

    assert best("rumours").target == GoTo("Notebook", table.named("Rumours").id)
    assert best("bribe doubled").title == "The widow's barge: …wants his bribe doubled tonight."
    assert best("warm hands").target == GoTo("Factions", table.named("Lucan Thrale").id)
    assert best("ferryman").target == GoTo("Journal", "The ferryman owes a favour")
    assert best("fine lockpicks").target == GoTo("Characters", "character-1")
    for words in ("steps stair", "meets corvane", "isolde declare lantern"):
        table.host.authority.campaign.do(best(words).target.move)
    assert "Steps on the stair" in running(table)
    assert not table.named("Mistress Corvane").hidden
    assert any(one.carried and one.name == "Lantern" for one in table.named("Isolde").items)
