"""The app's rulebook: the core rules, the variants and the shipped packs, put together."""

from moondice.rules.core.book import CORE
from moondice.rules.engine.game import Draft
from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.engine.variant import Variant, convert_sheets
from moondice.rules.model.pack import Pack
from moondice.rules.variants import beast


def _packs() -> tuple[Pack, ...]:
    from moondice.campaign.packs import shipped_packs

    return shipped_packs()


def _every_variant() -> tuple[Variant, ...]:
    from moondice.rules.variants.catalogue import VARIANTS

    return VARIANTS


RULEBOOK = Rulebook(CORE, [beast.VARIANT], _packs, catalogue=_every_variant)


def switch_on_defaults(draft: Draft, edition: str) -> None:
    for variant in RULEBOOK.variants.values():
        if (variant.by_default or variant.id == edition) and variant.id not in draft.table.variants:
            draft.put(draft.table.but(variants=(*draft.table.variants, variant.id)))
            convert_sheets(draft, variant, on=True)
