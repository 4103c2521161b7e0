"""The edition's entries in the rules reference."""

from dataclasses import replace
from functools import partial

from moondice.rules.core.handbook.reference import RuleEntry, in_place_of, reference
from moondice.rules.engine.game import Game
from moondice.rules.engine.points import Rules
from moondice.rules.variants.quick_start.state import NAME

RULES = Rules()

# Each takes the topic and the phases of the entry that it stands in for.
_entry = partial(RuleEntry, topic="", variant=NAME)

_IN_PLACE_OF = {
    "CORE-ACT-4": [
        _entry(
            "Pushing",
            text="Each of these costs 2 stress, once an action: +1d, potency (a level of effect), "
            "acting through severe harm.",
            ids=("QS-3",),
        )
    ],
    "CORE-STR-1": [
        _entry(
            "Stress",
            text="Marking the eighth box gives a trauma and puts the character out of the scene. "
            "Any trauma, prison’s included, clears all stress and raises the Vice rating by 1.",
            ids=("QS-2",),
        )
    ],
    "CORE-VICE-1": [
        _entry(
            "Vice", text="Roll the Vice rating, and clear the best die in stress.", ids=("QS-2",)
        )
    ],
    "CORE-CREW-2": [
        _entry(
            "Hold",
            text="The crew’s hold is what its claims give, plus its rep, which has no limit. A "
            "faction with less than 6 times its Tier is vulnerable.",
            ids=("QS-4",),
        ),
        _entry(
            "Advancing",
            text="It takes hold of 6 times the next Tier, 4 coin, and a mission that concerns a "
            "faction one or two Tiers up: do its job at +3 status, or strike while it is "
            "vulnerable and knock it down a Tier. Rep returns to 0. The goal is Tier III.",
            ids=("QS-5",),
        ),
    ],
    "CORE-CREW-6": [
        _entry(
            "Claims",
            text="A score wins one, more easily along a path from the lair. Its owner loses its "
            "hold and usually drops 2 status; their enemies may gain 1. While the lair is lost, "
            "no claim gives anything.",
            ids=("QS-11",),
        )
    ],
    "CORE-FAC-1": [
        _entry(
            "Status",
            text="A faction expects as much of the crew as it would do itself. There is no war.",
            ids=("QS-7",),
            table=(
                ("Status", "They are", "They help, or hinder"),
                ("+3, −3", "Allies, hostile", "Even at their own cost"),
                ("+2, −2", "Friendly, unfriendly", "Unless it brings real trouble"),
                ("+1, −1", "Helpful, interfering", "When it costs nothing"),
            ),
        )
    ],
    "CORE-FAC-2": [
        _entry(
            "Operations and missions",
            text="An operation costs 1 or 2 status with those it hurts and may gain 1 with one it "
            "helps, unless it is quiet. A mission gains 1 with its patron and, unless quiet, "
            "costs 1 or 2 with their enemies. Either may move a faction’s projects.",
            ids=("QS-8", "QS-10"),
        ),
        _entry(
            "A blow to hold",
            text="A faction loses 1 or 2 for each of these: being outranked by the crew or its "
            "backer, losing a claim, and being struck for all to see.",
            ids=("QS-9",),
        ),
    ],
}
# Entries that are kept, with one phrase replaced: the old words, then the new.
_REWORDED = {
    "CORE-HEAT-1": (", hostile turf and war", " and hostile turf"),
    "CORE-DT-1": (", or one while at war", ""),
    "CORE-NEW-2": ("strong hold", "0 hold"),
}


@RULES.amend(reference)
def _entries(entries: list[RuleEntry], game: Game) -> list[RuleEntry]:
    for id, ours in _IN_PLACE_OF.items():
        for old in [one for one in entries if id in one.ids]:
            new = (replace(one, topic=old.topic, phases=old.phases) for one in ours)
            entries = in_place_of(entries, [id], *new)
    for id, words in _REWORDED.items():
        entries = [replace(e, text=e.text.replace(*words)) if id in e.ids else e for e in entries]
    return entries
