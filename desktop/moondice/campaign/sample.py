"""A crew in the middle of a score, to try the app on."""

from moondice.rules.sheets.campaign import Campaign
from moondice.rules.sheets.character import Character, Harm
from moondice.rules.sheets.clock import Clock
from moondice.rules.sheets.crew import Crew
from moondice.rules.sheets.table import Table


def sample_campaign(edition: str = "published") -> Campaign:
    return Campaign.of(
        [
            Table(name="The sample campaign", phase="score", evening=1, score_name="The vault"),
            Crew(name="The Lantern Moths", type="Shadows", rep=4, heat=3, coin=2),
            Character(
                id="character-1",
                name="Wren",
                playbook="Lurk",
                stress=5,
                traumas=("Haunted",),
                harm=(Harm(level=2, name="Twisted ankle"),),
                actions={
                    "hunt": 1,
                    "survey": 1,
                    "finesse": 1,
                    "prowl": 2,
                    "skirmish": 1,
                    "attune": 1,
                },
            ),
            Character(
                id="character-2",
                name="Brack",
                playbook="Cutter",
                stress=2,
                actions={"survey": 1, "prowl": 1, "skirmish": 2, "wreck": 1, "command": 2},
            ),
            Character(
                id="character-3",
                name="Tallow",
                playbook="Whisper",
                stress=6,
                traumas=("Cold", "Obsessed"),
                harm=(Harm(level=1, name="Drained"),),
                actions={"study": 2, "survey": 1, "tinker": 1, "attune": 2, "consort": 1},
            ),
            Character(
                id="character-4",
                name="Isolde",
                playbook="Slide",
                stress=1,
                actions={"study": 1, "finesse": 1, "prowl": 1, "consort": 2, "sway": 2},
            ),
            Clock(id="clock-1", name="The guards are alerted", size=6, filled=3, order=1),
            Clock(id="clock-2", name="Crack the vault", size=8, filled=5, order=2),
            Clock(id="clock-3", name="The tide turns", filled=1, visibility="name only", order=3),
            Clock(
                id="clock-4",
                name="The buyer sells them out",
                size=6,
                filled=4,
                visibility="hidden",
                order=4,
            ),
        ]
    )
