"""`moondice [CAMPAIGN]`: open the app."""

import argparse
import gc
from pathlib import Path

from moondice.cli.system import window_problem
from moondice.rules.frozen import RuleError


def run(args: argparse.Namespace) -> int:
    campaign: Path | None = args.campaign
    if campaign and not campaign.exists():
        raise RuleError(f"There is no campaign at {campaign}. To make one: moondice new FILE")
    if problem := window_problem():
        raise RuleError(problem)
    # Loading makes much that lasts and no garbage, so collecting would only slow it. The rules
    # come before Qt, which reads the source of every module that is imported after it.
    gc.disable()
    import moondice.campaign.open_campaign  # noqa: F401
    from moondice.ui import app

    gc.freeze()
    gc.enable()
    return app.run(campaign)
