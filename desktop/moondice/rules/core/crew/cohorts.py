"""Gangs, experts and vehicles (CORE-COH-1 to CORE-COH-3)."""

from typing import Any, Literal

from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.owed import Owed
from moondice.rules.core.perks import bonus, standing_bonuses
from moondice.rules.core.table.scenes import begin_downtime
from moondice.rules.engine.controls import Control, Offer, Pick, Words, labelled
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.roll_kind import Term
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id, Whole, clamp
from moondice.rules.model.cohort import (
    CONDITIONS,
    DEAD,
    EDGES,
    FLAWS,
    GANG_TYPES,
    IMPAIRED,
    Cohort,
)
from moondice.rules.model.pending import Prompt
from moondice.rules.words import capital

RULES = Rules()

MOST_TYPES = 2
UPGRADES = "upgrades"  # the id of the prompt that marks upgrade boxes


def _given_types(game: Game, cohort: Cohort) -> list[str]:
    """The types that a crew ability adds to every cohort, as Blood Brothers does."""
    bonuses = () if cohort.kind == "vehicle" else standing_bonuses(game, "cohort_type")
    return [name for _, one in bonuses for name in one.traits]


def _has_given_type_already(game: Game, cohort: Cohort) -> bool:
    return any(name in cohort.types for name in _given_types(game, cohort))


def cohort_types(game: Game, cohort: Cohort) -> tuple[str, ...]:
    instead = (
        [cohort.extra_type] if cohort.extra_type and _has_given_type_already(game, cohort) else []
    )
    return tuple(dict.fromkeys((*cohort.types, *_given_types(game, cohort), *instead)))


def _bonus(game: Game, to: str, cohort: Cohort) -> int:
    return bonus(game, to, None, cohort.kind, *cohort_types(game, cohort))


@point
def cohort_quality(game: Game, cohort: Cohort) -> int:
    """A cohort's quality in its own line of work. For other work, its quality is 0."""
    hooked = _bonus(game, "cohort_hooked", cohort) if len(cohort.flaws) > len(cohort.edges) else 0
    return crew_tier(game) + (cohort.kind != "gang") + hooked


def cohort_scale(game: Game, cohort: Cohort) -> int:
    return crew_tier(game) + _bonus(game, "cohort_scale", cohort) if cohort.kind == "gang" else 0


def cohort_armor(game: Game, cohort: Cohort) -> int:
    return _bonus(game, "cohort_armor", cohort)


def is_elite(game: Game, cohort: Cohort) -> bool:
    return cohort.elite or _bonus(game, "cohort_dice", cohort) > 0


def cohort_terms(game: Game, cohort: Cohort, in_its_line: bool = True) -> list[Term]:
    """The parts of a cohort's pool, on any roll."""
    terms = [Term("Quality", cohort_quality(game, cohort) if in_its_line else 0)]
    if in_its_line and is_elite(game, cohort):
        terms.append(Term("elite", 1))
    return [*terms, Term("harm", -1)] if cohort.harm >= IMPAIRED else terms


def cohort_warning(cohort: Cohort) -> str:
    if len(cohort.types) > MOST_TYPES:
        return "A cohort has two types at most."
    if cohort.kind != "vehicle" and not 1 <= len(cohort.edges) <= min(2, len(cohort.flaws)):
        return "A cohort has one or two edges, and as many flaws."
    return ""


@move_kind
def add_cohort(draft: Draft, /, name: str, **fields: Any) -> Cohort:
    cohort = Cohort(id=draft.new_id("cohort"), name=name.strip(), **fields)
    cohort = cohort.but(name=cohort.name or " and ".join(cohort.types) or capital(cohort.kind))
    draft.say(f"New cohort: {cohort.name}")
    return draft.put(cohort)


@move_kind
def set_cohort_harm(draft: Draft, id: Id, harm: int) -> None:
    cohort, harm = draft.find(id, Cohort), clamp(harm, 0, DEAD)
    if harm != cohort.harm:
        draft.put(cohort.but(harm=harm))
        draft.say(f"{cohort.name}: {CONDITIONS[cohort.harm]} → {CONDITIONS[harm]}")


def heal_cohort(draft: Draft, id: Id, levels: int = 1) -> None:
    """The dead do not heal: they are replaced."""
    if (harm := draft.find(id, Cohort).harm) < DEAD:
        set_cohort_harm(draft, id, harm - levels)


@RULES.after(begin_downtime)
def _mend_armor(draft: Draft) -> None:
    for cohort in draft.campaign.cohorts.values():
        draft.put(cohort.but(armor_used=0))


def replacement_cost(game: Game) -> int:
    """The coin to replace a dead cohort. Replacing it also takes two downtime activities."""
    return crew_tier(game) + 2


class NewCohortSettings(CommonSettings):
    """The cohort that is being recruited."""

    name: str = ""
    kind: Literal["gang", "expert"] = "gang"
    type: str = ""  # a gang's type, or an expert's speciality
    edge: str = ""
    flaw: str = ""
    boxes: Whole = 0  # the upgrade boxes that pay for it


@move_kind
def _recruit(draft: Draft, prompt: Prompt) -> None:
    settings = NewCohortSettings.of(prompt)
    parts = {"types": settings.type, "edges": settings.edge, "flaws": settings.flaw}
    given = {key: (text.strip(),) for key, text in parts.items() if text.strip()}
    add_cohort(draft, settings.name, kind=settings.kind, **given)


@RULES.prompt
class NewCohort(PromptKind):
    """The form for recruiting a gang or an expert."""

    id = "cohort"
    settings = NewCohortSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return "A new cohort"

    def dismissed(self, draft: Draft, prompt: Prompt) -> None:
        """Give back the upgrade boxes that were to pay for it."""
        if boxes := NewCohortSettings.of(prompt).boxes:
            ask(draft, UPGRADES, boxes=boxes)

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        gang = Pick("type", "Type", labelled(GANG_TYPES), menu=True, row="Kind", for_player=True)
        return [
            Words("name", "Its name"),
            Pick("kind", "Kind", labelled(("gang", "expert")), row="Kind", for_player=True),
            Words("type", "Their speciality")
            if NewCohortSettings.of(prompt).kind == "expert"
            else gang,
            Pick("edge", "Edge", labelled(EDGES), menu=True, row="Traits", for_player=True),
            Pick("flaw", "Flaw", labelled(FLAWS), menu=True, row="Traits", for_player=True),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [Offer("Recruit", move(_recruit, prompt))]


def _types_to_pick(game: Game, cohort: Cohort) -> list[str]:
    if cohort.extra_type or not _has_given_type_already(game, cohort):
        return []
    return [name for name in GANG_TYPES if name not in cohort_types(game, cohort)]


@move_kind
def _gain_type(draft: Draft, id: Id, name: str) -> None:
    cohort = draft.put(draft.find(id, Cohort).but(extra_type=name))
    draft.say(f"{cohort.name}: now also {name}")


@RULES.prompt
class ExtraType(Owed):
    """Asks for another type, where an ability gives a cohort one that it has already."""

    id = "extra cohort type"
    for_player = True

    def _left(self, game: Game, prompt: Prompt) -> list[str]:
        return _types_to_pick(game, game.find(prompt.about[0], Cohort))

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.about[0])}: another type"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "They already have the type that the crew’s ability gives, so they gain another."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not self._left(game, prompt)

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        id = prompt.about[0]
        return [Offer(name, move(_gain_type, id, name)) for name in self._left(game, prompt)]


@RULES.after(tidy)
def _ask_for_extra_types(draft: Draft) -> None:
    for cohort in draft.campaign.cohorts.values():
        touched = cohort.id in draft.touched or draft.crew.id in draft.touched
        if touched and _types_to_pick(draft, cohort):
            ask_once(draft, ExtraType.id, cohort.id)
