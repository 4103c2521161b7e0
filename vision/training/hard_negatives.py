"""Hard negatives: places with no die where the networks, as trained so far, see one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from moondice_vision.classes import NOT_A_DIE
from moondice_vision.classifier import UPRIGHT, Classifier
from moondice_vision.crops import light_input
from moondice_vision.detector import Detector
from training.arrays import Rng, chance
from training.augment import degraded, random_grade
from training.classifier_dataset import negative
from training.labels import Label, Scene

_MOST_PER_SWEEP = 10


def find_hard_negatives(
    models: Path, scenes: Sequence[Scene], indexes: Sequence[int], rng: Rng, least: float
) -> Iterator[tuple[int, Label]]:
    """Each with its scene's index. Those to which the classifier gives less than the chance
    `least` of being a die are dropped, and those that fool it come several times."""
    detector, classifier = Detector(models), Classifier(models)
    for index in indexes:
        scene = scenes[index]
        grade = random_grade(rng, scene.picture, grey=chance(rng, 0.1))
        picture, light = degraded(scene.picture, rng, 20, grade), light_input(grade(scene.light))
        candidates, _ = next(detector.sweeps(picture))
        labelled = [(each, negative(scene, each.centre, each.size)) for each in candidates]
        false = [(each, label) for each, label in labelled if label is not None][:_MOST_PER_SWEEP]
        views = classifier.views(picture, light, [each for each, _ in false], [UPRIGHT])
        for (_, label), (view,) in zip(false, views, strict=True):
            fooled = 1 - view.classes[NOT_A_DIE]
            if fooled >= least:
                yield from [(index, label)] * (1 + round(5 * fooled))
