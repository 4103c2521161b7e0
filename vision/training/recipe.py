"""The whole of training, as rounds of jobs. A job that has already been done is skipped."""

import pickle
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from training import find_lessons, judge_lessons
from training.decoys import find_decoys
from training.fit import export, fit
from training.labels import Scene
from training.nets import Finder, Judge
from training.real import everyday_scenes, real_scenes, without_dice
from training.shelf import load_batches, render_batches


@dataclass(frozen=True)
class Round:
    """How many batches of scenes it learns from, and the step that each network reaches."""

    batches: int
    finder: int
    judge: int


ROUNDS = (
    Round(8, 2000, 1250),
    Round(8, 2250, 3000),
    Round(14, 5600, 5250),
    Round(25, 10000, 8750),
)
_SCENES_SEARCHED = 1500


@dataclass(frozen=True)
class Run:
    work: Path
    photos: Path | None
    seed: int

    def render(self, numbers: range) -> None:
        self._begin()
        surfaces = [without_dice(scene) for scene in self._real()[::2]]
        render_batches(self.work / "scenes", self.seed, numbers, surfaces)

    def train_finder(self, number: int) -> None:
        self._begin()
        net, now = Finder(), ROUNDS[number]
        example = partial(find_lessons.example, rendered=self._rendered(now), real=self._real())
        steps = now.finder, ROUNDS[-1].finder
        fit(net, example, find_lessons.loss, *steps, 32, self.seed, self.work / "finder.pt")
        export(net, find_lessons.SIDE, ["map"], self.work / "finder.onnx")

    def train_judge(self, number: int) -> None:
        self._begin()
        net, now = Judge(), ROUNDS[number]
        files = [self._decoy_file(number, real) for real in (False, True)]
        decoys = [pickle.loads(file.read_bytes()) for file in files] if number else [[], []]
        subjects = judge_lessons.Subjects(self._rendered(now), self._real(), decoys)
        example = partial(judge_lessons.example, subjects=subjects)
        steps = now.judge, ROUNDS[-1].judge
        fit(net, example, judge_lessons.loss, *steps, 64, self.seed, self.work / "judge.pt")
        export(net, 64, ["verdict", "pips"], self.work / "judge.onnx")

    def gather_decoys(self, number: int, real: bool) -> None:
        self._begin()
        if not (file := self._decoy_file(number, real)).exists():
            scenes = self._real() if real else self._rendered(ROUNDS[number])
            every = list(range(len(scenes)))
            indexes = every * 3 if real else every[-_SCENES_SEARCHED:]
            rng = np.random.default_rng([self.seed, number])
            file.write_bytes(pickle.dumps(list(find_decoys(self.work, scenes, indexes, rng))))

    def _begin(self) -> None:
        cv2.setNumThreads(1)
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(self.seed)

    def _decoy_file(self, number: int, real: bool) -> Path:
        return self.work / f"decoys-{number}-{'real' if real else 'rendered'}.pickle"

    def _rendered(self, now: Round) -> list[Scene]:
        return load_batches(self.work / "scenes", range(now.batches))

    def _real(self) -> list[Scene]:
        return real_scenes(self.photos) + everyday_scenes() * 3
