"""This machine's settings, apart from any campaign: one JSON file of named sections."""

import json
import logging
from pathlib import Path
from typing import Any, Self, TypeVar

from platformdirs import user_config_path
from pydantic import ValidationError

from moondice.campaign.errors import CampaignError
from moondice.campaign.storage.disk import write_over
from moondice.rules.faults import faults_of
from moondice.rules.frozen import Frozen

Section = TypeVar("Section", bound=Frozen)

log = logging.getLogger(__name__)


class Prefs:
    """This machine's settings. A file that cannot be read or written never stops play."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._sections: dict[str, Any] = {}
        try:
            self._sections = dict(json.loads(path.read_bytes()))
        except FileNotFoundError:
            pass
        except (OSError, ValueError, TypeError, RecursionError) as error:
            log.warning("Ignoring the settings in %s: %s", path, error)

    @classmethod
    def of_this_user(cls) -> Self:
        return cls(user_config_path("moondice") / "settings.json")

    def has(self, name: str) -> bool:
        """Whether the section has ever been set."""
        return name in self._sections

    def get(self, name: str, model: type[Section]) -> Section:
        """The section, with the model's default for each key that is missing or unreadable."""
        data = self._sections.get(name)
        while isinstance(data, dict):
            try:
                return model.from_data(data)
            except ValidationError as error:
                bad = data.keys() & {fault.path[0] for fault in faults_of(error) if fault.path}
                if not bad:
                    break
                log.warning("Ignoring %s in the %s settings", ", ".join(sorted(bad)), name)
                data = {key: value for key, value in data.items() if key not in bad}
        return model.model_construct()  # defaults need no checking

    def set(self, name: str, section: Frozen) -> None:
        if (data := section.to_data()) == self._sections.get(name):
            return
        self._sections[name] = data
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_over(self.path, json.dumps(self._sections, indent=2).encode())
        except (OSError, CampaignError) as error:
            log.warning("Cannot keep settings in %s: %s", self.path, error)
