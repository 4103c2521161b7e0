"""The harm stack, after “Blades in the Dark: Alternative Recovery” (eskur.dev, 2021)."""

from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.engine.variant import Variant
from moondice.rules.variants.stack import abilities, healer, slots

STACK = with_reference(
    Variant(
        id=slots.ID,
        name="The harm stack",
        summary="Harm slides down five slots, one for each recovery. One roll serves the crew.",
        group="Recovery",
        rules=(slots.RULES, abilities.RULES, healer.RULES),
        switched_on=slots.stack_up,
        switching_off=slots.unstack,
    ),
    RuleEntry(
        "The harm stack",
        "Downtime",
        "Harm sits in five slots: from the bottom, levels 1, 1, 2, 2 and 3. A fresh wound is "
        "written as low as its level allows. Each recover activity slides every wound one step, "
        "until it drops off the foot and is gone.",
        ids=("STACK-1", "STACK-2", "STACK-3"),
        phases=("downtime",),
    ),
    RuleEntry(
        "The healer’s roll",
        "Downtime",
        "A healer is rolled once after each score, for all who see them: an NPC’s quality, or a "
        "Physicker’s Tinker (2 stress to treat themself). Toughing it out is 1 stress and zero "
        "dice, for one character. Coin does not raise the roll.",
        ids=("STACK-4", "STACK-5"),
        table=(
            ("Roll", "1–3", "4–5", "6", "Critical"),
            ("Bonus recoveries", "0", "1, for a bargain", "1", "2"),
        ),
        phases=("downtime",),
    ),
    RuleEntry(
        "Healing abilities",
        "Downtime",
        ids=("STACK-6", "STACK-7"),
        table=(
            ("With", "In place of its published healing"),
            ("Vigorous", "One free recovery in each downtime"),
            ("Physicker", "+1d as the healer"),
            ("Anointed", "One free recovery in each downtime, if the harm is supernatural"),
            ("Infirmary, Sacred Nexus", "+1d on the healer’s roll"),
            ("A vampire", "Feeding erases level 1 harm, then gives one recovery"),
        ),
    ),
    replaces=("CORE-REC-1", "CORE-REC-2", "CORE-REC-3"),
)

EASIER = with_reference(
    Variant(
        id="easier-recovery",
        name="Easier recovery",
        summary="Harm that drops a level falls to the lowest free slot of that level.",
        group="Recovery",
        rules=(slots.EASIER_RULES,),
        needs=(STACK.id,),
    ),
    RuleEntry(
        "Easier recovery",
        "Downtime",
        "When a recovery lowers a harm’s level, it lands in the lowest free slot of the new one.",
        ids=("STACK-8",),
        phases=("downtime",),
    ),
)
