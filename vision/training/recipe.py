"""The whole of training, in rounds of stages. Each depends only on the seed and earlier rounds."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from moondice_vision.crops import FACE_SIDE, PIP_SIDE, SIDE
from training import classifier_dataset, detector_dataset, face_dataset, pip_dataset
from training.fit import Schedule, export, fit
from training.labels import Scene
from training.mining import find_hard_dice, find_hard_negatives
from training.nets import Classifier, Detector, FaceReader, PipClassifier
from training.real_photos import everyday_scenes, real_scenes, without_dice
from training.scene_cache import load_batches, render_batches
from training.subjects import Subjects

_DETECTOR = Schedule(batch=32, descent=4000, steps=12000)
_CLASSIFIER = Schedule(batch=64, descent=8000, steps=22000)
_FACE_READER = Schedule(batch=96, descent=3000, steps=10000)
_PIP_CLASSIFIER = Schedule(batch=64, descent=4000, steps=11500)


@dataclass(frozen=True)
class Run:
    """One run of the recipe: its folder for scenes and checkpoints, its photos and its seed.

    In each stage, `batches` is how many batches of rendered scenes there are by then.
    """

    work: Path
    photos: Path | None
    seed: int

    def perform(self, stage: "Stage") -> None:
        cv2.setNumThreads(1)
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(self.seed)
        stage(self)

    def render(self, first: int, until: int) -> None:
        surfaces = [without_dice(scene) for scene in self._real()[::2]]
        render_batches(self.work / "scenes", self.seed, range(first, until), surfaces)

    def train_detector(self, batches: int, until: int) -> None:
        net, checkpoint = Detector(), self.work / "detector.pt"
        rendered, real = self._rendered(batches), self._real()
        example = partial(detector_dataset.example, rendered=rendered, real=real)
        fit(net, example, detector_dataset.loss, until, _DETECTOR, self.seed, checkpoint)
        inputs = {"pictures": torch.zeros(1, 3, detector_dataset.SIDE, detector_dataset.SIDE)}
        export(net, inputs, ["map"], checkpoint.with_suffix(".onnx"), any_size=True)

    def train_classifier(self, batches: int, until: int, late: bool = False) -> None:
        net, checkpoint = Classifier(), self.work / "classifier.pt"
        subjects, shares = self._subjects(batches), classifier_dataset.shares(late)
        example = partial(classifier_dataset.example, subjects=subjects, shares=shares)
        fit(net, example, classifier_dataset.loss, until, _CLASSIFIER, self.seed, checkpoint)
        inputs = {"pictures": torch.zeros(1, 3, SIDE, SIDE), "light": torch.zeros(1, 6)}
        outputs = ["classes", "colours", "framing", "top"]
        export(net, inputs, outputs, checkpoint.with_suffix(".onnx"))

    def train_face_reader(self, batches: int, until: int, late: bool = False) -> None:
        net, checkpoint = FaceReader(), self.work / "face_reader.pt"
        rng = np.random.default_rng([self.seed, batches, 2])
        faces = face_dataset.Faces(self._subjects(batches), self.work, rng, late)
        example = partial(face_dataset.example, faces=faces)
        fit(net, example, face_dataset.loss, until, _FACE_READER, self.seed, checkpoint)
        inputs = {"pictures": torch.zeros(1, 3, FACE_SIDE, FACE_SIDE)}
        export(net, inputs, ["classes"], checkpoint.with_suffix(".onnx"))

    def train_pip_classifier(self, batches: int, until: int) -> None:
        net, checkpoint = PipClassifier(), self.work / "pip_classifier.pt"
        example = partial(pip_dataset.example, subjects=self._subjects(batches))
        fit(net, example, pip_dataset.loss, until, _PIP_CLASSIFIER, self.seed, checkpoint)
        inputs = {"pictures": torch.zeros(1, 3, PIP_SIDE, PIP_SIDE)}
        export(net, inputs, ["classes", "colours"], checkpoint.with_suffix(".onnx"))

    def mine(self, batches: int, searched: int, least: float = 0.0) -> None:
        """Search the real photos, and this many of the newest renders. Real negatives are few,
        so the easy ones are kept whatever `least` says."""
        rng = np.random.default_rng([self.seed, batches, 1])
        rendered, real = self._rendered(batches), self._real()
        newest = range(len(rendered))[-searched:]
        searches = (
            (False, find_hard_negatives(self.work, rendered, newest, rng, least)),
            (True, find_hard_negatives(self.work, real, range(len(real)), rng, 0)),
            (False, find_hard_dice(self.work, rendered, newest)),
        )
        found = [(is_real, *each) for is_real, search in searches for each in search]
        self._mined(batches).write_bytes(pickle.dumps(found))

    def _mined(self, batches: int) -> Path:
        return self.work / f"mined-{batches:03}.pickle"

    def _subjects(self, batches: int) -> Subjects:
        rendered, real, file = self._rendered(batches), self._real(), self._mined(batches)
        found = pickle.loads(file.read_bytes()) if file.exists() else []  # none at first
        mined = [((real if is_real else rendered)[index], label) for is_real, index, label in found]
        return Subjects(rendered, real, mined)

    def _rendered(self, batches: int) -> list[Scene]:
        return load_batches(self.work / "scenes", range(batches))

    def _real(self) -> list[Scene]:
        return real_scenes(self.photos) + everyday_scenes() * 3


Stage = Callable[[Run], None]

# The stages of a round run side by side, so none may read what another of them writes.
ROUNDS: tuple[tuple[Stage, ...], ...] = (
    (partial(Run.render, first=0, until=5), partial(Run.render, first=5, until=10)),
    (
        partial(Run.train_classifier, batches=10, until=2000),
        partial(Run.train_detector, batches=10, until=2000),
    ),
    (partial(Run.render, first=10, until=16), partial(Run.train_detector, batches=10, until=3500)),
    (partial(Run.mine, batches=16, searched=2000), partial(Run.render, first=16, until=22)),
    (
        partial(Run.train_classifier, batches=16, until=9500),
        partial(Run.train_pip_classifier, batches=16, until=5500),
    ),
    (
        partial(Run.mine, batches=22, searched=3000, least=0.05),
        partial(Run.render, first=22, until=28),
    ),
    (
        partial(Run.train_face_reader, batches=22, until=4500),
        partial(Run.train_detector, batches=28, until=7500),
    ),
    (
        partial(Run.train_classifier, batches=22, until=14000, late=True),
        partial(Run.train_detector, batches=28, until=_DETECTOR.steps),
    ),
    (partial(Run.mine, batches=28, searched=4000, least=0.03),),
    (
        partial(Run.train_classifier, batches=28, until=_CLASSIFIER.steps, late=True),
        partial(Run.train_pip_classifier, batches=28, until=_PIP_CLASSIFIER.steps),
    ),
    (partial(Run.train_face_reader, batches=28, until=_FACE_READER.steps, late=True),),
)
