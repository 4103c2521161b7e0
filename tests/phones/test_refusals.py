"""The real server lets in nobody else, and says why at once."""

import logging
import threading
from contextlib import contextmanager
from http.client import HTTPResponse

import pytest

from moondice.phones import connections, limits, rendering
from moondice.rules.core.table.edits import delete, edit
from moondice.rules.engine.moves import move
from tests.devices.waiting import until
from tests.phones.client import PATIENCE
from tests.phones.looking import key_of, pieces


@pytest.fixture
def clock(monkeypatch):
    """The limits' time stands still, unless a test moves it."""
    now = [1000.0]
    for module in (limits, connections):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    return now


@contextmanager
def window_busy(table):
    """What is answered meanwhile has not waited for the host's thread."""
    free = threading.Event()
    table.host.post(lambda: free.wait(PATIENCE))
    try:
        yield
    finally:
        free.set()


def answer_on(bare):
    response = HTTPResponse(bare)
    response.begin()
    with response:
        return response.status, response.read().decode()


def closed(bare):
    try:
        return not bare.recv(1)
    except ConnectionError:
        return True


def test_with_no_link_there_is_nothing(table):
    wren, before = table.phone("Wren"), table.game
    join = table.phone_at(table.join_url).token
    wrong = [f"/seat/{token}/" for token in ("x" * 32, wren.token[:-1], join, "%C3%A9", "%ff")]
    paths = ["/", "/seat/", f"/join/{wren.token}/", "/static/..%2Fswitch.py", "/static/", *wrong]
    with window_busy(table):
        replies = [wren.get(path) for path in paths]
        replies += [wren.get(wrong[0] + rest) for rest in ("events", "picture/a")]
        replies += [wren.post(wrong[0] + rest) for rest in ("tap", "dice", "photo")]
    assert {reply.status for reply in replies} == {404}
    assert not [reply for reply in replies if "Wren" in reply.text]
    assert "Scan the code" in replies[0].text
    assert table.game is before


def test_the_join_link_shows_names_and_the_gm_lets_in(table):
    visitor, game = table.phone_at(table.join_url), table.game
    page = visitor.get().text
    assert all(one.name in page for one in game.campaign.characters.values())
    unseen = [game.campaign.crew, *game.campaign.clocks.values()]
    assert not [one for one in unseen if one.name in page]
    assert "character-" not in page
    assert "no longer at the table" in visitor.ask(seat="Nobody").text
    wait = visitor.ask(seat="Wren").headers["Location"]
    waiting = visitor.get(wait)
    assert waiting.status == 200 and "Waiting for the GM" in waiting.text
    assert visitor.get(f"/seat/{wait.rpartition('/')[2]}/").status == 404
    table.on_host(table.lobby.let_in, *table.lobby.requests)
    assert visitor.origin + visitor.get(wait).headers["Location"] == table.seat_url("Wren")

    wait = visitor.ask(name="<script>").headers["Location"]
    assert "&lt;script&gt;" in visitor.get(wait).text
    table.on_host(table.lobby.turn_away, *table.lobby.requests)
    assert "not let in" in visitor.get(visitor.get(wait).headers["Location"]).text
    assert table.game is game


@pytest.mark.parametrize("how", ["taken back", "deleted", "another campaign"])
def test_a_withdrawn_link_ends_its_streams_and_opens_nothing(table, how):
    wren, id, look = table.phone("Wren"), table.named("Wren").id, table.look("Wren", "sheet")
    streams = [wren.events("now"), wren.events("sheet")]
    match how:
        case "taken back":
            table.on_host(table.links.take_back, id)
        case "deleted":
            table.do(delete, id)
        case _:
            table.on_host(table.host.campaigns.open_sample)
    before = table.game
    for events in streams:
        assert [events.next()[0], events.next()[0]] == ["ended", "closed"]
    assert (wren.get().status, wren.events().status) == (404, 404)
    assert wren.tap(key_of(look, "prowl"), look.revision, "sheet").json["ended"]
    assert table.game is before
    assert not table.lobby.connected


def test_a_seat_cannot_act_for_another_character_or_for_the_gm(table):
    wren, brack = table.phone("Wren"), table.named("Brack").id
    own, other, before = table.look("Wren", "gear"), table.look("Brack", "gear"), table.game
    keys = {one.key for one in pieces(other.view)} - {one.key for one in pieces(own.view)}
    for seen in (own.revision, other.revision):
        assert wren.tap(min(keys), seen, "gear", seat=brack).json["refusal"]
    gms = move(edit, "crew", coin=4).to_data()
    assert wren.post("tap", move=gms, seen=own.revision).status == 400
    refusal = wren.tap("edit", own.revision, "gear", move=gms, gm=True).json["refusal"]
    assert refusal == "That is not your move to make."
    assert wren.get(f"picture/{'0' * 32}").status == 404
    assert table.game is before
    sheet = table.look("Wren", "sheet")
    wren.tap(key_of(sheet, "prowl"), sheet.revision, "sheet", seat=brack)
    assert table.game.campaign.open_rolls[-1].who == table.named("Wren").id


def test_a_stale_revision_is_refused_with_the_page_as_it_is(table):
    wren, look, before = table.phone("Wren"), table.look("Wren", "sheet"), table.game
    answer = wren.tap(key_of(look, "prowl"), look.revision - 1, "sheet").json
    assert "changed since you saw it" in answer["refusal"]
    assert (answer["revision"], answer["parts"]) == (look.revision, rendering.parts(look))
    assert table.game is before


def test_a_foreign_host_or_origin_is_refused(table):
    wren, look, before = table.phone("Wren"), table.look("Wren", "sheet"), table.game
    port, visitor = table.switch.port, table.phone_at(table.join_url)
    foreign = [{"Host": host} for host in (f"evil.example:{port}", "127.0.0.1", "")]
    foreign += [{"Origin": one} for one in ("http://evil.example", "null", "http://127.0.0.1:1")]
    for headers in foreign:
        tap = wren.tap(key_of(look, "prowl"), look.revision, "sheet", headers=headers)
        photo = wren.request("POST", "photo?id=1", b"", {"Content-Type": "text/plain", **headers})
        for reply in (tap, photo, wren.get("", headers), visitor.get("", headers)):
            assert reply.status == 403
            assert "Wren" not in reply.text
    for headers in (foreign[3], {"Origin": "null", "Sec-Fetch-Site": "cross-site"}):
        assert visitor.request("POST", "ask", b"seat=Wren", headers).status == 403
    assert (table.game, table.lobby.requests) == (before, ())
    safari = {"Origin": "null", "Content-Type": "image/jpeg"}
    assert wren.request("POST", "photo?id=1", b"", safari).status == 200


def test_every_answer_has_the_safe_headers(table):
    wren = table.phone("Wren")
    private = [wren.get(), wren.get("/"), wren.post("tap"), table.phone_at(table.join_url).get()]
    script = wren.get("/static/seat.js")
    for reply in [*private, script]:
        policy = reply.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert reply.headers["Referrer-Policy"] == "no-referrer"
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert {reply.headers["Cache-Control"] for reply in private} == {"no-store"}
    assert wren.get("/static/seat.js", {"If-None-Match": script.headers["ETag"]}).status == 304


def test_a_flood_of_moves_is_cut_off_and_holds_up_no_other_seat(table, clock):
    wren, brack = table.phone("Wren"), table.phone("Brack")
    assert {wren.tap("", 0).status for _ in range(20)} == {200}
    with window_busy(table):
        refused = wren.tap("", 0)
    assert refused.status == 429
    assert "did not count" in refused.json["refusal"]
    assert (brack.tap("", 0).status, wren.get().status) == (200, 200)
    clock[0] += 1
    assert wren.tap("", 0).status == 200


def test_visitors_cannot_lock_out_a_seat(table, clock):
    wren, visitor = table.phone("Wren"), table.phone_at(table.join_url)
    events = wren.events()
    assert {visitor.get("/").status for _ in range(limits.VISITOR_REQUESTS)} == {404}
    assert "Too many are trying to join" in visitor.get().text
    silent = [visitor.connect(b"GET /") for _ in range(limits.VISITOR_CONNECTIONS + 1)]
    assert closed(silent[0])
    assert (wren.get().status, wren.get("/static/seat.js").status) == (200, 200)
    table.do(edit, table.named("Wren").id, name="Wrenna")
    events.until("Wrenna")


def test_a_seat_has_sixteen_connections_and_dead_ones_do_not_count(table, clock):
    wren = table.phone("Wren")
    streams = [wren.events(phone=f"page{number}") for number in range(16)]
    assert {one.status for one in streams} == {200}
    assert "too many places" in wren.events().refusal
    assert table.phone("Brack").events().status == 200
    assert wren.events(phone="page3").status == 200
    assert streams[3].next()[0] == "closed"
    clock[0] += 60
    assert wren.events(phone="another").status == 200
    assert streams[0].next()[0] == "closed"


def test_too_much_is_refused_before_it_has_arrived(table):
    wren, visitor = table.phone("Wren"), table.phone_at(table.join_url)
    cases = [(wren, "tap", 64_001, "64 kB"), (visitor, "ask", 64_001, "64 kB")]
    with window_busy(table):
        for phone, path, size, words in [*cases, (wren, "photo?id=1", 25_000_001, "25 MB")]:
            declared = phone.connect(phone.head_of("POST", path, f"Content-Length: {size}"))
            undeclared = phone.connect(phone.head_of("POST", path, "Transfer-Encoding: chunked"))
            undeclared.sendall(b"%x\r\n%b\r\n" % (size, bytes(size)))
            for status, text in map(answer_on, (declared, undeclared)):
                assert status == 413
                assert words in text
    assert wren.photo("", bytes(25_000_000)).status == 200
    assert wren.tap("", 0, value="a" * 63_000).status == 200


def test_nonsense_is_refused_in_words(table):
    wren = table.phone("Wren")
    for body in (b"", b"\xff", b"[]", b"[" * 9000, b'{"id": "a", "tab": "gm"}', b'{"id": "a"}'):
        for path in ("tap", "dice"):
            assert "did not understand" in wren.request("POST", path, body).json["refusal"]


def test_a_slow_client_holds_up_nobody_and_is_timed_out(table, monkeypatch):
    wren = table.phone("Wren")
    starts = [b"", b"GET /seat", wren.head_of("POST", "tap", "Content-Length: 50") + b"{"]
    for start in starts:
        wren.connect(start)
    assert wren.get().status == 200
    # Its head must be in before its time is short, however busy this computer is.
    half = wren.connect(starts[2])
    assert wren.get().status == 200
    monkeypatch.setattr(limits, "PATIENCE", 0.05)
    half.sendall(b" ")
    assert all(closed(wren.connect(start)) for start in starts[:2])
    assert "too long" in answer_on(half)[1]


def test_a_closed_page_is_no_longer_connected(table):
    events = table.phone("Wren").events()
    assert table.on_host(lambda: table.lobby.connected) == {table.named("Wren").id}
    events.close()
    until(lambda: not table.lobby.connected)


def test_no_token_reaches_a_log(table, caplog, capfd, monkeypatch):
    caplog.set_level(logging.DEBUG)
    wren, visitor = table.phone("Wren"), table.phone_at(table.join_url)
    wren.get()
    garbled = wren.head_of("GET", "").replace(b"HTTP/1.1", b"HTTP/one")
    assert answer_on(wren.connect(garbled))[0] == 400
    monkeypatch.setattr(rendering, "join_page", lambda *_: {}[visitor.url])
    assert visitor.get().status == 500
    logged = caplog.text + "".join(capfd.readouterr())
    assert "KeyError" in logged
    assert wren.token not in logged
    assert visitor.token not in logged
    caplog.clear()
