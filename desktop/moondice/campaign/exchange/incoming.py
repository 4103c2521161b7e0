"""A file to import, read and checked before anything changes."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.characters import bring_in, read_party
from moondice.campaign.exchange.documents import check_nesting, read_document, too_deep
from moondice.campaign.exchange.factions import doubts, import_factions, read_factions
from moondice.campaign.exchange.whole import WholeCampaign
from moondice.campaign.open_campaign import OpenCampaign
from moondice.campaign.packs import import_pack
from moondice.campaign.storage.disk import read_text
from moondice.rules.engine.game import Game, Receipt, play
from moondice.rules.engine.moves import Move, move

NOTHING_NEW = "The campaign has all of this already."


@dataclass(frozen=True)
class Addition:
    """What a file would add to a campaign: all or nothing, and one step to undo."""

    move: Move
    pictures: tuple[bytes, ...] = ()
    warning: str = ""

    def preview(self, game: Game) -> Receipt:
        return play(game, self.move).receipt

    def add_to(self, campaign: OpenCampaign) -> Receipt:
        self.preview(campaign.game)
        for picture in self.pictures:
            campaign.put_picture(picture)
        return campaign.do(self.move).receipt


def read_import(path: Path) -> Addition | WholeCampaign:
    match path.suffix.lower():
        case ".json":
            document = read_document(path)
            if document.holds == "campaign":
                return WholeCampaign(document)
            return Addition(move(bring_in, read_party(document)), tuple(document.pictures))
        case ".csv" | ".tsv" | ".txt":
            sheet = read_factions(path)
            return Addition(move(import_factions, path, sheet), warning=doubts(sheet))
        case ".toml":
            return Addition(move(import_pack, _pack_text(path), path.name))
    raise CampaignError(
        f"{path.name} cannot be imported. Moondice reads .json, .csv (factions) and .toml (packs)."
    )


def _pack_text(path: Path) -> str:
    text = read_text(path)
    # The parser would take minutes over a key with thousands of dots.
    if re.search(r"(?m)^[ \t\[]*+(?:[\w\"'-]++ *+\. *+){101}", text):
        raise too_deep(path)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep(path) from None
    except ValueError:
        return text  # Reading it as a pack says where the mistake is.
    check_nesting(path, data)
    return text
