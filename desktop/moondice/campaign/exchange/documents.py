"""What the JSON of a campaign and of a character have in common."""

import base64
import binascii
import io
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import ValidationError

from moondice.campaign.errors import CampaignError, TooNew
from moondice.campaign.storage import schema
from moondice.campaign.storage.file import CampaignFile, picture_key
from moondice.campaign.storage.migrations import MALFORMED, convert
from moondice.campaign.storage.migrations.stored import Data, StoredCampaign
from moondice.rules.faults import faults_of
from moondice.rules.frozen import Entity, Frozen, Id
from moondice.rules.model.campaign import MANY, SINGLES, type_of

M = TypeVar("M", bound=Frozen)
Holds = Literal["campaign", "character"]

_ID = re.compile("|".join([*SINGLES, *(f"{kind}-[1-9][0-9]{{0,8}}" for kind in MANY)]))


@dataclass(frozen=True)
class Document:
    """A file's contents, checked and in today's format."""

    path: Path
    holds: Holds
    entities: dict[Id, Entity]
    pictures: list[bytes]
    journal: list[Any]


def write_document(
    file: CampaignFile, holds: Holds, entities: Iterable[Entity], **more: object
) -> bytes:
    sheets = {one.id: one.to_data() for one in entities}
    for sheet in sheets.values():
        del sheet["id"]
    text = json.dumps(sheets)
    head = {"moondice": holds, "format": schema.FORMAT}
    whole = {**head, "entities": sheets, **more, "pictures": {}}
    # Write the pictures one by one: `json.dumps` would hold each in memory several times over.
    out = io.BytesIO()
    out.write(json.dumps(whole, ensure_ascii=False, indent=1).removesuffix("}\n}").encode())
    keys = sorted(key for key in file.picture_keys() if key in text)
    for key in keys:
        out.write(f'\n  {json.dumps(key)}: "'.encode() + base64.b64encode(file.picture(key) or b""))
        out.write(b'"\n ' if key == keys[-1] else b'",')
    out.write(b"}\n}\n")
    return out.getvalue()


def read_document(path: Path, data: Data) -> Document:
    if data.get("moondice") not in ("campaign", "character"):
        raise CampaignError(f"{path.name} is not a campaign or character exported by Moondice.")
    format = data.get("format")
    if not isinstance(format, int | float) or format < 1 or format % 1:
        raise mistake(path, "format", "it should be a whole number, from 1")
    if format > schema.FORMAT:
        raise TooNew(f"{path.name} was exported by a newer Moondice. Update Moondice to read it.")
    if unknown := data.keys() - {"moondice", "format", "entities", "journal", "pictures"}:
        raise mistake(path, min(unknown), "there is no such key")
    sheets, journal = data.get("entities"), data.get("journal", [])
    if not isinstance(sheets, dict) or not all(isinstance(one, dict) for one in sheets.values()):
        raise mistake(path, "entities", "it should hold an object for each id")
    if not isinstance(journal, list):
        raise mistake(path, "journal", "it should be a list")
    sheets = {id: {**sheet, "id": id} for id, sheet in sheets.items()}
    stored = StoredCampaign(sheets, journal, whole=data["moondice"] == "campaign")
    try:
        convert(stored, int(format))
    except MALFORMED as error:
        raise CampaignError(f"{path.name} is not as format {format} should be.") from error
    entities = {id: _entity(path, id, sheet) for id, sheet in stored.entities.items()}
    return Document(path, data["moondice"], entities, _pictures(path, data), stored.journal)


def mistake(path: Path, key: str, cause: str) -> CampaignError:
    return CampaignError(f"{path.name}, at {key[:120]}: {cause}.")


def validated(path: Path, key: str, model: type[M], data: object) -> M:
    try:
        return model.from_json(json.dumps(data))
    except ValidationError as error:
        fault = faults_of(error)[0]
        raise mistake(path, ".".join([key, *map(str, fault.path)]), fault.reason) from error


def _entity(path: Path, id: Id, sheet: Data) -> Entity:
    if not _ID.fullmatch(id):
        raise mistake(path, f"entities.{id}", "an id is like “crew” or “clock-3”")
    return validated(path, f"entities.{id}", type_of(id), sheet)


def _pictures(path: Path, data: Data) -> list[bytes]:
    try:
        pictures = {key: base64.b64decode(text) for key, text in data.get("pictures", {}).items()}
    except (AttributeError, TypeError, ValueError, binascii.Error) as error:
        raise mistake(path, "pictures", "each should be Base64 text under its key") from error
    for key, picture in pictures.items():
        if picture_key(picture) != key:
            raise mistake(path, f"pictures.{key}", "the picture does not match its key")
    return list(pictures.values())
