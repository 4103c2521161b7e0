"""A JSON file from another tool, and what a module must offer in order to read one."""

from dataclasses import dataclass
from typing import Any, Protocol

from moondice.campaign.exchange.found import Found
from moondice.rules.engine.game import Game


@dataclass(frozen=True)
class Source:
    """A file's JSON objects: its only one, those of its list, or one from each of its lines."""

    name: str
    records: list[dict[str, Any]]


class Format(Protocol):
    """A module in `formats`, listed in `formats.known`."""

    def recognises(self, source: Source) -> bool:
        """Whether the file is this tool's, judged by its content, and for whatever game."""

    def read(self, source: Source, game: Game) -> Found:
        """`game` is for its packs. Raises `CampaignError` to refuse, as for another game's file."""
