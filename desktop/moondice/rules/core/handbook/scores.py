"""Entries on dice, actions, scores and what they cost."""

from functools import partial

from moondice.rules.core.character.stress import TRAUMAS
from moondice.rules.core.handbook.reference import RuleEntry
from moondice.rules.core.rolls.action import POSITIONS, TICKS, position_name
from moondice.rules.core.score.plan import PLANS
from moondice.rules.engine.game import Game
from moondice.rules.model.actions import ATTRIBUTES
from moondice.rules.words import capital, listed

_in_play = partial(RuleEntry, phases=("free play", "score"))
_in_score = partial(RuleEntry, phases=("score",))
_in_plan = partial(RuleEntry, phases=("plan",))


def entries(game: Game) -> list[RuleEntry]:
    positions = [capital(position_name(game, one)) for one in POSITIONS]
    return [*_rolls(*positions), *_costs(), *_the_score(*positions)]


def _rolls(safe: str, risky: str, dire: str) -> list[RuleEntry]:
    return [
        RuleEntry(
            "Reading the dice",
            "Rolls",
            "Only the best die counts. With no dice, throw two and keep the worse: that is never "
            "a critical.",
            ids=("CORE-DICE-1", "CORE-DICE-2"),
            table=(
                ("Best die", "Outcome"),
                ("Two 6s", "Critical: one more level of effect"),
                ("6", "Success"),
                ("4–5", "Partial: it works, at a price"),
                ("1–3", "Failure"),
            ),
            phases=("free play",),
        ),
        RuleEntry(
            "Actions and attributes",
            "Rolls",
            "An action has up to 4 dots. An attribute is the number of its actions with any.",
            ids=("CORE-ATT-1", "CORE-ATT-2"),
            table=(
                ("Attribute", "Actions"),
                *((capital(k), ", ".join(map(capital, v))) for k, v in ATTRIBUTES.items()),
            ),
        ),
        _in_play(
            "Position",
            "Rolls",
            "The player picks the action; the GM sets position and effect, and on less than a 6 "
            "picks one or more consequences. A desperate roll marks 1 xp in its attribute.",
            ids=("CORE-ACT-1", "CORE-ACT-2", "CORE-ACT-7"),
            table=(
                ("Position", "4–5", "1–3"),
                (
                    safe,
                    f"Back off; or harm 1, a minor complication, less effect, {risky.lower()}",
                    f"Back off, or try again as {risky.lower()}",
                ),
                (
                    risky,
                    f"Harm 2, a complication, less effect, {dire.lower()}",
                    f"Harm 2, a complication, {dire.lower()}, a lost chance",
                ),
                (
                    dire,
                    "Harm 3, a serious complication, less effect",
                    "Harm 3, a serious complication, a lost chance",
                ),
            ),
        ),
        _in_score(
            "Effect",
            "Rolls",
            "Weigh potency, scale and quality. Bonuses come next, and lessened effect last. If "
            "the GM agrees, a step of position buys a step of effect, or the other way round.",
            ids=("CORE-ACT-3", "CORE-ACT-6"),
            table=(("Effect", *map(capital, TICKS)), ("Ticks", *map(str, TICKS.values()))),
        ),
        _in_score(
            "Pushing",
            "Rolls",
            "Each of these costs 2 stress, once an action: +1d, +1 effect, acting while "
            "incapacitated. A project, crafting or reducing heat can be pushed for the die too.",
            ids=("CORE-ACT-4",),
        ),
        _in_score(
            "The Devil’s Bargain",
            "Rolls",
            "+1d, for a price that is owed however the dice fall. Take this die or the push’s, "
            "never both.",
            ids=("CORE-ACT-5",),
        ),
        RuleEntry(
            "Fortune",
            "Rolls",
            "Roll whatever trait fits, or 1d: a die more for each big advantage, and one less "
            "for each big disadvantage.",
            ids=("CORE-FOR-1",),
            table=(
                ("1–3", "4–5", "6", "Critical"),
                ("Poor", "Limited", "Standard", "Great or extreme"),
            ),
            phases=("free play",),
        ),
        RuleEntry(
            "Gathering information",
            "Rolls",
            "Common knowledge takes no roll. With an obstacle it is an action roll, and effect "
            "sets the detail. Otherwise it is a fortune roll on the action.",
            ids=("CORE-INFO-1",),
            table=(("1–3", "4–5", "6 or critical"), ("Limited", "Standard", "Great")),
            phases=("free play", "plan"),
        ),
    ]


def _costs() -> list[RuleEntry]:
    return [
        _in_score(
            "Complications",
            "Consequences",
            "A complication never takes a success away.",
            ids=("CORE-ACT-8",),
            table=(
                ("As", "Minor", "Standard", "Serious"),
                ("Ticks", "1", "2", "3"),
                ("Heat", "", "+1", "+2"),
            ),
        ),
        _in_play(
            "Resistance",
            "Consequences",
            "It always works, once for each consequence; the GM says whether that is reduced or "
            "avoided. Roll Insight against trickery, Prowess for the body, Resolve for the mind. "
            "It costs 6 stress less the best die; a critical clears 1. A far stronger foe may "
            "have to be resisted before anyone can act.",
            ids=("CORE-RES-1", "CORE-RES-2", "CORE-RES-3"),
        ),
        _in_score(
            "Armor",
            "Consequences",
            "Mark a box to take a level off, with no roll. Armor and heavy armor can both go on "
            "one blow. Choosing a load restores them.",
            ids=("CORE-ARM-1",),
        ),
        RuleEntry(
            "Special armor",
            "Consequences",
            "It comes with certain abilities, which share one box. It meets a consequence, or "
            "pays for a push, in their field. It returns as downtime starts.",
            ids=("CORE-ARM-2",),
        ),
        _in_score(
            "Stress",
            "Consequences",
            "Marking the ninth box gives a trauma and puts the character out of the scene. They "
            "return with no stress, and their vice counts as met in the next downtime.",
            ids=("CORE-STR-1",),
        ),
        RuleEntry(
            "Trauma",
            "Consequences",
            f"Each is for life: {listed(TRAUMAS, 'or')}. The fourth ends a career, in retirement "
            "or in prison for the crew.",
            ids=("CORE-STR-2",),
        ),
        _in_score(
            "Harm",
            "Consequences",
            "A penalty counts only where the injury matters. Harm to a full row moves up until "
            "it finds room.",
            ids=("CORE-HARM-1", "CORE-HARM-2"),
            table=(
                ("Level", "Slots", "Penalty"),
                ("1", "2", "Less effect"),
                ("2", "2", "−1d"),
                ("3", "1", "Needs help, or a push, to act"),
                ("4", "", "Death, or a lasting catastrophe"),
            ),
        ),
    ]


def _the_score(safe: str, risky: str, dire: str) -> list[RuleEntry]:
    return [
        _in_plan(
            "The plan",
            "The score",
            "Pick a plan and supply one detail. Everyone then picks a load.",
            ids=("CORE-ENG-1",),
            table=(("Plan", "Detail"), *((capital(plan), ask) for plan, ask in PLANS.items())),
        ),
        _in_plan(
            "Engagement",
            "The score",
            "Start from 1d. Add one each for boldness, a weak spot and friends. Drop one each "
            "for complexity, strong defences and meddling enemies. Tier may sway it either way.",
            ids=("CORE-ENG-2", "CORE-ENG-3"),
            table=(
                ("1–3", "4–5", "6", "Critical"),
                (dire, risky, safe, f"{safe}, and past the first obstacle"),
            ),
        ),
        _in_plan(
            "Load",
            "The score",
            "Name items as they are needed, up to the limit. Each coin carried is 1 load.",
            ids=("CORE-LOAD-1", "CORE-LOAD-2"),
            table=(("Light", "Normal", "Heavy", "Encumbered"), ("3", "5", "6", "7–9")),
        ),
        _in_score(
            "Flashbacks",
            "The score",
            "0 stress if easy, 1 if complex or unlikely, 2 or more if elaborate; then roll if "
            "need be. Downtime work is paid for as an extra activity. What is known stays true.",
            ids=("CORE-FLASH-1",),
        ),
        _in_score(
            "Teamwork",
            "The score",
            ids=("CORE-TEAM-1", "CORE-TEAM-2", "CORE-TEAM-3", "CORE-TEAM-4"),
            table=(
                ("Move", "What it does"),
                ("Assist", "One teammate takes 1 stress to give +1d"),
                (
                    "Lead a group",
                    "All roll, and the best counts. The leader takes 1 stress per 1–3",
                ),
                ("Protect", "Take a teammate’s consequence, and resist it if you like"),
                ("Set up", "Those who follow up get +1 effect, or a better position"),
            ),
        ),
        RuleEntry(
            "Clocks",
            "The score",
            "4 segments for something complex, 6 for harder, 8 for daunting. Racing clocks vie "
            "to fill first; a linked clock waits for another; a mission clock is a deadline; a "
            "tug-of-war fills and empties. Dangers, projects and factions have clocks too.",
            ids=("CORE-CLK-1", "CORE-CLK-2"),
            phases=("free play",),
        ),
    ]
