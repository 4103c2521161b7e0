"""Score the reader on renders and photos that it was not trained on, to choose thresholds by."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from moondice_vision.classes import LOGO, NOT_A_DIE, NUMERALS, PIPS, UNREADABLE
from moondice_vision.networks import MODELS
from moondice_vision.reader import Reader
from moondice_vision.scan import Scan, SeenDie
from training.labels import WHITE, Label, Scene
from training.real_photos import real_scenes
from training.scene_cache import load_batches, render_batches

_UNSEEN_BATCH = 999  # far beyond those that the recipe uses


def outcomes(scene: Scene, scan: Scan) -> Iterator[tuple[str, str]]:
    """For each legible die, and each that was invented: its sort, and what became of it."""
    left = list(scan.dice)
    for label in scene.labels[scene.labels["category"] != NOT_A_DIE]:
        die = next((die for die in left if _is_at(die, label)), None)
        if die:
            left.remove(die)
        if not label["obscured"] and label["category"] != UNREADABLE:
            yield _sort(int(label["category"])), _outcome(die, label) if die else "missed"
    for die in left:
        yield "no die", "sure and wrong" if die.sure else "wrong"


def _is_at(die: SeenDie, label: Label) -> bool:
    middle = np.reshape(die.box, (2, 2)).mean(axis=0)
    return bool(np.hypot(*(middle - label["centre"])) < 0.4 * label["size"])


def _sort(category: int) -> str:
    return "logo" if category == LOGO else "pips" if category in PIPS else "numeral"


def _outcome(die: SeenDie, label: Label) -> str:
    read = LOGO if die.face == "logo" else (PIPS if die.face == "pips" else NUMERALS)[die.value - 1]
    right = read == label["category"] and label["colours"] & (WHITE if die.moon else 255 - WHITE)
    if die.sure or die.sure_but_for_logo:
        return "sure and right" if right else "sure and wrong"
    return "right" if right else "wrong"


def report(title: str, reader: Reader, scenes: Iterable[Scene]) -> None:
    counts = Counter(
        pair for scene in scenes for pair in outcomes(scene, reader.read(scene.picture))
    )
    print(title)
    for (sort, outcome), count in sorted(counts.items()):
        print(f"  {sort:<9}{outcome:<16}{count:6}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.evaluate", description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that training used")
    parser.add_argument("--photos", type=Path, help="a folder of real photos with labels.jsonl")
    parser.add_argument("--models", type=Path, default=MODELS)
    options = parser.parse_args()
    reader, scenes = Reader(models=options.models), options.work / "scenes"
    render_batches(scenes, 0, [_UNSEEN_BATCH], [])
    report("Renders", reader, load_batches(scenes, [_UNSEEN_BATCH]))
    report("Held-out photos", reader, real_scenes(options.photos, held_out=True))


if __name__ == "__main__":
    main()
