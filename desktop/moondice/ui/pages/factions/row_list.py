"""The list of the Factions page. It stays fast when long, as few of its rows have widgets."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QMoveEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from moondice.rules.frozen import Id
from moondice.ui.pages.factions.listing import ID_ROLE, Index, ListEntry, Listing, ListingProxy
from moondice.ui.pages.factions.rows import ROW_HEIGHT, ListRow

_GAP = 4


class RowList(QWidget):
    """An item view of every entry. Only rows in sight or in use get a `ListRow` as their editor.

    The view is as tall as all its rows, so that it scrolls with the rest of the page.
    """

    def __init__(self, make: Callable[[Id], ListRow], scroll: QScrollArea) -> None:
        super().__init__()
        self.model = ListingProxy(self)
        self._make, self._scroll, self._opened = make, scroll, ""
        self._delegate = _RowDelegate(self, self._fit_height)
        self.view = _bare_table(self)
        self.view.setItemDelegate(self._delegate)
        self.view.setModel(self.model)
        scroll.verticalScrollBar().valueChanged.connect(self._open_editors)
        scroll.viewport().installEventFilter(self)

    @property
    def widgets(self) -> dict[Id, ListRow]:
        """The rows that have a widget just now."""
        return self._delegate.editors

    def __getitem__(self, id: Id) -> ListRow:
        return self.widgets[id]

    def show_entries(self, entries: Iterable[ListEntry], listing: Listing, opened: Id) -> None:
        self._opened = opened
        self.model.show(entries, listing)
        self.view.doItemsLayout()  # closes the editors of rows that were filtered out
        for id, line in self.widgets.items():
            line.set_open(id == opened)
        self._fit_height()
        self._open_editors()
        self._fit_height()  # again, since the opened row may only now have been made

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._open_editors()
        return False

    def moveEvent(self, event: QMoveEvent) -> None:
        self._open_editors()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view.resize(self.size())
        self.view.setColumnWidth(0, self.width())
        self._fit_height()
        self.view.updateEditorGeometries()
        self._open_editors()

    def _fit_height(self) -> None:
        """Give the opened row the height of its details, and the list that of all its rows."""
        heights = self.view.verticalHeader()
        heights.setDefaultSectionSize(ROW_HEIGHT + _GAP)  # which resets every row
        if line := self.widgets.get(self._opened):
            height = line.heightForWidth(self.width())
            if height < 0:
                height = line.sizeHint().height()
            heights.resizeSection(self.model.row_of(self._opened), height + _GAP)
        self.setFixedHeight(max(0, heights.length() - _GAP))
        self.view.updateEditorGeometries()

    def _open_editors(self) -> None:
        wanted = {self.model.id_at(row): row for row in self._rows_needed()}
        for id in self.widgets.keys() - wanted.keys():
            self.view.closePersistentEditor(self.model.index(self.model.row_of(id), 0))
        for id, row in wanted.items():
            if id not in self.widgets:
                self.widgets[id] = self._make(id)
                # Keep the row out of the item view, which would hide it from screen readers and
                # take the one-key commands for its own keyboard search.
                self.widgets[id].setParent(self)
                self.view.openPersistentEditor(self.model.index(row, 0))
                self.widgets[id].set_open(id == self._opened)
            self.widgets[id].raise_()  # Tab and screen readers follow the stacking order

    def _rows_needed(self) -> list[int]:
        """The rows that need a widget: those in sight, the opened one, and any Tab could reach."""
        count, viewport = self.model.rowCount(), self._scroll.viewport()
        top = self.mapFromGlobal(viewport.mapToGlobal(QPoint())).y()
        first, last = self._row_at(top), self._row_at(top + viewport.height())
        rows = {0, count - 1, *range(first - 1, last + 2), self.model.row_of(self._opened)}
        focus = QApplication.focusWidget()
        for id, line in self.widgets.items():
            if focus and line.isAncestorOf(focus):
                row = self.model.row_of(id)
                rows |= {row - 1, row, row + 1}
        return sorted(row for row in rows if 0 <= row < count)

    def _row_at(self, y: int) -> int:
        """The row at `y`, or the nearest row if `y` is above or below the list."""
        return self.view.rowAt(max(0, min(y, self.height() - 1)))


class _RowDelegate(QStyledItemDelegate):
    """Positions the rows' widgets, which do all the painting and take all the input."""

    def __init__(self, parent: QObject, on_layout: Callable[[], object]) -> None:
        super().__init__(parent)
        self.editors: dict[Id, ListRow] = {}
        self._on_layout = on_layout

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        """The row is made beforehand, because an exception here would crash Qt."""
        return self.editors[index.data(ID_ROLE)]

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, ListRow):
            self.editors.pop(editor.subject, None)
        super().destroyEditor(editor, index)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect.adjusted(0, 0, 0, -_GAP))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Paint nothing: every row in sight has an editor, which paints itself."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Unlike Qt's own filter, this one leaves Enter, Escape and Tab to the window."""
        if event.type() == QEvent.Type.LayoutRequest and getattr(watched, "details", None):
            self._on_layout()
        return False


def _bare_table(parent: QWidget) -> QTableView:
    """A table with no headers, grid, selection or scrolling. A list view would measure each row."""
    view = QTableView(parent)
    view.setAccessibleName("Factions and people")
    view.setFrameShape(QFrame.Shape.NoFrame)
    view.setShowGrid(False)
    view.horizontalHeader().hide()
    view.verticalHeader().hide()
    view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    view.setSelectionMode(QTableView.SelectionMode.NoSelection)
    view.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return view
