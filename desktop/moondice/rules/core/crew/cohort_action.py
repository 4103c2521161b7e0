"""A cohort acts by itself (CORE-COH-1, CORE-COH-3)."""

from dataclasses import replace

from moondice.rules.core.crew.cohorts import cohort_terms
from moondice.rules.core.perks import bonus
from moondice.rules.core.rolls.action import ActionRoll, ActionSettings, effect_bonus
from moondice.rules.engine.additions import character_offers, roll_offers
from moondice.rules.engine.controls import Control, Offer, Toggle
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.model.character import Character
from moondice.rules.model.cohort import BROKEN, CONDITIONS, WEAKENED, Cohort
from moondice.rules.model.pending import Roll

RULES = Rules()


class CohortActionSettings(ActionSettings):
    """An action roll's settings, and whether the work suits the cohort."""

    unsuited: bool = False


@RULES.roll
class CohortAction(ActionRoll):
    """An action roll on a cohort's quality. `who` is the cohort."""

    id = "cohort action"
    name = "Cohort’s action"
    own_rating = False
    effort = False
    settings = CohortActionSettings

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} at work"

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        personal = ("who", "trait", "push_effect")
        shared = [one for one in super().controls(game, roll) if one.key not in personal]
        return [*shared, Toggle("unsuited", "Outside its type", row="Dice", hint="Quality is 0")]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        suited = not CohortActionSettings.of(roll).unsuited
        return cohort_terms(game, game.find(roll.who, Cohort), suited)


@RULES.amend(effect_bonus)
def _weakened(effect: int, game: Game, roll: Roll) -> int:
    cohort = game.campaign.cohorts.get(roll.who)
    return effect - bool(cohort and cohort.harm >= WEAKENED)


def can_act(game: Game, cohort: Cohort) -> bool:
    return cohort.harm < BROKEN + bool(bonus(game, "cohort_grit"))


def action_offer(game: Game, cohort: Cohort) -> Offer:
    down = not can_act(game, cohort)
    return Offer(
        f"{cohort.name} at work",
        move(open_roll, CohortAction.id, who=cohort.id),
        refusal=f"{cohort.name}: {CONDITIONS[cohort.harm]}, and cannot act." if down else "",
    )


@RULES.amend(roll_offers)
def _offers(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, *(action_offer(game, cohort) for cohort in game.campaign.cohorts.values())]


@RULES.amend(character_offers)
def _companions(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    own = (one for one in game.campaign.cohorts.values() if one.owner == character.id)
    return [*offers, *(replace(action_offer(game, one), by=character.id) for one in own)]
