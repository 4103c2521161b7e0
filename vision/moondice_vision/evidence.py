"""What the networks said about one candidate, and what it adds up to."""

import math

import numpy as np

from moondice_vision.classes import LOGO, NOT_A_DIE, NUMERALS, PIPS, UNREADABLE
from moondice_vision.classifier import CropView
from moondice_vision.crops import Array
from moondice_vision.detector import Candidate
from moondice_vision.pip_classifier import PipOpinion
from moondice_vision.scan import LOGO_VALUES, Face

# The weights are rounded from fits on renders and photos that no network was trained on.
_CLASSIFIER_SAY, _FACE_READER_SAY = 0.45, 1.2
_PRESENCE_WEIGHTS = 1.05, 1.0, 0.55, -1.0  # detector, classifier, face reader, and a constant
_FLOOR = 0.001  # no network is believed more firmly than this


class Evidence:
    """The chances that a candidate is a die, of each face and of each kind.

    `views` are the classifier's, and `readings` are the face reader's chances, a row for each
    of its views. Where the pip classifier was asked, it has an equal say about pips.
    """

    def __init__(
        self,
        candidate: Candidate,
        views: list[CropView],
        readings: Array,
        pips: PipOpinion | None = None,
    ) -> None:
        self.candidate, self.views, self.readings = candidate, views, readings
        seen, read = _mean([view.classes for view in views]), _mean(list(readings))
        self.colours = _mean([view.colours for view in views])

        faces = _given_a_die(seen) ** _CLASSIFIER_SAY * _given_a_die(read) ** _FACE_READER_SAY
        faces[NOT_A_DIE] = 0
        faces /= faces.sum()
        self.pips_chance = float(faces[PIPS].sum())
        says = candidate.score, 1 - seen[NOT_A_DIE], 1 - read[NOT_A_DIE]
        self.log_odds = float(np.dot(_PRESENCE_WEIGHTS, [*map(_log_odds, says), 1]))
        if pips:
            values = np.sqrt(faces[PIPS] + _FLOOR**2) * _given_a_die(pips.classes)[PIPS]
            faces[PIPS] = self.pips_chance * values / values.sum()
            self.colours = (self.colours + pips.colours) / 2
            by_pips = 1.4 * _log_odds(1 - pips.classes[NOT_A_DIE]) + _log_odds(candidate.score)
            # The face reader is trained on more dominoes, so its "no die" is never overruled.
            if read[NOT_A_DIE] > 0.5:
                by_pips = min(by_pips, self.log_odds)
            self.log_odds += self.pips_chance * (by_pips - self.log_odds) / 2

        self.kind_chance = max(float(self.colours[0]), 1 - float(self.colours[0]))
        self.readable = bool(faces[UNREADABLE] < 0.5)
        best = int(faces[:UNREADABLE].argmax())
        self.face, self.value = _face_and_value(best)
        self.value_chance = float(faces[best])
        self.presence = 1 / (1 + math.exp(-self.log_odds))

    def is_settled(self, chance: float) -> bool:
        """Whether more views would be wasted, on a die or on something that is none."""
        if self.presence < 1 - chance:
            return True
        return min(self.presence, self.value_chance, self.kind_chance) > chance


def _mean(rows: list[Array]) -> Array:
    return sum(rows[1:], rows[0]) / len(rows)


def _given_a_die(chances: Array) -> Array:
    return np.asarray(chances / (1.000001 - chances[NOT_A_DIE]) + _FLOOR)


def _face_and_value(category: int) -> tuple[Face, int]:
    if category == LOGO:
        return "logo", LOGO_VALUES[0]
    if category in NUMERALS:
        return "numeral", NUMERALS.index(category) + 1
    return "pips", PIPS.index(category) + 1


def _log_odds(chance: float) -> float:
    return math.log((chance + _FLOOR) / (1 + _FLOOR - chance))
