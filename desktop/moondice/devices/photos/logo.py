"""What the logo on this table's dice stands for. One answer holds for every source."""

from collections.abc import Callable
from typing import Annotated, Literal, Protocol, TypeVar

from moondice.rules.frozen import Frozen, whole

Logo = Literal[6, 1]
LOGOS: tuple[Logo, ...] = (6, 1)

Section = TypeVar("Section", bound=Frozen)


class Preferences(Protocol):
    """This machine's settings, in named sections."""

    def get(self, name: str, model: type[Section]) -> Section: ...

    def set(self, name: str, section: Frozen) -> None: ...


class DiceSetup(Frozen):
    """The "dice" section of the settings."""

    logo: Annotated[Logo, whole()] | None = None


class LogoSetting:
    """What a logo on the dice stands for: None until the user has said."""

    def __init__(self, settings: Preferences) -> None:
        self._settings = settings
        self.value = settings.get("dice", DiceSetup).logo
        self.listeners: list[Callable[[], object]] = []

    def set(self, value: Logo | None) -> None:
        self.value = value
        self._settings.set("dice", DiceSetup(logo=value))
        for listener in self.listeners:
            listener()
