"""A whole evening, played through the window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from moondice.campaign.create import create_from
from moondice.devices.tray.reading import ReadDie, Reading
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.crew.factions import add_faction_clock
from moondice.rules.core.table.switches import switch_variant
from moondice.rules.dice import Source
from moondice.rules.engine.prompts import ask
from moondice.ui.pages.rules.gm_screen import Board
from moondice.ui.pages.table.checklist import Checklist
from moondice.ui.roll_panel.by_name import FormByName
from tests.driving import settle
from tests.evening import Evening


def a_young_crew(path):
    game = Evening()
    game.add("Wren", actions={"prowl": 2, "skirmish": 1, "study": 1, "sway": 1}, stress=2)
    game.add("Brack", actions={"prowl": 1, "skirmish": 2, "consort": 1}, traumas=("Cold",))
    game.add("Ash", traumas=("Soft",))
    game.set("crew", coin=2)
    crows = game.faction("The Crows", tier=2)
    game.do(add_faction_clock, crows, "Take the docks", 6)
    game.do(add_clock, "Crack the vault", 4)
    create_from(path, game.campaign)
    return path


def step(gm, title, label):
    gm.click(label, gm.table.findChild(Checklist).row_of(title))


def answer(gm, *labels):
    """Click these on the newest question."""
    for label in labels:
        gm.click(label, next(iter(gm.panel.prompts.views.widgets.values())))


def throw(gm, source, *faces):
    gm.desk.dice.add(Reading(tuple(map(ReadDie, faces)), source, whole=True))
    settle()


def test_a_whole_evening(launch, tmp_path):
    """Every roll takes real dice, and nobody copies a number over."""
    gm = launch(a_young_crew(tmp_path / "crew.moondice"))
    gm.click("Start the evening")
    answer(gm, "Ash", "Begin")

    gm.click("Plan", gm.table.header)
    step(gm, "The plan", "Choose the plan")
    gm.type("The vault", enter=False)
    answer(gm, "Stealth", "No faction")
    gm.pick("The Crows")
    answer(gm, "That is the plan")
    step(gm, "Wren", "Light")
    step(gm, "Brack", "Heavy")
    step(gm, "Engagement", "Roll")
    gm.click("Bold", gm.roll)
    gm.type("32")

    # They start out desperate. Wren gets through at a price, which Brack takes in her place.
    gm.action("Wren", "prowl")
    gm.click("Clock", gm.roll)
    gm.pick("Crack the vault")
    gm.type("51")
    gm.click("Tick Crack the vault by 2")
    gm.click("Harm…")
    gm.type("Shot")
    answer(gm, "Brack protects", "Armor", "Resist")
    gm.type("42")
    answer(gm, "Accept")
    assert [(one.level, one.name) for one in gm.named("Brack").harm] == [(1, "Shot")]
    assert (gm.named("Brack").stress, gm.named("Wren").xp) == (2, {"prowess": 1})

    gm.click("Flashback", gm.table.offers)
    gm.type("Copied the key")
    gm.click("Group action", gm.table.offers)
    answer(gm, "Roll in turn")
    gm.type("61")
    gm.type("2")
    gm.click("Tick Crack the vault by 2")
    assert (gm.named("Crack the vault").full, gm.named("Wren").stress) == (True, 4)

    gm.click("Aftermath", gm.table.header)
    step(gm, "Payoff", "Work out")
    answer(gm, "Take 6 coin and 4 rep", "Share out 2 each", "Loud", "Take 4 heat")
    step(gm, "Entanglement", "Roll")
    throw(gm, Source.TOWER, 5, 2)
    answer(gm, "Questioning", "Pay 2 coin")
    crew = gm.game.crew
    assert (crew.coin, crew.rep, crew.heat, gm.named("The Crows").status) == (2, 4, 4, -1)
    assert not gm.named("Crack the vault").archived  # it was made before the score

    step(gm, "Downtime", "On to downtime")
    step(gm, "Wren", "Indulge vice")
    throw(gm, Source.CAMERA, 3)
    step(gm, "Wren", "Reduce heat")
    gm.type("4")
    # That was her last free activity, and the result must not look as if it had cost her more.
    assert "Cost" not in gm.words(gm.roll).split("\n")
    gm.click("More Coin", gm.roll)
    assert (gm.game.crew.heat, gm.named("Wren").coin, gm.named("Wren").stress) == (1, 1, 1)
    step(gm, "Brack", "Train")
    answer(gm, "Prowess")
    step(gm, "Brack", "Recover")
    gm.type("6")
    gm.click("More Coin", gm.roll)
    step(gm, "Factions", "The Crows")
    gm.type("64")
    assert all(row.tick.done for row in gm.table.findChild(Checklist).rows.widgets.values())
    gm.click("End downtime")
    assert (gm.named("Brack").harm, gm.named("Take the docks").filled) == ((), 3)
    assert [gm.named(name).stress for name in ("Wren", "Brack", "Ash")] == [1, 3, 0]

    gm.click("End the evening")
    gm.type("The Crows want their ledger back")
    blocks = gm.panel.findChild(FormByName).blocks
    for who, dots in ((gm.named("Wren").id, 2), ("crew", 1)):
        face = blocks[who].lines[f"xp {who} 0"].dots
        QTest.mouseClick(face, Qt.MouseButton.LeftButton, pos=QPoint(21 * dots - 10, 10))
    answer(gm, "Mark the xp")
    assert (gm.named("Wren").xp, gm.game.crew.xp) == ({"prowess": 1, "playbook": 2}, 1)
    assert not gm.game.campaign.prompts
    gm.click("Start the evening")
    assert "The payoff was 6 coin and 4 rep" in gm.words(gm.panel)


def test_a_ruling_on_resistance_can_be_changed_after_the_throw(gm):
    gm.click("Armor", gm.card("Isolde"))
    gm.desk.do(ask, "name consequence", who=gm.named("Isolde").id)
    settle()
    answer(gm, "Name it", "Resist")
    gm.type("6")
    assert [one.level for one in gm.named("Isolde").harm] == [1]
    gm.click("Avoided", gm.roll)
    assert gm.named("Isolde").harm == ()


def test_a_ritual_is_kept_on_the_sheet(gm):
    gm.desk.do(ask, "recipe", who=gm.named("Wren").id, sort="ritual")
    settle()
    gm.type("Storm call", enter=False)
    answer(gm, "Known already")
    assert "Storm call" in gm.words(gm.page("Characters"))


def test_the_rules_page_is_searchable_and_follows_the_rules_in_force(gm):
    gm.press("/")
    gm.type("wedge moon", enter=False)
    page = gm.window.pages["Rules"]
    assert "Moon dice" in [one.title for one in page.shown]
    gm.desk.do(switch_variant, "beast", False)
    assert not page.shown
    assert "No rule in force mentions “wedge moon”." in gm.words(page)
    gm.click("This phase", page)
    assert {"Position", "Teamwork"} <= {one.title for one in page.shown}
    assert "Payoff" not in [one.title for one in page.shown]
    gm.desk.show_page("Rules", "core-vice-2")
    assert [one.title for one in page.shown] == ["Too much vice, or none"]


def test_the_gm_screen_shows_secrets_beside_the_tables_of_the_phase(gm, qtlog):
    with qtlog.disabled():  # the offscreen platform remarks on a second window's size
        gm.second.show_on("")
        gm.desk.screen.set_mode("gm")
        settle()
    screen = gm.second.window.findChild(Board)
    assert "The buyer sells them out\n4/6 · hidden" in gm.words(screen)
    assert gm.named("The Crows").secrets in gm.words(screen)
    gm.click("Aftermath", gm.table.header)
    titles = [card.entry.title for card in screen.entries.widgets.values()]
    assert "Entanglements" in titles
    assert "Position" not in titles
