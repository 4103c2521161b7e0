"""The app's rulebook: the core rules, the variants and the shipped packs, put together."""

from moondice.campaign.packs import shipped_packs
from moondice.rules.core.book import CORE
from moondice.rules.engine.game import Draft
from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.engine.variant import convert_sheets
from moondice.rules.variants import VARIANTS

RULEBOOK = Rulebook(CORE, VARIANTS, shipped_packs)


def switch_on_defaults(draft: Draft, edition: str) -> None:
    for variant in RULEBOOK.variants.values():
        if (variant.by_default or variant.id == edition) and variant.id not in draft.table.variants:
            draft.put(draft.table.but(variants=(*draft.table.variants, variant.id)))
            convert_sheets(draft, variant, on=True)
