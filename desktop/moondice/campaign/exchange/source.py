"""Reading a JSON file, and the protocol for modules that read other tools' JSON."""

import json
import re
from dataclasses import dataclass
from typing import Any, Protocol

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.found import Found
from moondice.campaign.exchange.limits import check_nesting, too_deep
from moondice.rules.engine.game import Game

_NOT_SPACE = re.compile(r"\S")


@dataclass(frozen=True)
class JsonFile:
    """A file's JSON objects: its only one, those of its list, or one from each of its lines."""

    name: str
    records: list[dict[str, Any]]


class Format(Protocol):
    """A module in `formats`, listed in `formats.known`."""

    def recognises(self, source: JsonFile) -> bool:
        """Whether the content shows that this tool made the file, even if for another game."""

    def read(self, source: JsonFile, game: Game) -> Found:
        """`game` supplies the packs. Raises `CampaignError` to refuse, say, another game's file."""


def read_json(name: str, text: str) -> JsonFile:
    values = _values(name, text)
    for value in values:
        check_nesting(name, value)
    records = [one for value in values for one in (value if type(value) is list else [value])]
    return JsonFile(name, records if all(type(one) is dict for one in records) else [])


def _values(name: str, text: str) -> list[Any]:
    """Every JSON value in the text, one after another."""

    def unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
        data: dict[str, object] = {}
        for key, value in pairs:
            if key in data:
                raise CampaignError(f"{name}, at {key[:120]}: this key is given twice.")
            data[key] = value
        return data

    def no_constant(constant: str) -> None:
        raise CampaignError(f"{name} holds {constant}, which is not a number.")

    decoder = json.JSONDecoder(object_pairs_hook=unique, parse_constant=no_constant)
    values, at = [], 0
    try:
        while start := _NOT_SPACE.search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
    except RecursionError:
        raise too_deep(name) from None
    except json.JSONDecodeError as error:
        where = f"{name}, line {error.lineno}, column {error.colno}"
        raise CampaignError(f"{where}: this is not JSON ({error.msg.lower()}).") from error
    except CampaignError:
        raise
    except ValueError as error:
        raise CampaignError(f"{name} holds a number with too many digits.") from error
    return values
