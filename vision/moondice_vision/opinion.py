"""The evidence about one spot, and what it adds up to."""

import math
from dataclasses import dataclass

import numpy as np

from moondice_vision.crops import Array
from moondice_vision.finder import Spot

_COUNT_WEIGHT = 0.4  # lets the pip count settle a close call between values


@dataclass(frozen=True)
class View:
    """What the judge made of one crop."""

    values: Array  # the chances of no die, and of 1 to 6
    colours: Array  # the chances of white, black and any other colour
    pips: int  # counted on a map, apart from the value
    correction: Array  # across, down and the logarithm of growth


class Opinion:
    def __init__(self, spot: Spot, views: tuple[View, ...]) -> None:
        self.spot, self.views = spot, views
        self.values: Array = sum((view.values for view in views[1:]), views[0].values) / len(views)
        self.colours = sum((view.colours for view in views[1:]), views[0].colours) / len(views)
        none = float(self.values[0])
        chances = self.values[1:] / (1.000001 - none)
        counted = np.bincount([view.pips for view in views], minlength=7)[1:7] / len(views)
        best = int((chances + _COUNT_WEIGHT * counted).argmax())
        self.value, self.value_chance = best + 1, float(chances[best])
        self.pips_agree = float(counted[best])
        self.kind_chance = max(float(self.colours[0]), 1 - float(self.colours[0]))
        # Both networks have a say, and what shows no clear value is seldom a die. The weights
        # are rounded from a logistic fit on scenes that neither was trained on.
        odds = _odds(1 - none) ** 1.4 * _odds(spot.score) * self.value_chance**0.7
        odds *= math.exp(1.2 * self.pips_agree - 1.5)
        self.presence = odds / (1 + odds)

    @property
    def sure_of_value(self) -> bool:
        """A value that the pip count does not bear out must be far likelier."""
        needed = 0.8 if self.pips_agree >= 0.6 else 0.95
        return self.presence >= 0.9 and self.value_chance >= needed

    def is_plain(self, chance: float) -> bool:
        """Whether another view would be wasted, on a die or on something that is none."""
        if self.presence < 0.03:
            return len(self.views) > 1 or self.spot.score < 0.5
        least = min(self.presence, self.value_chance, self.kind_chance)
        return least > chance and self.pips_agree == 1


def _odds(chance: float) -> float:
    return (chance + 0.001) / (1.001 - chance)
