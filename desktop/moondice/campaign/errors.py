"""What can go wrong with a campaign's file. Every message is written for the user."""

from pathlib import Path

from moondice.rules.errors import RuleError


class CampaignError(RuleError):
    """The file cannot be made, opened or changed."""


class AlreadyOpen(CampaignError):
    """Another Moondice has it."""


class Damaged(CampaignError):
    """It is missing, cut short, garbled, or no campaign at all."""

    def __init__(self, message: str, path: Path) -> None:
        super().__init__(message)
        self.path = path


class TooNew(CampaignError):
    """A later Moondice wrote it."""


class NotSaved(CampaignError):
    """The disk failed the open campaign, so nothing changed. A copy can be saved elsewhere."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message)
        self.cause = cause


class AmendConflict(CampaignError):
    """Later moves changed what the roll changed."""
