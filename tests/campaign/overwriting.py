"""Have a second process copy another version over a campaign, in place, during nonstop play.

Run as `python -m tests.campaign.overwriting TRIALS`.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from moondice.campaign.errors import NotSaved
from moondice.campaign.storage.snapshot import snapshot
from moondice.rules.core.table.edits import edit
from tests.campaign.filing import BRACK, WREN, opened, small_file

COPY = "import shutil, sys, time; time.sleep(float(sys.argv[1])); shutil.copyfile(*sys.argv[2:])"


def trial(folder, delay):
    """What became of the file that arrived, and of this table's version."""
    with opened(small_file(folder / "crew.moondice")) as campaign:
        campaign.do(edit, WREN, stress=6)
        theirs = shutil.copy(campaign.path, folder / "theirs.moondice")
        with opened(theirs) as elsewhere:
            elsewhere.do(edit, BRACK, alias="Played elsewhere")
        command = [sys.executable, "-S", "-c", COPY, str(delay), theirs, campaign.path]
        with subprocess.Popen(command) as copier:
            for number in count():
                arrived = copier.poll() is not None
                try:
                    campaign.do(edit, WREN, alias=str(number))
                except NotSaved:
                    break
                if arrived:
                    return "pages written into it", "play went on unwarned"
        other = "untouched"
        if campaign.path.read_bytes() != theirs.read_bytes():
            warned = "may be damaged" in campaign.disk.warning
            other = f"pages written into it, {'with' if warned else 'without'} a warning"
        if not campaign.disk.our_version.path:
            return other, "move refused, but our version not kept yet"
        with snapshot(campaign.disk.our_version.path) as kept:
            assert kept.campaign() == campaign.game.campaign
        return other, "move refused and our version kept"


def main(folder, trials):
    rng, outcomes = random.Random(18), Counter()
    for number in range(trials):
        (folder / str(number)).mkdir()
        outcomes[trial(folder / str(number), rng.uniform(0, 0.03))] += 1
    for (other, ours), times in outcomes.most_common():
        print(f"{times} of {trials}: the other file: {other}; here: {ours}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        main(Path(scratch), int(sys.argv[1]))
