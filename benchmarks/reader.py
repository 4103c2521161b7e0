"""The dice reader's time beside the blob-counting yardstick, its memory over 1,000 photos, and
its scores on pipped dice relit as by a candle, by a screen and in glare.

Usage: python benchmarks/reader.py [FOLDER], where FOLDER holds the labelled photos. Unix only.
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np

SCAN = [str(Path(sys.executable).with_name("moondice")), "scan", "--json"]
RUNS = 3
# Gains of red, green and blue in linear light; stops of exposure; and noise, of 255.
LAMPS = {
    "candle": ((1, 0.55, 0.22), -2, 5),
    "screen": ((0.6, 0.85, 1), 0, 2),
    "glare": ((1, 1, 1), 1.3, 1),
}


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


def score_relit(folder: Path, rows: list[dict], lamp: str) -> str:
    """The last line of the collection's own scores, for these photos under this lamp."""
    gains, stops, noise = LAMPS[lamp]
    shown_gains = (np.array(gains[::-1], np.float32) * 2**stops) ** (1 / 2.2)
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as relit:
        for row in rows:
            picture = np.minimum(cv2.imread(str(folder / row["photo"])) * shown_gains, 255)
            picture += noise * rng.standard_normal(picture.shape, np.float32)
            (path := Path(relit, row["photo"])).parent.mkdir(exist_ok=True)
            pixels = picture.round().clip(0, 255).astype(np.uint8)
            cv2.imwrite(str(path), pixels, [cv2.IMWRITE_JPEG_QUALITY, 70])
        labels = Path(relit, "labels.jsonl")
        labels.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        score = [sys.executable, folder / "score.py", "--labels", labels]
        output = subprocess.check_output([*score, "--command", shlex.join(SCAN)], text=True)
    return output.splitlines()[-1]


def main(folder: Path) -> None:
    if not (folder / "labels.jsonl").exists():
        print(f"Skipped: there are no labelled photos in {folder}.")
        return
    rows = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    check = [row for row in rows if row["split"] == "check"]
    every = [folder / row["photo"] for row in check]
    timed = [str(photo) for photo in every if photo.parent.name in ("byler", "shadows")]
    yardstick = [sys.executable, str(folder / "baseline.py")]
    pairs = [(run(SCAN, timed), run(yardstick, timed)) for _ in range(RUNS)]
    for column, name in enumerate(("clock", "processor")):
        ours, theirs = (statistics.median(pair[i][column] for pair in pairs) for i in (0, 1))
        print(f"{len(timed)} photos, {name}: {ours:.1f} s / {theirs:.1f} s = {ours / theirs:.2f}")
    for count in (len(every), 1000):
        peak = run(SCAN, [str(photo) for photo in islice(cycle(every), count)])[2]
        print(f"{count} photos: {peak:.0f} MB at most")
    table = [row for row in check if row["tier"] == "table"]
    pipped = [row for row in table if not any("face" in die for die in row["dice"])]
    print("Relit: photos, exact %, dice right %, sure %, sure and wrong, ms")
    for lamp in LAMPS:
        print(f"{lamp:<8}{score_relit(folder, pipped, lamp).split('table')[1]}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "shared" / "photos")
