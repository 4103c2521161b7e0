"""Any roll's or prompt's controls, shown from their description."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from moondice.rules.engine.controls import Control, Count, Pick, Toggle, Words
from moondice.rules.model.pending import Setting
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, MenuChip, Stepper
from moondice.ui.widgets.focus import type_into
from moondice.ui.widgets.layout import Flow, Keyed, boxed, column, row
from moondice.ui.widgets.text import Editable, Field, Notes, hand_over, heading, paragraph, set_tip

OnSet = Callable[[str, Setting], object]
# A widget's key: its control's key, how it is drawn, and which option of a pick it is.
Part = tuple[str, str, str]

_HEADING_WIDTH = 72
_LONGEST_HEADING = 14  # a longer heading goes above its row, not beside it
_MOST_CHIPS = 8


class Form(QWidget):
    """The widgets for a list of controls.

    With `eager`, words are reported as they are typed; otherwise on Enter or on leaving the field.
    """

    entered = Signal()

    def __init__(self, on_set: OnSet, *, eager: bool = False) -> None:
        super().__init__()
        self.on_set, self.eager = on_set, eager
        self._unfolded = False
        self._shown: tuple[Sequence[Control], Mapping[str, Setting]] = ((), {})
        self._rows: Keyed[tuple[str, str], _Row] = Keyed(
            column(gap=6), lambda key: _Row(self, *key)
        )
        self.setLayout(self._rows.layout)

    def show_controls(self, controls: Sequence[Control], values: Mapping[str, Setting]) -> None:
        if (controls, values) != self._shown:
            self._shown = (controls, values)
            self._fill()

    def widget(self, key: str, option: str = "") -> QWidget:
        """The widget of a control, or of one option of a pick."""
        parts = (part for one in self._rows.widgets.values() for part in one.parts.widgets.items())
        return next(widget for part, widget in parts if (part[0], part[2]) == (key, option))

    def fields(self, optional: bool = False) -> list[Field]:
        """The required text fields on show, from the top; or with `optional`, the optional ones."""
        widgets = (
            part for one in self._rows.widgets.values() for part in one.parts.widgets.values()
        )
        return [
            one
            for one in widgets
            if isinstance(one, Field) and isinstance(one, Editable) == optional
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Send letters typed after a click on a button to the first empty field."""
        if not type_into(self.fields(), event):
            super().keyPressEvent(event)

    def fold(self) -> None:
        if self._unfolded:
            self._toggle_fold()

    def _toggle_fold(self) -> None:
        self._unfolded = not self._unfolded
        self._fill()

    def _fill(self) -> None:
        controls, values = self._shown
        rows: dict[tuple[str, str], list[Control]] = {}
        for control in sorted(controls, key=lambda one: one.folded):
            if self._unfolded or not control.folded or _is_in_use(control, values):
                alone = control.key if isinstance(control, Words) else ""
                rows.setdefault((_heading_of(control), alone), []).append(control)
        if any(control.folded for control in controls):
            last = next((key for key in reversed(rows) if not key[1]), ("", ""))
            more = "More" if rows else "More options"
            rows.setdefault(last, []).append(Toggle("", "Less" if self._unfolded else more))
        for key, widget in self._rows.show(rows).items():
            widget.fill(rows[key], values)
        self.setVisible(bool(rows))


def _heading_of(control: Control) -> str:
    return control.row or (control.label if isinstance(control, Pick) else "")


def _is_in_use(control: Control, values: Mapping[str, Setting]) -> bool:
    """Whether a folded control is set to something, and so must be shown."""
    unset = control.fit(None)
    return not unset and values.get(control.key, unset) != unset


def _parts_of(control: Control) -> list[Part]:
    if not isinstance(control, Pick):
        return [(control.key, type(control).__name__, "")]
    if control.menu or len(control.options) > _MOST_CHIPS:
        return [(control.key, "menu", "")]
    return [(control.key, "option", option) for option in control.options]


class _Row(QWidget):
    """The controls that share a heading."""

    def __init__(self, form: Form, title: str, words: str) -> None:
        super().__init__()
        self._form = form
        self._controls: dict[str, Control] = {}
        self._values: Mapping[str, Setting] = {}
        self.parts: Keyed[Part, QWidget] = Keyed(row() if words else Flow(gap=5), self._make)
        layout: QBoxLayout = row(gap=2)
        if len(title) > _LONGEST_HEADING:
            layout = column(paragraph(title, "text"), gap=3)
        elif title:
            caption = heading(title)
            caption.setFixedSize(max(_HEADING_WIDTH, caption.sizeHint().width()), theme.CHIP_HEIGHT)
            layout.addWidget(caption, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(boxed(self.parts.layout), 1)
        self.setLayout(layout)

    def fill(self, controls: Sequence[Control], values: Mapping[str, Setting]) -> None:
        self._controls, self._values = {one.key: one for one in controls}, values
        parts = [part for control in controls for part in _parts_of(control)]
        for (key, _, option), widget in self.parts.show(parts).items():
            control = self._controls[key]
            set_tip(widget, control.hint)
            _show(widget, control, control.fit(values.get(key)), option, self._form.eager)

    def _make(self, part: Part) -> QWidget:
        key, drawn_as, option = part
        control, report = self._controls[key], partial(self._form.on_set, key)
        if not key:
            return Chip(on_click=self._form._toggle_fold, look="plain")
        if isinstance(control, Count):
            stepper = Stepper(control.label, report)
            stepper.setFixedHeight(theme.CHIP_HEIGHT)
            return stepper
        if isinstance(control, Words):
            return self._field(control, report)
        if drawn_as == "menu":
            return MenuChip(
                "", lambda: [(label, partial(report, one)) for one, label in self._options(key)]
            )
        toggle = isinstance(control, Toggle)
        return Chip(
            on_click=lambda: report(not self._values.get(key) if toggle else option),
            tone="moon" if control.silver else None,
        )

    def _options(self, key: str) -> list[tuple[str, str]]:
        control = self._controls[key]
        return list(control.options.items()) if isinstance(control, Pick) else []

    def _field(self, control: Words, report: Callable[[Setting], object]) -> QWidget:
        if control.lines > 1:
            # Every keystroke is reported, so there is nothing to commit on leaving the box.
            box = Notes(lambda _: None, control.label, control.lines)
            box.textChanged.connect(lambda: box.hasFocus() and report(box.toPlainText()))
            return box
        if control.optional:
            return Editable(report, control.label)
        field = Field(control.label)
        if self._form.eager:
            field.textEdited.connect(report)
        else:
            field.editingFinished.connect(lambda: hand_over(field.text(), report))
            field.returnPressed.connect(field.clearFocus)
        field.returnPressed.connect(self._form.entered)
        return field


def _show(widget: QWidget, control: Control, value: Setting, option: str, eager: bool) -> None:
    if isinstance(widget, Stepper) and isinstance(control, Count):
        widget.set_value(int(value), control.low, control.high)
    elif isinstance(widget, Editable | Notes):
        widget.set_text(str(value))
    elif isinstance(widget, Field):
        # What is half typed stays, even if the dice land meanwhile.
        if widget.text() != value and not (widget.isModified() and widget.hasFocus() and not eager):
            widget.setText(str(value))
    elif isinstance(widget, MenuChip) and isinstance(control, Pick):
        widget.set_text(control.options[str(value)] if value else control.label)
        if "" in control.options:
            widget.set_on(bool(value))
    elif isinstance(widget, Chip) and isinstance(control, Pick):
        widget.set_text(control.options[option])
        widget.set_on(option == value)
    elif isinstance(widget, Chip):
        widget.set_text(control.label)
        widget.set_on(bool(value))
