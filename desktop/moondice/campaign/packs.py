"""Reading content packs, and saying where one is wrong."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from moondice.rules.content_checks import BAD_PACK, hint
from moondice.rules.core.table.homebrew import add_pack
from moondice.rules.engine.game import Draft
from moondice.rules.engine.moves import move_kind
from moondice.rules.errors import SchemaError
from moondice.rules.faults import MISSING, UNKNOWN, faults_of
from moondice.rules.model.pack import Pack

# These packs load first, since the others build on them. The rest follow by name.
_FOUNDATIONS = ("srd.toml", "playbooks.toml", "spirits.toml", "crews.toml")
_PASTED = {
    "“”‘’": ' Use straight quotes, like ".',
    "\xa0": " That is a no-break space: type an ordinary one.",
    "`": " Leave out the ``` lines.",
}


@cache
def shipped_packs() -> tuple[Pack, ...]:
    """The packs that are installed with the app. It runs without any of them."""
    folder = files("moondice_resources") / "packs"
    found = {one.name: one for one in folder.iterdir()} if folder.is_dir() else {}
    names = dict.fromkeys((*_FOUNDATIONS, *sorted(found)))
    return tuple(
        read_pack(found[name].read_text(encoding="utf-8"), name)
        for name in names
        if name in found and name.endswith(".toml")
    )


def read_pack(text: str, source: str) -> Pack:
    """Check a pack's shape. `source` names its file in any message."""
    try:
        data = tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        reason = f"{error}.{_likely_cause(text, str(error))}"
        raise SchemaError(f"{source} is not valid TOML: {reason}", BAD_PACK) from None
    except (RecursionError, ValueError):
        raise SchemaError(f"{source} has a value too large or deep to read.", BAD_PACK) from None
    try:
        return Pack.from_data({**data, "id": "pack-0"})
    except ValidationError as error:
        fault = faults_of(error)[0]
        reason = "this key is needed." if fault.reason == MISSING else f"{fault.reason}."
        if fault.reason == UNKNOWN:
            key = str(fault.path[-1])
            reason += hint(key, _known_keys() - {key})
        raise SchemaError(f"{source}: {_location(data, fault.path)}: {reason}", BAD_PACK) from None


@move_kind
def import_pack(draft: Draft, text: str, source: str) -> None:
    """The move that adds a pack's text to the campaign."""
    pack = read_pack(text, source)
    try:
        add_pack(draft, pack)
    except SchemaError as error:
        raise SchemaError(f"{source}: {error}", error.code) from None


def _likely_cause(text: str, error: str) -> str:
    """Text copied from a web page or a word processor goes wrong in ways that are hard to see."""
    found = re.search(r"at line (\d+), column (\d+)", error)
    lines = text.removeprefix("\ufeff").split("\n")
    letter = lines[int(found[1]) - 1][int(found[2]) - 1 :][:1] if found else ""
    return next((cause for letters, cause in _PASTED.items() if letter and letter in letters), "")


def _known_keys() -> set[str]:
    schema = Pack.model_json_schema()
    return {key for one in (schema, *schema["$defs"].values()) for key in one.get("properties", ())}


def _location(data: Any, path: tuple[int | str, ...]) -> str:
    """A fault's place in a pack. Entries are given by name, which is easier to find than number."""
    where = ""
    for key in path:
        try:
            data = data[key]
        except (LookupError, TypeError):
            data = None
        if isinstance(key, str):
            where += (", " if where.endswith(("”", ")")) else "." if where else "") + key
        else:
            name = data.get("name") if isinstance(data, dict) else None
            where += f" “{name}”" if name else f" (number {key + 1})"
    return where
