"""How many clicks and keys each common task takes on a 1366 × 768 laptop, with no scrolling."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from moondice.devices.photos.reader_bridge import Snapshot
from moondice.devices.tray.reading import ReadDie, Reading
from moondice.host.pictures import Picture
from moondice.rules.core.table.notes import note_in
from moondice.rules.dice import Source, parse_dice
from tests.driving import Driver, settle

LAPTOP = (1366, 700)  # less a title bar and a task bar


class OnALaptop(Driver):
    """Refuses to click what is not wholly in view, and counts clicks, keys and typed texts."""

    def __init__(self, window):
        super().__init__(window)
        window.resize(*LAPTOP)
        settle()
        assert window.size().toTuple() == LAPTOP
        self.start()

    def start(self):
        self.clicks = self.keys = self.texts = 0

    def spent(self):
        """The clicks, keys and texts since this was last asked."""
        counts = self.clicks, self.keys, self.texts
        self.start()
        return counts

    def click(self, target, within=None, at=None):
        settle()  # the picture gives up its room a few rounds of layout after the choices come
        widget = self.button(target, within) if isinstance(target, str) else target
        assert widget.visibleRegion().boundingRect() == widget.rect(), f"{target} is cut off"
        self.clicks += 1
        super().click(widget, at=at)

    def pick(self, words):
        menu = QApplication.activePopupWidget()
        line = next(one for one in menu.actions() if one.text().startswith(words))
        assert menu.height() <= 768 and menu.rect().contains(menu.actionGeometry(line).center())
        self.clicks += 1
        super().pick(words)

    def press(self, keys):
        self.keys += 1
        super().press(keys)

    def type(self, text, enter=True):
        self.texts += 1
        super().type(text, enter)

    def throw(self, dice):
        """As the camera would report it."""
        self.desk.dice.add(Reading(tuple(map(ReadDie.of, parse_dice(dice))), Source.CAMERA))
        settle()

    @property
    def result(self):
        return self.game.campaign.last.result


@pytest.fixture
def gm(gm):
    """The camera's picture is on show, which leaves the panel the least room."""
    gm.desk.dice.set_live(Picture(Snapshot(64, 48, bytes(64 * 48 * 3))))
    return OnALaptop(gm.window)


def test_rolling_choosing_and_correcting(gm):
    gm.action("Brack", "skirmish")
    gm.throw("6 2")
    assert (gm.spent(), gm.result.headline) == ((1, 0, 0), "Success")

    gm.click(gm.roll.dice.dice[0])
    gm.click(gm.roll.dice.faces["ordinary"].buttons[3])
    assert (gm.spent(), gm.result.headline) == ((2, 0, 0), "Failure")

    gm.action("Brack", "skirmish")
    gm.type("52")
    assert (gm.spent(), gm.result.headline) == ((1, 1, 1), "Partial")

    for choose, cost, used in (
        (lambda: gm.click("Let the Beast in"), (1, 0, 0), 1),
        (lambda: gm.press("Left"), (0, 1, 0), 0),
    ):
        gm.action("Wren", "prowl")
        gm.throw("5 4 m6" + " m1" * (gm.desk.dice.tray.pool.moon - 1))
        gm.start()
        choose()
        assert (gm.spent(), gm.result.choice.moon_used) == (cost, used)

    gm.click(gm.roll.dice.dice[0])
    gm.click(gm.roll.dice.faces["moon"].buttons[5])
    assert (gm.spent(), gm.desk.dice.dice[0].kind) == ((2, 0, 0), "moon")


def test_the_things_that_take_one_click_or_one_key(gm):
    face = gm.tile("The guards are alerted").face  # at 3 of 6
    gm.click(face, at=QPoint(face.width() * 2 // 5, face.height() * 4 // 5))
    assert (gm.spent(), gm.named("The guards are alerted").filled) == ((1, 0, 0), 4)
    gm.click_box(gm.card("Isolde").stress, 4)
    assert (gm.spent(), gm.named("Isolde").stress) == ((1, 0, 0), 4)
    gm.press("Ctrl+Z")
    assert (gm.spent(), gm.named("Isolde").stress) == ((0, 1, 0), 1)
    gm.press("B")
    assert (gm.spent(), gm.desk.screen.blank) == ((0, 1, 0), True)

    for key, words in (("C", "Bells ring"), ("N", "Old Marlane"), ("J", "The buyer lied")):
        gm.press(key)
        gm.type(words)
        assert gm.spent() == (0, 2, 1)  # the key, the words and Enter
    assert gm.named("Bells ring").id in gm.game.campaign.clocks
    assert gm.named("Old Marlane").id in gm.game.campaign.npcs
    assert note_in(gm.desk.campaign.journal(1)[0].receipt) == "The buyer lied"


def test_consequences_and_items(gm):
    """CORE-ACT-8, CORE-ARM-1, CORE-RES-1."""
    gm.click(gm.card("Wren").load)
    gm.pick("Take Spiritbane Charm")  # the last line
    assert (gm.spent(), gm.named("Wren").items[-1].carried) == ((2, 0, 0), True)

    gm.action("Brack", "skirmish")
    gm.throw("4 2")
    gm.start()
    gm.click("A clock ticks")
    gm.click("The guards are alerted", gm.panel)
    assert (gm.spent(), gm.named("The guards are alerted").filled) == ((2, 0, 0), 3 + 2)

    gm.action("Isolde", "sway")
    gm.click("Desperate")
    gm.throw("3 2")
    gm.start()
    gm.click("Harm…")
    gm.type("Gut wound")
    gm.click("Armor", gm.panel)
    gm.click("Resist", gm.panel)
    gm.throw("5" + " 1" * (gm.desk.dice.tray.pool.size - 1))
    assert gm.spent() == (3, 1, 1)
    isolde = gm.named("Isolde")
    assert [(one.level, one.name) for one in isolde.harm] == [(3 - 1 - 1, "Gut wound")]
    assert (isolde.stress, isolde.armor_used) == (1 + 1, ("armor",))


def test_from_first_launch_to_a_first_roll(launch):
    gm = OnALaptop(launch().window)
    gm.click(gm.window.welcome.sample)
    gm.action("Brack", "skirmish")
    gm.click("Roll for me")
    assert (gm.spent(), gm.result.title) == ((3, 0, 0), "Brack skirmishes")


def test_a_rolls_purpose_and_price_are_optional_and_leave_the_keyboard_to_the_dice(gm):
    """CORE-ACT-5."""
    gm.action("Brack", "skirmish")
    gm.click("Bargain")
    assert QApplication.focusWidget() not in gm.roll.form.fields(optional=True)
    gm.click(gm.roll.form.widget("purpose"))
    gm.type("Hold the <b>door")
    gm.click("Clock", gm.panel)
    gm.pick("Crack the vault")
    assert "For: Hold the <b>door" in gm.desk.screen.view().roll.story
    gm.click(gm.roll.form.widget("bargain_price"))
    gm.type("642")  # dice, typed in the wrong place
    assert [one.text for one in gm.result.story] == ["For: Hold the <b>door"]

    gm.click("Tick Crack the vault")
    gm.click(gm.roll.form.widget("bargain_price"))
    gm.type("He is recognised")  # afterwards, and the ticks stay
    assert gm.result.story[1].text == "The bargain: He is recognised"
    assert (gm.named("Crack the vault").filled, gm.notice) == (5 + 2, "")

    gm.action("Isolde", "sway")
    assert gm.game.campaign.roll.settings["clock"] == gm.named("Crack the vault").id
    gm.click(gm.roll.form.widget("purpose"))
    gm.type("A half-typed lie", enter=False)
    gm.action("Tallow", "attune")
    rolls = gm.game.campaign.open_rolls
    assert [one.settings.get("purpose") for one in rolls] == [None, "A half-typed lie"]


def test_the_fullest_panel_keeps_the_moon_choice_and_the_consequences_in_view(gm):
    gm.action("Brack", "skirmish")
    gm.throw("4 1")  # its consequences wait above the next roll
    gm.action("Wren", "prowl")
    gm.click("Bargain")
    for key in ("purpose", "bargain_price"):
        gm.click(gm.roll.form.widget(key))
        gm.type("Some words")
    gm.throw("5 4 3 m6 m1")
    gm.click("Stay human")
    gm.click("Worse position")
    assert gm.result.headline == "Partial" and gm.game.campaign.prompts
