"""The slots that the variants' widgets fill."""

from moondice.ui.desk import Desk
from moondice.ui.parts import later

_WIDGETS = (
    ("character sheet", "hacks.beast:BeastSection"),
    ("character sheet", "hacks.quick_start:ViceSection"),
    ("character sheet", "hacks.aliases:AliasSection"),
    ("harm", "hacks.stack:HarmStack"),
    ("prompt deal dice", "hacks.dealing:Dealing"),
    ("variant harm-stack", "hacks.recovery_chart:RecoveryChart"),
    ("variant liquidating-stash", "hacks.dials:liquidation_dial"),
    ("variant heavy-by-flashback", "hacks.dials:heavy_item_dial"),
)


def install(desk: Desk) -> None:
    for slot, widget in _WIDGETS:
        desk.parts.fill(slot, later(widget, desk))
