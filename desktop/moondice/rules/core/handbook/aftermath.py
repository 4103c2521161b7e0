"""Entries on what follows a score: payoff, heat, entanglements and prison."""

from functools import partial

from moondice.rules.core.aftermath.entanglements import HEAT_COLUMNS, TABLE
from moondice.rules.core.aftermath.payoff import HAULS
from moondice.rules.core.aftermath.prison import TERMS
from moondice.rules.core.aftermath.score_heat import EXPOSURES
from moondice.rules.core.handbook.reference import RuleEntry
from moondice.rules.words import capital, listed

_in_aftermath = partial(RuleEntry, phases=("aftermath",))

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


def entries() -> list[RuleEntry]:
    rows = zip(("1–3", "4–5", "6"), TABLE, strict=True)
    return [
        _in_aftermath(
            "Payoff",
            "Aftermath",
            "Rep is 2, plus the target’s Tier, less the crew’s; none for a wholly secret job. A "
            "tithe is Tier + 1 coin, and skipping it ticks a clock towards −1 status. Heat and "
            "the entanglement follow, even if the job was abandoned.",
            ids=("CORE-PAY-1", "CORE-PAY-2", "CORE-PAY-3"),
            table=_prices(HAULS),
        ),
        _in_aftermath(
            "Heat",
            "Aftermath",
            "+1 each for a prominent target, hostile turf and war; +2 for any killing. Every 9 "
            "heat becomes a wanted level, up to 4.",
            ids=("CORE-HEAT-1", "CORE-HEAT-2"),
            table=_prices(EXPOSURES),
        ),
        _in_aftermath(
            "Entanglements",
            "Aftermath",
            "Add the score’s heat first. Then roll the wanted level.",
            ids=("CORE-ENT-1",),
            table=(
                ("Die", *(f"Heat {band}" for band in HEAT_COLUMNS)),
                *((die, *(listed(names, "or") for names in row)) for die, row in rows),
            ),
        ),
        _in_aftermath(
            "Ways out of an entanglement",
            "Aftermath",
            ids=("CORE-ENT-2",),
            table=(("Entanglement", "Choices"), *_WAYS_OUT.items()),
        ),
        RuleEntry(
            "Conviction",
            "Aftermath",
            "Nothing else lowers wanted. When a member, friend, contact or framed enemy goes "
            "down, it drops by 1 and heat clears. At wanted 0, level 3 harm may replace the term.",
            ids=("CORE-JAIL-1", "CORE-JAIL-2"),
            table=(("Wanted", "Term"), *((str(n), capital(one)) for n, one in enumerate(TERMS))),
        ),
        RuleEntry(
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
