import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QScrollArea

from moondice.campaign.packs import import_pack
from moondice.rules.core.crew.claims import set_owner
from moondice.rules.core.crew.factions import add_faction
from moondice.rules.core.table.edits import edit
from moondice.ui.pages.factions.faction import FactionRow
from moondice.ui.widgets.focus import tab_to
from tests.driving import settle


@pytest.fixture
def page(gm):
    return gm.page("Factions")


def listed(gm, page):
    model = page.rows.model
    return [gm.game.campaign.get(model.id_at(row)) for row in range(model.rowCount())]


def test_fifty_factions_sort_and_filter_by_name_tier_and_status(gm, page):
    for n in range(47):
        gm.desk.do(add_faction, f"Guild {(n * 17) % 47:02}", tier=n % 5, status=n % 6 - 2)
    settle()
    names = [one.name for one in listed(gm, page)]
    assert names == [
        "The Crows",
        *(f"Guild {n:02}" for n in range(47)),
        "The Lampblacks",
        "The Red Sashes",
    ]
    gm.click(page.orders["tier"])
    tiers = [one.tier for one in listed(gm, page)]
    assert tiers == sorted(tiers, reverse=True) and len(tiers) == 50
    for _ in range(2):
        gm.click(page.orders["status"])
    statuses = [one.status for one in listed(gm, page)]
    assert statuses == sorted(statuses)
    gm.click(page.tiers)
    gm.pick("Tier II")
    assert [one.tier for one in listed(gm, page)] == [2] * 12
    gm.click(page.statuses)
    gm.pick("−2")
    assert [one.name for one in listed(gm, page)] == ["Guild 09", "Guild 16", "The Red Sashes"]
    gm.click(page.search)
    gm.type("sash", enter=False)
    assert [one.name for one in listed(gm, page)] == ["The Red Sashes"]
    gm.type("x", enter=False)
    assert "Nothing matches" in gm.words(page)


def test_a_faction_changed_while_filtered_out_comes_back_as_it_now_is(gm, page):
    sashes = gm.named("The Red Sashes").id
    gm.click("The Red Sashes", page)
    gm.click(page.search)
    gm.type("crowx", enter=False)
    gm.desk.do(edit, sashes, name="The Grey Sashes")
    gm.click("Show them all", page)
    assert gm.button("The Grey Sashes", page) is page.rows[sashes].headline
    assert page.rows[sashes].details.isVisible()


def test_deleting_a_faction_leaves_no_reference_and_undo_brings_it_all_back(gm, page):
    sashes = gm.named("The Red Sashes").id
    gm.desk.do(set_owner, 0, sashes)
    before = gm.game.campaign
    gm.click("The Red Sashes", page)
    gm.click(page.rows[sashes].details.dossier.delete)
    assert sashes not in gm.game.campaign.to_json() and len(page.rows.widgets) == 2
    assert len(gm.game.campaign.clocks) == len(before.clocks) - 1
    gm.press("Ctrl+Z")
    assert gm.game.campaign == before and len(page.rows.widgets) == 3


def test_a_new_faction_opens_for_its_status_secrets_and_hidden_clocks(gm):
    gm.press("Shift+N")
    gm.type("The Hive")
    line = gm.window.pages["Factions"].rows[gm.named("The Hive").id]
    gm.click(line.tier)
    gm.pick("Tier IV")
    gm.click_box(line.status, 6)
    gm.click(line.details.secrets.notes.viewport())
    gm.type("They keep bees", enter=False)
    gm.click(line.details.known.notes.viewport())
    gm.type("Merchants", enter=False)
    gm.click(line.details.clocks.add)
    gm.type("Swarm 6")
    hive, swarm = gm.named("The Hive"), gm.named("Swarm")
    assert (hive.tier, line.status_name.text(), hive.secrets) == (
        4,
        "+2 Friendly",
        "They keep bees",
    )
    assert (hive.known, hive.notes) == ("Merchants", "")
    assert (swarm.owner, swarm.size, swarm.visibility) == (hive.id, 6, "hidden")


def test_an_npc_takes_one_key_and_enter_from_any_page(gm):
    known = len(gm.game.campaign.npcs)
    gm.press("N")
    question = gm.words(gm.window.quick)
    gm.press("Return")
    npc = list(gm.game.campaign.npcs.values())[known]
    assert gm.moves == 2 and question.endswith(f"Enter for {npc.name}")
    gm.press("N")
    gm.type("Old Tom: keeps the ferry")
    gm.click("Open", gm.window.notices)
    line = gm.window.pages["Factions"].rows[gm.named("Old Tom").id]
    gm.click("Brack", line)
    gm.pick("Healer")
    gm.click(line.details.particulars.faction)
    gm.pick("The Crows")
    assert line.headline.aside == "The Crows · healer to Brack · keeps the ferry"


def test_settings_list_the_packs_and_remove_an_added_one(gm):
    gm.desk.do(import_pack, 'name = "Ours"\nitems = [{ name = "Oilskin" }]', "ours.toml")
    settings = gm.page("Settings")
    gm.click("Content packs", settings)
    assert {"Ours", "1 item", "The seven playbooks"} <= set(gm.words(settings).splitlines())
    gm.click("Remove", settings)
    assert not gm.game.campaign.packs and "Ours" not in gm.words(settings)


def test_a_faction_opened_in_a_short_window_keeps_its_name_in_sight(gm, qtbot):
    gm.window.resize(1000, 600)
    page, sashes = gm.page("Factions"), gm.named("The Red Sashes").id
    gm.desk.show_page("Factions", sashes)
    bar = page.findChild(QScrollArea).verticalScrollBar()
    qtbot.waitUntil(lambda: bar.value() > 0)
    settle()
    assert not page.rows[sashes].headline.visibleRegion().isEmpty()


def test_another_campaign_starts_unfiltered_and_says_how_to_begin(gm, page):
    gm.click(page.search)
    gm.type("sash")
    gm.desk.campaigns.start("Bare")
    gm.click("Name a faction", gm.page("Factions"))
    gm.type("The Wraiths")
    gm.click(page.search)
    gm.type("zz")
    gm.click("Show them all", page)
    assert [one.name for one in listed(gm, page)] == ["The Wraiths"]
    gm.click(page.search)
    gm.type("zz")
    gm.desk.campaigns.open_sample()
    assert len(listed(gm, gm.page("Factions"))) == 3


def add_guilds(gm, count):
    def add(draft):
        for n in range(count):
            add_faction(draft, f"Guild {n:03}", tier=2)

    gm.desk.campaign.do(add)
    gm.desk.changed.emit(frozenset(gm.game.campaign.factions))
    settle()


def test_it_filters_and_sorts_by_the_tier_that_war_has_lowered(gm, page):
    """CORE-FAC-2"""
    gm.desk.do(add_faction, "Anchors", tier=4, hold="weak")
    gm.desk.do(add_faction, "Bells", tier=4, hold="strong")
    anchors = gm.named("Anchors").id
    gm.click(page.orders["tier"])
    assert [one.name for one in listed(gm, page)][:2] == ["Anchors", "Bells"]
    gm.click_box(page.rows[anchors].status, 1)
    assert page.rows[anchors].tier.text() == "III"
    assert [one.name for one in listed(gm, page)][:2] == ["Bells", "Anchors"]
    assert page.rows[gm.named("Bells").id].y() < page.rows[anchors].y()
    gm.click(page.tiers)
    gm.pick("Tier III")
    assert [one.name for one in listed(gm, page)] == ["Anchors"]


def test_a_long_list_has_widgets_for_the_rows_in_sight_and_few_others(gm, page):
    add_guilds(gm, 300)
    bar = page.findChild(QScrollArea).verticalScrollBar()
    for value in (0, bar.maximum() // 2, bar.maximum()):
        bar.setValue(value)
        settle()
        sight, view = page.rows.visibleRegion().boundingRect(), page.rows.view
        for row in range(view.rowAt(sight.top()), view.rowAt(sight.bottom()) + 1):
            line = page.rows[page.rows.model.id_at(row)]
            assert line.isVisible() and line.y() == view.rowViewportPosition(row)
        assert 15 < len(page.findChildren(FactionRow)) < 30


def test_tab_walks_a_long_list_in_order_both_ways_and_other_keys_reach_the_window(gm, page):
    gm.window.resize(1000, 500)
    add_guilds(gm, 14)
    ids = [one.id for one in listed(gm, page)]
    stops = [(id, part) for id in ids for part in ("headline", "tier", "status")]
    tab_to(page.orders["status"])
    for key, route in (("Tab", stops), ("Shift+Tab", stops[-2::-1])):
        for id, part in route:
            gm.press(key)
            stop = getattr(page.rows[id], part)
            assert stop.hasFocus() and not stop.visibleRegion().isEmpty()
    gm.press("N")
    assert gm.window.quick.isVisible()


def test_typing_survives_its_row_being_moved_and_scrolled_away(gm, page):
    add_guilds(gm, 60)
    crows = gm.named("The Crows").id
    gm.click("The Crows", page)
    notes = page.rows[crows].details.notes.notes
    notes.clear()
    gm.click(notes.viewport())
    gm.type("Half a", enter=False)
    gm.desk.do(edit, crows, name="The Magpies")
    page.findChild(QScrollArea).verticalScrollBar().setValue(1000)
    gm.type(" thought", enter=False)
    gm.press("Esc")
    assert gm.named("The Magpies").notes == "Half a thought"


def test_a_screen_reader_finds_every_name_and_the_controls_of_the_rows_in_sight(gm, page):
    def names(face):
        yield face.text(QAccessible.Text.Name)
        for number in range(face.childCount()):
            yield from names(face.child(number))

    add_guilds(gm, 60)
    told = set(names(QAccessible.queryAccessibleInterface(page)))
    assert {one.name for one in listed(gm, page)} | {"Tier II", "Status: −1"} <= told


def test_factions_may_go_and_the_window_grow_while_the_page_is_out_of_sight(gm, page):
    gm.window.resize(1000, 500)
    add_guilds(gm, 40)
    gm.page("Table")
    gm.press("Ctrl+Z")
    gm.window.resize(1440, 900)
    assert len(listed(gm, gm.page("Factions"))) == len(page.findChildren(FactionRow)) == 3
