"""Rendered scenes on disk, in batches that each depend only on the seed and their number."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from training.arrays import Array
from training.labels import Scene
from training.render.scenes import random_scene

BATCH = 500
_RICH_IN_LOOKALIKES = (14, 15, 17, 20, 24, 27)


def render_batches(
    folder: Path, seed: int, numbers: Iterable[int], photos: Sequence[Array]
) -> None:
    """Render those of the batches that are not there yet."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        index = folder / f"{number:03}.npz"
        if not index.exists():
            rng = np.random.default_rng([seed, number])
            scenes = [
                random_scene(rng, photos, number in _RICH_IN_LOOKALIKES) for _ in range(BATCH)
            ]
            np.save(index.with_suffix(".npy"), np.stack([scene.picture for scene in scenes]))
            labels = [scene.labels for scene in scenes]
            np.savez(index, labels=np.concatenate(labels), counts=[len(some) for some in labels])


def load_batches(folder: Path, numbers: Iterable[int]) -> list[Scene]:
    scenes: list[Scene] = []
    for number in numbers:
        pictures = np.asarray(np.load(folder / f"{number:03}.npy", mmap_mode="r"))
        with np.load(folder / f"{number:03}.npz") as index:
            labels = np.split(index["labels"], np.cumsum(index["counts"])[:-1])
        scenes += map(Scene, pictures, labels)
    return scenes
