"""Reading a campaign without holding it, and checking that it is whole."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from moondice.campaign.disk_file import DiskFile
from moondice.campaign.file import CampaignFile, picture_key
from moondice.campaign.journal import read_entries
from moondice.campaign.migrations import migrate
from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.engine.game import Game
from moondice.rules.engine.prompts import show_prompt, waiting
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.slots import character_badges
from moondice.rules.frozen import Entity, Id
from moondice.rules.sheets.campaign import MANY, Campaign
from moondice.rules.words import count

_QUOTED_ID = re.compile(rf'"((?:{"|".join(MANY)})-[0-9]+)"')


@contextmanager
def snapshot(path: Path) -> Iterator[CampaignFile]:
    """A copy in memory, of one instant and in today's format. The app may have the file open."""
    with closing(DiskFile.connect(path)) as file:
        data = file.image()
    with closing(CampaignFile.in_memory(path, data)) as copy:
        migrate(copy)
        yield copy


def mentioned_by(entity: Entity) -> list[Id]:
    """The other entities that this one points at."""
    ids = dict.fromkeys((*entity.needs(), *_QUOTED_ID.findall(entity.model_dump_json())))
    return [
        id
        for id in ids
        if id != entity.id and (id in entity.needs() or entity.without(id) != entity)
    ]


def loose_end(campaign: Campaign) -> str:
    """A reference to something that is not there; empty if there is none."""
    for entity in campaign.entities():
        for id in mentioned_by(entity):
            if campaign.get(id) is None:
                return f"“{entity.id}” points at “{id}”, which is missing"
    return ""


def fault_in(campaign: Campaign, pictures: Iterable[bytes]) -> str:
    """Why this campaign could not be played; empty if it can."""
    if fault := loose_end(campaign):
        return fault
    keys = {"", *map(picture_key, pictures)}
    for character in campaign.characters.values():
        if character.portrait not in keys:
            return f"the portrait of {character.name} is missing or garbled"
    game = Game(campaign, RULEBOOK)
    # A variant's state, and the settings of a roll or prompt, are checked only when they are used.
    try:
        for subject in campaign.characters:
            character_badges(game, game.character(subject))
        for subject in (prompt.id for prompt in waiting(game)):
            show_prompt(game, subject)
        if roll := campaign.roll:
            subject = roll.id
            roll_pool(game, roll)
    except (ValueError, LookupError):
        return f"“{subject}” holds something that the rules cannot use"
    return ""


def check_campaign(path: Path) -> str:
    with snapshot(path) as file:
        return check_records(file)


def check_records(file: CampaignFile) -> str:
    """Read every record. Gives a count of them, or raises `Damaged` at the first fault."""
    if file.value("PRAGMA integrity_check(1)") != "ok":
        raise file.damaged("an index does not match its table")
    campaign, entries = file.campaign(), read_entries(file)
    pictures = [data for (data,) in file.rows("SELECT CAST(data AS BLOB) FROM pictures")]
    if fault := fault_in(campaign, pictures):
        raise file.damaged(fault)
    for id, before, after in file.rows("SELECT entity, before, after FROM changes"):
        file.entities({id: before})
        file.entities({id: after})
    return summary(campaign, len(entries))


def summary(campaign: Campaign, entries: int) -> str:
    counts = [count(len(campaign.shelf(kind)), kind) for kind in ("character", "faction", "clock")]
    return ", ".join([*counts, count(entries, "journal entry", "journal entries")])
