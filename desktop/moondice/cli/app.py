"""`moondice [CAMPAIGN]`: open the app."""

import argparse
from pathlib import Path

from moondice.cli.system import window_problem
from moondice.rules.frozen import RuleError


def run(args: argparse.Namespace) -> int:
    campaign: Path | None = args.campaign
    if campaign and not campaign.exists():
        raise RuleError(f"There is no campaign at {campaign}. To make one: moondice new FILE")
    if problem := window_problem():
        raise RuleError(problem)
    from moondice.ui import app

    return app.run(campaign)
