"""Entries on the aftermath of a score, downtime, and magic and invention."""

from functools import partial

from moondice.rules.core.aftermath.entanglements import HEAT_COLUMNS, TABLE
from moondice.rules.core.aftermath.payoff import HAULS
from moondice.rules.core.aftermath.prison import TERMS
from moondice.rules.core.aftermath.score_heat import EXPOSURES
from moondice.rules.core.downtime.recipes import DRAWBACKS
from moondice.rules.core.downtime.rituals import MAGNITUDE
from moondice.rules.core.handbook.reference import Entry
from moondice.rules.words import capital, listed

_after = partial(Entry, phases=("aftermath",))
_resting = partial(Entry, phases=("downtime",))

_WAYS_OUT = {
    "Arrest": "A bribe of wanted + 3; a surrender, which clears heat; or an escape",
    "Cooperation": "An ally at +3 asks. Saying no costs its Tier in rep, or 1 status",
    "Demonic Notice": "Turning the demon down costs 3 rep, unless the crew finds another way",
    "Flipped": "Someone whom the crew relies on changes sides",
    "Gang Trouble": "Make an example of the culprit, face the victim, or drop rep by Tier + 1",
    "Interrogation": "A bribe of 3, or a beating (harm 2) and 3 heat. Resist each by itself",
    "Questioning": "A bribe of 2, or roll 2d: +2 heat on 1–3, +1 on 4–5",
    "Reprisals": "Amends cost the enemy’s Tier in both rep and coin. Or bear it, or hit back",
    "Rivals": "Giving way costs their Tier in rep or in coin. Standing firm costs 1 status",
    "Show of Force": "Hand over a claim, or hold if there is none. Refusing means −3 status",
    "Unquiet Dead": "The crew lays the spirit, or pays someone who can",
    "Usual Suspects": "A bribe of 1, or roll 2d: +2 heat on 1–3, harm 2 on 4–5",
}


def _prices(prices: dict[str, int]) -> tuple[tuple[str, ...], ...]:
    return (tuple(map(capital, prices)), tuple(map(str, prices.values())))


def entries() -> list[Entry]:
    return [*_aftermath(), *_downtime(), *_arts()]


def _aftermath() -> list[Entry]:
    rows = zip(("1–3", "4–5", "6"), TABLE, strict=True)
    return [
        _after(
            "Payoff",
            "Aftermath",
            "Rep is 2, plus the target’s Tier, less the crew’s; none for a wholly secret job. A "
            "tithe is Tier + 1 coin, and skipping it ticks a clock towards −1 status. Heat and "
            "the entanglement follow, even if the job was abandoned.",
            ids=("CORE-PAY-1", "CORE-PAY-2", "CORE-PAY-3"),
            table=_prices(HAULS),
        ),
        _after(
            "Heat",
            "Aftermath",
            "+1 each for a prominent target, hostile turf and war; +2 for any killing. Every 9 "
            "heat becomes a wanted level, up to 4.",
            ids=("CORE-HEAT-1", "CORE-HEAT-2"),
            table=_prices(EXPOSURES),
        ),
        _after(
            "Entanglements",
            "Aftermath",
            "Add the score’s heat first. Then roll the wanted level.",
            ids=("CORE-ENT-1",),
            table=(
                ("Die", *(f"Heat {band}" for band in HEAT_COLUMNS)),
                *((die, *(listed(names, "or") for names in row)) for die, row in rows),
            ),
        ),
        _after(
            "Ways out of an entanglement",
            "Aftermath",
            ids=("CORE-ENT-2",),
            table=(("Entanglement", "Choices"), *_WAYS_OUT.items()),
        ),
        Entry(
            "Conviction",
            "Aftermath",
            "Nothing else lowers wanted. When a member, friend, contact or framed enemy goes "
            "down, it drops by 1 and heat clears. At wanted 0, level 3 harm may replace the term.",
            ids=("CORE-JAIL-1", "CORE-JAIL-2"),
            table=(("Wanted", "Term"), *((str(n), capital(one)) for n, one in enumerate(TERMS))),
        ),
        Entry(
            "Doing time",
            "Aftermath",
            "Roll the crew’s Tier.",
            ids=("CORE-JAIL-3", "CORE-JAIL-4"),
            table=(
                ("Roll", "What comes of it"),
                ("1–3", "A trauma"),
                ("4–5", "Nothing"),
                (
                    "6",
                    "A faction helped inside thinks better of the crew (+1); take a prison claim",
                ),
                ("Critical", "As a 6, and 3 rep"),
            ),
        ),
    ]


def _downtime() -> list[Entry]:
    return [
        _resting(
            "Activities",
            "Downtime",
            "Each character has two, or one while at war. Each extra costs 1 coin or 1 rep.",
            ids=("CORE-DT-1",),
        ),
        _resting(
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
        _resting(
            "Training",
            "Downtime",
            "Mark 1 xp, or 2 with that track’s upgrade. Each track, once in a downtime.",
            ids=("CORE-DT-6",),
        ),
        _resting(
            "Recovery",
            "Downtime",
            "The healer’s roll ticks a clock of 4 by 1, 2, 3 or 5. Each time it fills, every harm "
            "drops a level; spare ticks carry over, and new harm empties it.",
            ids=("CORE-REC-1", "CORE-REC-2"),
        ),
        _resting(
            "Healers",
            "Downtime",
            "The pool is a Physicker’s Tinker or an NPC’s quality. Treating oneself is 2 stress. "
            "Going untreated costs 1 stress, and rolls no dice.",
            ids=("CORE-REC-3",),
        ),
        _resting(
            "Vice",
            "Downtime",
            "Roll the lowest attribute, and clear the best die in stress.",
            ids=("CORE-VICE-1",),
        ),
        _resting(
            "Too much vice, or none",
            "Downtime",
            "Clearing more stress than is marked is overindulgence: pick an extra entanglement, "
            "+2 heat, weeks away, or losing the purveyor. A downtime with no vice costs 1 stress "
            "for each trauma.",
            ids=("CORE-VICE-2", "CORE-VICE-3"),
        ),
        _resting(
            "The factions’ turn",
            "Downtime",
            "Each faction that matters makes a maneuver or two, and its clocks advance. If in "
            "doubt, roll its Tier for 1, 2, 3 or 5 ticks.",
            ids=("CORE-NPC-1",),
        ),
    ]


def _arts() -> list[Entry]:
    def magnitudes(*aspects: str) -> tuple[tuple[str, ...], ...]:
        rows = ((str(n), *(capital(MAGNITUDE[one][n]) for one in aspects)) for n in range(7))
        return (("", *map(capital, aspects)), *rows)

    topic = "Rituals and inventions"
    return [
        Entry(
            "Magnitude: how far",
            topic,
            "It sizes a power, a being or a thing, and can be rolled for fortune. The GM may add "
            "up several aspects.",
            ids=("CORE-MAG-1",),
            table=magnitudes("area", "duration", "range"),
        ),
        Entry(
            "Magnitude: how strong",
            topic,
            ids=("CORE-MAG-1",),
            table=magnitudes("scale", "quality", "force"),
        ),
        Entry(
            "Rituals",
            topic,
            "Learning one takes the Ritual ability, a source and a project of about 8. Performing "
            "it takes an activity, and its magnitude in stress. A slow casting takes its duration "
            "off that. Roll an action if there is danger, or fortune if there is doubt. It can be "
            "primed for later.",
            ids=("CORE-RIT-1", "CORE-RIT-2"),
        ),
        Entry(
            "Inventions",
            topic,
            "A design is a Study project of about 8, with a least quality and drawbacks. To alter "
            "a thing, beat the Tier in quality: by 1 for a simple change, 2 for a significant one, "
            "and 3 for the arcane, spark-craft or alchemy.",
            ids=("CORE-INV-1", "CORE-INV-2"),
            table=(("Drawback", ""), *((capital(one), why) for one, why in DRAWBACKS.items())),
        ),
    ]
