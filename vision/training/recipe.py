"""The whole of training, as a list of stages. Each depends only on the seed and those before."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from moondice_vision.crops import FACE_SIDE, SIDE
from training import classifier_dataset, detector_dataset, face_dataset
from training.fit import Schedule, export, fit
from training.hard_negatives import find_hard_negatives
from training.labels import Scene
from training.nets import Classifier, Detector, FaceReader
from training.real_photos import everyday_scenes, real_scenes, without_dice
from training.scene_cache import load_batches, render_batches

_DETECTOR = Schedule(batch=32, descent=3000, steps=8000)
_CLASSIFIER = Schedule(batch=64, descent=4000, steps=11000)
_FACE_READER = Schedule(batch=96, descent=2000, steps=7000)


@dataclass(frozen=True)
class Run:
    """One run of the recipe: its folder for scenes and checkpoints, its photos and its seed.

    In each stage, `batches` is how many batches of rendered scenes there are by then.
    """

    work: Path
    photos: Path | None
    seed: int

    def perform(self, stage: int) -> None:
        cv2.setNumThreads(1)
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(self.seed)
        STAGES[stage](self)

    def render(self, batches: int) -> None:
        surfaces = [without_dice(scene) for scene in self._real()[::2]]
        render_batches(self.work / "scenes", self.seed, range(batches), surfaces)

    def train_detector(self, batches: int, until: int) -> None:
        net, checkpoint = Detector(), self.work / "detector.pt"
        rendered, real = self._rendered(batches), self._real()
        example = partial(detector_dataset.example, rendered=rendered, real=real)
        fit(net, example, detector_dataset.loss, until, _DETECTOR, self.seed, checkpoint)
        inputs = {"pictures": torch.zeros(1, 3, detector_dataset.SIDE, detector_dataset.SIDE)}
        export(net, inputs, ["map"], checkpoint.with_suffix(".onnx"), any_size=True)

    def train_classifier(self, batches: int, until: int, late: bool = False) -> None:
        net, checkpoint = Classifier(), self.work / "classifier.pt"
        example = partial(classifier_dataset.example, subjects=self._subjects(batches, late))
        fit(net, example, classifier_dataset.loss, until, _CLASSIFIER, self.seed, checkpoint)
        inputs = {"pictures": torch.zeros(1, 3, SIDE, SIDE), "light": torch.zeros(1, 6)}
        outputs = ["classes", "colours", "framing", "top"]
        export(net, inputs, outputs, checkpoint.with_suffix(".onnx"))

    def train_face_reader(self, batches: int, until: int, late: bool = False) -> None:
        net, checkpoint = FaceReader(), self.work / "face_reader.pt"
        rng = np.random.default_rng([self.seed, batches, 2])
        faces = face_dataset.Faces(self._subjects(batches, late), self.work, rng, late)
        example = partial(face_dataset.example, faces=faces)
        fit(net, example, face_dataset.loss, until, _FACE_READER, self.seed, checkpoint)
        inputs = {"pictures": torch.zeros(1, 3, FACE_SIDE, FACE_SIDE)}
        export(net, inputs, ["classes"], checkpoint.with_suffix(".onnx"))

    def mine_negatives(self, batches: int, searched: int, least: float = 0.0) -> None:
        """Search the real photos, and this many of the newest renders. Real negatives are few,
        so the easy ones are kept whatever `least` says."""
        rng, found = np.random.default_rng([self.seed, batches, 1]), []
        for is_real, scenes in ((False, self._rendered(batches)), (True, self._real())):
            indexes = range(len(scenes))[-searched:]
            negatives = find_hard_negatives(
                self.work, scenes, indexes, rng, 0 if is_real else least
            )
            found += [(is_real, index, label) for index, label in negatives]
        (self.work / f"negatives-{batches:03}.pickle").write_bytes(pickle.dumps(found))

    def _subjects(self, batches: int, late: bool) -> classifier_dataset.Subjects:
        rendered, real = self._rendered(batches), self._real()
        negatives = [
            ((real if is_real else rendered)[index], label)
            for file in self.work.glob(f"negatives-{batches:03}.pickle")  # none at first
            for is_real, index, label in pickle.loads(file.read_bytes())
        ]
        return classifier_dataset.Subjects(rendered, real, negatives, late)

    def _rendered(self, batches: int) -> list[Scene]:
        return load_batches(self.work / "scenes", range(batches))

    def _real(self) -> list[Scene]:
        return real_scenes(self.photos) + everyday_scenes() * 3


STAGES: tuple[Callable[[Run], None], ...] = (
    partial(Run.render, batches=9),
    partial(Run.train_classifier, batches=9, until=1500),
    partial(Run.train_detector, batches=9, until=2000),
    partial(Run.render, batches=13),
    partial(Run.mine_negatives, batches=13, searched=1200),
    partial(Run.train_classifier, batches=13, until=4000),
    partial(Run.train_face_reader, batches=13, until=1500),
    partial(Run.train_detector, batches=13, until=4500),
    partial(Run.render, batches=16),
    partial(Run.mine_negatives, batches=16, searched=2500, least=0.05),
    partial(Run.train_classifier, batches=16, until=7500, late=True),
    partial(Run.render, batches=18),
    partial(Run.train_detector, batches=18, until=_DETECTOR.steps),
    partial(Run.mine_negatives, batches=18, searched=3000, least=0.03),
    partial(Run.train_classifier, batches=18, until=_CLASSIFIER.steps, late=True),
    partial(Run.train_face_reader, batches=18, until=_FACE_READER.steps, late=True),
)
