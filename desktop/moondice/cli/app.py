"""`moondice [CAMPAIGN]`: open the app."""

from pathlib import Path

from moondice.cli.system import window_problem
from moondice.rules.errors import RuleError


def run(campaign: Path | None) -> int:
    if campaign and not campaign.exists():
        raise RuleError(f"There is no campaign at {campaign}. To make one: moondice new FILE")
    if problem := window_problem():
        raise RuleError(problem)
    # The host comes first. Once PySide6 is loaded, it reads the source of each module imported.
    import moondice.host.host  # noqa: F401
    from moondice.ui.app import start

    app, _window = start(campaign)
    return app.exec()
