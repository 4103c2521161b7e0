"""Making campaign files."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from moondice.campaign.errors import CampaignError
from moondice.campaign.rulebook import RULEBOOK, switch_on_defaults
from moondice.campaign.sample import sample_campaign, sample_map
from moondice.campaign.storage.disk import write_new
from moondice.campaign.storage.file import CampaignFile
from moondice.rules.engine.game import Game, play
from moondice.rules.model.campaign import Campaign
from moondice.rules.model.table import Table

EDITIONS = ("published", "quick-start")


def create_campaign(path: Path | str, sample: bool = False, edition: str = "published") -> None:
    """Make a new file, empty or with the sample crew. An existing file is never replaced."""
    path = Path(path)
    if edition not in EDITIONS:
        raise CampaignError(f"The edition is {' or '.join(EDITIONS)}, not “{edition}”.")
    name = path.stem.encode(errors="replace").decode()
    campaign = sample_campaign(edition) if sample else Campaign(table=Table(name=name))
    campaign = play(Game(campaign, RULEBOOK), switch_on_defaults, edition).campaign
    create_from(path, campaign, [sample_map()] if sample else [])


def create_from(path: Path, campaign: Campaign, pictures: Iterable[bytes] = ()) -> None:
    with closing(CampaignFile.holding(path, campaign)) as file:
        with file.transaction():
            for picture in pictures:
                file.put_picture(picture)
        write_new(path, file.image())
