"""The whole campaign as JSON: sheets, journal and portraits. The undo history is left out."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from pydantic import AwareDatetime

from moondice.campaign.check import summary
from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.documents import Document, validated, write_document
from moondice.campaign.history.journal import Entry, add_entry, read_entries
from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.storage.consistency import fault_in
from moondice.campaign.storage.disk import write_new
from moondice.campaign.storage.file import CampaignFile
from moondice.rules.engine.game import Game, Receipt, play, tidy
from moondice.rules.frozen import Frozen, whole
from moondice.rules.model.campaign import Campaign


class _ExportedEntry(Frozen):
    when: AwareDatetime
    evening: Annotated[int, whole(0, 2**63 - 1)] = 0
    score: str = ""
    undone: bool = False
    superseded: bool = False
    receipt: Receipt


def campaign_json(file: CampaignFile) -> bytes:
    entries = reversed(read_entries(file))
    kept = _ExportedEntry.model_fields
    journal = [
        _ExportedEntry(**{key: getattr(one, key) for key in kept}).to_data() for one in entries
    ]
    return write_document(file, "campaign", file.campaign().entities(), journal=journal)


class WholeCampaign:
    """An exported campaign, read and found sound."""

    def __init__(self, document: Document) -> None:
        self.assumed = ""  # its file's encoding, if that is only a guess
        self._pictures = document.pictures
        self.campaign = Campaign.of(document.entities.values())
        if fault := fault_in(self.campaign, self._pictures):
            raise CampaignError(f"{document.path.name}: {fault}.")
        self.campaign = play(Game(self.campaign, RULEBOOK), tidy).campaign
        self._journal = [
            Entry(0, **dict(validated(document.path, f"journal.{index}", _ExportedEntry, data)))
            for index, data in enumerate(document.journal)
        ]

    @property
    def summary(self) -> str:
        return summary(self.campaign, len(self._journal))

    def create(self, path: Path) -> None:
        """Write it as a new campaign file. An existing file is never replaced."""
        with closing(CampaignFile.holding(path, self.campaign)) as file:
            with file.transaction():
                for entry in self._journal:
                    add_entry(file, entry)
                for picture in self._pictures:
                    file.put_picture(picture)
            write_new(path, file.image())
