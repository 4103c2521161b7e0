"""Phones stay up to date, and a tap counts once, whatever the table does to them."""

import re
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

from moondice.host.authority import Request
from moondice.phones import assets, limits, rendering
from moondice.phones.html_cache import once
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.moves import move
from moondice.rules.views.seat.pieces import SeatCard
from tests.phones.looking import key_of


def start_prowl(table, phone, name="Wren"):
    """Gives the Now tab, and the key of the roll on it."""
    sheet = table.look(name, "sheet")
    assert phone.tap(key_of(sheet, "prowl"), sheet.revision, "sheet").json["refusal"] == ""
    now = table.look(name)
    return now, now.view.rolls[0].key


def test_a_link_shows_the_sheet_and_the_shown_clocks_with_no_script(table):
    table.do(add_clock, "The unseen tide", visibility="hidden")
    page = table.phone("Wren").get().text
    assert all(words in page for words in ("Wren", "Prowl", "Crack the vault"))
    assert "unseen tide" not in page


def test_the_first_load_is_under_400_kb(table):
    wren = table.phone("Wren")
    files = [wren.get(f"/static/{name}") for name in assets._paths()]
    page = wren.get()
    assert {reply.status for reply in files} == {200}
    assert set(re.findall(r'"/static/([^"]+)"', page.text)) <= assets._paths().keys()
    assert sum(len(one.raw) for one in [page, *files]) + len(wren.events("sheet").heard) < 400_000


def test_only_what_changed_is_sent_and_nothing_for_a_hidden_change(table):
    events = table.phone("Wren").events("sheet")
    before = dict(events.parts)
    table.do(add_clock, "The unseen tide", visibility="hidden")
    table.phone("Wren").events("sheet")  # It has been looked at since, whatever the timers did.
    table.do(edit, table.named("Wren").id, stress=8)
    _, update = events.next()
    now = rendering.parts(table.look("Wren", "sheet"))
    assert events.parts == now
    assert update["order"] == 2
    assert update["parts"] == {id: html for id, html in now.items() if html != before[id]}
    assert 0 < len(update["parts"]) < len(now)


def test_a_run_of_changes_costs_one_look_for_each_connected_phone(table, monkeypatch):
    events, wren, _ = table.phone("Wren").events(), table.named("Wren").id, table.phone("Brack")
    look = Mock(wraps=table.host.seats.look)
    monkeypatch.setattr(table.host.seats, "look", look)

    def rename_often():
        for number in range(5):
            table.host.authority.submit(Request(move(edit, wren, name=f"Wren {number}")))
        return look.call_count

    assert table.on_host(rename_often) == 0
    events.until("Wren 4")
    look.assert_called_once_with(wren, "now")


def test_a_quiet_stream_has_a_heartbeat(table, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT", 0.01)
    assert table.phone("Wren").events().next(beats=True)[0] == "beat"


def test_after_a_restart_the_same_link_catches_up_and_an_old_tap_is_not_played_again(table):
    wren = table.phone("Wren")
    now, roll = start_prowl(table, wren)
    events, tap = wren.events(), {"key": roll, "seen": now.revision, "what": "roll", "id": "one"}
    table.restart()
    assert events.next()[0] == "closed"
    assert table.phone("Wren").token == wren.token
    table.do(edit, table.named("Wren").id, name="Wrenna")
    wren, before = table.phone("Wrenna"), table.game
    assert all(words in wren.events().text for words in ("Wrenna", "Prowl"))
    assert "changed since" in wren.post("dice", **tap).json["refusal"]
    assert table.game is before


def test_a_double_tap_counts_once(table):
    wren, look = table.phone("Wren"), table.look("Wren", "sheet")
    tap = (key_of(look, "prowl"), look.revision, "sheet")
    revision = table.host.authority.revision
    with ThreadPoolExecutor() as pool:
        first, repeat = pool.map(lambda _: wren.tap(*tap, id="same").json, range(2))
    assert first["refusal"] == ""
    assert first == repeat == wren.tap(*tap, id="same").json
    assert "changed since" in wren.tap(*tap, id="another").json["refusal"]
    assert table.host.authority.revision == revision + 1
    assert table.phone("Brack").tap("", 0, id="same").json != first


def test_two_moves_at_once_give_one_clear_result(table):
    def prowl(phone, look):
        return phone.tap(key_of(look, "prowl"), look.revision, "sheet").json["refusal"]

    names = ["Wren", "Wren", "Brack"]
    phones, looks = map(table.phone, names), [table.look(name, "sheet") for name in names]
    before = len(table.game.campaign.open_rolls)
    with ThreadPoolExecutor() as pool:
        one, other, bracks = pool.map(prowl, list(phones), looks)
    assert (sorted([bool(one), bool(other)]), bracks) == ([False, True], "")
    assert len(table.game.campaign.open_rolls) == before + 2


def test_what_is_no_photo_is_explained_once(table):
    wren = table.phone("Wren")
    _, roll = start_prowl(table, wren)
    first = wren.photo(roll, b"not a picture", "same").json
    assert first["refusal"]
    assert wren.photo(roll, b"not a picture", "same").json == first


def test_a_piece_is_drawn_again_only_when_it_has_changed():
    draw = Mock(side_effect=lambda card: card.text)
    cards = [SeatCard("Notes", text=text) for text in ("Wren's", "Brack's", "Wren's")]
    assert [once(draw, card) for card in cards] == ["Wren's", "Brack's", "Wren's"]
    assert draw.call_count == 2
