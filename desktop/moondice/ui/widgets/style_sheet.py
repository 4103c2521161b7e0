"""The one style sheet, which dresses Qt's own labels, menus, fields and scroll bars."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QWidget

from moondice.ui.widgets import theme

# Each {tone} is replaced by its colour.
_SHEET_TEMPLATE = """
QMenuBar {{ background: {rail}; color: {quiet}; font-size: 14px; }}
QMenuBar::item {{ background: transparent; padding: 3px 10px; }}
QMenuBar::item:selected {{ background: {raised}; color: {text}; }}
QMenu {{ background: {card}; color: {text}; border: 1px solid {line}; padding: 5px;
         menu-scrollable: 1; }}
QMenu::item {{ padding: 5px 18px 5px 12px; border-radius: 4px; }}
QMenu::item:selected {{ background: {chosen}; }}
QMenu::item:disabled {{ color: {rim}; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px 6px; }}

QLineEdit, QPlainTextEdit {{ background: {ground}; color: {text}; border: 1px solid {line};
                             border-radius: 6px; padding: 3px 6px;
                             placeholder-text-color: {quiet}; }}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {ember}; }}

Editable {{ background: transparent; padding: 0; }}

QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 9px; }}
QScrollBar:horizontal {{ height: 9px; }}
QScrollBar::handle {{ background: {line}; border-radius: 3px; margin: 1px;
                      min-height: 28px; min-width: 7px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""


def apply() -> None:
    """Dress every widget in the colours of the theme that is in force."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    labels = (
        f'QLabel[tone="{tone}"] {{ color: {theme.colour(tone).name()}; }}\n'
        for tone in get_args(theme.Tone)
    )
    if (sheet := theme.with_colours(_SHEET_TEMPLATE) + "".join(labels)) != app.styleSheet():
        with fonts_kept(app.allWidgets()):
            app.setStyleSheet(sheet)


@contextmanager
def fonts_kept(widgets: Iterable[QWidget]) -> Iterator[None]:
    """Restyling a widget puts back the font that it had when first shown, so undo that."""
    own = Qt.WidgetAttribute.WA_SetFont
    fonts = [(widget, QFont(widget.font())) for widget in widgets if widget.testAttribute(own)]
    yield
    for widget, font in fonts:
        widget.setFont(font)
