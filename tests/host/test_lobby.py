"""A link opens one character of one campaign's file, and only the GM gives one out."""

import shutil
import stat
import sys

import pytest

from moondice.campaign.create import create_campaign
from moondice.host import lobby as lobby_module
from moondice.host.seat_links_file import links_path
from moondice.rules.core.table.edits import add_character, delete, edit
from moondice.rules.errors import RuleError


def reopen(table, meanwhile=lambda path: None):
    path = table.host.authority.campaign.path
    table.host.authority.use(None)
    meanwhile(path)
    table.host.authority.open(path)


def let_in(table, **wish):
    lobby = table.host.lobby
    ticket = lobby.ask(**wish)
    assert lobby.token_for(ticket) == ""
    assert table.host.links.seat_of(ticket) is None
    lobby.let_in(lobby.requests[-1])
    return lobby.token_for(ticket)


def test_only_a_whole_token_opens_a_seat(table):
    links, wren = table.host.links, table.named("Wren").id
    token = links.token(wren)
    assert links.seat_of(token) == wren
    assert len(token) >= 32
    assert token != links.token(table.named("Brack").id)
    for wrong in ("", token[:-1], token + "a", "é" * 32, "\ud800", links.join_token):
        assert links.seat_of(wrong) is None
    assert not links.is_join_token(token)


def test_links_outlast_a_rename_and_a_restart_until_they_are_taken_back(table):
    links, wren = table.host.links, table.named("Wren").id
    token, join = links.token(wren), links.join_token
    table.do(edit, wren, name="Wrenna")
    reopen(table)
    assert (links.seat_of(token), links.join_token) == (wren, join)
    links.take_back(wren)
    assert links.seat_of(token) is None
    reopen(table)
    assert links.seat_of(token) is None
    assert links.token(wren) != token


def test_a_copy_and_another_campaign_share_no_link(table, tmp_path):
    links, authority, wren = table.host.links, table.host.authority, table.named("Wren").id
    token, join, first = links.token(wren), links.join_token, authority.campaign.path
    table.host.lobby.ask(wren)
    authority.campaign.save_copy(tmp_path / "copy.moondice")
    authority.open(tmp_path / "copy.moondice")
    assert (links.seat_of(token), links.is_join_token(join), table.host.lobby.requests) == (
        None,
        False,
        (),
    )
    authority.open(first)
    assert links.seat_of(token) == wren
    reopen(table, lambda path: (path.unlink(), create_campaign(path, sample=True)))
    assert table.named("Wren").id == wren
    assert links.seat_of(token) is None


def test_a_link_sleeps_while_its_character_is_deleted(table):
    links, wren = table.host.links, table.named("Wren").id
    token = links.token(wren)
    table.host.lobby.ask(wren)
    table.do(delete, wren)
    assert (links.seat_of(token), table.host.lobby.requests) == (None, ())
    table.host.authority.undo()
    assert links.seat_of(token) == wren


def test_an_undone_new_character_leaves_no_link_to_the_next(table):
    links = table.host.links
    token = let_in(table, name="  Nyx\n\u202eVale ")
    assert links.seat_of(token) == table.named("Nyx Vale").id
    table.host.authority.undo()
    table.do(add_character, "Somebody else")
    assert links.seat_of(token) is None


@pytest.mark.parametrize("next_name", ["Nyx", "Somebody else"])
def test_an_id_that_an_older_file_gives_again_has_no_link(table, tmp_path, next_name):
    links, older = table.host.links, tmp_path / "older"
    table.host.authority.campaign.save_copy(older)
    token = let_in(table, name="Nyx")
    seat = links.seat_of(token)
    reopen(table, lambda path: shutil.copy(older, path))
    table.do(add_character, next_name)
    assert table.named(next_name).id == seat
    assert links.seat_of(token) is None


def test_a_phone_that_is_let_in_replaces_the_one_before(table):
    links, wren = table.host.links, table.named("Wren").id
    first, second = let_in(table, seat=wren), let_in(table, seat=wren)
    assert (links.seat_of(first), links.seat_of(second)) == (None, wren)


def test_requests_are_bounded_and_expire(table, monkeypatch):
    monkeypatch.setattr(lobby_module, "TICKET_LASTS", 0)
    lobby, before = table.host.lobby, table.game
    for _ in range(3):
        lobby.ask(name="Nyx", phone="a")
    assert len(lobby.requests) == 1
    for phone, most in (("a", 7), ("b", 8), ("c", 0)):
        for number in range(most):
            lobby.ask(name=f"Nyx {number}", phone=phone)
        with pytest.raises(RuleError, match="Too many are waiting"):
            lobby.ask(name="One more", phone=phone)
    oldest = lobby.requests[0]
    table.run_until(lambda: not lobby.requests)
    with pytest.raises(RuleError, match="no longer waiting"):
        lobby.let_in(oldest)
    assert table.game is before


@pytest.mark.parametrize("wish", [{"name": " \0"}, {"name": "a" * 61}, {"seat": "crew"}])
def test_a_request_names_a_character(table, wish):
    with pytest.raises(RuleError):
        table.host.lobby.ask(**wish)


def test_namesakes_can_be_told_apart_and_the_dead_are_not_listed(table):
    wren = table.named("Wren").id
    table.do(edit, table.named("Brack").id, standing="dead")
    for name in ("Wren", "Wren (2)"):
        table.do(add_character, name)
    seats = table.host.lobby.seats()
    assert [name for name in seats if "Wren" in name] == ["Wren", "Wren (3)", "Wren (2)"]
    assert seats["Wren"] == wren
    assert "Brack" not in seats


def test_links_are_kept_in_one_private_file(table, tmp_path, caplog):
    links, campaign = table.host.links, table.host.authority.campaign
    token, path = let_in(table, name="Nyx"), links_path(campaign)
    if sys.platform != "win32":
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
    reopen(table)
    files = [one for folder in (tmp_path, path.parents[1]) for one in folder.rglob("*")]
    assert [one for one in files if one.is_file() and token.encode() in one.read_bytes()] == [path]
    reopen(table, lambda _: path.write_bytes(path.read_bytes()[:-3]))
    assert links.seat_of(token) is None
    assert "unreadable" in caplog.text
    assert token not in caplog.text


def test_links_that_cannot_be_saved_work_for_now(table):
    folder = links_path(table.host.authority.campaign).parent
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.touch()
    links, wren = table.host.links, table.named("Wren").id
    assert links.seat_of(links.token(wren)) == wren
    assert "cannot be saved" in table.notices[-1].text
