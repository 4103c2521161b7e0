"""How the host tells the GM something."""

from collections.abc import Callable, Sequence
from typing import Protocol


class Tell(Protocol):
    """Shows a notice without holding up play. Each action is a button's words and its call."""

    def __call__(
        self,
        text: str,
        *,
        bad: bool = False,
        actions: Sequence[tuple[str, Callable[[], object]]] = (),
    ) -> None: ...
