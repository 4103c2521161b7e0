"""Downtime rolls that a cohort can make in a character's place."""

from typing import ClassVar

from moondice.rules.core.crew.cohorts import cohort_terms
from moondice.rules.core.downtime.activities import (
    Activity,
    ActivitySettings,
)
from moondice.rules.core.perks import bonus
from moondice.rules.engine.controls import Control, Pick, labelled
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.roll_kind import Term
from moondice.rules.engine.settings import Settings
from moondice.rules.frozen import Id
from moondice.rules.model.actions import ACTIONS
from moondice.rules.model.cohort import BROKEN
from moondice.rules.model.pending import Roll
from moondice.rules.words import capital

COHORT_WORK = "cohort activity"


class DelegableSettings(ActivitySettings):
    """The cohort that does the work, if the character does not."""

    cohort: Id = ""


class DelegableActivity(Activity):
    """An activity that a cohort can do in a character's place, if a crew ability allows it."""

    settings: ClassVar[type[Settings]] = DelegableSettings
    players_say: ClassVar[tuple[str, ...]] = ("trait", "cohort")

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        settings = DelegableSettings.of(roll)
        controls = super().controls(game, roll)
        spare = bonus(game, "cohort_activities") > len(game.table.done("downtime", COHORT_WORK))
        able = {one.id: one.name for one in game.campaign.cohorts.values() if one.harm < BROKEN}
        if settings.cohort or (able and spare and game.table.in_downtime):
            doers = {"": game.name_of(roll.who), **able}
            controls.insert(0, Pick("cohort", doers[""], doers, menu=True, row="Done by"))
        return [one for one in controls if not (settings.cohort and one.key == "trait")]

    def takes_an_activity(self, roll: Roll) -> bool:
        return not DelegableSettings.of(roll).cohort

    def roller(self, game: Game, roll: Roll) -> Id:
        return "" if DelegableSettings.of(roll).cohort else super().roller(game, roll)

    def own_terms(self, game: Game, roll: Roll) -> list[Term]:
        if cohort := game.campaign.cohorts.get(DelegableSettings.of(roll).cohort):
            return cohort_terms(game, cohort)
        return [Term(capital(roll.trait), game.character(roll.who).rating(roll.trait))]

    def pay(self, draft: Draft, roll: Roll) -> None:
        settings = DelegableSettings.of(roll)
        super().pay(draft, roll)
        if settings.cohort:
            draft.put(draft.table.noting("downtime", COHORT_WORK, settings.cohort))


def action_pick(game: Game, roll: Roll, likely: tuple[str, ...]) -> Pick:
    """A choice of any action, preset to the character's best among the `likely` ones."""
    best = max(likely, key=game.character(roll.who).rating)
    return Pick("trait", "Action", labelled(ACTIONS), best, menu=True, row="With")
