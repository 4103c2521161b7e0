"""Flat things on a table that can pass for dice or pips: print, tags, keys, cables, rims."""

import math

import cv2
import numpy as np

from training.arrays import Array, Rng, chance, log_uniform, pick
from training.render.colours import any_colour
from training.render.glyphs import EDGE, atlas


def print_on(table: Array, rng: Rng, die_size: float) -> None:
    """Add a few such things, sized to be mistaken for a die of `die_size` texels."""
    drawers = {_sheet: 3, _writing: 2, _grid: 1.2, _polka: 1, _spots: 3, _cable: 2, _rim: 2}
    drawers |= {_keys: 1, _shapes: 1.5, _crumbs: 1.5}
    for _ in range(pick(rng, {0: 3, 1: 3, 2: 2, 3: 1, 5: 0.5})):
        mask = np.zeros(table.shape[:2], np.uint8)
        pick(rng, drawers)(mask, rng, die_size)
        _paint(table, mask, any_colour(rng), min(1.0, rng.uniform(0.4, 2)))
    for _ in range(pick(rng, {0: 7, 1: 2, 3: 1})):
        _stick_tag(table, rng, die_size)


def _stick_tag(table: Array, rng: Rng, size: float) -> None:
    """A price tag, a token or a card, whose print can pass for a logo."""
    width, height = (max(8, int(size * log_uniform(rng, 0.7, most))) for most in (3, 1.6))
    paper, ink = np.full((height, width), 255, np.uint8), np.zeros((height, width), np.uint8)
    printed = ink[height // 8 : -height // 8, width // 8 : -width // 8]
    if chance(rng, 0.5):  # a bar code, in one dimension or two
        cells = rng.random((pick(rng, {1: 2, 9: 1}), int(rng.integers(9, 30)))) < 0.5
        code = printed[: max(1, int(len(printed) * rng.uniform(0.5, 1)))]
        code[:] = cv2.resize(cells * np.uint8(255), code.shape[::-1], None, 0, 0, cv2.INTER_AREA)
    else:
        letter = max(3, len(printed) // int(rng.integers(2, 5)))
        for y in range(0, len(printed), letter):
            for x in range(0, printed.shape[1], letter):
                _stamp(printed, rng, x, y, letter)
    matrix = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1)
    matrix[:, 2] = _place(table, rng)
    white, black = np.full(3, rng.uniform(0.6, 0.95)), np.full(3, 0.02)
    colours = (white, black) if chance(rng, 0.6) else (any_colour(rng), any_colour(rng))
    for layer, colour in zip((paper, ink), colours, strict=True):
        _paint(table, cv2.warpAffine(layer, matrix, table.shape[1::-1]), colour, 1)


def _paint(table: Array, mask: Array, colour: Array, opacity: float) -> None:
    share = cv2.GaussianBlur(mask, (3, 3), 0.6).astype(np.float32) * (opacity / 255)
    paint = cv2.merge([np.full_like(share, channel) for channel in colour])
    table[:] = cv2.blendLinear(paint, table, share, 1 - share)


def _place(mask: Array, rng: Rng) -> tuple[int, int]:
    return int(rng.integers(mask.shape[1])), int(rng.integers(mask.shape[0]))


def _dot(mask: Array, x: float, y: float, radius: float, shade: int = 255, line: int = -1) -> None:
    cv2.circle(mask, (int(x * 8), int(y * 8)), int(radius * 8), shade, line, cv2.LINE_AA, 3)


def _sheet(mask: Array, rng: Rng, size: float) -> None:
    sides = (log_uniform(rng, size, 500), log_uniform(rng, size, 500))
    corners = cv2.boxPoints((_place(mask, rng), sides, rng.uniform(0, 90))).astype(np.int32)
    cv2.fillConvexPoly(mask, corners, 255, cv2.LINE_AA)


def _stamp(mask: Array, rng: Rng, x: int, y: int, size: int) -> None:
    window = mask[y : y + size, x : x + size]
    if size > 2 and window.shape == (size, size):
        glyph = (atlas().tiles[rng.integers(atlas().emblems.start + 300)] > EDGE) * np.uint8(255)
        window ^= cv2.resize(glyph, (size, size), interpolation=cv2.INTER_AREA)


def _writing(mask: Array, rng: Rng, size: float) -> None:
    height = max(4, int(size * log_uniform(rng, 0.15, 1.1)))
    left, top = _place(mask, rng)
    for row in range(rng.integers(1, 9)):
        for column in range(rng.integers(3, 25)):
            if chance(rng, 0.85):
                _stamp(mask, rng, left // 2 + column * height, top + row * height * 3 // 2, height)


def _grid(mask: Array, rng: Rng, size: float) -> None:
    pitch, line = max(5, int(size * log_uniform(rng, 0.3, 2))), rng.integers(1, 4)
    for offset in range(line):
        mask[offset::pitch] = 255
        mask[:, offset::pitch] = 255 * (pitch % 4 > 0)


def _polka(mask: Array, rng: Rng, size: float) -> None:
    pitch = max(7, int(size * log_uniform(rng, 0.25, 1.3)))
    radius, stagger = pitch * rng.uniform(0.1, 0.35), rng.integers(2) * pitch / 2
    left, top = _place(mask, rng)
    for row in range(rng.integers(4, 25)):
        for column in range(20):
            x = left / 2 + column * pitch + row % 2 * stagger
            _dot(mask, x, top / 2 + row * pitch, radius)


def _spots(mask: Array, rng: Rng, size: float) -> None:
    for _ in range(rng.integers(1, 6)):
        (x, y), radius = _place(mask, rng), size * log_uniform(rng, 0.07, 0.6)
        for _ in range(pick(rng, {1: 4, 2: 1, 4: 1})):
            _dot(mask, x, y, radius)
            if chance(rng, 0.3):
                _dot(mask, x, y, radius * rng.uniform(0.3, 0.85), 0)
            x, y = x + int(rng.normal(0, 4 * radius)), y + int(rng.normal(0, 4 * radius))


def _cable(mask: Array, rng: Rng, size: float) -> None:
    for _ in range(rng.integers(1, 4)):
        heading = rng.uniform(0, math.tau) + np.cumsum(rng.normal(rng.normal(0, 0.08), 0.08, 40))
        steps = np.stack([np.cos(heading), np.sin(heading)], axis=1) * 12
        path = (_place(mask, rng) + np.cumsum(steps, axis=0)).astype(np.int32)
        line = max(1, int(size * log_uniform(rng, 0.03, 0.4)))
        cv2.polylines(mask, [path], False, 255, line, cv2.LINE_AA)


def _rim(mask: Array, rng: Rng, size: float) -> None:
    """The edge of a tray, cup or plate, seen from above."""
    x, y = rng.normal(mask.shape[0] / 2, 30, 2)
    radius = log_uniform(rng, min(size, 200), 230)
    angles = rng.uniform(0, 2) + np.linspace(0, math.tau, pick(rng, {5: 2, 7: 1, 60: 3}))
    for _ in range(rng.integers(1, 5)):
        path = (np.stack([np.cos(angles), np.sin(angles)], 1) * radius + (x, y)).astype(np.int32)
        line = int(log_uniform(rng, 2, 50))
        cv2.polylines(mask, [path], True, int(rng.integers(100, 256)), line, cv2.LINE_AA)
        radius += line * rng.uniform(0.8, 2)


def _keys(mask: Array, rng: Rng, size: float) -> None:
    pitch = max(8, int(size * rng.uniform(0.6, 1.3)))
    key, (left, top) = int(pitch * rng.uniform(0.75, 0.92)), _place(mask, rng)
    for row in range(rng.integers(1, 5)):
        for column in range(rng.integers(2, 10)):
            x, y = left // 2 + column * pitch + row * pitch // 3, top + row * pitch
            mask[y : y + key, x : x + key] = 255
            _stamp(mask, rng, x + key // 4, y + key // 4, int(key * rng.uniform(0.4, 0.7)))


def _shapes(mask: Array, rng: Rng, size: float) -> None:
    for _ in range(rng.integers(2, 25)):
        spread = size * log_uniform(rng, 0.15, 1)
        corners = rng.normal(_place(mask, rng), spread, (rng.integers(3, 8), 2))
        cv2.fillPoly(mask, [corners.astype(np.int32)], int(rng.integers(120, 256)), cv2.LINE_AA)


def _crumbs(mask: Array, rng: Rng, size: float) -> None:
    for _ in range(rng.integers(5, 120)):
        _dot(mask, *_place(mask, rng), size * log_uniform(rng, 0.015, 0.1))
