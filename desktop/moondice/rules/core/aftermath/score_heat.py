"""The heat that a score brings (CORE-HEAT-1)."""

from typing import Literal

from moondice.rules.core.aftermath.answer_order import (
    HEAT,
    PAYOFF,
    AftermathSettings,
    close_in_checklist,
    first_answer,
    make_late,
)
from moondice.rules.core.crew.factions import at_war
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.owed import Owed
from moondice.rules.core.perks import bonus_on, bonuses_on, perk_toggles
from moondice.rules.core.table.checklist import ChecklistItem, checklist, score_item
from moondice.rules.core.table.scenes import begin_score, note_news
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import ask_once
from moondice.rules.frozen import Whole
from moondice.rules.model.pending import Prompt
from moondice.rules.words import capital, signed

RULES = Rules()

EXPOSURES = {"quiet": 0, "contained": 2, "loud": 4, "wild": 6}

# The parts of a sum, each with its reason.
Parts = list[tuple[str, int]]


class HeatSettings(AftermathSettings):
    """How much notice the score drew."""

    exposure: Literal["quiet", "contained", "loud", "wild"] = "contained"
    prominent: bool = False  # the target was prominent
    hostile: bool = False  # the score was on hostile turf
    killing: bool = False
    other: Whole = 0  # the GM's adjustment


@point
def usual_heat(game: Game, prompt: Prompt) -> Parts:
    """The parts of the published sum. `score_heat` counts their total as 0 if it is negative."""
    settings = HeatSettings.of(prompt)
    killing = max(0, 2 + bonus_on(game, prompt, "killing_heat"))
    modifiers = [
        ("prominent target", int(settings.prominent)),
        ("hostile turf", int(settings.hostile)),
        ("at war", int(at_war(game))),
        ("a killing", killing if settings.killing else 0),
        ("other", settings.other),
        *bonuses_on(game, prompt, "heat"),
    ]
    exposure = settings.exposure
    return [(exposure, EXPOSURES[exposure]), *(part for part in modifiers if part[1])]


@point
def added_heat(game: Game, prompt: Prompt) -> Parts:
    """What a variant adds once the usual heat has been worked out."""
    return []


def score_heat(game: Game, prompt: Prompt) -> int:
    usual = max(0, sum(amount for _, amount in usual_heat(game, prompt)))
    return usual + sum(amount for _, amount in added_heat(game, prompt))


@point
def heat_waits(game: Game, prompt: Prompt) -> str:
    """Why the heat cannot be taken yet, or empty. The payoff goes first: it may start a war."""
    return first_answer(game, PAYOFF, late=HeatSettings.of(prompt).late)


@move_point
def take_heat(draft: Draft, prompt: Prompt) -> None:
    heat = score_heat(draft, prompt)
    draft.name(f"The score brings {heat} heat")
    close_in_checklist(draft, prompt, f"{heat} heat")
    note_news(draft, f"It brought {heat} heat")
    add_heat(draft, heat)


@RULES.prompt
class Heat(Owed):
    """Works out the heat from a score."""

    id = HEAT
    settings = HeatSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Heat"

    def text(self, game: Game, prompt: Prompt) -> str:
        parts = [*usual_heat(game, prompt), *added_heat(game, prompt)]
        return capital(", ".join(f"{why} {signed(amount)}" for why, amount in parts))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        exposures = {name: f"{capital(name)} {heat}" for name, heat in EXPOSURES.items()}
        return [
            Pick("exposure", "It was", exposures, "contained", row="It was"),
            Toggle("prominent", "Prominent target", row="And", hint="+1"),
            Toggle("hostile", "Hostile turf", row="And", hint="+1"),
            Toggle("killing", "A killing", row="And", hint="+2, whoever did it"),
            Count("other", "Other", -9, 9, row="And", folded=True),
            *perk_toggles(game, prompt),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        label, wait = f"Take {score_heat(game, prompt)} heat", heat_waits(game, prompt)
        return [Offer(label, move(take_heat, prompt), refusal=wait)]


@RULES.after(begin_score)
def _mark_late(draft: Draft) -> None:
    make_late(draft, Heat.id)


@RULES.amend(checklist)
def _checklist(items: list[ChecklistItem], game: Game) -> list[ChecklistItem]:
    if game.table.phase != "aftermath":
        return items
    heat = Offer("Work out the heat", move(ask_once, Heat.id))
    return [*items, score_item(game, Heat.id, "Heat", "How much notice it drew", heat)]
