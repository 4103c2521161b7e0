"""Entries on money, advancement, crews, factions and creation."""

from moondice.rules.core.crew.factions import STATUSES, status_name
from moondice.rules.core.crew.rep import people_at
from moondice.rules.core.handbook.reference import RuleEntry
from moondice.rules.engine.game import Game
from moondice.rules.words import NUMERALS, signed

_ADVANCEMENT, _CREW, _NEW = "Coin and advancement", "Crews and factions", "Starting out"


def entries(game: Game) -> list[RuleEntry]:
    return [*_coin_and_advancement(), *_crews(game), *_creation()]


def _coin_and_advancement() -> list[RuleEntry]:
    return [
        RuleEntry(
            "Coin",
            _ADVANCEMENT,
            "A character keeps 4. The crew keeps 4, doubled by each vault. The rest is spent, "
            "shared or stashed.",
            ids=("CORE-COIN-1",),
        ),
        RuleEntry(
            "Stash",
            _ADVANCEMENT,
            "Coin goes in one for one, and comes out at 2 stash each. Every full 10 is a level of "
            "lifestyle. Stash also sets what retirement is like.",
            ids=("CORE-COIN-2", "CORE-COIN-3"),
            table=(("0–10", "11–20", "21–39", "40"), ("Poor", "Meager", "Modest", "Fine")),
        ),
        RuleEntry(
            "The evening’s xp",
            _ADVANCEMENT,
            "Each trigger gives 1 xp, or 2 if it came up often. A character’s go on any track.",
            ids=("CORE-XP-2", "CORE-XP-4"),
            table=(
                ("For", "Triggers"),
                (
                    "A character",
                    "The playbook’s; showing who they are; a vice or trauma that got in the way",
                ),
                ("The crew", "Its type’s; a stronger foe; its reputation; its goals or nature"),
            ),
            phases=("free play", "downtime"),
        ),
        RuleEntry(
            "Advances",
            _ADVANCEMENT,
            "A full track empties, and any surplus carries over.",
            ids=("CORE-XP-1", "CORE-XP-3", "CORE-XP-5"),
            table=(
                ("Track", "Xp", "Gives"),
                ("Playbook", "8", "An ability"),
                ("Attribute", "6", "A dot, up to 3, or 4 with Mastery"),
                ("Crew", "10", "An ability or two upgrade boxes; Tier + 2 stash each"),
            ),
        ),
    ]


def _crews(game: Game) -> list[RuleEntry]:
    return [
        RuleEntry(
            "Tier and scale",
            _CREW,
            ids=("CORE-CREW-1",),
            table=(
                ("Tier", "People"),
                *((one, people_at(game, n)) for n, one in enumerate(NUMERALS)),
            ),
        ),
        RuleEntry(
            "Rep and hold",
            _CREW,
            "The rep track is 12, less 1 for each turf up to 6. A full one makes weak hold strong; "
            "with strong hold it buys the next Tier, at 8 coin times that Tier, and hold is weak "
            "again. Losing hold takes strong to weak, and weak down a Tier.",
            ids=("CORE-CREW-2", "CORE-CREW-3", "CORE-CREW-4"),
        ),
        RuleEntry(
            "Upgrades",
            _CREW,
            "Most take one box. Mastery takes four; a new cohort, or its second type, takes two.",
            ids=("CORE-CREW-5",),
        ),
        RuleEntry(
            "Claims",
            _CREW,
            "A score wins one, more easily along a path from the lair. Its owner usually drops 2 "
            "status. While the lair is lost, no claim gives anything.",
            ids=("CORE-CREW-6",),
        ),
        RuleEntry(
            "Cohorts",
            _CREW,
            "A gang’s quality and scale are the Tier; an expert’s quality is one more. Outside its "
            "types, quality is 0. It has one or two edges, and as many flaws. A downtime heals one "
            "level, and an activity one more. Replacing it takes Tier + 2 coin and two activities.",
            ids=("CORE-COH-1", "CORE-COH-2", "CORE-COH-3"),
            table=(("Harm 1", "2", "3", "4"), ("Less effect", "−1d", "Cannot act", "Dead")),
        ),
        RuleEntry(
            "Status",
            _CREW,
            "A score costs 1 or 2 with those it hurts, and may gain 1 with those it helps, unless "
            "it stays secret.",
            ids=("CORE-FAC-1",),
            table=(
                ("Status", "They are"),
                *((signed(one), status_name(game, one)) for one in reversed(STATUSES)),
            ),
        ),
        RuleEntry(
            "War",
            _CREW,
            "While any faction is at −3: +1 heat for each score, one free activity, and a step "
            "less hold, for that faction too. Several wars weigh no more than one.",
            ids=("CORE-FAC-2",),
        ),
    ]


def _creation() -> list[RuleEntry]:
    return [
        RuleEntry(
            "A new character",
            _NEW,
            "A playbook gives three dots. Add one for heritage, one for background and two more, "
            "with none above 2. Take an ability, a friend, a rival, and a vice with its purveyor.",
            ids=("CORE-NEW-1",),
        ),
        RuleEntry(
            "A new crew",
            _NEW,
            "Tier 0, strong hold and 2 coin. Pick a reputation, lair, hunting grounds, ability, "
            "two upgrades beside the type’s, and a contact. The grounds, upgrades and contact "
            "each move some faction’s status.",
            ids=("CORE-NEW-2", "CORE-NEW-3"),
        ),
        RuleEntry(
            "Hunting grounds",
            _NEW,
            "The crew’s preferred operation there has +1d to gather information, and one free "
            "activity towards it.",
            ids=("CORE-NEW-4",),
            phases=("plan",),
        ),
    ]
