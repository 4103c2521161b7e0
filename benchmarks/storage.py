"""What a long campaign costs the file, beside the sample. Run `python benchmarks/storage.py`."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from moondice.campaign.create import create_campaign
from moondice.campaign.history.journal import add_entry, read_entries
from moondice.campaign.history.undo import MOST_STEPS
from moondice.campaign.open_campaign import OpenCampaign
from moondice.campaign.storage.backups import backups_of
from moondice.campaign.storage.disk_file import DiskFile
from moondice.rules.core.table.edits import edit
from moondice.rules.dice import Source, Throw, parse_dice
from moondice.rules.engine.rolling import open_roll, throw_dice

ENTRIES = 20_000
BRACK = "character-2"


def lengthen(path: Path) -> None:
    """Fill the undo history by playing, then repeat those entries over 100 evenings."""
    with closing(OpenCampaign.open(path)) as campaign:
        for number in range(MOST_STEPS // 3 + 1):
            campaign.do(open_roll, "action", who=BRACK, trait="skirmish")
            campaign.do(throw_dice, Throw(dice=parse_dice("5 2"), source=Source.TYPED))
            campaign.do(edit, BRACK, stress=number % 2)
    with closing(DiskFile.open(path)) as file, file.transaction():
        played = read_entries(file)
        for number in range(len(played), ENTRIES):
            add_entry(file, replace(played[number % len(played)], evening=number // 200))


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def measure(path: Path) -> dict[str, float]:
    OpenCampaign.open(path).close()  # which leaves a backup, as any evening's end does
    times = {"open": milliseconds(lambda: OpenCampaign.open(path).close())}
    with closing(OpenCampaign.open(path)) as campaign:

        def flip() -> None:
            campaign.do(edit, BRACK, stress=int(not campaign.game.character(BRACK).stress))

        actions = {
            "move": flip,
            "undo": campaign.undo,
            "journal page": lambda: campaign.journal(20),
            "search that finds nothing": lambda: campaign.journal(search="zzz"),
        }
        for name, action in actions.items():
            times[name] = statistics.median(milliseconds(action) for _ in range(25))
        times["pause for a backup"] = milliseconds(campaign.backups.start)
    return times


def main(folder: Path) -> None:
    sample, large = folder / "sample.moondice", folder / "large.moondice"
    for path in (sample, large):
        create_campaign(path, sample=True)
    lengthen(large)
    rounds = [(measure(sample), measure(large)) for _ in range(5)]
    print(f"{'median ms':28}{'sample':>8}{'large':>8}")
    for name in rounds[0][0]:
        small, big = (statistics.median(one[side][name] for one in rounds) for side in (0, 1))
        print(f"{name:28}{small:8.1f}{big:8.1f}")
    sizes = (large.stat().st_size / 1e6, backups_of(large)[0].path.stat().st_size / 1e6)
    print("The large file is {:.0f} MB, and its backup {:.1f} MB".format(*sizes))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=next(iter(sys.argv[1:]), None)) as scratch:
        os.environ["XDG_DATA_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = scratch
        main(Path(scratch))
