"""Armor is given up to stop a harm, and then needs mending (HOUSE-2)."""

from typing import Annotated

from moondice.rules.core.character.load import armor_boxes
from moondice.rules.core.clocks.progress import add_clock, clock_filled
from moondice.rules.core.downtime.activities import (
    PaySettings,
    activities,
    pay_controls,
    pay_from_purse,
    purse,
    spend_activity,
)
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.score.consequences import ConsequenceSettings, armor_offers, lessen
from moondice.rules.core.table.scenes import begin_score, score_ended
from moondice.rules.engine.additions import Badge, character_badges, character_offers
from moondice.rules.engine.controls import Control, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.variant import Variant, VariantState
from moondice.rules.frozen import Frozen, Id, whole
from moondice.rules.model.character import ArmorBox, Character
from moondice.rules.model.clock import Clock
from moondice.rules.model.pending import Prompt
from moondice.rules.variants.house import persistent_armor
from moondice.rules.words import capital

RULES = Rules()

ID = "sacrificial-armor"
MEND = "Mend armor"
SCUFFED, DENTED, WRECKED, RUINED = 1, 2, 3, 4
PROJECT_SIZE = 6
_MENDING = {
    SCUFFED: "it mends by itself after the score",
    DENTED: "mending it takes an activity or 1 coin",
    WRECKED: f"mending it takes 1 coin and a project of {PROJECT_SIZE}",
    RUINED: "it is ruined for good",
}


class Damage(Frozen):
    """On a character whose armor was given up: how bad it is, and how far mended."""

    level: Annotated[int, whole(SCUFFED, RUINED)]  # of the harm that it stopped
    paid: bool = False
    earlier_score: bool = False  # another score has begun since


class Repair(Frozen):
    """Marks the project that mends its owner's armor."""


DAMAGE = VariantState(ID, Damage)
REPAIR = VariantState(ID, Repair)


def _project(game: Game, who: Id) -> Clock | None:
    """The project that mends this character's armor. One archived unfinished does not count."""
    clocks = (one for one in game.campaign.clocks.values() if one.full or not one.archived)
    return next((one for one in clocks if one.owner == who and REPAIR.get(one)), None)


def _too_soon(game: Game, damage: Damage) -> str:
    """Why the armor cannot be mended yet; empty if it can."""
    over = damage.earlier_score or game.table.score.over
    return "" if over else "Armor cannot be mended until this score is over."


@move_kind
def _start_project(draft: Draft, who: Id) -> None:
    name = f"Mend {draft.name_of(who)}’s armor"
    draft.put(REPAIR.set(add_clock(draft, name, PROJECT_SIZE, kind="project", owner=who), Repair()))


@move_kind
def sacrifice(draft: Draft, threat: Prompt) -> None:
    harm = ConsequenceSettings.of(threat).level
    who, level = threat.who, min(RUINED, harm)
    draft.name(f"{draft.name_of(who)} gives up their armor")
    persistent_armor.put_on(draft, who, "armor")
    lessen(draft, threat, harm)
    draft.put(DAMAGE.set(draft.character(who), Damage(level=level)))
    draft.say(capital(_MENDING[level]))
    if level == WRECKED:
        _start_project(draft, who)


@move_kind
def mend(draft: Draft, who: Id, news: str = "is mended") -> None:
    draft.put(DAMAGE.set(draft.character(who), None))
    draft.say(f"{draft.name_of(who)}’s armor {news}")
    if project := _project(draft, who):
        draft.put(REPAIR.set(project, None).but(archived=True))


def _finish_projects(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        damage, project = DAMAGE.get(character), _project(draft, character.id)
        if damage and damage.paid and project and project.full and not _too_soon(draft, damage):
            mend(draft, character.id)


@move_kind
def _mend_by_activity(draft: Draft, who: Id, pay: str) -> None:
    mend(draft, who)
    spend_activity(draft, who, MEND, pay)


@move_kind
def _pay(draft: Draft, who: Id, damage: Damage) -> None:
    draft.name(f"{draft.name_of(who)} pays to have their armor mended")
    pay_from_purse(draft, who, 1)
    if damage.level == DENTED:
        mend(draft, who)
    else:
        draft.put(DAMAGE.set(draft.character(who), damage.but(paid=True)))
        _finish_projects(draft)


@RULES.prompt
class Mend(PromptKind):
    """Offers the ways in which damaged armor can be mended."""

    id = "mend armor"
    settings = PaySettings
    for_player = True

    def _damage(self, game: Game, prompt: Prompt) -> Damage:
        return DAMAGE.get(game.character(prompt.who)) or Damage(level=SCUFFED)

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return DAMAGE.get(game.character(prompt.who)) is None

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)}’s armor"

    def text(self, game: Game, prompt: Prompt) -> str:
        damage = self._damage(game, prompt)
        paid = " The coin is paid." if damage.paid else ""
        return f"{capital(_MENDING[damage.level])}.{paid} {_too_soon(game, damage)}".strip()

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return pay_controls(game, prompt) if self._damage(game, prompt).level == DENTED else []

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        who, damage, offers = prompt.who, self._damage(game, prompt), []
        early = _too_soon(game, damage)
        if damage.level == RUINED:
            replace = move(mend, who, "is replaced")
            return [Offer("They have come by new armor", replace, refusal=early, for_gm=True)]
        if damage.level == DENTED:
            by_activity = move(_mend_by_activity, who, PaySettings.of(prompt).pay)
            offers.append(Offer("Spend an activity", by_activity, refusal=early))
        if damage.level > SCUFFED and not damage.paid:
            short = "" if purse(game, who) else "Neither they nor the crew have a coin."
            offers.append(Offer("Pay 1 coin", move(_pay, who, damage), refusal=early or short))
        if damage.level == WRECKED and not _project(game, who):
            offers.append(Offer("Start the project", move(_start_project, who), keeps=True))
        return [
            *offers,
            Offer("The GM calls it mended", move(mend, who), refusal=early, for_gm=True),
        ]


@RULES.amend(armor_offers)
def _offer(offers: list[Offer], game: Game, prompt: Prompt) -> list[Offer]:
    has_armor = "armor" in armor_boxes(game, game.character(prompt.who))
    threat = ConsequenceSettings.of(prompt)
    if threat.sort != "harm" or not has_armor:
        return offers
    hint = f"No harm, but {_MENDING[min(RUINED, threat.level)]}"
    return [*offers, Offer("Give up the armor", move(sacrifice, prompt), hint=hint)]


@RULES.amend(armor_boxes)
def _without_broken_armor(
    boxes: list[ArmorBox], game: Game, character: Character
) -> list[ArmorBox]:
    """Armor and heavy armor are one suit, so damage takes away both boxes."""
    return [box for box in boxes if box == "special"] if DAMAGE.get(character) else boxes


@RULES.after(score_ended)
def _free_mending(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if (damage := DAMAGE.get(character)) and damage.level == SCUFFED:
            mend(draft, character.id)
    _finish_projects(draft)


@RULES.after(begin_score)
def _mendable_by_flashback(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if damage := DAMAGE.get(character):
            draft.put(DAMAGE.set(character, damage.but(earlier_score=True)))


@RULES.after(clock_filled)
def _project_done(draft: Draft, id: Id) -> None:
    clock = draft.find(id, Clock)
    owner = draft.campaign.characters.get(clock.owner or "")
    if owner and REPAIR.get(clock):
        _finish_projects(draft)
        if DAMAGE.get(draft.character(owner.id)):
            ask_once(draft, Mend.id, who=owner.id)


@RULES.amend(activities)
def _activity(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    damage = DAMAGE.get(character)
    if damage is None or damage.paid or damage.level not in (DENTED, WRECKED):
        return offers
    asking = move(ask_once, Mend.id, who=character.id)
    return [*offers, Offer(MEND, asking, refusal=_too_soon(game, damage))]


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    if not DAMAGE.get(character):
        return offers
    return [*offers, Offer(f"{MEND}…", move(ask_once, Mend.id, who=character.id), by=character.id)]


@RULES.amend(character_badges)
def _badge(badges: list[Badge], game: Game, character: Character) -> list[Badge]:
    if (damage := DAMAGE.get(character)) is None:
        return badges
    return [*badges, Badge("Armor ruined" if damage.level == RUINED else "Armor broken")]


def _announce(draft: Draft, news: str) -> None:
    for character in draft.campaign.characters.values():
        if DAMAGE.get(character):
            draft.say(f"{character.name}’s armor {news}")


def _switched_on(draft: Draft) -> None:
    _finish_projects(draft)
    _announce(draft, "is still broken")


def _switching_off(draft: Draft) -> None:
    _announce(draft, "works again; its damage stays on record")


VARIANT = with_reference(
    Variant(
        id=ID,
        name="Sacrificial armor",
        summary="Give up your armor to stop a harm outright. It is useless until it is mended.",
        group="Armor",
        rules=(RULES,),
        needs=(persistent_armor.VARIANT.id,),
        switched_on=_switched_on,
        switching_off=_switching_off,
    ),
    RuleEntry(
        "Sacrificial armor",
        "Consequences",
        "Giving up the armor stops a harm outright. It gives nothing more until it is mended, "
        "which cannot be before the score is over.",
        ids=("HOUSE-2",),
        table=(("Harm", "Afterwards"), *((str(n), capital(one)) for n, one in _MENDING.items())),
        phases=("score",),
    ),
)
