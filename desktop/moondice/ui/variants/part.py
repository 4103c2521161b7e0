"""The slots that the variants' widgets fill."""

from moondice.ui.desk import Desk
from moondice.ui.parts import later

_WIDGETS = (
    ("character sheet", "variants.beast:BeastSection"),
    ("character sheet", "variants.quick_start:ViceSection"),
    ("character sheet", "variants.aliases:AliasSection"),
    ("harm", "variants.stack:HarmStack"),
    ("prompt deal dice", "variants.dealing:Dealing"),
    ("variant harm-stack", "variants.recovery_chart:RecoveryChart"),
    ("variant liquidating-stash", "variants.dials:liquidation_dial"),
    ("variant heavy-by-flashback", "variants.dials:heavy_item_dial"),
)


def install(desk: Desk) -> None:
    for slot, widget in _WIDGETS:
        desk.parts.fill(slot, later(widget, desk))
