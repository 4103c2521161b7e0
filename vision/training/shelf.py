"""Rendered scenes on disk, in batches that each depend only on the seed and their number."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from training.arrays import Array
from training.labels import Scene
from training.render.scenes import random_scene

BATCH = 500
_CAMOUFLAGED = (12, 13, 20, 21)


def render_batches(
    folder: Path, seed: int, numbers: Iterable[int], photos: Sequence[Array]
) -> None:
    """Render those of the batches that are not there yet."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        labels = folder / f"{number:03}.npz"
        if not labels.exists():
            rng = np.random.default_rng([seed, number])
            scenes = [random_scene(rng, photos, number in _CAMOUFLAGED) for _ in range(BATCH)]
            np.save(labels.with_suffix(".npy"), np.stack([scene.picture for scene in scenes]))
            marks = [scene.marks for scene in scenes]
            np.savez(labels, marks=np.concatenate(marks), counts=[len(some) for some in marks])


def load_batches(folder: Path, numbers: Iterable[int]) -> list[Scene]:
    scenes: list[Scene] = []
    for number in numbers:
        pictures = np.asarray(np.load(folder / f"{number:03}.npy", mmap_mode="r"))
        with np.load(folder / f"{number:03}.npz") as labels:
            marks = np.split(labels["marks"], np.cumsum(labels["counts"])[:-1])
        scenes += map(Scene, pictures, marks)
    return scenes
