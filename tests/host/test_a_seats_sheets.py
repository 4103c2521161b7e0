"""What a player's own tabs show of the sample campaign, and what their buttons do."""

import io
from contextlib import closing

import pytest
from PIL import Image

from moondice.campaign.exchange.characters import character_json
from moondice.campaign.exchange.incoming import read_import
from moondice.campaign.exchange.recap import recap
from moondice.campaign.exchange.whole import campaign_json
from moondice.host.authority import Request
from moondice.host.seat_story import MOST_TOLD, SeatStory
from moondice.phones import rendering
from moondice.rules.core.character.load import mark_armor
from moondice.rules.core.character.player_notes import write_player_notes
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.crew.npcs import set_hidden
from moondice.rules.core.table import handouts
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.last_time import play_on, tell_last_time
from moondice.rules.core.table.notes import write_note
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.moves import record
from moondice.rules.errors import RuleError
from moondice.rules.model.handout import Framing
from moondice.rules.model.pending import Line
from moondice.rules.variants.beast.curse import set_secret
from moondice.rules.views.audience import Audience, SeenClock, Viewer
from moondice.rules.views.seat.crew import seat_crew
from moondice.rules.views.seat.gear import seat_gear
from moondice.rules.views.seat.header import seat_header
from moondice.rules.views.seat.pieces import SeatRow
from moondice.rules.views.seat.sheet import seat_sheet
from moondice.rules.views.seat.story import seat_story
from moondice.rules.views.sheet import Marks
from tests.host.seated import Player

WREN, BRACK, LETTER = "character-1", "character-2", "handout-2"


def seat(table, who=WREN):
    return Viewer(table.game, Audience(seat=who))


def rows(cards):
    return {one.label: one for card in cards for one in card.pieces if isinstance(one, SeatRow)}


def labels(row):
    return [one.label for one in row.buttons]


def press(table, cards, row, label):
    [button] = (one for one in rows(cards)[row].buttons if one.label == label)
    table.host.authority.submit(Request(button.move))


def test_a_player_sees_their_own_secret_beast_and_nobody_else_does(table):
    beast = SeenClock("The Beast", 1, 4, True, "2 moon dice")
    assert rows(seat_crew(seat(table, BRACK)))["The Beast"].clock == beast
    table.do(set_secret, WREN, True)
    header = seat_header(seat(table))
    assert (header.name, header.playbook, header.stress) == ("Wren", "Lurk", Marks(5, 9))
    assert (header.harm, header.traumas) == (("2 · Twisted ankle (−1d)",), ("Haunted",))
    assert header.clocks == (beast,)
    assert "Beast" not in repr(seat_crew(seat(table, BRACK)))


def test_the_sheet_rolls_an_action_and_marks_xp_up_to_an_advance(table):
    """CORE-ATT-2, CORE-XP-1"""
    prowess = seat_sheet(seat(table)).attributes[1]
    prowl = prowess.actions[1]
    assert (prowess.name, prowess.dice, prowl.name, prowl.dots) == ("Prowess", 3, "Prowl", 2)
    table.host.authority.submit(Request(prowl.button.move))
    roll = table.game.campaign.roll
    assert (roll.kind, roll.who, roll.settings["trait"]) == ("action", WREN, "prowl")
    for label in ("Erase", *["Mark"] * 5):
        press(table, seat_sheet(seat(table)).cards, "Prowess xp", label)
    assert labels(rows(seat_sheet(seat(table)).cards)["Prowess xp"]) == ["Mark"]
    assert [one.kind for one in table.game.campaign.prompts.values()] == ["advance"]


def test_gear_warns_before_the_load_is_passed_and_used_armor_stays_used(table):
    """CORE-LOAD-1, CORE-ARM-1"""
    press(table, seat_gear(seat(table)), "Armor", "Declare")
    gear = seat_gear(seat(table))
    assert gear[0].title == "Load 3 of 3" and "Choose a load" not in rows(gear)
    [cost] = rows(gear)["Large Weapon"].buttons[0].costs
    assert (cost.text, cost.grave) == ("5 load is over the light limit of 3", True)
    assert rows(gear)["Silence potion"].buttons[0].costs == ()
    press(table, gear, "Pistol", "Declare")
    assert rows(seat_gear(seat(table)))["4 load is over the light limit of 3"].grave
    press(table, seat_gear(seat(table)), "Pistol", "Put back")
    table.do(mark_armor, WREN, "armor")
    assert labels(rows(seat_gear(seat(table)))["Armor"]) == []
    table.do(set_phase, "plan")
    press(table, seat_gear(seat(table)), "Choose a load", "Heavy 6")
    assert seat_gear(seat(table))[0].title == "Load 0 of 6"


def test_a_stray_tap_on_the_load_that_was_chosen_puts_nothing_back(table):
    table.do(set_phase, "downtime")
    table.do(set_phase, "plan")
    wren = Player(table, "Wren")
    assert wren.sheet.load == "light"  # from the last score, so it can be chosen for this one
    assert wren.tap("Light", tab="gear") == wren.tap("Declare", tab="gear") == ""
    assert wren.tap("Light", tab="gear") == "Wren has that load already."
    assert [item.name for item in wren.sheet.items if item.carried] == ["Fine lockpicks"]
    # The choice that she made must not look as if it had been refused.
    page = rendering.parts(table.host.seats.look(wren.seat, "now"))["page"]
    assert "Light load" in page and "already.<" not in page


def test_a_player_moves_only_the_coin_that_they_have(table):
    """CORE-COIN-2"""
    had = table.game.character(BRACK).coin
    for row, label in (("Stash", "Take out 1 coin"), ("Brack", "Give 1"), ("Coin", "Stash 1")):
        press(table, seat_gear(seat(table)), row, label)
    wren, gear = table.game.character(WREN), rows(seat_gear(seat(table)))
    assert (wren.coin, wren.stash, table.game.character(BRACK).coin) == (0, 5, had + 1)
    assert labels(gear["Coin"]) == [] and "Brack" not in gear


@pytest.mark.parametrize(
    ("change", "why"), [({"standing": "dead"}, "Dead"), ({"present": False}, "Absent this evening")]
)
def test_a_character_who_is_out_of_play_can_be_read_but_not_played(table, change, why):
    table.do(edit, WREN, **change)
    viewer = seat(table)
    sheet = seat_sheet(viewer)
    assert seat_header(viewer).notes == (why,)
    assert {a.button.refusal for one in sheet.attributes for a in one.actions} == {why}
    assert not any(one.buttons for one in rows([*sheet.cards, *seat_gear(viewer)]).values())
    assert sheet.cards[-1].title == "Notes" and seat_crew(viewer)


def test_a_players_notes_are_kept_whole_and_only_for_them_and_the_gm(table, tmp_path):
    words, file = "Lyssa <b>lied</b>\nTwice", table.host.authority.campaign
    table.do(set_hidden, table.named("Lyssa").id, True)
    table.do(edit, WREN, notes="A traitor")
    table.do(write_player_notes, WREN, words)
    table.do(edit, BRACK, player_notes="Lyssa lied to me too")
    with pytest.raises(RuleError, match="4,000 characters, and these have 4,001"):
        table.do(write_player_notes, WREN, "x" * 4001)
    sheet = seat_sheet(seat(table))
    assert seat(table).veiled(sheet).cards[-1].pieces[0].value == words
    assert "traitor" not in repr(sheet)
    assert seat(table, BRACK).sheet(table.game.character(WREN)).player_notes == ""
    with closing(file.snapshot()) as copy:
        assert "lied" not in recap(copy, secrets=True) and "notes" not in recap(copy)
        assert b"lied" not in character_json(copy, WREN)
        (tmp_path / "wren.json").write_bytes(character_json(copy, WREN, secrets=True))
        (tmp_path / "all.json").write_bytes(campaign_json(copy))
    assert read_import(tmp_path / "all.json").campaign.characters[WREN].player_notes == words
    table.host.authority.add_import(read_import(tmp_path / "wren.json"))
    assert [*table.game.campaign.characters.values()][-1].player_notes == words
    for _ in range(3):
        file.undo()
    assert table.game.character(WREN).player_notes == ""


def test_a_phone_gets_only_the_part_of_a_map_and_the_pins_that_were_shown(table):
    picture, packed = Image.new("RGB", (400, 200), "blue"), io.BytesIO()
    picture.paste("red", (0, 0, 200, 200))
    picture.save(packed, "PNG")
    table.do(
        handouts.add_picture, "The traitor", table.host.authority.put_picture(packed.getvalue())
    )
    id, story = table.named("The traitor").id, SeatStory(table.host.authority)
    for place, (name, x) in enumerate((("Door", 0.125), ("Trap", 0.25), ("Far", 0.75))):
        table.do(handouts.add_pin, id, name, x, 0.5)
        table.do(handouts.show_pin, id, place, name != "Trap")
    table.do(handouts.frame_picture, id, Framing(x=0.25, y=0.5, zoom=2))
    assert [card.title for card in seat_story(seat(table))] == ["The story so far"]

    table.do(handouts.show_handout, id)
    [figure] = seat_story(seat(table))[0].pieces
    assert [(pin.name, pin.x, pin.y) for pin in figure.pins] == [("Door", 0.25, 0.5)]
    sent = Image.open(io.BytesIO(story.picture(figure.picture)))
    assert sent.size == (200, 100) and sent.getchannel("B").getextrema()[1] < 10

    table.do(handouts.show_handout, LETTER)
    table.do(handouts.take_down_handout)
    before = seat_story(seat(table))
    assert [card.caption for card in before] == ["Shown before"] * 2
    table.do(handouts.frame_picture, id, Framing())
    table.do(handouts.show_pin, id, 1, True)
    table.do(handouts.write_letter, LETTER, "The second draft")
    assert seat_story(seat(table)) == before and before[1].pieces == (figure,)
    table.do(handouts.show_pin, id, 0, False)
    table.do(handouts.take_back_handout, LETTER)
    [card] = seat_story(seat(table))
    assert card.pieces[0].pins == ()


def test_the_story_keeps_last_time_and_no_secret_entry_pushes_an_old_one_out(table):
    story, file = SeatStory(table.host.authority), table.host.authority.campaign
    file._file.db.execute("PRAGMA synchronous = OFF")

    def begin(draft):
        draft.name("The evening begins")
        tell_last_time(draft, [Line(text="The vault held.")])

    file.do(begin)
    table.do(play_on)
    for number in range(MOST_TOLD + 1):
        table.do(record, f"Deed {number}")
    cards = seat_story(seat(table), story.told())
    assert (cards[0].title, cards[0].pieces) == ("Last time", (SeatRow("", "The vault held."),))
    assert [row.label for row in cards[1].pieces] == [f"Deed {n}" for n in range(MOST_TOLD, 0, -1)]
    for number in range(MOST_TOLD):
        table.do(write_note, f"Last time: secret {number}")
    table.do(add_clock, "A quiet plot", visibility="hidden")
    table.do(record, "A slip")
    file.undo()
    assert seat_story(seat(table), SeatStory(table.host.authority).told()) == cards
