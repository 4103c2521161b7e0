import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QFileDialog

from moondice.campaign.create import create_campaign
from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.core.character import creation
from moondice.rules.core.character.player_notes import write_player_notes
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.controls import Words
from moondice.rules.engine.points import Rules
from moondice.rules.engine.variant import Variant
from moondice.ui.widgets.focus import tab_to
from tests.driving import settle


@pytest.fixture
def sheet(gm):
    return gm.page("Characters").sheet


def test_the_guide_makes_a_whole_character_in_a_few_clicks_and_one_undo_step(launch, tmp_path):
    """CORE-NEW-1"""
    create_campaign(tmp_path / "new.moondice")
    gm = launch(tmp_path / "new.moondice")
    page = gm.page("Characters")
    guide = page.guide
    for words in ("Lurk", "Skovlan", "Labor"):
        gm.click(words, guide)
    for action, dots in (("hunt", 2), ("finesse", 2)):
        gm.click_box(guide.dots[action], dots)
    assert guide.advice.text() == "1 dot to place."
    gm.click_box(guide.dots["sway"], 1)
    gm.click(guide.next)
    gm.click("Ambush", guide)
    for key in ("friend", "rival", "vice"):
        gm.click(next(iter(guide.answers[key].chips.chips.widgets.values())))
    gm.click(guide.next)
    gm.click(guide.answers["name"].field)
    gm.type("Wren", enter=False)
    gm.click("Finish", guide)
    wren = gm.named("Wren")
    assert gm.moves == 15
    assert wren.actions == {"hunt": 2, "finesse": 2, "prowl": 2, "sway": 1}
    assert (wren.heritage, wren.vice, wren.abilities[0].name) == ("Skovlan", "Faith", "Ambush")
    assert ([tie.role for tie in wren.ties], wren.stress, wren.traumas) == (
        ["friend", "rival"],
        0,
        (),
    )
    assert page.sheet.identity.name.text() == "Wren"
    gm.press("Ctrl+Z")
    assert not gm.game.campaign.characters and not gm.game.campaign.npcs


def test_the_guide_can_be_skipped_or_cancelled(gm):
    page = gm.page("Characters")
    gm.click(page.new)
    gm.click("Cancel", page)
    assert page.sheet.identity.name.text() == "Wren"
    for words in ("New character", "Hull", "Skip the rest"):
        gm.click(words, page)
    hull = gm.game.character(page.shown)
    assert (hull.playbook, len(hull.name.split())) == ("Hull", 2)
    assert {"drain", "wear", "Functions (0 of 3)"} <= set(gm.words(page).splitlines())


def test_a_variant_adds_a_stage_to_the_guide(gm, monkeypatch):
    rules = Rules()
    omen = creation.GuideStage("Omen", "What was foretold?", (Words("omen", "The omen"),))
    rules.amend(creation.extra_stages)(lambda steps, game, concept: [*steps, omen])
    rules.after(creation.fill_sheet)(
        lambda draft, who, concept: edit(draft, who, notes=concept.answers["omen"])
    )
    omens = Variant("omens", "Omens", "", "", (rules,))
    monkeypatch.setattr(RULEBOOK, "variants", {**RULEBOOK.variants, "omens": omens})
    gm.desk.do(edit, "table", variants=("omens",))
    page = gm.page("Characters")
    for words in ("New character", "Omen"):
        gm.click(words, page)
    gm.click(page.guide.forms["Omen"].widget("omen"))
    gm.type("Drowning", enter=False)
    gm.click("Finish", page)
    assert gm.game.character(page.shown).notes == "Drowning"


def test_every_track_and_harm_slot_is_set_by_touching_it(gm, sheet):
    gm.click_box(sheet.condition.stress, 7)
    gm.click_box(sheet.actions_.dots["wreck"], 2)
    gm.click_box(sheet.actions_.xp["playbook"], 8)
    gm.click_box(sheet.wealth.coin, 3)
    gm.click(sheet.wealth.stash, at=QPoint(8, 26))  # the first box of the second line
    gm.click(sheet.condition.armor["special"])
    wren = gm.named("Wren")
    assert (wren.stress, wren.rating("wreck"), wren.coin, wren.stash) == (7, 2, 3, 21)
    assert wren.armor_used == ("special",)
    assert "21 stash · lifestyle 2 · a modest retirement" in gm.words(sheet)
    gm.click("Reflexes", gm.panel)
    assert [line.name.text() for line in sheet.abilities.lines.widgets.values()][-1] == "Reflexes"
    gm.click(sheet.actions_.rolls["wreck"])
    assert gm.game.campaign.roll.trait == "wreck"

    gm.click(sheet.condition.slots[3, 0])
    gm.type("Shot")
    assert [slot.words for slot in sheet.condition.slots.values()][:2] == ["Shot", "Twisted ankle"]
    sheet.condition.healing.setFocus()
    for _ in range(4):
        gm.press("+")
    assert [slot.words for slot in sheet.condition.slots.values()] == [
        "",
        "Shot",
        "",
        "Twisted ankle",
        "",
    ]
    gm.click(sheet.condition.slots[2, 0])
    gm.pick("Erase")
    assert [harm.name for harm in gm.named("Wren").harm] == ["Twisted ankle"]


def test_what_is_typed_in_is_kept_like_any_other(gm, sheet):
    for menu, line, words in (
        (sheet.condition.traumas, "One of your own", "Sleepless"),
        (sheet.items.menu, "New item", "<b>Crowbar</b> 2"),
        (sheet.abilities.add, "One of your own", "Nose: smells fear"),
        (sheet.people.add, "A healer", "lyssa"),
    ):
        gm.click(menu)
        gm.pick(line)
        gm.type(words)
    gm.click(sheet.identity.blanks["vice"].field)
    sheet.identity.blanks["vice"].field.selectAll()
    gm.type("Moths")
    gm.click("<b>Crowbar</b>", sheet)
    wren = gm.named("Wren")
    assert (wren.traumas[-1], wren.vice, wren.abilities[-1].summary) == (
        "Sleepless",
        "Moths",
        "smells fear",
    )
    assert (wren.ties[-1].npc, sheet.items.carried.text()) == (gm.named("Lyssa").id, "3/3")


def test_a_light_load_survives_a_restart_and_then_warns(gm, launch):
    page = gm.page("Characters")
    gm.click("Tallow", page)
    gm.click("Light", page.sheet)
    gm.window.close()
    gm = launch()
    page = gm.page("Characters")
    gm.click("Tallow", page)
    for item in ("Pistol", "Lantern", "Ghost key"):
        gm.click(item, page.sheet)
    assert page.sheet.items.carried.text() == "3/3" and not page.sheet.items.warning.isVisible()
    gm.click("Documents", page.sheet)
    assert "4 load is over the light limit of 3" in gm.words(page.sheet)


def test_the_retired_stay_on_record_and_a_deleted_sheet_comes_back(gm, sheet):
    page = gm.window.pages["Characters"]
    gm.click(sheet.identity.standing)
    gm.pick("Retired to a poor life")
    gm.click("Brack", page)
    assert [one.text() for one in page.names.chips.widgets.values()] == [
        "Brack",
        "Tallow",
        "Isolde",
    ]
    gm.click(page.others)
    gm.pick("Wren (retired)")
    gm.click(sheet.identity.more)
    gm.pick("Delete Wren")
    assert page.sheet.identity.name.text() == "Brack"
    gm.press("Ctrl+Z")
    gm.click(page.others)
    gm.pick("Wren")
    assert page.sheet.condition.stress.filled == 5


def test_a_portrait_is_kept_small_and_a_bad_file_changes_nothing(gm, sheet, tmp_path, monkeypatch):
    picture = QImage(1600, 2400, QImage.Format.Format_RGB32)
    picture.fill(QColor("#c03020"))
    picture.save(str(tmp_path / "wren.png"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "wren.png"), ""))
    portrait = sheet.identity.portrait
    gm.click(portrait)
    key = gm.named("Wren").portrait
    assert QImage.fromData(gm.desk.campaign.picture(key)).size().toTuple() == (512, 512)
    assert portrait.grab().toImage().pixelColor(60, 60).red() == pytest.approx(0xC0, abs=4)
    (tmp_path / "notes.png").write_text("not a picture")
    (tmp_path / "cut.png").write_bytes((tmp_path / "wren.png").read_bytes()[:200])
    for name, reason in (
        ("notes.png", "not a picture"),
        ("cut.png", "damaged"),
        ("gone.png", "not a"),
    ):
        portrait.use(tmp_path / name)
        settle()
        assert gm.notice.startswith(f"{name} is {reason}") and gm.named("Wren").portrait == key


def test_the_stash_is_one_track_however_its_tens_are_laid_out(gm, sheet):
    gm.desk.do(edit, gm.named("Wren").id, stash=25)
    stash = sheet.wealth.stash
    tab_to(stash)
    gm.press("-")
    assert gm.named("Wren").stash == 24
    gm.click(stash, at=QPoint(112, 9))  # the tenth box
    assert gm.named("Wren").stash == 10
    gm.click(stash, at=QPoint(232, 26))
    assert gm.named("Wren").stash == 40


def test_the_sheet_takes_as_many_columns_as_fit_with_the_actions_near_the_top(gm, sheet):
    sections = (sheet.condition, sheet.actions_, sheet.abilities, sheet.items, sheet.notes)
    for width, columns in ((1000, 1), (1920, 3), (1280, 2)):
        gm.window.resize(width, 720)
        settle()
        settle()
        assert len({one.x() for one in sections}) == columns
        assert sheet.actions_.y() < sheet.items.y() or columns == 3


@pytest.mark.parametrize("box", ["look", "notes"])
def test_what_is_being_typed_stays_with_its_campaign_when_another_opens(gm, sheet, box):
    first = gm.desk.file.path
    gm.click(sheet.notes.notes if box == "notes" else sheet.identity.blanks[box].field)
    gm.type("Muddy", enter=False)
    gm.desk.campaigns.open_sample()
    assert "Muddy" not in getattr(gm.named("Wren"), box)
    gm.desk.open(first)
    assert "Muddy" in getattr(gm.named("Wren"), box)


def test_the_gm_reads_a_players_notes_and_a_phone_does_not_wipe_their_typing(gm, sheet):
    wren, box = gm.named("Wren").id, sheet.player_notes.notes
    assert not box.isVisible()
    gm.desk.do(write_player_notes, wren, "<b>Nell</b> lied")
    settle()
    assert box.isVisible() and box.toPlainText() == "<b>Nell</b> lied"
    box.setFocus()
    gm.type("Yes! ", enter=False)
    gm.desk.do(write_player_notes, wren, "Osric too")
    settle()
    box.clearFocus()
    settle()
    assert gm.named("Wren").player_notes == "Yes! <b>Nell</b> lied"
    assert gm.named("Wren").notes == sheet.notes.notes.toPlainText()
    gm.press("Ctrl+Z")
    assert box.toPlainText() == "Osric too"
