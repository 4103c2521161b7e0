"""The variants' widgets. Each fills a named slot, so that no other view names a variant."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.hacks.beast import BeastSection
from moondice.ui.hacks.quick_start import ViceSection


def install(desk: Desk) -> None:
    desk.parts.fill("character sheet", partial(BeastSection, desk))
    desk.parts.fill("character sheet", partial(ViceSection, desk))
