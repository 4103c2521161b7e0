"""The four networks, small enough to train on a processor and to run in a few milliseconds."""

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, pixel_shuffle

from moondice_vision.classes import CLASS_COUNT, PIPS
from moondice_vision.crops import MARGIN, SIDE


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = _layer(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layer(x)


class Detector(nn.Module):
    """For each 4-pixel cell: is a die's centre here, where exactly, and how large is it?"""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _layer(3, 16, 2), _layer(16, 24, 2), _layer(24, 40, 2), _Residual(40)
        )
        self.far = nn.Sequential(_layer(40, 48, 2), _Residual(48), nn.Conv2d(48, 40, 1))
        last = nn.Conv2d(40, 16, 1)
        nn.init.constant_(last.bias[:4], -4)
        self.head = nn.Sequential(_Residual(40), last)

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        return pixel_shuffle(self.head(near + interpolate(self.far(near), scale_factor=2)), 2)


class Classifier(nn.Module):
    """For one crop and its picture's light levels: the class, the colour, a better framing and
    the shape of the top face. Maps of that face's pips and glyph serve only to speed up training.

    The class is read from features pooled around the middle of the top face, which the network
    is taught to find, so that it need not learn each face again at each place in the crop.
    """

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            *(_layer(3, 24, 2, kernel=4), _layer(24, 48, 2), _Residual(48)),
            *(_layer(48, 72, 2), _Residual(72), _Residual(72)),
        )
        self.far = nn.Sequential(_layer(72, 112, 2), _Residual(112), _Residual(112))
        self.context = nn.Conv2d(112, 72, 1)
        self.merged = _Residual(72)
        self.maps = nn.Conv2d(72, 2 * 16, 1)
        nn.init.constant_(self.maps.bias, -4)
        self.attention = nn.Conv2d(72, 1, 1)
        self.face = _layer(72, 160, kernel=1)
        self.summary = nn.Sequential(nn.Linear(160 + 112, 192), nn.ReLU(inplace=True))
        self.classes = nn.Linear(192, CLASS_COUNT)
        self.framing = nn.Sequential(
            nn.Conv2d(112, 16, 1), nn.ReLU(inplace=True), nn.Flatten(), nn.Linear(16 * 9, 3)
        )
        self.top = nn.Linear(160 + 112, 7)
        nn.init.zeros_(self.top.weight)
        cells = (torch.arange(6) - 2.5) * 8 * MARGIN / SIDE
        self.register_buffer("places", torch.cartesian_prod(cells, cells).flip(1))
        # Only the colour sees the light levels, by which the rest could learn photos by heart.
        self.light = nn.Linear(6, 64)
        self.body = nn.Linear(192, 64)
        self.colours = nn.Linear(64, 3)

    def forward(self, crops: Tensor, light: Tensor) -> tuple[Tensor, ...]:
        near = self.near(crops)
        far = self.far(near)
        merged = self.merged(near + interpolate(self.context(far), scale_factor=2))
        attention = self.attention(merged).flatten(1).log_softmax(1)
        # Not as a product of matrices, which OpenCV 4 cannot load for a batch of any size.
        face = (self.face(merged) * attention.exp().view(-1, 1, 6, 6)).sum((2, 3))
        pooled = torch.cat([face, far.mean((2, 3))], dim=1)
        summary, top = self.summary(pooled), self.top(pooled) / 4
        top = torch.cat([top[:, :2] + attention.exp() @ self.places, top[:, 2:]], dim=1)
        colours = self.colours((self.body(summary) + self.light(light)).relu())
        maps = pixel_shuffle(self.maps(merged), 4)
        return self.classes(summary), colours, self.framing(far) / 4, top, maps, attention


class FaceReader(nn.Module):
    """For a top face, cut out and made square: its class."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(_layer(3, 24, 2, kernel=4), _layer(24, 48, 2), _Residual(48)),
            *(_layer(48, 72, 2), _Residual(72), _layer(72, 96, 2), nn.Flatten()),
            *(nn.Linear(96 * 9, 128), nn.ReLU(inplace=True), nn.Linear(128, CLASS_COUNT)),
        )

    def forward(self, faces: Tensor) -> Tensor:
        return self.layers(faces)


class PipClassifier(nn.Module):
    """For one larger crop: no pipped die or its value, and its colour. A map of the top face's
    pips serves only to speed up training."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            *(_layer(3, 24, 2, kernel=4), _layer(24, 40, 2), _Residual(40)),
            *(_layer(40, 64, 2), _Residual(64), _Residual(64), _Residual(64)),
        )
        self.pips = nn.Conv2d(64, 16, 1)
        nn.init.constant_(self.pips.bias, -4)
        self.summary = nn.Sequential(
            *(_layer(64, 96, 2), _Residual(96), _layer(96, 128, 2), nn.Flatten()),
            *(nn.Linear(128 * 4, 128), nn.ReLU(inplace=True)),
        )
        self.classes, self.colours = nn.Linear(128, PIPS.stop), nn.Linear(128, 3)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        near = self.near(crops)
        summary = self.summary(near)
        return self.classes(summary), self.colours(summary), pixel_shuffle(self.pips(near), 4)[:, 0]


class FirstOutputs(nn.Module):
    """A network without the outputs that only training needs."""

    def __init__(self, net: nn.Module, count: int) -> None:
        super().__init__()
        self.net, self.count = net, count

    def forward(self, *inputs: Tensor) -> Tensor | tuple[Tensor, ...]:
        outputs = self.net(*inputs)
        return outputs[: self.count] if isinstance(outputs, tuple) else outputs
