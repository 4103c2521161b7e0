"""Film a table: ray-traced dice, a hand, and a camera that drifts and has noise."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

SIZE = WIDTH, HEIGHT = 384, 288
ROWS = {"": 0, "m": 1, "r": 2}  # black, silver and red, as in "6 m5 r2"
SPOTS = [(150, 70), (290, 100), (220, 160), (310, 210), (140, 220)]
OTHER_SPOTS = [(300, 50), (200, 240), (120, 140), (230, 60), (330, 150)]
NOISE = np.random.default_rng(0).integers(0, 7, (7, HEIGHT, WIDTH, 3), np.uint8)
FELT, SKIN = (95, 125, 70), (120, 150, 215)


@cache
def sprite(face):
    sheet = cv2.imread(str(Path(__file__).with_name("dice.png")), cv2.IMREAD_UNCHANGED)
    row, column = ROWS[face[:-1]], int(face[-1]) - 1
    return sheet[64 * row : 64 * row + 64, 64 * column : 64 * column + 64]


@dataclass(frozen=True)
class Die:
    face: str
    x: float
    y: float
    turn: float = 0
    blur: int = 1

    def paint(self, picture):
        left, top = (
            min(max(round(at) - 40, 0), end - 80)
            for at, end in zip((self.x, self.y), SIZE, strict=True)
        )
        place = cv2.getRotationMatrix2D((32, 32), self.turn, 0.8)
        place[:, 2] += self.x - left - 32, self.y - top - 32
        layer = cv2.blur(cv2.warpAffine(sprite(self.face), place, (80, 80)), (self.blur, 1))
        alpha, part = (
            layer[..., 3].astype(np.float32) / 255,
            picture[top : top + 80, left : left + 80],
        )
        part[:] = cv2.blendLinear(layer[..., :3].copy(), _shaded(part, alpha, 3), alpha, 1 - alpha)


def _shaded(picture, shape, height):
    shadow = cv2.blur(np.roll(shape, (height, height), (0, 1)), (2 * height + 1,) * 2)
    return cv2.multiply(picture, cv2.merge([1 - 0.35 * shadow] * 3), dtype=cv2.CV_8U)


def laid(text, spots=SPOTS):
    return [Die(face, *spot, 37 * spot[0]) for face, spot in zip(text.split(), spots, strict=False)]


def flickering(picture, seconds, depth=0.2, bands=3.3, beat=7.0):
    """Under a lamp on the mains. With no `bands`, the whole frame brightens and dims as one."""
    phase = bands * np.linspace(0, 1, len(picture), dtype=np.float32) + beat * seconds
    gains = 1 + depth * np.sin(2 * np.pi * phase)
    return (picture * gains[:, None, None]).clip(0, 255).astype(np.uint8)


def resampled(frames, fps, first=0):
    """Frames that were shot at 30 a second, as a camera of another rate gives them, with times."""
    count = int((len(frames) - first) * fps / 30)
    return [(n / fps + first / 30, frames[first + int(n * 30 / fps)]) for n in range(count)]


class Film:
    """Each verb adds frames, at 30 a second. `stops` lists those at which throws came to rest."""

    def __init__(self, dice=(), plain=False, drift=0.0, cloth=FELT, shadow=True):
        self.frames, self.stops = [], []
        self.dice, self.hand, self.held = list(dice), None, []
        self.exposure, self.aim, self.drift = np.ones(3), np.zeros(2), drift
        self._rng = np.random.default_rng(1)
        grain = cv2.resize(self._rng.normal(0, 0 if plain else 9, (60, 50)), SIZE, None, 0, 0, 2)
        self._table = np.clip(grain[..., None] + cloth, 0, 255).astype(np.uint8)
        self._drawn, self._shadow = (None, None), shadow

    def wait(self, frames=14):
        for _ in range(frames):
            count = len(self.frames)
            x, y = self.aim + self.drift * np.array([np.sin(count / 9), np.cos(count / 13) - 1])
            shift = np.float32([[1, 0, x], [0, 1, y]])
            picture = self._scene()
            if x or y:
                picture = cv2.warpAffine(picture, shift, SIZE, borderMode=cv2.BORDER_REFLECT)
            picture = cv2.transform(picture, np.diag(self.exposure))
            self.frames.append(cv2.add(picture, NOISE[count % 7]))
        return self

    def throw(self, text, spots=SPOTS, frames=7):
        """Dice tumble in from the left, and join those that lie there."""
        lying, landing = self.dice, laid(text, spots)
        for left in np.linspace(1, 0, frames, endpoint=False):
            self.dice = lying + [self._tumbling(die, left) for die in landing]
            self.wait(1)
        self.dice = lying + landing
        self.stops.append(len(self.frames))
        return self

    def spin(self, place, frames, degrees, blur=1):
        for _ in range(frames):
            die = self.dice[place]
            self.dice[place] = replace(die, turn=die.turn + degrees, blur=blur)
            self.wait(1)
        self.dice[place] = replace(self.dice[place], blur=1)
        self.stops[-1] = len(self.frames)
        return self

    def slide(self, place, right, down, frames=3):
        for _ in range(frames):
            die = self.dice[place]
            x, y = die.x + right / frames, die.y + down / frames
            self.dice[place] = replace(die, x=x, y=y, turn=die.turn + 6)
            self.wait(1)
        return self

    def reach(self, x, y, frames=5):
        """The hand comes from the left, and the camera's exposure answers it."""
        for place in np.linspace(self.hand or (-50, y), (x, y), frames + 1)[1:]:
            self.hand = tuple(place)
            self.exposure = 1 - np.array([0.05, 0.12, 0.2]) * (place[0] + 50) / WIDTH
            self.wait(1)
        return self

    def withdraw(self, frames=5):
        self.reach(-50, self.hand[1], frames)
        self.hand, self.held = None, []
        return self

    def take(self, *places):
        for die in [self.dice[place] for place in places]:
            self.reach(die.x, die.y, 3).dice.remove(die)
        return self

    def put(self, face):
        self.dice.append(Die(face, *self.hand, 20))
        return self

    def photograph(self, path):
        cv2.imwrite(str(path), self.frames[-1])
        return path

    def save(self, path, fps=30, codec="MJPG"):
        video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), fps, SIZE)
        for frame in self.frames:
            video.write(frame)
        video.release()
        return path

    def _tumbling(self, die, left):
        face = f"{die.face[:-1]}{self._rng.integers(1, 7)}"
        return Die(face, die.x - 170 * left, die.y, die.turn + 300 * left, 1 + int(14 * left))

    def _scene(self):
        state = tuple(self.dice), self.hand, tuple(self.held)
        if state != self._drawn[0]:
            picture = self._table.copy()
            for die in self.dice:
                die.paint(picture)
            self._drawn = state, self._with_hand(picture) if self.hand else picture
        return self._drawn[1]

    def _with_hand(self, picture):
        x, y = map(round, self.hand)
        shape = np.zeros((HEIGHT, WIDTH), np.float32)
        cv2.line(shape, (x - 500, y + 90), (x, y), 1, 56)
        cv2.ellipse(shape, (x, y), (44, 40), 0, 0, 360, 1, -1)
        if self._shadow:
            picture = _shaded(picture, shape, 10)
        picture[shape > 0] = SKIN
        for face in self.held:
            Die(face, x, y).paint(picture)
        return picture
