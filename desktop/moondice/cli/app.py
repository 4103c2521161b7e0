"""`moondice [CAMPAIGN]`: open the app."""

import builtins
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from moondice.cli.system import window_problem
from moondice.rules.errors import RuleError


def run(campaign: Path | None) -> int:
    if campaign and not campaign.exists():
        raise RuleError(f"There is no campaign at {campaign}. To make one: moondice new FILE")
    if problem := window_problem():
        raise RuleError(problem)
    with _in_a_hurry():
        from moondice.ui.app import start

        app, _window = start(campaign)
    return app.exec()


@contextmanager
def _in_a_hurry() -> Iterator[None]:
    """Spares the launch what the libraries would do in case it were wanted."""
    # Loading makes much that lasts and no garbage.
    gc.disable()
    import PySide6.QtCore  # noqa: F401

    # PySide would read the source of each module imported from now on, looking for `__feature__`.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
