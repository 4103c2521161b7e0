import json

import pytest
from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage

from moondice.rules.core.clocks.progress import add_clock, fill_clock, resize_clock
from moondice.rules.core.table.edits import add_character, edit
from moondice.rules.views.poster import Panel, PanelRow
from moondice.rules.views.table import players_view
from moondice.ui.pages.rules.gm_screen import Board
from moondice.ui.second_screen.canvas import PlayersCanvas
from moondice.ui.second_screen.players import patches, players_image, scale_for
from moondice.ui.second_screen.sheet import abridged
from moondice.ui.widgets import theme
from tests.driving import settle


@pytest.fixture
def gm(gm):
    gm.second.set_motion(False)
    gm.press("F2")
    return gm


def picture(gm):
    settle()
    return gm.second.window.grab().toImage()


def test_hidden_clocks_leave_the_screen_the_same_pixel_for_pixel(gm):
    before = picture(gm)
    gm.press("Shift+C")
    gm.type("A traitor")
    gm.click(gm.tile("A traitor").face)
    gm.desk.do(edit, gm.named("A traitor").id, name="Two traitors")
    assert gm.named("Two traitors").filled
    assert picture(gm) == before
    gm.click(gm.tile("Two traitors").menu)
    gm.pick("Make it shown")
    assert picture(gm) != before


def test_a_clock_shown_by_name_gives_away_neither_size_nor_progress(gm):
    before, tide = picture(gm), gm.named("The tide turns").id
    gm.desk.do(resize_clock, tide, 8)
    gm.desk.do(fill_clock, tide, 8)
    assert picture(gm) == before
    gm.desk.do(edit, tide, name="The tide has turned")
    assert picture(gm) != before


def test_a_clock_reads_without_hue_and_has_its_count_written(gm):
    assert theme.colour("ember").lightness() > 1.8 * theme.colour("empty").lightness()
    vault, shots = gm.named("Crack the vault").id, []
    for filled in (5, 6):
        gm.desk.do(fill_clock, vault, filled)
        view = players_view(gm.game)
        cell = next(
            p.rect for p in patches(QSizeF(1920, 1080), view) if view.clocks[1] in p.content
        )
        grey = players_image(view, QSize(1920, 1080)).convertedTo(QImage.Format.Format_Grayscale8)
        under_the_face = cell.adjusted(0, cell.height() * 0.63, 0, 0)
        shots.append(grey.copy(under_the_face.toRect()))
    assert shots[0] != shots[1]


def test_one_key_blanks_the_screen_and_the_preview_follows(gm, qtbot):
    preview = gm.button("Preview of the second screen")
    qtbot.waitUntil(lambda: preview.findChild(PlayersCanvas) is not None)
    before = preview.grab().toImage()
    gm.click_box(gm.card("Brack").stress, 7)
    qtbot.waitUntil(lambda: preview.grab().toImage() != before)
    shown = picture(gm)
    gm.press("B")
    blank = QImage(shown.size(), shown.format())
    blank.fill(theme.colour("ground"))
    assert picture(gm) == blank
    qtbot.waitUntil(lambda: not preview.findChild(PlayersCanvas).isVisible())
    gm.press("B")
    assert picture(gm) == shown


def test_before_a_throw_it_shows_position_effect_and_what_to_throw(gm):
    gm.action("Wren", "prowl")
    gm.click("Desperate")
    roll = gm.second.window.canvas.view.roll
    assert (roll.detail, roll.to_throw) == ("desperate, standard", "Throw 2 black and 2 moon")


def test_one_key_makes_a_roll_private(gm):
    before = picture(gm)
    gm.press("F")
    gm.press("H")
    gm.type("6")
    assert gm.game.campaign.last.result
    assert picture(gm) == before


def test_the_gm_screen_asks_first_and_is_not_remembered(gm, launch):
    gm.desk.show_page("Settings", "Second screen")
    settle()
    gm.click("GM screen", gm.window.pages["Settings"])
    assert gm.second.window.canvas.isVisible()
    gm.click("They cannot")
    assert not gm.second.window.canvas.isVisible()
    gm.window.close()
    again = launch()
    assert (again.desk.screen.mode, again.second.window.isVisible()) == ("players", True)
    assert again.second.window.canvas.isVisible()


def test_it_stays_hidden_while_its_monitor_is_unplugged(gm):
    gm.second.show_on("HDMI-9")
    assert not gm.second.window.isVisible()
    assert gm.button("Players’ screen unplugged")


def test_a_crowded_table_fits_with_nothing_overlapping(gm):
    for number in range(3):
        gm.desk.do(add_character, f"{number} " + "long name " * 6)
    for number in range(9):
        gm.desk.do(add_clock, f"{number} " + "long name " * 6)
    gm.action("Wren", "prowl")
    view = players_view(gm.game)
    assert (len(view.characters), len(view.clocks)) == (7, 12)
    for size in (1280, 720), (3840, 2160), (1080, 1920), (1024, 768):
        room = QSizeF(*size) / scale_for(QSize(*size))
        rects = [patch.rect for patch in patches(room, view)]
        assert all(QRectF(0, 0, room.width(), room.height()).contains(rect) for rect in rects), size
        for place, rect in enumerate(rects):
            assert not any(rect.intersects(other) for other in rects[:place]), size


@pytest.mark.parametrize("size", [(1280, 720), (1280, 800), (1080, 1920)], ids=str)
def test_a_crowded_table_shows_sixty_letter_names_to_their_last_letter(gm, size):
    person = "Captain Bartholomew Wolfram Dunvil, Warden of the Whitecrow"
    clock = "The Bluecoats close in on the warehouse by the Dosk canal: "
    for _ in range(3):
        gm.desk.do(add_character, person + "n")
    for _ in range(9):
        gm.desk.do(add_clock, clock + "n")
    gm.action("Brack", "prowl")
    werewolf, newcomer, last_clock = gm.named("Wren"), gm.named(person + "n"), gm.named(clock + "n")
    for subject, start in (werewolf, person), (newcomer, person), (last_clock, clock):
        pictures = []
        for end in "nu":
            assert len(start + end) == 60
            gm.desk.do(edit, subject.id, name=start + end)
            pictures.append(players_image(players_view(gm.game), QSize(*size)))
        assert pictures[0] != pictures[1], subject.name


def test_repainting_only_what_changed_leaves_nothing_behind(gm):
    def check():
        window = gm.second.window
        on_the_glass = window.screen().grabWindow(window.winId()).toImage()
        assert on_the_glass.convertedTo(QImage.Format.Format_RGB32) == picture(gm)

    for number in range(9):
        gm.desk.do(add_clock, f"{number} " + "Jabbering gypsum " * 4)
    gm.desk.do(edit, gm.named("Wren").id, name="Jessamy " * 7)
    gm.action("Jessamy " * 7, "prowl")
    check()
    gm.type("54 m6 m3")
    check()
    for key in ("Right", "F5", "F6", "F7", "F7", "Ctrl+Z"):
        gm.press(key)
        check()


def test_a_sheet_with_too_much_on_it_says_how_much_is_left_out(qapp):
    abilities = tuple(PanelRow(f"Ability {n}", "What it does. " * 9, named=True) for n in range(40))
    room = QRectF(0, 0, 590, 880)
    assert abridged([Panel("Abilities", abilities[:3])], room)[0].entries == abilities[:3]
    *kept, rest = abridged([Panel("Abilities", abilities)], room)[0].entries
    assert [one.text for one in kept] == [one.text for one in abilities[: len(kept)]]
    assert len(kept) > 20
    assert rest.text == f"and {40 - len(kept)} more"


def test_the_gm_screen_grows_with_its_monitor(gm, qtlog):
    heights = []
    with qtlog.disabled():  # the offscreen platform remarks on a second window's size
        gm.desk.screen.set_mode("gm")
        for size in (1600, 900), (3200, 1800):
            gm.second.window.resize(*size)
            settle()
            lines = gm.second.window.findChild(Board).clocks
            heights.append(lines[gm.named("Crack the vault").id].face.height())
    assert heights[1] == 2 * heights[0]


def test_the_beasts_clock_is_silver_on_the_gm_screen(gm, qtlog):
    with qtlog.disabled():
        gm.desk.screen.set_mode("gm")
        settle()
        (line,) = gm.second.window.findChild(Board).badges.widgets.values()
    assert (line.name.text(), line.face.tone) == ("The Beast", "moon")


def test_motion_ends_on_the_same_picture_as_none(gm, qtbot):
    gm.second.set_motion(True)
    gm.action("Brack", "skirmish")
    gm.type("62")
    canvas = gm.second.window.canvas
    still = players_image(canvas.view, canvas.size())
    qtbot.waitUntil(lambda: picture(gm).convertedTo(still.format(), Qt.AutoColor) == still)
    assert canvas.view.roll.result.headline == "Success"


def test_one_key_puts_up_a_sheet_and_a_roll_takes_its_place(gm):
    def title():
        return (poster := gm.second.window.canvas.view.poster) and (
            f"{poster.title} {poster.subtitle}"
        )

    crew, before = gm.game.crew.name, picture(gm)
    keys = [
        ("F5", "Wren"),
        ("F5", "Brack"),
        ("F6", crew),
        ("F7", f"{crew} Claims"),
        ("F8", "Score"),
    ]
    for key, start in keys:
        gm.press(key)
        assert title().startswith(start)
        assert picture(gm) != before
    gm.action("Brack", "skirmish")
    gm.type("62")
    assert title() is None


def test_a_private_roll_leaves_the_poster_up(gm):
    gm.press("F6")
    before = picture(gm)
    gm.press("F")
    gm.press("H")
    gm.type("6")
    assert gm.game.campaign.last.result
    assert picture(gm) == before


def test_a_poster_with_no_screen_to_go_on_says_so(gm):
    gm.press("F2")
    gm.press("F6")
    assert "F2" in gm.notice


def test_a_sheet_that_is_put_up_holds_no_notes(gm):
    gm.press("F5")
    before = picture(gm)
    gm.desk.do(edit, gm.named("Wren").id, notes="The informer")
    assert picture(gm) == before


def test_a_sheet_that_is_put_up_shows_no_secret_beast(gm):
    gm.press("F5")
    assert "The Beast" in str(gm.desk.screen.view().poster)
    gm.click("Secret", gm.page("Characters"))
    assert "The Beast" not in str(gm.desk.screen.view().poster)


def test_players_are_told_of_a_missing_die_unless_the_roll_is_private(gm):
    gm.action("Wren", "prowl")
    before = picture(gm)
    gm.type("4 m1 m2")
    assert gm.desk.screen.view().roll.to_throw == "Throw one more black die."
    assert picture(gm) != before
    gm.press("Backspace")
    assert picture(gm) == before
    gm.press("H")
    gm.type("4 m1 m2")
    assert gm.desk.screen.view().roll is None


def test_the_set_up_goes_step_by_step_to_a_picture(gm):
    gm.press("F2")
    gm.click("Second screen", gm.page("Settings"))
    section = gm.window.pages["Settings"].sections["Second screen"]
    steps = section.placing, section.facing, section.checking
    assert not any(step.done for step in steps)
    gm.click("In a window")
    gm.click("It shows this")
    assert all(step.done for step in steps)
    gm.click(section.motion.switch)
    assert gm.second.prefs.motion


def test_the_call_for_missing_dice_does_not_give_a_secret_beast_away(gm):
    gm.click("Secret", gm.page("Characters"))
    gm.page("Table")
    gm.action("Wren", "prowl")
    before = picture(gm)
    for face in (5, 4):
        gm.click(gm.roll.dice.faces["ordinary"].buttons[face])
    assert "2 more moon dice" in gm.words(gm.roll)
    assert picture(gm) == before


def test_a_private_roll_leaves_the_last_result_up(gm):
    gm.action("Brack", "skirmish")
    gm.type("62")
    before = picture(gm)
    gm.press("F")
    gm.press("H")
    gm.type("6")
    assert gm.game.campaign.last.is_secret
    assert picture(gm) == before


@pytest.mark.parametrize("change", ["hidden and shown", "moved", "a monitor comes"])
def test_the_gm_screen_never_comes_back_unasked(gm, qapp, qtlog, change):
    def rearrange():
        if change == "hidden and shown":
            gm.press("F2")
            gm.press("F2")
        elif change == "moved":
            gm.second.show_on("")
        else:
            qapp.screenAdded.emit(qapp.primaryScreen())

    with qtlog.disabled():  # the offscreen platform remarks on a second window's size
        gm.desk.screen.offer_gm_screen()
        settle()
        rearrange()
        gm.click("They cannot")  # said of a screen that is no longer there
        assert gm.second.window.canvas.isVisible()
        gm.click("They cannot")
        assert not gm.second.window.canvas.isVisible()
        rearrange()
        assert gm.second.window.canvas.isVisible()


def test_old_settings_do_not_bring_the_gm_screen_up(launch, tmp_path):
    old = {"second screen": {"shown": True, "monitor": "", "modes": {"": "gm"}, "motion": False}}
    (tmp_path / "settings.json").write_text(json.dumps(old))
    gm = launch()
    gm.desk.campaigns.open_sample()
    settle()
    assert (gm.second.window.canvas.isVisible(), gm.second.prefs.motion) == (True, False)
