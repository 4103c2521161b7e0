"""What a screen reader is told, and what the keyboard reaches."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from moondice.rules.core.table.edits import edit
from moondice.ui.widgets.focus import in_reading_order, tab_to
from moondice.ui.widgets.gauges import Gauge
from moondice.ui.widgets.layout import Card
from moondice.ui.widgets.text import Label
from tests.driving import settle


def told(widget):
    return QAccessible.queryAccessibleInterface(widget)


def every_view(gm):
    """Shows each page, section and step of a guide in turn, and gives its name."""
    desk = gm.desk
    gm.action("Wren", "prowl")
    gm.type("4 2 m1 m2")
    places = [
        *((page, "") for page in desk.parts.pages),
        *(("Settings", section) for section in desk.parts.settings),
        *(("Factions", gm.named(name).id) for name in ("The Crows", "Lyssa")),
    ]
    for place in places:
        desk.show_page(*place)
        yield place
    desk.use(None)
    yield "Welcome"
    desk.campaigns.start("Bare")
    for page in ("Characters", "Crew"):
        guide = gm.page(page).guide
        for step in list(guide.tabs.chips.widgets):
            guide.go(step)
            yield page, step


def means_something(widget):
    """A card is only a surface, and an empty label shows nothing."""
    if isinstance(widget, Label):
        return bool(widget.text())
    painted = "paintEvent" in {name for kind in ours(widget) for name in vars(kind)}
    return takes_tab(widget) or (painted and not isinstance(widget, Card))


def ours(widget):
    return [kind for kind in type(widget).__mro__ if kind.__module__.startswith("moondice")]


def takes_tab(widget):
    return bool(widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value)


def shows_focus(widget):
    widget.window().setFocus()
    before = widget.grab().toImage()
    tab_to(widget)
    return widget.grab().toImage() != before


def test_everything_painted_has_a_name_and_a_value_and_shows_its_focus(gm):
    faults, kinds = set(), set()
    for view in every_view(gm):
        settle()
        for widget in filter(means_something, list(in_reading_order(gm.window))):
            kind, face = type(widget), told(widget)
            if not face.text(QAccessible.Text.Name):
                faults.add(f"{kind.__name__} has no name, in {view}")
            if isinstance(widget, Label):
                assert face.role() == QAccessible.Role.StaticText
            if isinstance(widget, Gauge):
                assert face.role() == QAccessible.Role.Slider
                assert face.valueInterface().currentValue() == widget.filled
            if isinstance(widget, QAbstractButton):
                assert face.state().checked == widget.isChecked()
            if kind not in kinds and takes_tab(widget) and widget.isEnabled():
                kinds.add(kind)
                if not shows_focus(widget):
                    faults.add(f"{kind.__name__} does not show its focus, in {view}")
    assert not faults, "\n".join(sorted(faults))
    assert {"Track", "Tile", "Switch", "StatusScale", "_StartTile"} <= {
        kind.__name__ for kind in kinds
    }


def test_a_screen_reader_reads_a_track_and_sets_it_by_a_move(gm):
    stress = told(gm.page("Characters").sheet.condition.stress).valueInterface()
    assert (stress.minimumValue(), stress.currentValue(), stress.maximumValue()) == (0, 5, 9)
    stress.setCurrentValue(7)
    assert gm.named("Wren").stress == 7
    gm.press("Ctrl+Z")
    assert (gm.named("Wren").stress, stress.currentValue()) == (5, 5)


def test_the_wheel_and_a_sliders_other_keys_leave_a_track_alone(gm):
    stress = gm.page("Characters").sheet.condition.stress
    tab_to(stress)
    for key in ("End", "PgUp", "Right"):
        gm.press(key)
    here, no_keys = QPointF(5, 5), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    turn = QWheelEvent(
        here, here, QPoint(), QPoint(0, 120), *no_keys, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(stress, turn)
    assert gm.named("Wren").stress == 5


def test_keys_step_a_status_to_war_and_no_further(gm):
    crows = gm.named("The Crows")
    tab_to(gm.page("Factions").rows[crows.id].status)
    for key in ("-", "Down", "-"):
        gm.press(key)
    assert (crows.status, gm.named("The Crows").status, gm.notice) == (-1, -3, "")


def test_choices_results_and_notices_are_each_announced_once(gm, monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda one: heard.append(one.message()))
    gm.action("Wren", "prowl")
    gm.type("4 2 m6 m1")
    gm.desk.do(edit, gm.named("Brack").id, stress=1)
    gm.press("Left")
    gm.desk.tell("The tower is unplugged.")
    choices, result, notice = heard
    assert "Partial" in choices and "Success" in choices
    assert result.startswith(gm.roll.choices.result.accessibleName())
    assert notice == "The tower is unplugged."
