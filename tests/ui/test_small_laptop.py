"""The window on a monitor of 1366 × 768, and where it opens."""

import json
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton

from moondice.rules.core.character.load import carry
from moondice.rules.core.crew.factions import set_status
from moondice.rules.core.table.edits import edit
from moondice.ui.pages.table.checklist import Checklist
from moondice.ui.shell.placement import Placement, fitted
from tests.driving import settle

MONITORS = [
    {"name": name, "x": left, "y": 0, "width": 1366, "height": 768}
    for name, left in (("eDP-1", 0), ("HDMI-1", 1366))
]
# Launches on pretend monitors, says where the window is, and moves it before it quits.
# Places are from the main monitor's corner, since the pretence picks either as the main one.
LAUNCH = """
import json, sys
from PySide6.QtCore import QRect
from moondice.ui.app import start
app, window = start(None)
app.processEvents()
main, other = (one.geometry().topLeft() for one in app.screens())
places = window.frameGeometry(), window.normalGeometry()
print(json.dumps([one.translated(-main).getRect() for one in places]))
window.showNormal()
window.setGeometry(QRect(120, 90, 1000, 600).translated(main if sys.argv[1] == "main" else other))
app.processEvents()
window.close()
"""


@pytest.fixture
def small(gm):
    gm.window.resize(1366, 700)  # less a title bar and a task bar
    settle()
    return gm


def in_full_view(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


@pytest.mark.skipif(sys.platform != "linux", reason="it moves the settings by XDG variables")
def test_the_window_fits_is_remembered_and_never_opens_on_an_unknown_monitor(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (tmp_path / "monitors.json").write_text(json.dumps({"screens": MONITORS}))
    monkeypatch.setenv("QT_QPA_PLATFORM", f"offscreen:configfile={tmp_path / 'monitors.json'}")

    def launch(then_move_to):
        said = subprocess.check_output([sys.executable, "-c", LAUNCH, then_move_to])
        return [QRect(*one) for one in json.loads(said)]

    main = QRect(0, 0, 1366, 768)
    assert main.contains(launch(then_move_to="main")[0])
    assert launch(then_move_to="other")[1] == QRect(120, 90, 1000, 600)
    assert main.contains(launch(then_move_to="main")[0])


@pytest.mark.parametrize(
    "kept",
    [
        Placement(),
        Placement(left=2000, top=900, width=2400, height=1300),
        Placement(left=-4000, top=-50, width=-3, height=0),
    ],
)
def test_any_remembered_place_is_brought_onto_the_monitor_with_its_title_bar(kept):
    room = QRect(-1366, 28, 1366, 740)
    assert room.contains(fitted(kept, room).adjusted(0, -37, 0, 0))


def test_a_transformations_buttons_are_in_view_above_the_optional_question(small):
    while "breaking out" not in small.words(small.panel):
        small.action("Wren", "prowl")
        pool = small.desk.dice.tray.pool
        small.type("2" * pool.ordinary + " m6" + " m1" * (pool.moon - 1))
        small.press("Right")
    owed, _optional = small.panel.prompts.views.widgets.values()
    assert "breaking out" in owed.title.text()
    assert all(in_full_view(small.button(words, owed)) for words in ("Let it happen", "Resist"))


@pytest.mark.parametrize("page", ["Table", "Characters"])
def test_a_notice_covers_no_button(small, page):
    shown = small.page(page)
    if page == "Characters":
        small.click("New character", shown)
        small.click("Name")
    small.desk.tell("A long and sorry tale. " * 12, bad=True, actions=[("Mend it", print)])
    settle()
    notice = small.window.notices
    covered = QRect(notice.mapToGlobal(QPoint()), notice.size())
    for button in small.window.findChildren(QAbstractButton):
        seen = button.visibleRegion().boundingRect().translated(button.mapToGlobal(QPoint()))
        assert notice.isAncestorOf(button) or not seen.intersects(covered), button.accessibleName()
    if page == "Characters":
        assert in_full_view(small.button("Finish"))


def test_the_table_says_that_the_crew_is_at_war(small):
    """CORE-FAC-2."""
    assert not small.table.war.isVisible()
    small.desk.do(set_status, small.named("The Crows").id, -3)
    settle()
    assert in_full_view(small.button("At war with The Crows"))
    small.desk.undo()
    assert not small.table.war.isVisible()


def test_the_chosen_load_stays_lit_and_a_second_click_puts_nothing_back(small):
    small.click("Plan", small.table.header)
    row = small.table.findChild(Checklist).row_of("Wren")
    small.click("Heavy", row)
    assert [small.button(one, row).isChecked() for one in ("Light", "Normal", "Heavy")] == [0, 0, 1]
    small.desk.do(carry, small.named("Wren").id, 0, True)
    small.click("Heavy", row)
    assert small.named("Wren").items[0].carried


def test_a_card_shows_every_trauma_of_someone_who_is_out_of_the_scene(small):
    traumas = ("Obsessed", "Paranoid", "Reckless")
    small.desk.do(edit, small.named("Tallow").id, out_of_scene=True, traumas=traumas)
    settle()
    for words in ("Out of the scene", ", ".join(traumas)):
        label = small.label(words, small.card("Tallow"))
        fits = label.width() >= label.sizeHint().width()
        assert fits or 0 < label.heightForWidth(label.width()) <= label.height()
