"""Dresses the few stock widgets that are used: menus, fields and scroll bars.

Each has a style sheet of its own. One for the whole app would be matched against every painted
widget as well, which is a tenth of a launch.
"""

from typing import Literal, TypeVar

from PySide6.QtWidgets import QApplication, QWidget

from moondice.ui import theme

W = TypeVar("W", bound=QWidget)
Kind = Literal["menu", "field", "bare field", "scroll bar"]

_SHEETS: dict[Kind, str] = {
    "menu": """
QMenuBar {{ background: {rail}; color: {quiet}; font-size: 14px; }}
QMenuBar::item {{ background: transparent; padding: 3px 10px; }}
QMenuBar::item:selected {{ background: {raised}; color: {text}; }}
QMenu {{ background: {card}; color: {text}; border: 1px solid {line}; padding: 5px;
         menu-scrollable: 1; }}
QMenu::item {{ padding: 5px 18px 5px 12px; border-radius: 4px; }}
QMenu::item:selected {{ background: {chosen}; }}
QMenu::item:disabled {{ color: {rim}; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px 6px; }}
""",
    "field": """
QLineEdit, QPlainTextEdit {{ background: {ground}; color: {text}; border: 1px solid {line};
                             border-radius: 6px; padding: 3px 6px;
                             placeholder-text-color: {quiet}; }}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {ember}; }}
""",
    "bare field": """
QLineEdit {{ background: transparent; color: {text}; border: 1px solid {ember};
             border-radius: 6px; placeholder-text-color: {quiet}; }}
""",
    "scroll bar": """
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 9px; }}
QScrollBar:horizontal {{ height: 9px; }}
QScrollBar::handle {{ background: {line}; border-radius: 3px; margin: 1px;
                      min-height: 28px; min-width: 7px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
""",
}


def dressed(widget: W, *kinds: Kind) -> W:
    """Its children of those kinds are dressed with it."""
    sheet = "".join(_SHEETS[kind] for kind in kinds)
    widget.setProperty("sheet", sheet)
    widget.setStyleSheet(theme.with_colours(sheet))
    return widget


def follow_the_theme() -> None:
    for widget in QApplication.allWidgets():
        if sheet := widget.property("sheet"):
            widget.setStyleSheet(theme.with_colours(sheet))
