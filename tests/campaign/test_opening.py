"""Opening a campaign is part of every launch, so it loads only what play needs."""

import subprocess
import sys

OPEN = """
import sys
from moondice.campaign.open_campaign import OpenCampaign
OpenCampaign.open(sys.argv[1]).close()
print(*sys.modules)
"""


def test_opening_loads_neither_the_sample_nor_the_packs(path):
    printed = subprocess.check_output([sys.executable, "-c", OPEN, path], text=True)
    spare = {f"moondice.campaign.{one}" for one in ("sample", "packs", "migrations")}
    assert spare.intersection(printed.split()) == set()
