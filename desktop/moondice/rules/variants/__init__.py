"""Every variant, in the order in which they apply."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name

from moondice.rules.engine.rulebook import Variant

_PLACES = {
    "quick-start": "quick_start:VARIANT",
    "beast": "beast:VARIANT",
    "persistent-armor": "house.persistent_armor:VARIANT",
    "sacrificial-armor": "house.sacrificial_armor:VARIANT",
    "dynamic-downtime": "house.dynamic_downtime:VARIANT",
    "faction-dice": "house.dealt_dice:VARIANT",
    "liquidating-stash": "house.liquidation:VARIANT",
    "agent": "house.agent:VARIANT",
    "swindler": "house.swindler:VARIANT",
    "pawn-shop": "house.pawn_shop:VARIANT",
    "greasing-palms": "house.greasing_palms:VARIANT",
    "neck-deep": "house.debt:VARIANT",
    "no-heavy-items": "house.heavy_items:BAR",
    "heavy-by-flashback": "house.heavy_items:BY_FLASHBACK",
    "friendly-aliases": "house.aliases:VARIANT",
    "comfort-zone": "house.comfort_zone:VARIANT",
    "retirement-bonus": "house.retirement_bonus:VARIANT",
    "one-last-score": "house.one_last_score:VARIANT",
    "pain-clock": "house.pain:VARIANT",
    "harm-stack": "stack:STACK",
    "easier-recovery": "stack:EASIER",
}


class _Variants(Mapping[str, Variant]):
    """Each is imported when it is first wanted, so that one that is off never slows a launch."""

    def __getitem__(self, id: str) -> Variant:
        variant: Variant = resolve_name(f"{__name__}.{_PLACES[id]}")
        return variant

    def __iter__(self) -> Iterator[str]:
        return iter(_PLACES)

    def __len__(self) -> int:
        return len(_PLACES)


VARIANTS = _Variants()
