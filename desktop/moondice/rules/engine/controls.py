"""Controls and offers as data, so that one view can show any roll or prompt."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from moondice.rules.engine.moves import Move
from moondice.rules.frozen import Entity, Id, clamp
from moondice.rules.model.pending import Pending, Setting
from moondice.rules.words import capital

PendingT = TypeVar("PendingT", bound=Pending)


@dataclass(frozen=True, kw_only=True)
class _Placed:
    """Where and how a control is shown."""

    row: str = ""  # controls with the same row sit together under that heading
    hint: str = ""
    folded: bool = False  # seldom needed, so shown only under “More”
    # Players see this control, and the one whose roll or prompt it is may set it.
    for_player: bool = False
    by: Id = ""  # on a form for several people: the id of whoever fills this control in
    silver: bool = False  # drawn in the moon's colour


@dataclass(frozen=True)
class _Control(_Placed):
    """Sets the setting `key`. Each kind has `fit`, which makes any stored value a legal one."""

    key: str
    label: str


@dataclass(frozen=True)
class Toggle(_Control):
    """On or off. Switching it on switches off the keys in `excludes`, and the other way round."""

    default: bool = False
    excludes: tuple[str, ...] = ()

    def fit(self, value: Setting | None) -> bool:
        return self.default if value is None else bool(value)


@dataclass(frozen=True)
class Pick(_Control):
    """One of `options`, a map from value to label. A value of "" means none."""

    options: Mapping[str, str]
    default: str | None = None
    menu: bool = False
    gm_only: tuple[str, ...] = ()  # on a player's control: the values that only the GM may choose

    def fit(self, value: Setting | None) -> str:
        wanted = (str(value), str(self.default))
        return next((one for one in wanted if one in self.options), next(iter(self.options), ""))


@dataclass(frozen=True)
class Count(_Control):
    """A whole number from `low` to `high`."""

    low: int = 0
    high: int = 9
    default: int = 0

    def fit(self, value: Setting | None) -> int:
        return clamp(value if isinstance(value, int) else self.default, self.low, self.high)


@dataclass(frozen=True)
class Words(_Control):
    """A line of free text, or with `lines` a paragraph."""

    default: str = ""
    optional: bool = False  # it may be left blank, so it never takes the keyboard focus unasked
    lines: int = 1

    def fit(self, value: Setting | None) -> str:
        return self.default if value is None else str(value)


Control = Toggle | Pick | Count | Words


@dataclass(frozen=True)
class Offer:
    """A button: something that may be done now."""

    label: str
    move: Move
    hint: str = ""
    refusal: str = ""  # why it cannot be taken just now
    keeps: bool = False  # on a prompt: taking it leaves the prompt open
    leads: bool = False  # on a prompt's first option: the usual answer, which Enter takes
    by: Id = ""  # the character whose player may take it; on a prompt, empty means whoever decides
    for_gm: bool = False  # on a player's prompt or checklist item: only the GM may take it
    lapses: bool = False  # under a result: withdrawn when the story moves on, unlike a reward
    silver: bool = False  # drawn in the moon's colour
    chosen: bool = False  # among alternatives, the one that is now in force


def labelled(values: Iterable[str]) -> dict[str, str]:
    return {value: capital(value) for value in values}


def named(entities: Iterable[Entity]) -> dict[str, str]:
    return {entity.id: getattr(entity, "name", entity.id) for entity in entities}


def with_setting(
    pending: PendingT, controls: Sequence[Control], key: str, value: Setting
) -> PendingT:
    """Change one setting, and switch off whatever it excludes or is excluded by."""
    changes: dict[str, Setting] = {key: value}
    for toggle in controls:
        if value and isinstance(toggle, Toggle):
            if toggle.key == key:
                changes |= dict.fromkeys(toggle.excludes, False)
            elif key in toggle.excludes:
                changes[toggle.key] = False
    return pending.set(**changes)


def is_for_each(controls: Sequence[Control]) -> bool:
    """Whether the whole form is made of parts, one for each of several people."""
    return bool(controls) and all(one.by for one in controls)


def rests_with_gm(controls: Iterable[Control], values: Mapping[str, Setting]) -> bool:
    """Whether any control has a value that only the GM may choose, such as a waived price."""
    picks = (one for one in controls if isinstance(one, Pick))
    return any(one.fit(values.get(one.key)) in one.gm_only for one in picks)


def is_blank_line(control: Control, pending: Pending) -> bool:
    """Whether the control is an optional text field that is still empty."""
    optional = isinstance(control, Words) and control.optional
    return optional and not control.fit(pending.settings.get(control.key))


def settled(pending: PendingT, controls: Callable[[PendingT], Sequence[Control]]) -> PendingT:
    """Give every control a legal value."""
    return settled_with_controls(pending, controls)[0]


def settled_with_controls(
    pending: PendingT, controls: Callable[[PendingT], Sequence[Control]]
) -> tuple[PendingT, Sequence[Control]]:
    """Like `settled`, but also gives the controls. It loops, as controls depend on the values."""
    found = controls(pending)
    for _ in range(4):
        # A blank optional line is not stored, so that an older roll stays as it was saved.
        asked = (one for one in found if not is_blank_line(one, pending))
        values = {one.key: one.fit(pending.settings.get(one.key)) for one in asked}
        if values.items() <= pending.settings.items():
            break
        pending = pending.set(**values)
        found = controls(pending)
    return pending, found
