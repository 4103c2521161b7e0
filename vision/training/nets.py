"""The two networks, small enough to train on a processor and to run in a few milliseconds."""

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, pixel_shuffle


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(before, after, kernel, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = _layer(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layer(x)


class Finder(nn.Module):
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


class Judge(nn.Module):
    """For one crop: 7 values (0 is no die), 3 colours, 3 corrections to its place and size;
    and, as a second opinion, a map of the top face's pips."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            *(_layer(3, 24, 2, kernel=4), _layer(24, 40, 2), _Residual(40)),
            *(_layer(40, 64, 2), _Residual(64), _Residual(64), _Residual(64)),
        )
        self.pips = nn.Conv2d(64, 16, 1)
        nn.init.constant_(self.pips.bias, -4)
        self.verdict = nn.Sequential(
            *(_layer(64, 96, 2), _Residual(96), _layer(96, 128, 2), nn.Flatten()),
            *(nn.Linear(512, 128), nn.ReLU(inplace=True), nn.Linear(128, 13)),
        )

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        features = self.trunk(crops)
        return self.verdict(features), torch.pixel_shuffle(self.pips(features), 4)
