"""One table's house rules. Each is a switch of its own."""

from moondice.rules.hacks.house import (
    agent,
    aliases,
    comfort_zone,
    dealt_dice,
    debt,
    dynamic_downtime,
    greasing_palms,
    heavy_items,
    liquidation,
    one_last_score,
    pain,
    pawn_shop,
    persistent_armor,
    retirement_bonus,
    sacrificial_armor,
    swindler,
)

VARIANTS = (
    persistent_armor.VARIANT,
    sacrificial_armor.VARIANT,
    dynamic_downtime.VARIANT,
    dealt_dice.VARIANT,
    liquidation.VARIANT,
    agent.VARIANT,
    swindler.VARIANT,
    pawn_shop.VARIANT,
    greasing_palms.VARIANT,
    debt.VARIANT,
    heavy_items.BAR,
    heavy_items.BY_FLASHBACK,
    aliases.VARIANT,
    comfort_zone.VARIANT,
    retirement_bonus.VARIANT,
    one_last_score.VARIANT,
    pain.VARIANT,
)

# The numbers that Settings shows under a switch.
DIALS = (liquidation.SIZE, heavy_items.STRESS)
