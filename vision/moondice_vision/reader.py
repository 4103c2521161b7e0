"""Picture in, dice out. docs/contributing/reader.md gives the method and its measured figures."""

import statistics
from dataclasses import replace
from pathlib import Path

from moondice_vision.crops import light_input, light_levels
from moondice_vision.detector import Candidate, Detector
from moondice_vision.evidence import Evidence
from moondice_vision.examiner import Examiner
from moondice_vision.networks import MODELS
from moondice_vision.palette import Palette
from moondice_vision.pictures import Picture, load_reduced
from moondice_vision.scan import Box, Colour, Scan, SeenDie
from moondice_vision.tint import body_tint

LONG_SIDE = 1600
_AMPLE = 15  # where the smallest die has this many pixels, no fellow of it was too small to find
_PRESENT = 0.5
_MAYBE_PRESENT = 0.2
_MAYBE_ALONE = 0.03  # "no dice" is vouched for only if nothing looked even slightly like one
_SURELY_PRESENT = 0.9
_PLAINLY_PRESENT = 0.97
_SURE_VALUE = 0.9
_SURE_KIND = 0.85


class Reader:
    """Reads six-sided dice. Each thread needs a reader of its own."""

    def __init__(self, palette: Palette | None = None, models: Path = MODELS) -> None:
        self._palette = palette
        self._detector, self._examiner = Detector(models), Examiner(models)

    def read_file(self, source: Path | bytes) -> Scan:
        """Boxes are in pixels of the full, upright photo. Raises PictureError."""
        picture, (full_width, _) = load_reduced(source, LONG_SIDE)
        scan, scale = self.read(picture), full_width / picture.shape[1]
        return replace(scan, dice=tuple(_enlarged(die, scale) for die in scan.dice))

    def read(self, picture: Picture) -> Scan:
        """A logo is an unsure 6: see `Scan.with_logo`."""
        found = self._evidence(picture)
        # With no die beside it, a blank lump has to be plainly a cube.
        alone = not any(each.readable and each.presence >= _PRESENT for each in found)
        needed = _PLAINLY_PRESENT if alone else _PRESENT
        dice = [self._die(picture, each) for each in found if each.presence >= needed]
        dice.sort(key=lambda die: die.box)
        maybe = _MAYBE_PRESENT if dice else _MAYBE_ALONE
        doubt = any(maybe < each.presence < needed for each in found)
        clear = not doubt and all(die.sure or die.sure_but_for_logo for die in dice)
        logos = any(die.face == "logo" for die in dice)
        return Scan(tuple(dice), sure=clear and not logos, sure_but_for_logo=clear and logos)

    def _evidence(self, picture: Picture) -> list[Evidence]:
        light = light_input(light_levels(picture))
        found: list[Evidence] = []
        for candidates, scale in self._detector.sweeps(picture):
            known = [each.candidate for each in found if each.presence >= _PRESENT]
            fresh = [each for each in candidates if not any(map(each.repeats, known))]
            found = _without_overlaps(found + self._examiner.examine(picture, light, fresh))
            sizes = [each.candidate.size for each in found if each.presence > _SURELY_PRESENT]
            if sizes and min(sizes) * scale >= _AMPLE:
                break
        return _of_one_throw(found)

    def _die(self, picture: Picture, evidence: Evidence) -> SeenDie:
        white, black, other = evidence.colours
        colour: Colour = "white" if white > 0.5 else "black" if black > other else "other"
        tint = body_tint(picture, evidence.candidate)
        moon, sure_of_kind = colour == "white", evidence.kind_chance >= _SURE_KIND
        if self._palette:
            moon, sure_of_kind = self._palette.judge(tint)
        clear = (
            sure_of_kind
            and evidence.presence >= _SURELY_PRESENT
            and evidence.value_chance >= _SURE_VALUE
            and not _is_cut_off(evidence.candidate, picture)
        )
        logo = evidence.face == "logo"
        return SeenDie(
            evidence.value,
            colour,
            moon,
            sure=clear and not logo,
            box=_box(evidence.candidate, picture),
            tint=tint,
            face=evidence.face,
            readable=evidence.readable,
            sure_but_for_logo=clear and logo,
        )


def _is_cut_off(die: Candidate, picture: Picture) -> bool:
    """Whether marks may lie outside the frame, where half of a 4 can pass for a 2."""
    height, width = picture.shape[:2]
    return min(die.x, die.y, width - die.x, height - die.y) < 0.33 * die.size


def _box(die: Candidate, picture: Picture) -> Box:
    height, width = picture.shape[:2]
    sides = 0.5 - die.size / 2, 0.5 + die.size / 2
    x0, x1 = (min(width, max(0, round(die.x + side))) for side in sides)
    y0, y1 = (min(height, max(0, round(die.y + side))) for side in sides)
    return x0, y0, x1, y1


def _without_overlaps(found: list[Evidence]) -> list[Evidence]:
    """Two dice cannot share a place: the weaker is the same die again, or a part of it."""
    kept: list[Evidence] = []
    for evidence in sorted(found, key=lambda each: -each.log_odds):
        if not any(_is_part_of(evidence, other) for other in kept):
            kept.append(evidence)
    return kept


def _is_part_of(weaker: Evidence, stronger: Evidence) -> bool:
    smaller = weaker.candidate.size < 0.85 * stronger.candidate.size
    side_face = (
        smaller and weaker.presence < _SURELY_PRESENT and stronger.presence > _PLAINLY_PRESENT
    )
    if side_face:
        return weaker.candidate.apart(stronger.candidate) < 0.65
    return weaker.candidate.overlaps(stronger.candidate)


def _of_one_throw(found: list[Evidence]) -> list[Evidence]:
    """Leave out what is both doubtful and far from the size of the dice that are not."""
    sizes = [each.candidate.size for each in found if each.presence > _PLAINLY_PRESENT]
    if not sizes:
        return found
    least, most = 0.55 * min(sizes), 2 * statistics.median(sizes)
    return [
        each
        for each in found
        if each.presence > _PLAINLY_PRESENT or least < each.candidate.size < most
    ]


def _enlarged(die: SeenDie, scale: float) -> SeenDie:
    x0, y0, x1, y1 = (round(edge * scale) for edge in die.box)
    return replace(die, box=(x0, y0, x1, y1))
