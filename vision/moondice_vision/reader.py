"""Picture in, dice out. docs/reader.md gives the method and its measured figures."""

import statistics
from dataclasses import replace
from pathlib import Path

from moondice_vision.finder import Finder, Spot
from moondice_vision.judge import Judge
from moondice_vision.networks import MODELS
from moondice_vision.opinion import Opinion
from moondice_vision.palette import Palette
from moondice_vision.pictures import Picture, load_reduced
from moondice_vision.scan import Box, Colour, Scan, SeenDie
from moondice_vision.tint import body_tint

_LONG_SIDE = 1600
_AMPLE = 15  # where the smallest die has this many pixels, no fellow of it was too small to find
_PRESENT = 0.5
_MAYBE_PRESENT = 0.2
_MAYBE_ALONE = 0.03  # "no dice" is vouched for only if nothing looked even slightly like one
_SURE_KIND = 0.85


class Reader:
    """Reads pipped six-sided dice. Each thread needs a reader of its own."""

    def __init__(self, palette: Palette | None = None, models: Path = MODELS) -> None:
        self._palette = palette
        self._finder, self._judge = Finder(models), Judge(models)

    def read_file(self, source: Path | bytes) -> Scan:
        """Boxes are in pixels of the full, upright photo. Raises PictureError."""
        picture, (full_width, _) = load_reduced(source, _LONG_SIDE)
        scan, scale = self.read(picture), full_width / picture.shape[1]
        return replace(scan, dice=tuple(_enlarged(die, scale) for die in scan.dice))

    def read(self, picture: Picture) -> Scan:
        opinions = self._opinions(picture)
        dice = [self._die(picture, each) for each in opinions if each.presence >= _PRESENT]
        maybe = _MAYBE_PRESENT if dice else _MAYBE_ALONE
        doubt = any(maybe < each.presence < _PRESENT for each in opinions)
        dice.sort(key=lambda die: die.box)
        return Scan(tuple(dice), not doubt and all(die.sure for die in dice))

    def _opinions(self, picture: Picture) -> list[Opinion]:
        opinions: list[Opinion] = []
        for spots, scale in self._finder.sweeps(picture):
            known = [each.spot for each in opinions if each.presence >= _PRESENT]
            fresh = [spot for spot in spots if not any(map(spot.repeats, known))]
            opinions = _one_each(opinions + self._judge.opinions(picture, fresh))
            sizes = [each.spot.size for each in opinions if each.presence > 0.9]
            if sizes and min(sizes) * scale >= _AMPLE:
                break
        return _of_one_throw(opinions)

    def _die(self, picture: Picture, opinion: Opinion) -> SeenDie:
        white, black, other = opinion.colours
        colour: Colour = "white" if white > 0.5 else "black" if black > other else "other"
        tint = body_tint(picture, opinion.spot)
        moon, sure_of_kind = colour == "white", opinion.kind_chance >= _SURE_KIND
        if self._palette:
            moon, sure_of_kind = self._palette.judge(tint)
        sure = opinion.sure_of_value and sure_of_kind and not _is_cut_off(opinion.spot, picture)
        return SeenDie(opinion.value, colour, moon, sure, _box(opinion.spot, picture), tint)


def _is_cut_off(spot: Spot, picture: Picture) -> bool:
    """Whether pips may lie outside the frame, where half of a 4 can pass for a 2."""
    height, width = picture.shape[:2]
    return min(spot.x, spot.y, width - spot.x, height - spot.y) < 0.33 * spot.size


def _box(spot: Spot, picture: Picture) -> Box:
    height, width = picture.shape[:2]
    sides = 0.5 - spot.size / 2, 0.5 + spot.size / 2
    x0, x1 = (min(width, max(0, round(spot.x + side))) for side in sides)
    y0, y1 = (min(height, max(0, round(spot.y + side))) for side in sides)
    return x0, y0, x1, y1


def _one_each(opinions: list[Opinion]) -> list[Opinion]:
    """Two dice cannot share a place: the weaker is the same die again, or a part of it."""
    kept: list[Opinion] = []
    for opinion in sorted(opinions, key=lambda each: -each.presence - 0.3 * each.spot.score):
        if not any(_is_part_of(opinion, other) for other in kept):
            kept.append(opinion)
    return kept


def _is_part_of(weaker: Opinion, stronger: Opinion) -> bool:
    small_and_doubtful = weaker.spot.size < 0.85 * stronger.spot.size and weaker.presence < 0.9
    side_face = small_and_doubtful and stronger.presence > 0.97
    return weaker.spot.apart(stronger.spot) < (0.65 if side_face else 0.45)


def _of_one_throw(opinions: list[Opinion]) -> list[Opinion]:
    """Leave out what is both doubtful and far from the size of the dice that are not."""
    sizes = [each.spot.size for each in opinions if each.presence > 0.97]
    if not sizes:
        return opinions
    usual = statistics.median(sizes)
    return [each for each in opinions if each.presence > 0.97 or 0.5 < each.spot.size / usual < 2]


def _enlarged(die: SeenDie, scale: float) -> SeenDie:
    x0, y0, x1, y1 = (round(edge * scale) for edge in die.box)
    return replace(die, box=(x0, y0, x1, y1))
