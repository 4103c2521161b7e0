"""Remake dice.png and three-throws.mp4 with the training renderer.

Run in the training environment: PYTHONPATH=vision python tests/devices/camera/render.py
"""

import math
from pathlib import Path

import cv2
import numpy as np

from training.render import records
from training.render.dice import showing
from training.render.film import develop
from training.render.stage import direction, expose, new_stage
from training.render.surfaces import SIDE, dyed, grain

HERE = Path(__file__).parent
RNG = np.random.default_rng(3)
# Body colour, pip colour and how metallic, in the order of the rows of dice.png.
MAKES = {
    "black": ((0.012, 0.012, 0.014), 0.85, 0),
    "silver": ((0.78, 0.79, 0.82), 0.02, 0.8),
    "red": ((0.6, 0.02, 0.02), 0.85, 0),
}
THROWS = ["6 4 m5", "6 4 m5", "1 3 2 m6 m2"]
CLIP, TUMBLE, LIE, BARE = (480, 360), 14, 18, 10


def die(make, value):
    body = records.new_body()
    body["colour"], body["ink"], body["metal"] = MAKES[make]
    body["marks"], body["bevel"], body["rough"] = records.PIPS, 0.2, 0.25
    body["pip_gap"], body["six_gap"], body["pip_radius"], body["pip_depth"] = 0.5, 0.48, 0.18, 0.5
    return showing(body, value, RNG)


def stage_at(tilt, edge):
    stage = new_stage(tilt, 45, edge / 2)
    stage["ambient"], stage["room"], stage["texels"] = (0.55, 0.52, 0.48), 0.5, 14
    stage["towards"], stage["power"][0], stage["softness"] = direction(0.6, 2.2), 0.6, 0.2
    return stage


def sprites():
    def sprite(make, value):
        body = die(make, value)
        records.lay(body, 0, 0, 0)
        table = np.full((SIDE, SIDE, 3), 0.25, np.float32)
        light, owner = expose(stage_at(0.15, 120), [body], table, (192, 192))
        big = np.dstack([develop(light), (owner == 0).astype(np.uint8) * 255])
        return cv2.resize(big, (64, 64), interpolation=cv2.INTER_AREA)

    rows = [np.hstack([sprite(make, value) for value in range(1, 7)]) for make in MAKES]
    cv2.imwrite(str(HERE / "dice.png"), np.vstack(rows))


def tumbling(body, left):
    """The die when `left` of its way in from the side is still to go."""
    body, way = body.copy(), left**1.5
    body["rotation"] = body["rotation"] @ cv2.Rodrigues(np.array([2.0, 7, 3]) * way)[0]
    body["centre"] += -16 * way, 2 * way, 0
    body["centre"][2] = np.abs(body["rotation"][:, 2]).sum() + way
    return body


def clip():
    stage = stage_at(0.4, 42)
    table = dyed(np.exp(grain(RNG, 60, 2.5) * 0.12), np.array([0.3, 0.16, 0.07]))
    video = cv2.VideoWriter(
        str(HERE / "three-throws.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 30, CLIP
    )

    def shoot(bodies, frames=1):
        picture = develop(expose(stage, bodies, table, CLIP)[0])
        for _ in range(frames):
            video.write(picture)

    for throw in THROWS:
        bodies = [die("silver" if "m" in w else "black", int(w[-1])) for w in throw.split()]
        lanes = RNG.permutation(np.linspace(-6.4, 6.4, len(bodies)))
        for body, lane in zip(bodies, lanes, strict=True):
            records.lay(body, RNG.uniform(-5, 7), lane, RNG.uniform(0, math.tau))
        shoot([], BARE)
        for frame in range(TUMBLE):
            # The first die is the last to stop.
            shoot([tumbling(b, max(0, 1 - frame / (TUMBLE - i))) for i, b in enumerate(bodies)])
        shoot(bodies, LIE)
    video.release()


if __name__ == "__main__":
    sprites()
    clip()
