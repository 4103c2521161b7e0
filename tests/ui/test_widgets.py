"""Where the painted widgets do for themselves what Qt would have done."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from moondice.ui.widgets.layout import Keyed, boxed, row
from tests.driving import settle

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
ON, OFF = QPoint(5, 5), QPoint(-30, 5)


@pytest.mark.parametrize(
    ("button", "let_go", "rolls"), [(LEFT, ON, True), (LEFT, OFF, False), (RIGHT, ON, False)]
)
def test_only_a_left_click_that_ends_on_a_button_presses_it(gm, button, let_go, rolls):
    prowl = gm.card("Wren").ratings.buttons["prowl"]
    QTest.mousePress(prowl, button, pos=ON)
    QTest.mouseRelease(prowl, button, pos=let_go)
    assert (gm.game.campaign.roll is not None) == rolls


def test_a_reused_widget_comes_back_in_its_place(qtbot):
    keyed = Keyed(row(), lambda key: QWidget(), reuse=True)
    holder = boxed(keyed.layout)
    qtbot.addWidget(holder)
    a, b, c = keyed.show("abc").values()
    holder.show()
    keyed.show("c")
    settle()
    assert [one.isVisible() for one in (a, b, c)] == [False, False, True]
    keyed.show("ac")
    assert [one.isVisible() for one in (a, b, c)] == [True, False, True]
    assert [keyed.layout.indexOf(one) for one in (a, b, c)] == [0, -1, 1]


def test_a_name_stays_where_it_is_when_it_is_clicked(gm):
    name = gm.card("Wren").name

    def letters():
        # Not the box around them, nor the cursor after them.
        corner = name.mapTo(gm.window, QPoint(4, 3))
        return gm.window.grab(QRect(corner, QSize(30, name.height() - 6))).toImage()

    before = letters()
    gm.click(name)
    gm.press("End")
    assert name.hasFocus()
    assert letters() == before
