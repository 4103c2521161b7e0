"""Telling what a file is from its content, and reading what can be read without a campaign."""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO

from pydantic import ValidationError

from moondice.campaign.errors import CampaignError, Unrecognised
from moondice.campaign.exchange import limits
from moondice.campaign.exchange.characters import bring_in, read_party
from moondice.campaign.exchange.documents import read_document
from moondice.campaign.exchange.found import Found
from moondice.campaign.exchange.names import quoted, some_of
from moondice.campaign.exchange.source import Format, JsonFile, read_json
from moondice.campaign.exchange.whole import WholeCampaign
from moondice.campaign.packs import import_pack
from moondice.campaign.storage.disk import NotText, decode, read_bytes
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import Move, move
from moondice.rules.faults import explain

_JSON = re.compile(r"\s*(\{|\[[\s\[]*+[{\]])")
_TOML = re.compile(
    r"(\s*+#.*+)*+\s*+(\[\[?[\w. -]++\]\]?\s*?(\n|#)|(?!sep=)[\w.-]++ *= *[\"'\[\d])"
)
_FENCED = re.compile(r"\s*```json\n(.*)```\s*", re.DOTALL)
_OUR_OWN = re.compile(rb'\W*"moondice"')
_LOOKS = {
    "image/": "a picture",
    "audio/": "a sound",
    "video/": "a film",
    "pdf": "a PDF, whose boxes cannot be read",
    "sqlite": "a database. If it is a Moondice campaign, open it instead",
    "zip": "a packed file. Unpack it first",
}


@dataclass(frozen=True)
class Pasted:
    """What was pasted or piped in, and so has no file."""

    data: bytes
    name: str = "the pasted text"


Given = Path | Pasted


@dataclass(frozen=True)
class Own:
    """A pack or a character in Moondice's own format, and the move that adds it."""

    move: Move
    is_pack: bool = False
    pictures: tuple[bytes, ...] = ()


# A spreadsheet or another tool's file: a function that reads it using a game's packs and names.
Foreign = Callable[[Game], Found]


@dataclass(frozen=True)
class Contents:
    """One file, read."""

    name: str
    holds: WholeCampaign | Own | Foreign
    assumed: str = ""  # its encoding, if that is only a guess


def size_of(given: Given) -> int:
    with suppress(OSError):
        return given.stat().st_size if isinstance(given, Path) else len(given.data)
    return 0  # The error is reported later, when the file is read.


def _most_bytes(start: bytes) -> int:
    return limits.MOST_OWN_BYTES if _OUR_OWN.match(start) else limits.MOST_BYTES


def piped(stream: BinaryIO) -> Pasted:
    """Reads no further than it takes to show that the stream is past its limit."""
    data = stream.read(limits.MOST_BYTES + 1)
    if len(data) > limits.MOST_BYTES:
        data += stream.read(_most_bytes(data[:200]) + 1 - len(data))
    return Pasted(data, "standard input")


def check_size(given: Given) -> None:
    size = size_of(given)
    if size > limits.MOST_BYTES:
        start = read_bytes(given, 200) if isinstance(given, Path) else given.data[:200]
        if size > (most := _most_bytes(start)):
            raise limits.past_limit(given.name, f"{most // limits.MB:,} MB")


def read_contents(given: Given, encoding: str = "") -> Contents:
    # The readers are loaded with the first file, since they would slow every launch.
    from moondice.campaign.exchange.spreadsheets import grids
    from moondice.campaign.exchange.spreadsheets.reading import read_spreadsheet

    name = given.name.encode(errors="replace").decode()
    data = read_bytes(given) if isinstance(given, Path) else given.data
    if grids.may_be_workbook(data):
        if (sheets := grids.workbook_grids(name, data)) is None:
            looks = "a document, a ZIP file or a damaged workbook"
            raise Unrecognised(f"{name} looks like {looks}. Unpack a ZIP file first.")
        return Contents(name, partial(read_spreadsheet, name, sheets))
    try:
        decoded = decode(name, data, encoding)
    except NotText as error:
        looks = next((words for part, words in _LOOKS.items() if part in error.mime_type), "")
        raise Unrecognised(f"{error} It looks like {looks or 'a program’s own data'}.") from None
    return Contents(name, _read_text(name, decoded.text), decoded.assumed)


def _read_text(name: str, text: str) -> WholeCampaign | Own | Foreign:
    """Goes by the content. The suffix only breaks a tie, or picks the error for a broken file."""
    from moondice.campaign.exchange.spreadsheets import grids
    from moondice.campaign.exchange.spreadsheets.reading import NO_HEADER, read_spreadsheet
    from moondice.campaign.exchange.spreadsheets.tables import find_delimiter

    suffix = Path(name).suffix.lower()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if _JSON.match(text):
        return _read_records(read_json(name, text))
    if (delimiter := find_delimiter(name, text)) and not (suffix == ".toml" and _TOML.match(text)):
        return partial(read_spreadsheet, name, [grids.text_grid(name, text, delimiter)])
    if suffix == ".toml" or _TOML.match(text):
        return Own(move(import_pack, _pack_text(name, text), name), is_pack=True)
    if suffix == ".json" and text.strip():
        return _read_records(read_json(name, text))
    if text.lstrip().startswith(("<", "%PDF")):
        raise Unrecognised(f"{name} looks like a web page, XML or a PDF.")
    looks = "looks like plain text" if text.strip() else "is empty"
    raise Unrecognised(f"{name} {looks}, with {NO_HEADER}.")


def _read_records(source: JsonFile) -> WholeCampaign | Own | Foreign:
    first = source.records[0] if source.records else {}
    if "moondice" in first:
        if source.records[1:]:
            raise CampaignError(f"{source.name} holds several exports. Give each its own file.")
        document = read_document(Path(source.name), first)
        if document.holds == "campaign":
            return WholeCampaign(document)
        return Own(move(bring_in, read_party(document)), pictures=tuple(document.pictures))
    # Imported here, since the formats' many pydantic models would slow every launch.
    from moondice.campaign.exchange.formats.known import FORMATS

    for format in FORMATS:
        if source.records and format.recognises(source):
            return partial(_read_format, format, source)
    if "attribs" in first or "schema_version" in first:
        looks = "an export from Roll20"
    else:
        keys = f", with the keys {some_of(map(quoted, first))}" if first else ""
        looks = f"JSON from another tool{keys}"
    raise Unrecognised(
        f"{source.name} is not a campaign or character that Moondice knows. It looks like {looks}."
    )


def _read_format(format: Format, source: JsonFile, game: Game) -> Found:
    try:
        return format.read(source, game)
    except ValidationError as error:
        raise CampaignError(f"{source.name} cannot be read: {explain(error)}.") from error
    except CampaignError as error:
        raise Unrecognised(str(error)) from error


def _pack_text(name: str, text: str) -> str:
    # tomllib would take minutes over a key with thousands of dots.
    if re.search(r"(?m)^[ \t\[]*+(?:[\w\"'-]++ *+\. *+){101}", text):
        raise limits.too_deep(name)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise limits.too_deep(name) from None
    except ValueError:
        return text  # Reading it as a pack says where the mistake is.
    limits.check_nesting(name, data)
    return text
