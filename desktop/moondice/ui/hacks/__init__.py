"""The variants' widgets. Each fills a named slot, so that no other view names a variant."""

from functools import partial

from moondice.rules.hacks.house import DIALS
from moondice.rules.hacks.house.dealt_dice import DealDice
from moondice.rules.hacks.stack import STACK
from moondice.ui.desk import Desk
from moondice.ui.hacks.beast import BeastSection
from moondice.ui.hacks.dealing import Dealing
from moondice.ui.hacks.house import AliasSection, DialRow
from moondice.ui.hacks.quick_start import ViceSection
from moondice.ui.hacks.recovery_chart import RecoveryChart
from moondice.ui.hacks.stack import HarmStack


def install(desk: Desk) -> None:
    desk.parts.fill("character sheet", partial(BeastSection, desk))
    desk.parts.fill("character sheet", partial(ViceSection, desk))
    desk.parts.fill("character sheet", partial(AliasSection, desk))
    desk.parts.fill("harm", partial(HarmStack, desk))
    desk.parts.fill(f"prompt {DealDice.id}", partial(Dealing, desk))
    desk.parts.fill(f"variant {STACK.id}", partial(RecoveryChart, desk))
    for dial in DIALS:
        desk.parts.fill(f"variant {dial.variant}", partial(DialRow, desk, dial))
