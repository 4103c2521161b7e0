"""Examples and loss for the classifier."""

import math
from collections.abc import Mapping

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from moondice_vision.classes import CLASS_COUNT, LOGO, NOT_A_DIE, NUMERALS, PIPS, UNREADABLE
from moondice_vision.crops import MARGIN, SIDE, cut, light_input
from moondice_vision.top_face import TopFace
from training import augment
from training.arrays import Array, Rng, chance, log_uniform, pick, spots
from training.labels import ANY_COLOUR, Label, allowed_colours
from training.losses import class_loss, colour_loss
from training.render.glyphs import EDGE, TILE, atlas
from training.subjects import Subjects

_MAP_SIDE, _ATTENTION_SIDE = SIDE // 2, SIDE // 8
_MAP = np.arange(_MAP_SIDE, dtype=np.float32)
_CELLS = np.arange(_ATTENTION_SIDE, dtype=np.float32)
_INK = np.clip((np.arange(256) - EDGE + 16) / 24, 0, 1).astype(np.float32)
# The share of examples that each kind of subject gets: at first, and once faces are mostly read
# well and the errors that remain are lookalikes.
_SHARES = {
    "pips": (33, 24),
    "numeral": (21, 17),
    "logo": (5, 4.5),
    "obscured": (2.5, 2.5),
    "moving": (1, 1),
    "lookalike": (9, 11),
    "thing": (3, 2),
    "real pips": (9, 8),
    "real numeral": (3.5, 3.5),
    "hard pips": (2, 5),
    "hard glyph": (1, 3),
    "hard negative": (8, 12),
    "real hard negative": (6, 7.5),
}


def shares(late: bool) -> dict[str, float]:
    return {kind: share[late] for kind, share in _SHARES.items()}


def example(rng: Rng, subjects: Subjects, shares: Mapping[str, float]) -> tuple[Array, ...]:
    """A crop, and the other arguments of `loss`."""
    scene, label = subjects.draw(rng, shares)
    category, exact = int(label["category"]), bool(label["exact"])
    slack = 1 if chance(rng, 0.45) and exact else 0.5
    size = label["size"] * math.exp(rng.uniform(-0.28, 0.28) * slack)
    centre = label["centre"] + rng.uniform(-0.17, 0.17, 2) * slack * label["size"]
    # A mirrored 2 is much like a 5. Other dice keep their numerals too, or those would tell.
    may_mirror = category in PIPS or category == LOGO
    steps = augment.random_pose(rng, label["tilt"], may_mirror) * size * MARGIN / SIDE
    side = SIDE if chance(rng, 0.85) else int(rng.integers(26, SIDE))
    crop, light = cut(scene.picture, centre, steps * SIDE / side, side), scene.light

    grey = chance(rng, 0.05 if category in NUMERALS else 0.1)
    colours = int(label["greys" if grey else "colours"]) or ANY_COLOUR
    if not exact and chance(rng, 0.4 if category in PIPS else 0.7):
        order = rng.permutation(3)
        crop, light = np.ascontiguousarray(crop[..., order]), light[..., order]
        if category not in PIPS and chance(rng, 0.3):
            # The few real numeral dice are dark, and their colours go with their values.
            crop, colours = 255 - crop, ANY_COLOUR
    obscured = bool(label["obscured"])
    if chance(rng, 0.14):
        crop = augment.glinting(crop, rng)
    if chance(rng, 0.1):
        crop = augment.part_shaded(crop, rng)
    grade = augment.random_grade(rng, crop, grey)
    blur_allowed = side / MARGIN * (0.7 if category in NUMERALS else 0.9)
    crop = cv2.resize(augment.degraded(crop, rng, blur_allowed, grade), (SIDE, SIDE))

    classes = np.zeros(CLASS_COUNT, np.float32)
    classes[category] = 0.5 if obscured else 1
    classes[UNREADABLE] += 0.5 * obscured
    allowed = allowed_colours(colours)
    to_crop = cv2.invert(steps)[1]
    framing = np.zeros(4, np.float32)  # across, down, growth, and whether these are known
    maps = np.zeros((2, _MAP_SIDE, _MAP_SIDE), np.float32)
    attention = np.zeros(_ATTENTION_SIDE**2, np.float32)
    top = np.zeros(7, np.float32)
    if exact and category != NOT_A_DIE:
        to_sizes = to_crop * MARGIN / SIDE
        top = TopFace(to_sizes @ (label["top"] - centre), to_sizes @ label["top_axes"]).encoded()
        framing[:2] = to_sizes @ (label["centre"] - centre)
        framing[2:] = math.log(label["size"] / size), 1
        _draw_top_face(maps, attention, label, centre, to_crop)
    light = light_input(grade(_other_surroundings(light, rng)))
    return crop, light, classes, allowed, framing, top, maps, attention


def _other_surroundings(light: Array, rng: Rng) -> Array:
    """The light levels of the same die in another picture, which may hold nothing white, or
    a lamp, or a table of another shade."""
    levels = light * np.exp(rng.normal(0, 0.025, light.shape))
    levels[0, 0] *= log_uniform(rng, 0.75, 1.3)
    if chance(rng, 0.25):
        levels[0, 1] += (pick(rng, {0: 1, 255: 2}) - levels[0, 1]) * rng.uniform(0, 0.5)
    return np.asarray(levels.clip(0, 255), np.uint8)


def _draw_top_face(
    maps: Array, attention: Array, label: Label, centre: Array, to_crop: Array
) -> None:
    """Mark the top face's pips and glyph at half the crop's size, and its middle at an eighth."""
    top = to_crop @ (label["top"] - centre)
    across, down = np.exp(-((top[:, None] / 8 + _CELLS[-1] / 2 - _CELLS) ** 2) / (2 * 0.7**2))
    attention[:] = np.outer(down, across).ravel() / (down.sum() * across.sum())
    if label["category"] in PIPS:
        pips = (label["pips"][: label["category"]] - centre) @ to_crop.T / 2 + _MAP[-1] / 2
        maps[0] = spots(pips, _MAP, 0.75)
    elif label["glyph"] >= 0:
        matrix = np.empty((2, 3))
        matrix[:, :2] = to_crop @ label["glyph_axes"] / TILE
        matrix[:, 2] = top / 2 + _MAP[-1] / 2 - matrix[:, :2].sum(axis=1) * (TILE - 1) / 2
        maps[1] = cv2.LUT(
            cv2.warpAffine(atlas().tiles[label["glyph"]], matrix, maps.shape[1:]), _INK
        )


def loss(
    net: nn.Module,
    crops: Tensor,
    light: Tensor,
    classes: Tensor,
    allowed: Tensor,
    framing: Tensor,
    top: Tensor,
    maps: Tensor,
    attention: Tensor,
) -> Tensor:
    said_classes, said_colours, said_framing, said_top, said_maps, said_attention = net(
        crops, light
    )
    known = framing[:, 3]
    misread, miscoloured = class_loss(said_classes, classes), colour_loss(said_colours, allowed)
    misplaced = (
        (said_framing - framing[:, :3]).abs().sum(1) + (said_top - top).abs().sum(1)
    ) * known
    errors = binary_cross_entropy_with_logits(said_maps, maps, reduction="none").sum((2, 3))
    mismapped = (0.07 * errors[:, 0] + 0.025 * errors[:, 1]) * known
    distracted = -(attention * said_attention).sum(1)
    return (misread + 0.7 * miscoloured + 1.5 * misplaced + mismapped + 0.3 * distracted).mean()
