"""What the kinds of roll and the kinds of prompt have in common."""

from typing import ClassVar, Generic, TypeVar

from moondice.rules.engine.settings import CommonSettings, Settings
from moondice.rules.model.pending import Pending

PendingT = TypeVar("PendingT", bound=Pending)


class Kind(Generic[PendingT]):
    """As much of a `RollKind` or `PromptKind` as is needed to register it.

    `Rules` knows only this base class, since the full classes import `Game`, which imports `Rules`.
    `kind_of_roll` and `kind_of_prompt` give the full class.
    """

    id: ClassVar[str]  # stored in each roll or prompt, so it never changes
    settings: ClassVar[type[Settings]] = CommonSettings
