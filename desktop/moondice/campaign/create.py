"""Making campaign files."""

import os
from contextlib import closing
from pathlib import Path

from moondice.campaign.errors import CampaignError
from moondice.campaign.file import CampaignFile, dump
from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.sample import sample_campaign
from moondice.rules.engine.game import Draft, Game, play
from moondice.rules.sheets.campaign import Campaign
from moondice.rules.sheets.table import Table

EDITIONS = ("published", "quick-start")


def create_campaign(path: Path | str, sample: bool = False, edition: str = "published") -> None:
    """Never overwrites."""
    path = Path(path)
    if edition not in EDITIONS:
        raise CampaignError(f"The edition is {' or '.join(EDITIONS)}, not “{edition}”.")
    campaign = sample_campaign(edition) if sample else Campaign(table=Table(name=path.stem))
    create_from(path, play(Game(campaign, RULEBOOK), _switch_on_defaults, edition).campaign)


def create_from(path: Path, campaign: Campaign) -> None:
    with closing(CampaignFile.blank(path)) as file:
        with file.transaction():
            file.put({entity.id: dump(entity) for entity in campaign.entities()})
        write_new(path, file.db.serialize())


def _switch_on_defaults(draft: Draft, edition: str) -> None:
    for variant in RULEBOOK.variants.values():
        if (variant.by_default or variant.id == edition) and variant.id not in draft.table.variants:
            draft.put(draft.table.but(variants=(*draft.table.variants, variant.id)))
            if variant.switched_on:
                variant.switched_on(draft)


def write_new(path: Path, data: bytes) -> None:
    """Make a file that was not there, whole or not at all."""
    try:
        with path.open("xb", buffering=0) as new:
            try:
                rest = memoryview(data)
                while rest:
                    rest = rest[new.write(rest) :]
                os.fsync(new.fileno())
            except OSError:
                new.close()
                path.unlink()
                raise
    except FileExistsError:
        raise CampaignError(f"{path} already exists. Choose another name.") from None
    except FileNotFoundError:
        raise CampaignError(f"There is no folder {path.parent}. Make it first.") from None
    except OSError as error:
        raise CampaignError(f"{path} cannot be made: {error.strerror}.") from error
