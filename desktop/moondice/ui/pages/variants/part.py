"""The places that the variants' widgets fill."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.ui.desk import Desk
from moondice.ui.pages.variants import (
    aliases,
    beast,
    dealing,
    dials,
    quick_start,
    recovery_chart,
    stack,
)

_WIDGETS: tuple[tuple[str, Callable[..., QWidget]], ...] = (
    ("character sheet", beast.BeastSection),
    ("character sheet", quick_start.ViceSection),
    ("character sheet", aliases.AliasSection),
    ("harm", stack.HarmStack),
    ("prompt deal dice", dealing.Dealing),
    ("variant harm-stack", recovery_chart.RecoveryChart),
    ("variant liquidating-stash", dials.liquidation_dial),
    ("variant heavy-by-flashback", dials.heavy_item_dial),
)


def install(desk: Desk) -> None:
    for place, widget in _WIDGETS:
        desk.parts.fill(place, partial(widget, desk))
