"""Opening a campaign is part of every launch, so it loads only what play needs."""

import subprocess
import sys

OPEN = """
import sys
from moondice.campaign.open_campaign import OpenCampaign
from moondice.rules.sheets.campaign import Campaign
OpenCampaign.open(sys.argv[1]).close()
print(Campaign.__pydantic_complete__, *sys.modules)
"""


def test_opening_loads_neither_the_sample_nor_the_packs_nor_a_validator_for_the_whole(path):
    printed = subprocess.check_output([sys.executable, "-c", OPEN, path], text=True)
    validator_built, *loaded = printed.split()
    spare = {f"moondice.campaign.{one}" for one in ("sample", "packs", "soundness", "migrations")}
    assert (validator_built, spare.intersection(loaded)) == ("False", set())
