"""When the phones come back by themselves, and when only the GM may open a socket."""

import pytest

from moondice.host import phone_control
from moondice.host.phone_control import ONE_EVENING, LeftOn, PhoneControl
from tests.phones.loopback import Loopback


def reopen(table, path=None):
    """Leave the campaign, which closes the socket as quitting does, and open one."""
    authority = table.host.authority
    path = path or authority.campaign.path
    authority.use(None)
    table.host.campaigns.open(path)
    done = []
    table.host.post(lambda: done.append(True))
    table.run_until(lambda: done)


@pytest.fixture
def phones(table):
    return PhoneControl(table.host, Loopback)


def test_phones_left_on_come_back_with_the_same_links_and_say_so(table, phones):
    phones.choose()
    link = phones.switch.seat_url(table.named("Wren").id)
    reopen(table)
    assert phones.switch.seat_url(table.named("Wren").id) == link
    assert "on again at 127.0.0.1" in table.notices[-1].text
    assert not table.host.screen.shows_code  # play is under way

    [(_, switch_off)] = table.notices[-1].actions
    switch_off()
    reopen(table)
    assert not phones.on


def test_they_stay_off_for_another_campaign_another_evening_or_a_command_line(
    table, phones, tmp_path
):
    first, prefs = table.host.authority.campaign.path, table.host.prefs
    phones.switch_on("127.0.0.1", 0)
    reopen(table)
    assert not phones.on

    phones.choose()
    table.host.authority.campaign.save_copy(tmp_path / "Other.moondice")
    reopen(table, tmp_path / "Other.moondice")
    assert not phones.on

    left = prefs.get("phones", LeftOn)
    prefs.set("phones", left.but(since=left.since - ONE_EVENING))
    reopen(table, first)
    assert not phones.on


def test_a_network_that_goes_is_reported_until_it_returns(table, monkeypatch):
    monkeypatch.setattr(phone_control, "_WATCH_EVERY", 0.001)
    phones = PhoneControl(table.host, Loopback)
    phones.choose()
    phones.switch.networks = ()
    table.run_until(lambda: "no longer has the address 127.0.0.1" in phones.trouble)
    del phones.switch.networks
    table.run_until(lambda: not phones.trouble)
