"""Named points in the rules, and what a part of the core or a variant does to them."""

from collections import defaultdict
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast

from moondice.rules.engine.kind import Kind
from moondice.rules.engine.settings import CommonSettings, RollSettings, Settings
from moondice.rules.model.pending import Prompt, Roll

P = ParamSpec("P")
R = TypeVar("R")
SettingsT = TypeVar("SettingsT", bound=type[Settings])
RollKindT = TypeVar("RollKindT", bound=type[Kind[Roll]])
PromptKindT = TypeVar("PromptKindT", bound=type[Kind[Prompt]])


class _HasRules(Protocol):
    """All that a point needs of the game."""

    @property
    def rules(self) -> "Rules": ...


class Point(Generic[P, R]):
    """A rule that other rules may replace or add to. Its first argument is the game."""

    def __init__(self, published: Callable[P, R]) -> None:
        self.published = published
        update_wrapper(self, published)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        rules = cast(_HasRules, args[0]).rules
        value: R = rules.replacements.get(self, self.published)(*args, **kwargs)
        for amendment in rules.amendments.get(self, ()):
            value = amendment(value, *args, **kwargs)
        return value


def point(rule: Callable[P, R]) -> Point[P, R]:
    """Mark a function as a point. Its body is the published rule."""
    return Point(rule)


class Rules:
    """What one module adds to the game. Its methods are decorators."""

    def __init__(self) -> None:
        self.rolls: dict[str, Kind[Roll]] = {}
        self.prompts: dict[str, Kind[Prompt]] = {}
        self.added_settings: list[tuple[tuple[type, ...], type[Settings]]] = []
        self.replacements: dict[object, Callable[..., Any]] = {}
        self.amendments: dict[object, list[Callable[..., Any]]] = defaultdict(list)

    def roll(self, kind: RollKindT) -> RollKindT:
        """Add a kind of roll, or replace an earlier one with the same id."""
        self.rolls[kind.id] = kind()
        return kind

    def prompt(self, kind: PromptKindT) -> PromptKindT:
        """Add a kind of prompt, or replace an earlier one with the same id."""
        self.prompts[kind.id] = kind()
        return kind

    def settings(self, *kinds: type) -> Callable[[SettingsT], SettingsT]:
        """Declare the keys that this module adds to these kinds, and to their subclasses."""

        def register(model: SettingsT) -> SettingsT:
            self.added_settings.append((kinds, model))
            return model

        return register

    def settings_of(self, kind: Kind[Roll] | Kind[Prompt]) -> list[type[Settings]]:
        """Every model that declares keys for this kind."""
        added = (model for kinds, model in self.added_settings if isinstance(kind, kinds))
        common = RollSettings if kind in self.rolls.values() else CommonSettings
        return [common, kind.settings, *added]

    def replace(self, point: Point[P, R]) -> Callable[[Callable[P, R]], Callable[P, R]]:
        """Run in place of the published rule, which stays in reach as `point.published`."""

        def register(rule: Callable[P, R]) -> Callable[P, R]:
            self.replacements[point] = rule
            return rule

        return register

    def amend(
        self, point: Point[P, R]
    ) -> Callable[[Callable[Concatenate[R, P], R]], Callable[Concatenate[R, P], R]]:
        """Take the point's value so far, then its arguments, and give a new value."""

        def register(rule: Callable[Concatenate[R, P], R]) -> Callable[Concatenate[R, P], R]:
            self.amendments[point].append(rule)
            return rule

        return register

    def after(self, point: Point[P, R]) -> Callable[[Callable[P, None]], Callable[P, None]]:
        """Do something more once the point has run."""

        def register(rule: Callable[P, None]) -> Callable[P, None]:
            def follow(value: R, /, *args: P.args, **kwargs: P.kwargs) -> R:
                rule(*args, **kwargs)
                return value

            self.amendments[point].append(follow)
            return rule

        return register

    def include(self, other: "Rules") -> None:
        """Merge in another module's rules. Its kinds and replacements win over earlier ones."""
        self.rolls |= other.rolls
        self.prompts |= other.prompts
        self.added_settings += other.added_settings
        self.replacements |= other.replacements
        for key, amendments in other.amendments.items():
            self.amendments[key] += amendments
