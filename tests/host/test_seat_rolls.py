"""Players roll from their seats, side by side, and around whatever the GM has in hand."""

from importlib.resources import files

import pytest

from moondice.devices.tray.reading import ReadDie, Reading
from moondice.rules.core.character.coin import gain_coin
from moondice.rules.core.character.stress import set_stress
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.crew.npcs import set_hidden
from moondice.rules.core.rolls.traits import roll_trait
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.dice import Source
from moondice.rules.engine.prompts import answer, ask
from moondice.rules.engine.rolling import close_roll, open_roll, set_roll
from moondice.rules.engine.waiting import take_in_hand
from moondice.rules.variants.beast.state import BEAST
from tests.host.seated import Player

PHOTOS = files("moondice_resources") / "photos"
PROWL = (PHOTOS / "prowl.jpg").read_bytes()


@pytest.fixture
def wren(table):
    return Player(table, "Wren")


@pytest.fixture
def brack(table):
    return Player(table, "Brack")


def faces(roll):
    return " ".join("m" * one["moon"] + str(one["value"]) for one in roll["dice"])


def throw_all(player, face):
    pool = player.roll["pool"]
    return player.throw(*[face] * (max(pool["dice"], 0) or 2), moon=[1] * pool["moon"])


def gm_rolls_fortune(table):
    """With one of its three dice in the tray."""
    table.do(open_roll, "fortune", dice=3)
    table.host.dice.add(Reading((ReadDie(4),), Source.TOWER))
    return table.game.campaign.roll


def test_a_new_roll_comes_into_an_empty_hand_and_shows_what_a_push_costs(table, wren):
    """CORE-ACT-4"""
    table.do(set_stress, wren.seat, 5)
    wren.open("Hunt")
    wren.open("Prowl")
    assert [one.trait for one in table.game.campaign.open_rolls] == ["prowl"]
    assert table.host.screen.view().roll.title == "Wren prowls"
    assert wren.tap("Push", True) == ""
    assert wren.roll["call"] == "Throw 3 black and 2 moon"
    assert wren.roll["terms"] == "Prowl 2, push +1 · stress 5 → 7"
    assert wren.roll["odds"].startswith("3% fail")  # five dice, all 1–3: 1/32
    assert wren.tap("Call it off") == ""
    assert not table.game.campaign.open_rolls


def test_a_whole_roll_leaves_the_gms_roll_and_tray_alone_and_can_be_undone(table, wren):
    held, authority = gm_rolls_fortune(table), table.host.authority
    before = table.game.campaign
    for deed in (
        lambda: wren.open("Prowl"),
        lambda: wren.tap("Push", True),
        lambda: wren.throw(5, 4, 1, moon=[6, 3]),
        lambda: wren.tap("Success"),
        lambda: wren.dice("set", index=3, value=5, moon=True),
        lambda: wren.dice("set", index=3, value=6, moon=True),  # it has a choice again
        lambda: wren.tap("Partial"),
    ):
        assert deed() == ""
        assert (table.game.campaign.roll, len(table.host.dice.tray.held)) == (held, 1)
        assert "Wren prowls" in authority.file.undo_title
    assert wren.sheet.stress == before.characters[wren.seat].stress + 2
    for _ in range(7):
        authority.undo()
    assert table.game.campaign == before


def test_dice_that_the_gm_threw_for_nothing_do_not_go_to_a_players_roll(table, brack):
    table.host.dice.add_typed("6 6")
    brack.open("Skirmish")
    assert table.game.campaign.roll is None
    assert (len(table.host.dice.tray.held), brack.roll["dice"]) == (2, [])


def test_a_second_action_does_not_replace_one_for_which_the_gm_has_dice(table, wren):
    table.do(roll_trait, wren.seat, "prowl")
    table.host.dice.add(Reading((ReadDie(4),), Source.TOWER))
    wren.open("Hunt")
    assert [one.trait for one in table.game.campaign.open_rolls] == ["prowl", "hunt"]


def test_the_gm_finds_a_players_dice_in_the_tray_and_can_finish_their_roll(table, wren, brack):
    brack.open("Skirmish")
    wren.open("Prowl")
    wren.throw(6, moon=[2])
    table.do(take_in_hand, table.game.campaign.waiting_rolls[0].serial)
    assert [str(one) for one in table.host.dice.dice] == ["6", "m2"]
    table.host.dice.add_typed("1 m1")
    assert (wren.roll["result"]["headline"], faces(wren.roll)) == ("Success", "6 m2 1 m1")
    throw_all(brack, 2)
    assert [one["title"] for one in wren.look()["rolls"]] == ["Wren prowls", "Brack skirmishes"]
    table.host.authority.undo()
    assert not any(one["result"] for one in brack.look()["rolls"] if one["own"])


def test_a_resistance_thrown_beside_the_gms_roll_can_be_corrected(table, brack):
    """CORE-RES-2"""
    table.do(set_stress, brack.seat, 0)
    table.do(threaten, brack.seat, "harm", 1, name="Bruised")
    held = gm_rolls_fortune(table)
    assert brack.tap("Resist") == throw_all(brack, 2) == ""
    assert brack.sheet.stress == 4
    assert brack.dice("set", index=0, value=5) == ""
    assert (brack.sheet.stress, table.game.campaign.roll) == (1, held)
    assert "Resist" not in brack.labels()
    table.do(set_stress, brack.seat, 3)
    assert "Ask the GM" in brack.dice("set", index=0, value=6)


def test_dice_that_the_app_rolled_cannot_be_changed(table, brack):
    brack.open("Skirmish")
    assert brack.dice("roll") == ""
    before = table.game.campaign
    assert not any(one["correctable"] for one in brack.roll["dice"])
    assert "Only the GM" in brack.dice("set", index=0, value=6)
    assert "has its dice" in brack.dice("roll")
    assert table.game.campaign is before


def test_help_is_asked_for_and_given_from_the_helpers_own_seat(table, wren, brack):
    """CORE-TEAM-1"""
    wren.open("Prowl")
    stress = brack.sheet.stress
    assert "Assist" not in wren.labels()
    assert brack.look("gear")["calls"] == 0
    assert wren.tap("Ask for help", True) == ""
    assert brack.look("gear")["calls"] == 1
    assert "Asks for help" in [one.label for one in table.host.dice.card().controls]
    tallow = Player(table, "Tallow")
    too_late = tallow.find("Assist")
    assert brack.tap("Assist") == ""
    assert "changed" in tallow.send(too_late)
    assert wren.roll["terms"] == "Prowl 2, assist +1"
    assert throw_all(wren, 6) == ""
    assert brack.sheet.stress == stress + 1


def group_prowl(table, leader):
    table.do(set_stress, leader.seat, 0)
    table.do(ask, "lead a group", who=leader.seat)
    return list(table.game.campaign.prompts)[-1]


def test_a_group_throws_at_once_on_the_terms_that_the_gm_sets(table, wren, brack):
    """CORE-TEAM-2"""
    prompt, tallow = group_prowl(table, brack), Player(table, "Tallow")
    assert "Wren" not in brack.labels()
    assert Player(table, "Isolde").tap("Count me in", False) == ""
    table.do(answer, prompt, 0)
    assert wren.tap("Roll Prowl") == tallow.tap("Roll Prowl") == ""
    table.do(set_roll, "position", "desperate")
    assert "Action" not in wren.labels()
    assert throw_all(tallow, 6) == ""
    for index, _ in enumerate(tallow.roll["dice"]):
        assert tallow.dice("set", index=index, value=2) == ""
    assert sorted(one.who for one in table.game.campaign.open_rolls) == sorted(
        [wren.seat, brack.seat]
    )
    assert wren.roll["detail"] == "desperate, standard; the best so far is a failure"
    assert throw_all(brack, 1) == throw_all(wren, 4) == ""
    assert wren.roll["result"]["headline"] == "Group: partial"
    assert (brack.sheet.stress, table.game.campaign.open_rolls) == (2, [])


def test_correcting_a_groups_first_throw_leaves_each_of_the_others_one_roll(table, wren, brack):
    table.do(answer, group_prowl(table, brack), 0)
    isolde = Player(table, "Isolde")
    assert throw_all(brack, 1) == isolde.tap("Roll Prowl") == ""
    for index, _ in enumerate(brack.roll["dice"]):
        assert brack.dice("set", index=index, value=4) == ""
    assert isolde.roll["detail"].endswith("the best so far is a partial")
    for player in (wren, isolde, Player(table, "Tallow")):
        assert throw_all(player, 1) == ""
    assert (brack.sheet.stress, table.game.campaign.open_rolls) == (3, [])


def test_only_its_own_player_sees_a_secret_beasts_dice(table, wren, brack):
    table.host.authority.campaign.do(
        lambda draft: draft.put(BEAST.set(wren.sheet, BEAST.of(wren.sheet).but(secret=True)))
    )
    wren.open("Prowl")
    before = brack.look(), brack.seen
    assert wren.throw(5, 4, moon=[6, 3]) == ""
    assert faces(wren.roll) == "5 4 m6 m3"
    assert (brack.look(), brack.seen) == before
    wren.tap("Success")
    assert faces(brack.look()["rolls"][0]) == "6 4"
    assert "moon die" not in str(brack.view) and "Beast" not in str(brack.view)


def test_a_downtime_roll_is_named_by_its_player_and_lifted_with_coin_afterwards(table, brack):
    table.do(set_phase, "downtime")
    table.do(gain_coin, brack.seat, 1)
    coin = brack.sheet.coin
    table.do(open_roll, "project", who=brack.seat, clock="")
    assert brack.tap("What is the project", "A better\nlock") == brack.pick("Action", "Wreck") == ""
    assert throw_all(brack, 4) == ""
    assert brack.tap("Coin", 1) == ""
    assert (brack.sheet.coin, table.named("A better lock").filled) == (coin - 1, 3)


def test_a_rolls_field_keeps_its_players_words_and_hides_the_gms_secrets(table, brack):
    table.do(set_hidden, table.named("Lyssa").id, True)
    table.do(add_clock, "The long knife", 4, visibility="hidden")
    table.do(set_phase, "downtime")
    table.do(open_roll, "project", who=brack.seat, clock="")
    for words, if_the_gms in (("Find Lyssa", "Find someone"), ("The long knife", "")):
        assert brack.tap("What is the project", words) == ""
        assert brack.find("What is the project")["value"] == words
        table.do(set_roll, "name", words)
        assert brack.find("What is the project")["value"] == if_the_gms


def test_a_controlled_failure_is_the_players_to_try_again(table, brack):
    """CORE-ACT-2"""
    brack.open("Skirmish")
    table.do(set_roll, "position", "controlled")
    throw_all(brack, 1)
    assert [one["label"] for one in brack.roll["steps"]] == ["Try again, risky"]
    assert brack.tap("Try again") == ""
    assert (brack.roll["stage"], brack.roll["detail"]) == ("throw", "risky, standard")
    assert "Try again, risky" not in brack.labels()


def test_a_photo_counts_at_once_shows_on_both_screens_and_can_be_corrected(table, wren):
    wren.open("Prowl")
    assert wren.photo(PROWL) == ""
    read = faces(wren.roll)
    assert read == " ".join(map(str, table.host.screen.view().roll.dice)) != ""
    assert table.host.dice.picture.caption == "Photo · sure"
    assert "has its dice" in wren.photo(PROWL)
    assert wren.dice("set", index=0, value=3, moon=True) == ""
    assert (
        wren.roll["trouble"]
        == "The pool is 2 black and 2 moon, but the throw is 1 black and 3 moon."
    )
    assert wren.dice("accept") == wren.roll["trouble"]
    assert wren.dice("set", index=0, value=6) == ""
    assert faces(wren.roll) == "6" + read[1:]
    assert table.host.dice.roll.throw.corrected
    assert table.host.dice.picture
    table.do(open_roll, "fortune")
    assert table.host.dice.picture is None


def test_photos_from_two_seats_are_both_read_and_one_that_does_not_fit_lies_there(
    table, wren, brack
):
    held = gm_rolls_fortune(table)
    wren.open("Prowl"), brack.open("Skirmish")
    wren.tap("Push", True)
    answers = wren.send_photo(PROWL), brack.send_photo(PROWL)
    table.run_until(lambda: all(answers))
    assert answers == ([""], [""])
    assert wren.roll["trouble"] == "Throw one more black die."
    assert "but the throw is 4 dice" in brack.roll["trouble"]
    assert wren.tap("Push", False) == ""
    assert wren.roll["stage"] != "throw"
    assert (table.game.campaign.roll, table.host.dice.picture) == (held, None)


def test_a_photo_that_is_no_use_is_explained_to_the_player_alone(table, wren):
    wren.open("Prowl")
    table.notices.clear()
    assert "not a picture" in wren.photo(b"hello")
    assert "No dice" in wren.photo((PHOTOS / "empty.jpg").read_bytes())
    assert table.notices == []


def test_a_photo_never_counts_for_a_roll_that_changed_or_went_while_it_was_read(table, wren):
    wren.open("Prowl")
    wren.tap("Push", True)
    answers = wren.send_photo(PROWL)
    table.do(set_roll, "push", False)
    table.run_until(lambda: answers)
    assert "changed while the photo was read" in wren.roll["trouble"]
    assert wren.roll["may_accept"]
    answers = wren.send_photo(PROWL)
    table.do(close_roll)
    wren.open("Prowl")
    table.run_until(lambda: answers)
    assert "was not used" in answers[0]
    assert wren.roll["dice"] == []
