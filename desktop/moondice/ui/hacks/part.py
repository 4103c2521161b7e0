"""The slots that the variants' widgets fill."""

from moondice.ui.desk import Desk
from moondice.ui.parts import later

_WIDGETS = (
    ("character sheet", "beast:BeastSection"),
    ("character sheet", "quick_start:ViceSection"),
    ("character sheet", "house:AliasSection"),
    ("harm", "stack:HarmStack"),
    ("prompt deal dice", "dealing:Dealing"),
    ("variant harm-stack", "recovery_chart:RecoveryChart"),
    ("variant liquidating-stash", "house:liquidation_dial"),
    ("variant heavy-by-flashback", "house:heavy_item_dial"),
)


def install(desk: Desk) -> None:
    for slot, widget in _WIDGETS:
        desk.parts.fill(slot, later(f"hacks.{widget}", desk))
