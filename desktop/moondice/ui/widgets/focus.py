"""Keyboard focus. Tab follows the layout, rather than Qt's default, the order of creation."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QScrollArea, QWidget

_CLICKED = "focused by a click"


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """The widget, then everything that can be seen within it."""
    yield widget
    children = [one for one in widget.children() if isinstance(one, QWidget)]
    for child in dict.fromkeys([*_laid_out(widget.layout(), children), *children]):
        if child.isVisible() and not child.isWindow():
            yield from in_reading_order(child)


def next_stop(window: QWidget, start: QWidget, forward: bool) -> QWidget | None:
    widgets = list(in_reading_order(window))[:: 1 if forward else -1]
    index = widgets.index(start) + 1 if start in widgets else 0
    return next(filter(_takes_tab, widgets[index:] + widgets[:index]), None)


def show_in_scroll(widget: QWidget) -> None:
    holder = widget.parentWidget()
    while holder and not isinstance(holder, QScrollArea):
        holder = holder.parentWidget()
    if isinstance(holder, QScrollArea):
        holder.ensureWidgetVisible(widget)


def tab_to(widget: QWidget) -> None:
    """Focus a widget as Tab would: scrolled into view, with its ring, and ready for Enter."""
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    widget.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    show_in_scroll(widget)


def step_back(widget: QWidget) -> None:
    """Pass a hidden or disabled widget's focus to its nearest usable ancestor.

    Qt would hand the focus to the next field, which would swallow the one-key commands.
    """
    while not (widget.isVisible() and widget.isEnabled()) and (holder := widget.parentWidget()):
        widget = holder
    widget.setFocus()


def letter_of(event: QKeyEvent) -> str:
    """What the key would type, or nothing if it is a chord or a key such as Enter."""
    keys, held = Qt.KeyboardModifier, event.modifiers()
    # Windows reports AltGr as Ctrl and Alt together.
    chord = (keys.ControlModifier in held) != (keys.AltModifier in held)
    typed = event.text().isprintable() and not chord and keys.MetaModifier not in held
    return event.text() if typed else ""


def note_focus(widget: QWidget, event: QFocusEvent) -> None:
    """Call from `focusInEvent`, so that `was_clicked` can answer."""
    reasons = Qt.FocusReason
    if event.reason() == reasons.MouseFocusReason:
        widget.setProperty(_CLICKED, True)
    elif event.reason() in (reasons.TabFocusReason, reasons.ShortcutFocusReason):
        widget.setProperty(_CLICKED, False)


def was_clicked(widget: QWidget | None) -> bool:
    """Whether the widget got the focus from a click, rather than from the keyboard.

    If so, the widget must ignore Space, + and −, since they may be the start of a sentence.
    """
    return widget is not None and bool(widget.property(_CLICKED))


def first_to_fill(fields: Sequence[QLineEdit]) -> QLineEdit | None:
    return next((one for one in fields if not one.text()), fields[0] if fields else None)


def type_into(fields: Sequence[QLineEdit], event: QKeyEvent) -> bool:
    """If the key is a letter, focus the first empty field and type it there. True if so."""
    field = first_to_fill(fields)
    if field is None or field.text() or not letter_of(event).isalpha():
        return False
    field.setFocus()
    field.insert(event.text())
    return True


def _takes_tab(widget: QWidget) -> bool:
    by_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    return bool(by_tab) and widget.isEnabled() and widget.focusProxy() is None


def _laid_out(layout: QLayout | None, widgets: list[QWidget]) -> Iterator[QWidget]:
    if layout is None:
        return
    # Avoid itemAt, whose Python wrappers outlive the items that Qt deletes.
    inner = [one for one in layout.children() if isinstance(one, QLayout)]
    pieces: list[QWidget | QLayout] = [*widgets, *inner]
    by_index = {layout.indexOf(piece): piece for piece in pieces}
    for index in sorted(by_index.keys() - {-1}):
        piece = by_index[index]
        yield from _laid_out(piece, widgets) if isinstance(piece, QLayout) else [piece]
