"""The dice reader's time beside the blob-counting yardstick, and its memory over 1,000 photos.

Usage: python benchmarks/reader.py [FOLDER], where FOLDER holds the labelled photos. Unix only.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

SCAN = [str(Path(sys.executable).with_name("moondice")), "scan", "--json"]
RUNS = 3


def run(command: list[str], photos: list[str]) -> tuple[float, float, float]:
    """Seconds by the clock, seconds of processor, and peak megabytes, of one whole process."""
    started = time.perf_counter()
    with subprocess.Popen([*command, *photos], stdout=subprocess.PIPE) as process:
        assert process.stdout
        answers = len(process.stdout.readlines())
        usage = os.wait4(process.pid, 0)[2]
    if answers != len(photos):
        raise SystemExit(f"{command} answered {answers} of {len(photos)} photos")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes


def main(folder: Path) -> None:
    if not (folder / "labels.jsonl").exists():
        print(f"Skipped: there are no labelled photos in {folder}.")
        return
    rows = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    every = [folder / row["photo"] for row in rows if row["split"] == "check"]
    timed = [str(photo) for photo in every if photo.parent.name in ("byler", "shadows")]
    yardstick = [sys.executable, str(folder / "baseline.py")]
    pairs = [(run(SCAN, timed), run(yardstick, timed)) for _ in range(RUNS)]
    for column, name in enumerate(("clock", "processor")):
        ours, theirs = (statistics.median(pair[i][column] for pair in pairs) for i in (0, 1))
        print(f"{len(timed)} photos, {name}: {ours:.1f} s / {theirs:.1f} s = {ours / theirs:.2f}")
    for count in (len(every), 1000):
        peak = run(SCAN, [str(photo) for photo in islice(cycle(every), count)])[2]
        print(f"{count} photos: {peak:.0f} MB at most")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "shared" / "photos")
