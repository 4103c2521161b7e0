"""The GM switches the phones on, lets players in, and acts for them. The server is real."""

import socket
import sys

import cv2
import numpy as np
import pytest
from PIL import ImageQt

from moondice.campaign.create import create_campaign
from moondice.host import phone_control
from moondice.host.phone_switch import NetworkAddress
from moondice.phones import sockets
from moondice.phones.switch import ServerSwitch
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.edits import edit
from moondice.ui.phone_side.door import SeatRequestView
from moondice.ui.phone_side.lamp import PhonesLamp
from moondice.ui.second_screen.png import players_png
from tests.driving import settle
from tests.phones.client import Phone as Browser
from tests.phones.loopback import Loopback
from tests.ui.phoning import Phone, over_http, wait_until


@pytest.fixture
def gm(launch, sample_path, monkeypatch):
    monkeypatch.setattr(phone_control, "PATIENCE", 3600)  # its notice would replace another
    return launch(sample_path, Loopback)


def switch(gm):
    gm.press("Ctrl+K")
    gm.type("switch the phones")


def lamp(gm):
    return gm.window.findChild(PhonesLamp).text()


def scan(widget):
    picture = np.asarray(ImageQt.fromqimage(widget.grab().toImage()).convert("L"))
    return cv2.QRCodeDetector().detectAndDecode(picture)[0]


def test_the_code_is_read_from_the_players_screen_and_gives_way_to_play(gm, monkeypatch):
    # A link that is the same each time, so that the detector's luck plays no part.
    url = "http://192.168.1.20:8642/join/0FY9282DyV-AR0kr_hTUnQhC0Wzh0IpF/"
    monkeypatch.setattr(Loopback, "join_url", url)
    screen, content, saved = gm.second.window, gm.desk.screen, players_png(gm.game)
    gm.press("F2")
    assert lamp(gm) == "Phones off"
    assert "switch" not in vars(gm.desk.phones)  # nothing of the server has been made

    switch(gm)
    assert "plain HTTP" in gm.notice
    assert scan(screen) == url
    assert players_png(gm.game) == saved
    gm.second.turn_picture()
    assert scan(screen) == url
    gm.action("Brack", "skirmish")
    assert screen.canvas.view.join is None
    gm.press("Esc")
    assert screen.canvas.view.join
    gm.desk.do(threaten, gm.named("Wren").id, "harm", 1, name="Cut")
    assert screen.canvas.view.decision and not screen.canvas.view.join
    gm.press("F3")  # for a latecomer
    assert screen.canvas.view.join
    gm.press("F3")
    assert not content.shows_code

    gm.press("F2")
    gm.press("F3")  # with no second screen, it is in the GM's window
    assert scan(gm.window.pages["Settings"].sections["Phones"].code) == url


def test_a_request_waits_is_let_in_with_a_click_and_its_seat_is_taken_back(gm):
    switch(gm)
    gm.page("Table")
    lobby, visitor = gm.desk.host.lobby, Browser(gm.desk.phones.switch.join_url)
    gm.click(name := gm.card("Brack").name)
    waiting = over_http(visitor.ask, seat="Wren").headers["Location"]
    assert gm.window.focusWidget() is name
    welcome = gm.button("Let in: Wren")
    assert welcome.visibleRegion().boundingRect() == welcome.rect()
    gm.action("Brack", "skirmish")  # a move, which would hide a notice
    gm.click("Let in: Wren")
    link = over_http(visitor.get, waiting).headers["Location"]
    phone, tag = Browser(visitor.origin + link), gm.card("Wren").phone
    assert tag.text() == "Phone away"
    assert not gm.card("Brack").phone.isVisible()
    stream = over_http(phone.events)
    wait_until(lambda: lobby.connected)
    assert (tag.text(), lamp(gm)) == ("Phone", "1 phone")

    lobby.ask(gm.named("Wren").id)
    lobby.ask(name="<b>Moth")
    settle()
    assert "Another has it now" in gm.words(gm.window.rail)
    gm.click("Turn away: Wren")
    settle()
    words = gm.window.findChild(SeatRequestView).words
    assert words.visibleRegion().boundingRect().height() >= words.heightForWidth(words.width())
    gm.click("Let in: <b>Moth")
    assert gm.game.campaign.prompts and not gm.panel.isAncestorOf(gm.window.focusWidget())
    assert gm.roll.title.text() == "Brack skirmishes"

    gm.click(tag)
    gm.pick("Take Wren’s seat back")
    assert over_http(phone.get).status == 404
    assert not tag.isVisible()
    stream.close()


def test_the_gm_sees_who_is_awaited_finishes_their_roll_and_undoes_a_phones_move(gm):
    gm.desk.phones.choose()
    brack, tag = Phone(gm, "Brack"), gm.card("Brack").phone
    gm.action("Isolde", "sway")
    assert brack.open("Skirmish") == brack.tap("Push", True) == brack.throw(6, 2) == ""
    wait_until(lambda: tag.text().endswith("To throw"))
    gm.click(tag)
    gm.pick("Brack skirmishes")
    assert [die.value for die in gm.desk.dice.dice] == [6, 2]
    assert gm.roll.form.widget("push").isChecked()

    stress = brack.sheet.stress
    assert brack.throw(1) == ""
    assert brack.sheet.stress == stress + 2
    assert gm.window.status.undo.text() == "Undo a phone’s move: Brack skirmishes"
    assert gm.panel.latest.lines[0].text().startswith("Phone · Brack skirmishes")
    gm.press("Ctrl+Z")  # the GM may have meant their own last move
    assert "came from a phone: Brack skirmishes" in gm.notice
    assert brack.sheet.stress == stress + 2
    gm.press("Ctrl+Z")
    assert brack.sheet.stress == stress
    assert "from a phone" in gm.words(gm.page("Journal"))

    gm.click("Downtime", gm.page("Table").header)
    gm.click(tag)
    gm.pick("Indulge vice")
    assert gm.roll.title.text().startswith("Brack indulges")


def test_a_closed_port_and_a_silent_network_are_explained(launch, sample_path, monkeypatch):
    monkeypatch.setattr(phone_control, "PATIENCE", 0)
    gm = launch(sample_path, Loopback)
    switch(gm)
    wait_until(lambda: gm.notice)
    gm.click("What to try")
    assert all(word in gm.words() for word in ("firewall", "Guest", "hotspot", "plain HTTP"))

    port = gm.desk.phones.switch.port
    gm.window.close()
    monkeypatch.setattr(phone_control, "PATIENCE", 3600)
    with socket.create_server(("127.0.0.1", port)):
        gm = launch(sample_path, Loopback)
        assert "could not be switched on again" in gm.notice
        assert gm.notice.endswith(f"Another program is using port {port}.")
        assert lamp(gm) == "Phones off"
        gm.click("Start with a new code")
        assert gm.desk.phones.switch.port not in (0, port)


def test_with_no_network_they_stay_off_and_say_why(gm, monkeypatch):
    monkeypatch.setattr(sockets, "networks", list)
    monkeypatch.setattr(Loopback, "start", ServerSwitch.start)
    switch(gm)
    assert "on no network" in gm.notice and "hotspot" in gm.notice
    assert lamp(gm) == "Phones off"
    gm.press("Esc")
    assert "on no network" in gm.words(gm.window.pages["Settings"])


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address.")
def test_another_network_gets_the_code_and_the_socket(gm, monkeypatch):
    other = NetworkAddress("127.0.0.2", "tun0", "a VPN")
    monkeypatch.setattr(Loopback, "networks", (*Loopback.networks, other))
    gm.press("F2")
    switch(gm)
    first = gm.second.window.canvas.view.join.url
    gm.click("Choose another address")
    gm.click("127.0.0.2 (tun0, a VPN)")
    second = gm.second.window.canvas.view.join.url
    assert second.startswith("http://127.0.0.2:")
    assert "Wren" in over_http(Browser(second).get).text
    with pytest.raises(ConnectionRefusedError):
        over_http(Browser(first).get)


def test_another_campaign_is_never_sent_to_the_old_seats(gm, tmp_path):
    """It has the same ids, and is served at the same address."""
    create_campaign(other := tmp_path / "Other.moondice", sample=True)
    switch(gm)
    phones = gm.desk.phones
    visitor = Browser(phones.switch.join_url)
    wren = Browser(phones.switch.seat_url(gm.named("Wren").id))
    stream = over_http(wren.events)
    over_http(stream.until, "Wren")

    gm.desk.open(other)
    gm.desk.do(edit, gm.named("Wren").id, name="Linnet")
    assert lamp(gm) == "Phones off"
    switch(gm)
    phones.switch.seat_url(gm.named("Linnet").id)
    while over_http(stream.next)[0] == "message":
        pass
    replies = [over_http(one.get) for one in (wren, visitor)]
    assert [one.status for one in replies] == [404, 404]
    assert b"Linnet" not in b"".join([stream.heard, *(one.body for one in replies)])
    stream.close()
