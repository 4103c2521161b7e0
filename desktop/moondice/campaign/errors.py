"""What can go wrong with a campaign's file. Every message is written for the user."""

from pathlib import Path

from moondice.rules.errors import RuleError


class CampaignError(RuleError):
    """The file cannot be made, opened or changed."""


class AlreadyOpen(CampaignError):
    """The campaign is open in another Moondice."""


class Damaged(CampaignError):
    """The file is missing, cut short, garbled, or no campaign at all."""

    def __init__(self, message: str, path: Path) -> None:
        super().__init__(message)
        self.path = path


class TooNew(CampaignError):
    """The file was written by a later Moondice, in a format that this one cannot read."""


class NotSaved(CampaignError):
    """A move was refused because the open campaign's file could not be written."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message)
        self.cause = cause


class AmendConflict(CampaignError):
    """A roll cannot be amended, because a later move builds on its result."""


class Unrecognised(CampaignError):
    """A file to import is of another game, or from a tool that Moondice does not know."""
