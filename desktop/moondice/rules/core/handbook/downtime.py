"""Entries on downtime activities, recovery and vice."""

from functools import partial

from moondice.rules.core.handbook.reference import RuleEntry

_in_downtime = partial(RuleEntry, phases=("downtime",))


def entries() -> list[RuleEntry]:
    return [
        _in_downtime(
            "Activities",
            "Downtime",
            "Each character has two, or one while at war. Each extra costs 1 coin or 1 rep.",
            ids=("CORE-DT-1",),
        ),
        _in_downtime(
            "Downtime rolls",
            "Downtime",
            "A friend or contact gives +1d. Coin, spent after the throw, buys a column each. Past "
            "a critical, an asset costs 2 coin a level; a restricted one draws 2 heat, and one "
            "had before is +1d. Under a least quality that the GM sets, nothing is acquired. "
            "Crafting gains 1 quality from a Workshop, and 1 for each coin.",
            ids=("CORE-DT-2", "CORE-DT-3", "CORE-DT-4", "CORE-DT-5", "CORE-DT-7"),
            table=(
                ("Activity", "1–3", "4–5", "6", "Critical"),
                ("Acquire (Tier)", "Tier − 1", "Tier", "Tier + 1", "Tier + 2"),
                ("Craft (Tinker)", "Tier − 1", "Tier", "Tier + 1", "Tier + 2"),
                ("Project: ticks", "1", "2", "3", "5"),
                ("Reduce heat", "1", "2", "3", "5"),
            ),
        ),
        _in_downtime(
            "Training",
            "Downtime",
            "Mark 1 xp, or 2 with that track’s upgrade. Each track, once in a downtime.",
            ids=("CORE-DT-6",),
        ),
        _in_downtime(
            "Recovery",
            "Downtime",
            "The healer’s roll ticks a clock of 4 by 1, 2, 3 or 5. Each time it fills, every harm "
            "drops a level; spare ticks carry over, and new harm empties it.",
            ids=("CORE-REC-1", "CORE-REC-2"),
        ),
        _in_downtime(
            "Healers",
            "Downtime",
            "The pool is a Physicker’s Tinker or an NPC’s quality. Treating oneself is 2 stress. "
            "Going untreated costs 1 stress, and rolls no dice.",
            ids=("CORE-REC-3",),
        ),
        _in_downtime(
            "Vice",
            "Downtime",
            "Roll the lowest attribute, and clear the best die in stress.",
            ids=("CORE-VICE-1",),
        ),
        _in_downtime(
            "Too much vice, or none",
            "Downtime",
            "Clearing more stress than is marked is overindulgence: pick an extra entanglement, "
            "+2 heat, weeks away, or losing the purveyor. A downtime with no vice costs 1 stress "
            "for each trauma.",
            ids=("CORE-VICE-2", "CORE-VICE-3"),
        ),
        _in_downtime(
            "The factions’ turn",
            "Downtime",
            "Each faction that matters makes a maneuver or two, and its clocks advance. If in "
            "doubt, roll its Tier for 1, 2, 3 or 5 ticks.",
            ids=("CORE-NPC-1",),
        ),
    ]
