"""The players' links. They are secrets, so they stay out of the campaign, settings and logs."""

import hashlib
import logging
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, ValidationError

from moondice.campaign.errors import CampaignError
from moondice.campaign.open_campaign import OpenCampaign
from moondice.campaign.storage.disk import write_over
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Frozen, Id

_TOKEN_BYTES = 24
_TOKEN = r"^[A-Za-z0-9_-]{32}$"


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def same_token(given: str, real: str) -> bool:
    """Compare in constant time, so that timing does not reveal how much of `given` is right."""
    return given.isascii() and secrets.compare_digest(given, real) and bool(real)


class SeatLink(Frozen):
    """One seat's token. The name shows whether the id still means the same character."""

    token: str = Field(pattern=_TOKEN, repr=False)
    name: str


class Links(Frozen):
    """Every link to one campaign."""

    join: str = Field(pattern=_TOKEN, repr=False)
    seats: dict[Id, SeatLink] = Field(default_factory=dict)


def links_path(campaign: OpenCampaign) -> Path:
    """A copy of the file has links of its own, as has another campaign saved under its name."""
    which = hashlib.sha256(campaign.disk.id.encode() + bytes(campaign.path.resolve()))
    return user_data_path("moondice", appauthor=False) / "links" / f"{which.hexdigest()[:32]}.json"


def read_links(path: Path) -> Links | None:
    try:
        return Links.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValidationError):
        # The error is not logged, since it may quote a token.
        logging.getLogger(__name__).warning("Ignoring the links in %s, which is unreadable", path)
        return None


def write_links(path: Path, links: Links) -> None:
    """Save the links in a file that only this user may read."""
    try:
        path.parent.parent.mkdir(parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.touch(mode=0o600)  # The new file takes the old one's mode.
        write_over(path, links.to_json().encode())
    except (OSError, CampaignError) as error:
        # Delete the old file, or links that were taken back would work again after a restart.
        with suppress(OSError):
            path.unlink()
        raise RuleError(
            f"The phones' links cannot be saved in {path.parent}. They work for now, but players "
            "will have to join again once Moondice is restarted."
        ) from error
