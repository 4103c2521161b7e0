"""The slots that the variants' widgets fill."""

from moondice.ui.desk import Desk
from moondice.ui.parts import later

_WIDGETS = (
    ("character sheet", "beast:BeastSection"),
    ("character sheet", "quick_start:ViceSection"),
    ("character sheet", "aliases:AliasSection"),
    ("harm", "stack:HarmStack"),
    ("prompt deal dice", "dealing:Dealing"),
    ("variant harm-stack", "recovery_chart:RecoveryChart"),
    ("variant liquidating-stash", "dials:liquidation_dial"),
    ("variant heavy-by-flashback", "dials:heavy_item_dial"),
)


def install(desk: Desk) -> None:
    for slot, widget in _WIDGETS:
        desk.parts.fill(slot, later(f"hacks.{widget}", desk))
