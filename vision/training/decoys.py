"""Hard negatives: places with no die where the networks, as trained so far, see one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from moondice_vision.finder import Finder
from moondice_vision.judge import Judge
from training.arrays import Rng, chance
from training.judge_lessons import Mark, decoy
from training.labels import Scene
from training.wear import worn

_MOST_PER_LOOK = 12


def find_decoys(
    models: Path, scenes: Sequence[Scene], indexes: Sequence[int], rng: Rng
) -> Iterator[tuple[int, Mark]]:
    """Each decoy with its scene's index; those that also fool the judge come several times."""
    finder, judge = Finder(models), Judge(models)
    for index in indexes:
        scene = scenes[index]
        picture = worn(scene.picture, rng, 20, chance(rng, 0.1))
        for spots, _ in finder.sweeps(picture):
            marks = [(spot, decoy(scene, np.array([spot.x, spot.y]), spot.size)) for spot in spots]
            false = [(spot, mark) for spot, mark in marks if mark is not None][:_MOST_PER_LOOK]
            opinions = judge.glance(picture, [spot for spot, _ in false])
            for (_, mark), opinion in zip(false, opinions, strict=True):
                yield from [(index, mark)] * (1 + round(5 * (1 - opinion.values[0])))
