"""Entries on magnitude, rituals and inventions."""

from moondice.rules.core.downtime.recipes import DRAWBACKS
from moondice.rules.core.downtime.rituals import MAGNITUDE
from moondice.rules.core.handbook.reference import RuleEntry
from moondice.rules.words import capital


def entries() -> list[RuleEntry]:
    def magnitudes(*aspects: str) -> tuple[tuple[str, ...], ...]:
        rows = ((str(n), *(capital(MAGNITUDE[one][n]) for one in aspects)) for n in range(7))
        return (("", *map(capital, aspects)), *rows)

    topic = "Rituals and inventions"
    return [
        RuleEntry(
            "Magnitude: how far",
            topic,
            "It sizes a power, a being or a thing, and can be rolled for fortune. The GM may add "
            "up several aspects.",
            ids=("CORE-MAG-1",),
            table=magnitudes("area", "duration", "range"),
        ),
        RuleEntry(
            "Magnitude: how strong",
            topic,
            ids=("CORE-MAG-1",),
            table=magnitudes("scale", "quality", "force"),
        ),
        RuleEntry(
            "Rituals",
            topic,
            "Learning one takes the Ritual ability, a source and a project of about 8. Performing "
            "it takes an activity, and its magnitude in stress. A slow casting takes its duration "
            "off that. Roll an action if there is danger, or fortune if there is doubt. It can be "
            "primed for later.",
            ids=("CORE-RIT-1", "CORE-RIT-2"),
        ),
        RuleEntry(
            "Inventions",
            topic,
            "A design is a Study project of about 8, with a least quality and drawbacks. To alter "
            "a thing, beat the Tier in quality: by 1 for a simple change, 2 for a significant one, "
            "and 3 for the arcane, spark-craft or alchemy.",
            ids=("CORE-INV-1", "CORE-INV-2"),
            table=(("Drawback", ""), *((capital(one), why) for one, why in DRAWBACKS.items())),
        ),
    ]
