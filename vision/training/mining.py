"""What the networks, as trained so far, find hard: dice, and places that only look like one."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from moondice_vision.classes import NOT_A_DIE, UNREADABLE
from moondice_vision.classifier import UPRIGHT, Classifier
from moondice_vision.crops import light_input
from moondice_vision.detector import Detector
from training.arrays import Rng, chance
from training.augment import degraded, random_grade
from training.labels import Label, Scene, place_of
from training.subjects import negative

_MOST_PER_SWEEP = 10
_EASY = 0.85  # a die is hard if the classifier gives its true face less than this chance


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


def find_hard_dice(
    models: Path, scenes: Sequence[Scene], indexes: Sequence[int]
) -> Iterator[tuple[int, Label]]:
    """Legible dice whose face the classifier doubts, each with its scene's index. Shown hard
    negatives alone, a network learns to leave out whatever is doubtful."""
    classifier = Classifier(models)
    for index in indexes:
        scene = scenes[index]
        legible = scene.labels[~scene.labels["obscured"]]
        dice = [each for each in legible if each["category"] not in (NOT_A_DIE, UNREADABLE)]
        places = [place_of(die) for die in dice]
        views = classifier.views(scene.picture, light_input(scene.light), places, [UPRIGHT])
        for die, (view,) in zip(dice, views, strict=True):
            if view.classes[die["category"]] < _EASY:
                yield index, die
