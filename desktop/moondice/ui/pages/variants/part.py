"""The places that the variants' widgets fill."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.frozen import Id
from moondice.ui.desk import Desk
from moondice.ui.widgets.form import OnSet


def install(desk: Desk) -> None:
    for place, make in (
        ("character sheet", _beast),
        ("character sheet", _vice),
        ("character sheet", _alias),
        ("harm", _harm_stack),
        ("prompt deal dice", _dealing),
        ("variant harm-stack", _recovery_chart),
        ("variant liquidating-stash", _liquidation_dial),
        ("variant heavy-by-flashback", _heavy_item_dial),
    ):
        desk.parts.fill(place, partial(make, desk))


def _beast(desk: Desk, who: Id) -> QWidget:
    from moondice.ui.pages.variants.beast import BeastSection

    return BeastSection(desk, who)


def _vice(desk: Desk, who: Id) -> QWidget:
    from moondice.ui.pages.variants.quick_start import ViceSection

    return ViceSection(desk, who)


def _alias(desk: Desk, who: Id) -> QWidget:
    from moondice.ui.pages.variants.aliases import AliasSection

    return AliasSection(desk, who)


def _harm_stack(desk: Desk, who: Id, rows: QWidget) -> QWidget:
    from moondice.ui.pages.variants.stack import HarmStack

    return HarmStack(desk, who, rows)


def _dealing(desk: Desk, on_set: OnSet) -> QWidget:
    from moondice.ui.pages.variants.dealing import Dealing

    return Dealing(desk, on_set)


def _recovery_chart(desk: Desk) -> QWidget:
    from moondice.ui.pages.variants.recovery_chart import RecoveryChart

    return RecoveryChart(desk)


def _liquidation_dial(desk: Desk) -> QWidget:
    from moondice.ui.pages.variants.dials import liquidation_dial

    return liquidation_dial(desk)


def _heavy_item_dial(desk: Desk) -> QWidget:
    from moondice.ui.pages.variants.dials import heavy_item_dial

    return heavy_item_dial(desk)
