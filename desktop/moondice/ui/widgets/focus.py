"""Tab follows the layout. Qt's own order is that of making, and views are made piecemeal."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """The widget, then everything that can be seen within it."""
    yield widget
    children = [one for one in widget.children() if isinstance(one, QWidget)]
    for child in dict.fromkeys([*_laid_out(widget.layout(), children), *children]):
        if child.isVisible() and not child.isWindow():
            yield from in_reading_order(child)


def next_stop(window: QWidget, start: QWidget, forward: bool) -> QWidget | None:
    widgets = list(in_reading_order(window))[:: 1 if forward else -1]
    place = widgets.index(start) + 1 if start in widgets else 0
    return next(filter(_takes_tab, widgets[place:] + widgets[:place]), None)


def show_in_scroll(widget: QWidget) -> None:
    holder = widget.parentWidget()
    while holder and not isinstance(holder, QScrollArea):
        holder = holder.parentWidget()
    if isinstance(holder, QScrollArea):
        holder.ensureWidgetVisible(widget)


def tab_to(widget: QWidget) -> None:
    """Give it the focus as Tab would: in view, with its ring, and ready for Enter."""
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    widget.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    show_in_scroll(widget)


def step_back(widget: QWidget) -> None:
    """Give the focus of a widget that has gone to what held it, so that Tab goes on from there.

    Qt would hand it to the next field, which would swallow the one-key commands.
    """
    while not (widget.isVisible() and widget.isEnabled()) and (holder := widget.parentWidget()):
        widget = holder
    widget.setFocus()


def _takes_tab(widget: QWidget) -> bool:
    by_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    return bool(by_tab) and widget.isEnabled() and widget.focusProxy() is None


def _laid_out(layout: QLayout | None, widgets: list[QWidget]) -> Iterator[QWidget]:
    if layout is None:
        return
    # Not by itemAt, whose Python wrappers outlive the items that Qt deletes.
    inner = [one for one in layout.children() if isinstance(one, QLayout)]
    pieces: list[QWidget | QLayout] = [*widgets, *inner]
    places = {layout.indexOf(piece): piece for piece in pieces}
    for place in sorted(places.keys() - {-1}):
        piece = places[place]
        yield from _laid_out(piece, widgets) if isinstance(piece, QLayout) else [piece]
