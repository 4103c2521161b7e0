"""In the sample, Brack has Skirmish 2 and 2 stress; Wren has Prowl 2 and 2 moon dice."""

from importlib.resources import files

import pytest
from PySide6.QtGui import QGuiApplication, QImage

from moondice.devices.tray import tray
from moondice.devices.tray.reading import ReadDie, Reading
from moondice.rules.dice import Source
from tests.driving import settle

PHOTOS = files("moondice_resources") / "photos"


def see(gm, *dice, sure=True):
    """The camera reports these dice."""
    read = tuple(ReadDie(abs(die), "moon" if die < 0 else "ordinary", sure) for die in dice)
    gm.desk.dice.add(Reading(read, Source.CAMERA, whole=True))
    settle()


def result(gm):
    card = gm.roll.choices.result
    return card.face.headline if card.isVisible() else None


def newest(gm):
    return gm.desk.file.journal(limit=1)[0].receipt.title


def test_a_plain_roll_read_by_camera_takes_one_click(gm):
    gm.action("Brack", "skirmish")
    see(gm, 6, 2)
    assert (gm.moves, result(gm)) == (1, "Success")


def test_a_typed_roll_takes_one_click_the_digits_and_enter(gm):
    gm.action("Brack", "skirmish")
    gm.type("42")
    assert (gm.moves, result(gm)) == (2, "Partial")


def test_a_first_roll_is_three_clicks_from_a_first_launch(launch):
    gm = launch()
    gm.click("Try the sample")
    gm.action("Brack", "skirmish")
    gm.click("Roll for me")
    assert gm.moves == 3
    assert len(gm.game.campaign.last.throw.dice) == 2


@pytest.mark.parametrize(("key", "headline"), [("Left", "Partial"), ("Right", "Success")])
def test_one_key_takes_or_refuses_the_moon_die(gm, key, headline):
    """BEAST-3."""
    gm.action("Wren", "prowl")
    see(gm, 5, 4, -6, -3)
    assert result(gm) is None
    gm.press(key)
    assert result(gm) == headline


def test_a_folded_choice_stays_legal(gm):
    """BEAST-3."""
    gm.action("Wren", "prowl")
    gm.type("6 2 m4 m1")
    gm.click("Take another die")
    gm.pick("m4")
    assert (result(gm), gm.card("Wren").badges[0].clock.filled) == ("Partial", 2)


def test_the_journal_says_how_dice_came_and_whether_they_were_corrected(gm):
    gm.action("Brack", "skirmish")
    gm.click(gm.roll.dice.faces["ordinary"].buttons[3])
    gm.click(gm.roll.dice.faces["ordinary"].buttons[1])
    assert newest(gm) == "Brack skirmishes: 3 1 (clicked). Failure"
    gm.action("Brack", "skirmish")
    gm.type("5")
    assert newest(gm) == "Brack skirmishes: 5 (typed, called). Partial"
    gm.action("Brack", "skirmish")
    see(gm, 3, 2)
    gm.moves = 0
    gm.click(gm.roll.dice.dice[1])
    gm.click(gm.roll.dice.faces["ordinary"].buttons[6])
    assert (gm.moves, newest(gm)) == (2, "Brack skirmishes: 3 6 (camera, corrected). Success")


def test_the_faces_stay_under_the_pointer_while_dice_are_clicked_in(gm):
    gm.action("Wren", "prowl")
    five = gm.roll.dice.faces["ordinary"].buttons[5]
    place = five.mapTo(gm.window, five.rect().center())
    for _ in range(2):
        gm.click(gm.window.childAt(place))
    assert [die.value for die in gm.desk.dice.dice] == [5, 5]


def test_a_die_of_the_wrong_colour_is_corrected_in_two_clicks(gm):
    gm.action("Wren", "prowl")
    see(gm, 5, 4, 2, -3)
    assert "3 black and 1 moon" in gm.words(gm.roll)
    gm.click(gm.roll.dice.dice[2])
    gm.click(gm.roll.dice.faces["moon"].buttons[2])
    assert newest(gm) == "Wren prowls: 5 4 m2 m3 (camera, corrected). Partial"


def test_too_few_dice_wait_for_the_rest_or_for_enter(gm):
    gm.action("Brack", "skirmish")
    see(gm, 4)
    assert "Throw one more die." in gm.words(gm.roll)
    assert gm.game.campaign.last is None
    gm.press("Return")
    assert result(gm) == "Partial"


def test_unsure_dice_wait_for_a_person(gm):
    gm.action("Brack", "skirmish")
    see(gm, 6, 6, sure=False)
    assert result(gm) is None
    gm.click("As they lie")
    assert result(gm) == "Critical"


def test_white_dice_are_just_dice_unless_moon_dice_are_due(gm):
    gm.action("Brack", "skirmish")
    see(gm, 2, -6)
    assert newest(gm) == "Brack skirmishes: 2 6 (camera). Success"


def test_a_finished_roll_follows_its_amendments_and_each_is_one_undo(gm):
    """CORE-ACT-7, CORE-ACT-4."""
    start, xp = gm.game.campaign, gm.named("Brack").xp.get("prowess", 0)
    gm.action("Brack", "skirmish")
    gm.type("42")
    gm.click("Desperate")
    assert gm.named("Brack").xp["prowess"] == xp + 1
    gm.click(gm.roll.form.widget("push"))
    assert "Throw one more die." in gm.words(gm.roll)
    gm.type("6")
    assert (result(gm), gm.named("Brack").stress) == ("Success", 4)
    assert gm.named("Brack").xp["prowess"] == xp + 1
    gm.press("Ctrl+Z")
    assert (result(gm), gm.named("Brack").stress) == ("Partial", 2)
    gm.press("Ctrl+Z")
    assert gm.named("Brack").xp.get("prowess", 0) == xp
    gm.press("Ctrl+Z")
    assert gm.game.campaign == start


@pytest.mark.parametrize(("way", "stress"), [("Undo back to it", 3), ("Mend only the record", 8)])
def test_amending_under_a_later_move_asks_how(gm, way, stress):
    """CORE-RES-2."""
    gm.action("Brack", "insight")
    gm.type("3")
    gm.click_box(gm.card("Brack").stress, 8)
    gm.click(gm.roll.dice.dice[0])
    gm.click(gm.roll.dice.faces["ordinary"].buttons[5])
    assert result(gm) == "3 stress"
    gm.click(way)
    assert (result(gm), gm.named("Brack").stress) == ("1 stress", stress)


def test_one_key_discards_the_throw_and_reopens_the_roll(gm):
    gm.action("Brack", "insight")
    see(gm, 1)
    assert gm.named("Brack").stress == 7
    gm.press("Backspace")
    assert gm.named("Brack").stress == 2
    see(gm, 6)
    assert result(gm) == "No stress"


def test_fidgeting_does_not_replace_a_throw_that_is_being_decided(gm):
    gm.action("Wren", "prowl")
    see(gm, 5, 4, -6, -3)
    see(gm, 1, 1, -1, -1)
    assert str(gm.game.campaign.roll.throw) == "5 4 m6 m3 (camera)"


def test_a_stray_throw_fades_unrecorded_unless_a_click_assigns_it(gm, monkeypatch):
    start = gm.game.campaign
    see(gm, 6, 6)
    assert (gm.roll.title.text(), result(gm)) == ("A plain roll", "Critical")
    with monkeypatch.context() as later:
        later.setattr(tray, "STRAY_LIFE", 0)
        gm.desk.dice.fade()
    assert (result(gm), gm.game.campaign, gm.desk.file.journal()) == (None, start, [])
    see(gm, 5, 1)
    gm.action("Brack", "skirmish")
    assert newest(gm) == "Brack skirmishes: 5 1 (camera). Partial"


def test_a_target_clock_is_ticked_by_effect_in_one_click(gm):
    """CORE-ACT-3."""
    gm.action("Brack", "skirmish")
    gm.click(gm.roll.form.widget("clock"))
    gm.pick("Crack the vault")
    gm.type("51")
    gm.click("Tick Crack the vault by 2")
    assert gm.tile("Crack the vault").face.filled == 7


def test_a_pasted_photo_is_read(gm, qtbot):
    gm.action("Wren", "prowl")
    QGuiApplication.clipboard().setImage(QImage(str(PHOTOS / "prowl.jpg")))
    gm.press("Ctrl+V")
    qtbot.waitUntil(lambda: not gm.desk.photos.busy, timeout=30_000)
    assert sorted(map(str, gm.game.campaign.roll.throw.dice)) == ["4", "5", "m3", "m6"]
    assert gm.roll.picture.isVisible()


@pytest.mark.parametrize(
    ("typed", "told"), [("7", "cannot show 7"), ("6x", "is not a die"), ("1" * 51, "limit")]
)
def test_bad_dice_are_named_and_change_nothing(gm, typed, told):
    gm.action("Brack", "skirmish")
    before = gm.game.campaign
    gm.type(typed)
    assert told in gm.notice
    assert gm.game.campaign == before


def test_dice_that_do_not_fit_the_pool_are_named_and_change_nothing(gm):
    gm.action("Brack", "skirmish")
    before = gm.game.campaign
    gm.type("654")
    assert "The pool is 2 dice, but the throw is 3 dice." in gm.words(gm.roll)
    assert gm.game.campaign == before


def test_bad_pictures_are_named_and_change_nothing(gm, qtbot, tmp_path):
    (tmp_path / "notes.jpg").write_text("no picture")
    gm.action("Brack", "skirmish")
    before = gm.game.campaign
    for path, told in [(tmp_path / "notes.jpg", "picture"), (PHOTOS / "empty.jpg", "No dice")]:
        gm.drop(path)
        qtbot.waitUntil(lambda: not gm.desk.photos.busy, timeout=30_000)
        assert told in gm.notice
    assert gm.game.campaign == before


def test_words_half_typed_outlast_the_dice_landing(gm):
    gm.press("F")
    gm.click(gm.roll.form.widget(""))  # More
    gm.click(gm.roll.form.widget("question"))
    gm.type("Does it rain", enter=False)
    see(gm, 6)
    gm.type("?")
    assert newest(gm) == "Does it rain?: 6 (camera). Success"


def test_dice_are_kept_for_a_push_even_if_the_roll_before_was_pushed(gm):
    """CORE-ACT-4."""
    gm.action("Brack", "skirmish")
    gm.click(gm.roll.form.widget("push"))
    gm.type("321")
    gm.action("Brack", "skirmish")
    gm.type("42")
    gm.click(gm.roll.form.widget("push"))
    assert "Throw one more die." in gm.words(gm.roll)
