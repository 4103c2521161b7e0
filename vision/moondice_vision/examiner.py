"""Runs the classifiers and the face reader on candidates, in as many views as each one takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from moondice_vision.classes import CLASS_COUNT, NOT_A_DIE
from moondice_vision.classifier import UPRIGHT, Classifier, CropView, Pose
from moondice_vision.crops import Array
from moondice_vision.detector import Candidate
from moondice_vision.evidence import Evidence
from moondice_vision.face_reader import FaceReader
from moondice_vision.pip_classifier import PipClassifier
from moondice_vision.top_face import TopFace

_PLAINLY_NONE = 0.95
_SETTLED_PIPS = 0.97
_TIGHTER = 0.72


@dataclass(frozen=True)
class _Round:
    """Further views, for each candidate about which something is less likely than `settled`."""

    settled: float
    poses: tuple[Pose, ...]
    face_poses: tuple[Pose, ...]


_ROUNDS = (
    _Round(0.97, (UPRIGHT,), ((90, 1.05), (180, 0.95))),
    _Round(
        0.93,
        ((14, 0.9), (-14, 1.1), (6, 1.2)),
        ((270, 1.0), (8, 1.1), (82, 0.9), (172, 1.15), (278, 0.92)),
    ),
)


class Examiner:
    """Gathers evidence. What is plain costs one view, and what is doubtful gets several."""

    def __init__(self, models: Path) -> None:
        self._classifier, self._face_reader = Classifier(models), FaceReader(models)
        self._pip_classifier = PipClassifier(models)

    def examine(
        self, picture: Array, light: Array, candidates: Sequence[Candidate]
    ) -> list[Evidence]:
        """Where it stays open whether a die is there, a tighter framing may show one plainly:
        the detector can take a shadow or a cup for part of it."""
        found = self._examined(picture, light, candidates)
        undecided = [each.candidate for each in found if _is_undecided(each)]
        tighter = [replace(each, size=each.size * _TIGHTER) for each in undecided]
        again = self._examined(picture, light, tighter)
        return found + [each for each in again if each.presence > 0.9]

    def _examined(
        self, picture: Array, light: Array, candidates: Sequence[Candidate]
    ) -> list[Evidence]:
        glances = [
            views
            for views in self._classifier.views(picture, light, candidates, [UPRIGHT])
            if views[0].classes[NOT_A_DIE] < _PLAINLY_NONE or views[0].framed.score > 0.5
        ]
        no_readings = [np.empty((0, CLASS_COUNT), np.float32)] * len(glances)
        found = self._with_faces_read(picture, glances, no_readings, [UPRIGHT])
        for further in _ROUNDS:
            settled = [each for each in found if each.is_settled(further.settled)]
            taken = [each.candidate for each in settled if each.presence > 0.5]
            # One that only overlaps a settled die may be its neighbour, framed too wide so far.
            doubtful = [
                each
                for each in found
                if each not in settled and not any(map(each.candidate.is_centred_on, taken))
            ]
            framings = [each.candidate for each in doubtful]
            more = self._classifier.views(picture, light, framings, further.poses)
            # In the end the first view drops out: the detector framed it, less exactly.
            studies = [[each.views[-1], *new] for each, new in zip(doubtful, more, strict=True)]
            readings = [each.readings for each in doubtful]
            found = settled + self._with_faces_read(picture, studies, readings, further.face_poses)
        return [self._with_second_opinion(picture, each) for each in found]

    def _with_second_opinion(self, picture: Array, evidence: Evidence) -> Evidence:
        settled = evidence.is_settled(_SETTLED_PIPS) and not _is_undecided(evidence)
        if settled or evidence.pips_chance < 0.5:
            return evidence
        opinion = self._pip_classifier.opinion(picture, evidence.candidate)
        return Evidence(evidence.candidate, evidence.views, evidence.readings, opinion)

    def _with_faces_read(
        self,
        picture: Array,
        studies: list[list[CropView]],
        earlier: list[Array],
        poses: Sequence[Pose],
    ) -> list[Evidence]:
        framed = [_mean_framing(views) for views in studies]
        tops = [
            TopFace.mean([view.top for view in views], candidate.size)
            for candidate, views in zip(framed, studies, strict=True)
        ]
        readings = zip(earlier, self._face_reader.read(picture, tops, poses), strict=True)
        return list(map(Evidence, framed, studies, map(np.concatenate, readings)))


def _is_undecided(evidence: Evidence) -> bool:
    """Whether the candidate was rejected, but only narrowly or against the detector's say."""
    return evidence.presence < 0.5 and (evidence.presence > 0.1 or evidence.candidate.score > 0.5)


def _mean_framing(views: list[CropView]) -> Candidate:
    framings = [(view.framed.x, view.framed.y, view.framed.size) for view in views]
    x, y, size = (sum(numbers) / len(views) for numbers in zip(*framings, strict=True))
    return replace(views[0].framed, x=x, y=y, size=size)
