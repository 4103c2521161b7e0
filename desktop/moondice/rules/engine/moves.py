"""A move is data: the name of a registered rule, and its checked arguments.

So it can be compared, logged, and sent as JSON by a front end.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, update_wrapper
from inspect import Parameter, Signature, signature
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from pydantic import GetCoreSchemaHandler, ValidationError, create_model
from pydantic_core import CoreSchema, core_schema

from moondice.rules.engine.game import Draft
from moondice.rules.engine.points import Point
from moondice.rules.errors import RuleError
from moondice.rules.faults import explain
from moondice.rules.frozen import Frozen
from moondice.rules.words import capital

P = ParamSpec("P")
R_co = TypeVar("R_co", covariant=True)
R = TypeVar("R")

_KINDS: dict[str, "MoveKind[..., object]"] = {}


class MoveKind(Generic[P, R_co]):
    """A rule that can be asked for by name. Other rules go on calling it as a function."""

    def __init__(self, rule: Callable[P, R_co]) -> None:
        update_wrapper(self, rule)
        self._rule = rule
        self.name = f"{rule.__module__.rpartition('.')[2]}.{rule.__name__.lstrip('_')}"
        if _KINDS.setdefault(self.name, self) is not self:
            raise TypeError(f"Two moves are called {self.name}.")

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R_co:
        return self._rule(*args, **kwargs)

    @cached_property
    def _signature(self) -> Signature:
        """The rule's signature, without its first parameter, the draft."""
        whole = signature(self._rule)
        return whole.replace(parameters=list(whole.parameters.values())[1:])

    @cached_property
    def model(self) -> type[Frozen]:
        """The model of its arguments, made from the rule's signature."""
        parameters = self._signature.parameters
        fields: dict[str, Any] = {name: _field(one) for name, one in parameters.items()}
        return create_model(self.name, __base__=Frozen, **fields)

    def arguments(self, *args: object, **kwargs: object) -> Frozen:
        return self.model.model_validate(self._signature.bind(*args, **kwargs).arguments)

    def play(self: "MoveKind[..., R]", draft: Draft, arguments: Frozen) -> R:
        bound = self._signature.bind_partial()
        bound.arguments.update(arguments)
        return self(draft, *bound.args, **bound.kwargs)


class MovePoint(Point[P, R], MoveKind[P, R]):
    """A move that is also a point, so that other rules can replace it or add to it."""

    def __init__(self, rule: Callable[P, R]) -> None:
        Point.__init__(self, rule)
        MoveKind.__init__(self, rule)


def move_kind(rule: Callable[P, R_co]) -> MoveKind[P, R_co]:
    """Register a rule under its module's name and its own, such as `rolling.open_roll`."""
    return MoveKind(rule)


def move_point(rule: Callable[P, R]) -> MovePoint[P, R]:
    return MovePoint(rule)


class _Sent(Frozen):
    """A move as JSON carries it, before its arguments have been checked."""

    name: str
    arguments: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)


@dataclass(frozen=True)
class Move:
    """One thing that somebody asks to happen."""

    name: str
    arguments: Frozen

    @property
    def kind(self) -> MoveKind[..., object]:
        return _KINDS[self.name]

    def __call__(self, draft: Draft) -> object:
        return self.kind.play(draft, self.arguments)

    def to_data(self) -> dict[str, Any]:
        return {"name": self.name, "arguments": self.arguments.to_data()}

    @classmethod
    def from_data(cls, data: object) -> Self:
        if isinstance(data, cls):
            return data
        sent = _Sent.from_data(data)
        if sent.name not in _KINDS:
            raise ValueError(f"there is no move called “{sent.name}”")
        # Strictly, so that neither `true` nor "3" is taken for a number.
        model, text = _KINDS[sent.name].model, json.dumps(sent.arguments)
        return cls(sent.name, model.model_validate_json(text, strict=True))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        """Lets a view, a request or another move hold a move."""
        as_data = core_schema.plain_serializer_function_ser_schema(cls.to_data)
        return core_schema.no_info_plain_validator_function(cls.from_data, serialization=as_data)


def move(
    kind: MoveKind[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs
) -> Move:
    try:
        return Move(kind.name, kind.arguments(*args, **kwargs))
    except ValidationError as error:
        raise RuleError(f"{capital(explain(error))}.") from error


@move_kind
def record(draft: Draft, text: str) -> None:
    """For an option that changes no sheet, and only goes into the journal."""
    draft.say(text)


def _field(parameter: Parameter) -> tuple[Any, Any]:
    wanted: Any = parameter.annotation
    if parameter.kind is Parameter.VAR_POSITIONAL:
        return tuple[wanted, ...], ()
    if parameter.kind is Parameter.VAR_KEYWORD:
        return dict[str, wanted], {}
    return wanted, ... if parameter.default is Parameter.empty else parameter.default
