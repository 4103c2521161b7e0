"""Models of other tools' JSON, where a number may be 3, "3", [3] or {"value": 3}."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
)
from pydantic_core import PydanticUseDefault

from moondice.campaign.exchange.found import Found
from moondice.campaign.exchange.html_text import plain_text
from moondice.campaign.exchange.names import some_of
from moondice.rules.frozen import clamp

# A terminal's colour codes, control characters, and lone surrogates, which JSON allows.
_NOT_TEXT = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def _unreadable(value: object, info: ValidationInfo) -> None:
    if info.context is not None:
        info.context.append(f"{str(info.field_name).replace('_', ' ')} ({value!r:.40})")


def _bare(value: object) -> object:
    if isinstance(value, dict) and "value" in value:
        return _bare(value["value"])
    if isinstance(value, list):
        # A form can save a row of radio buttons as a list, with null for those that are off.
        given = [one for one in value if one not in (None, "")]
        return value if len(given) > 1 else _bare(given[0]) if given else None
    return value


def _number(value: object, info: ValidationInfo) -> int | None:
    value = _bare(value)
    if value is None or value is False or not str(value).strip():
        return None
    if whole := re.fullmatch(r"([+-]?\d{1,9})(\.0*)?", str(value).strip()):
        return int(whole[1])
    _unreadable(value, info)
    return None


def _text(value: object) -> str:
    value = _bare(value)
    if isinstance(value, dict | list):
        raise ValueError("it should be text")
    if value is None or value is False:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # Some numbers stand for a name, such as a playbook's.
    return unicodedata.normalize("NFC", _NOT_TEXT.sub("", str(value)))


def _ticked(value: object) -> bool:
    value = _bare(value)
    return bool(value) and str(value).strip().casefold() not in ("0", "false")


def _several(value: object) -> object:
    """A list may be saved as an object keyed by index or id, or as its only entry."""
    if isinstance(value, dict):
        value = list(value.values())
    return [one for one in value if one] if isinstance(value, list) else [value]


def _then(tidy: Callable[[str], str]) -> BeforeValidator:
    return BeforeValidator(lambda value: tidy(_text(value)))


T = TypeVar("T")
Number = Annotated[int | None, BeforeValidator(_number)]
Tick = Annotated[bool, BeforeValidator(_ticked)]
Plain = Annotated[str, _then(str.strip)]
Html = Annotated[str, _then(plain_text)]
Line = Annotated[str, _then(lambda text: " ".join(plain_text(text).split()))]
Several = Annotated[tuple[T, ...], BeforeValidator(_several)]


class Loose(BaseModel):
    """Part of another tool's file. A field that is empty or unreadable takes its default."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    # Keys whose text the other tool works out for itself, so that nothing is lost with them.
    derived: ClassVar[tuple[str, ...]] = ()

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(
        cls, value: object, parse: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> object:
        if value not in (None, "", [], {}):
            try:
                return parse(value)
            except ValidationError:
                _unreadable(value, info)
        raise PydanticUseDefault

    def unknown_text(self) -> list[str]:
        """The keys that hold text which the model has no field for."""
        extra = self.model_extra or {}
        written = (key for key, value in extra.items() if isinstance(value, str) and value.strip())
        return [key for key in written if key not in self.derived]


L = TypeVar("L", bound=Loose)


@dataclass
class Subject:
    """One character, crew or faction being read. Its remarks are prefixed with its name."""

    found: Found
    name: str
    notes: list[str] = field(default_factory=list)  # what its sheet has no other place for

    def guessed(self, text: str) -> None:
        self.found.guessed(f"{self.name}: {text}.")

    def left_out(self, text: str) -> None:
        self.found.left_out(f"{self.name}: {text}.")

    def noted(self, what: str, value: object) -> None:
        """Keep something in the notes, and say so."""
        self.notes.append(f"{what}: {value}")
        self.guessed(f"“{what}: {value}” has no place on the sheet, and is kept in the notes")

    def parse(self, model: type[L], data: dict[str, Any]) -> L:
        unreadable: list[str] = []
        parsed = model.model_validate(data, context=unreadable)
        if unreadable:
            self.left_out(f"{some_of(unreadable)} could not be read")
        return parsed

    def parse_sheet(self, model: type[L], data: dict[str, Any]) -> L:
        """As `parse`, and it reports any text under a key that the model does not know."""
        parsed = self.parse(model, data)
        if unknown := parsed.unknown_text():
            self.left_out(f"Moondice has no field for {some_of([f'“{key}”' for key in unknown])}")
        return parsed

    def within(self, what: str, value: int | None, high: int, low: int = 0) -> int:
        kept = clamp(value or 0, low, high)
        if value is not None and kept != value:
            self.guessed(f"{what} {value} is outside {low} to {high}, and is taken as {kept}")
        return kept
