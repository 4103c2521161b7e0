"""Pydantic's account of why data does not fit a model, put into plain words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from moondice.rules.errors import RuleError
from moondice.rules.words import capital, count

UNKNOWN = "there is no such key"
MISSING = "it is missing"

# What a value should be, by the first word of pydantic's type of error.
_NOUNS = {
    "bool": "true or false",
    "datetime": "a date and time, with its time zone",
    "timezone": "a date and time, with its time zone",
    "dict": "a table of keys and values",
    "model": "a table of keys and values",
    "float": "a number",
    "int": "a whole number",
    "list": "a list, in [ ]",
    "tuple": "a list, in [ ]",
    "string": "text",
}


class Fault(NamedTuple):
    """One wrong value: the keys and indexes that lead to it, and what is wrong with it."""

    path: tuple[str | int, ...]
    reason: str


def faults_of(error: ValidationError) -> list[Fault]:
    """Unknown keys come first, since a misspelt key is also reported as a missing one."""
    faults = [
        Fault(tuple(key for key in one["loc"] if key != "[key]"), _reason(one))
        for one in error.errors()
    ]
    return sorted(faults, key=lambda fault: fault.reason != UNKNOWN)


def explain(error: ValidationError) -> str:
    """The first fault, as in “stress: it should be a whole number, 0 or more”."""
    fault = faults_of(error)[0]
    subject = " ".join(map(str, fault.path)).replace("_", " ") or error.title
    return f"{subject}: {fault.reason}"


@contextmanager
def refusing_bad_values() -> Iterator[None]:
    """Turn a value that fits no model into a refusal that a person can read."""
    try:
        yield
    except ValidationError as error:
        raise RuleError(f"{capital(explain(error))}.") from error


def _reason(error: ErrorDetails) -> str:
    limits = error.get("ctx", {})
    match error["type"]:
        case "extra_forbidden":
            return UNKNOWN
        case "missing":
            return MISSING
        case "json_invalid":
            return "it is garbled, nested too deeply, or holds a broken character"
        case "value_error":
            return str(limits["error"])
        case "too_short" | "string_too_short":
            return "it should not be empty"
        case "too_long":
            return f"it should have at most {count(limits['max_length'], 'item')}"
        case "string_too_long":
            return f"it should have at most {count(limits['max_length'], 'letter')}"
        case "literal_error" | "enum":
            return "it should be " + re.sub(r"'(.*?)'", r"“\1”", limits["expected"])
    if noun := _NOUNS.get(error["type"].partition("_")[0]):
        return f"it should be {noun}"
    return error["msg"].replace("Input", "it", 1)
