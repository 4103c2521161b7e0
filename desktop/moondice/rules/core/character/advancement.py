"""Advances for characters and the crew (CORE-XP-1, CORE-XP-3, CORE-XP-5)."""

from moondice.rules.core.character.abilities import (
    action_cap,
    dot_offer,
    read_perk,
    take_ability,
    untaken_abilities,
    veteran_abilities,
)
from moondice.rules.core.character.coin import gain_stash
from moondice.rules.core.character.xp import ADVANCE, check_advances, earn_advances
from moondice.rules.core.crew.cohorts import MOST_TYPES, UPGRADES, NewCohort
from moondice.rules.core.crew.rep import crew_tier
from moondice.rules.core.crew.upgrades import mark_upgrade, sheet_upgrades
from moondice.rules.core.owed import BY_HAND, Owed
from moondice.rules.core.perks import perk_summary
from moondice.rules.engine.controls import Control, Offer, Pick, Words
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.actions import ATTRIBUTES
from moondice.rules.model.character import Character
from moondice.rules.model.cohort import GANG_TYPES, Cohort
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Prompt
from moondice.rules.words import capital, count

RULES = Rules()

CREW_XP_BOXES = 10
BOXES_PER_ADVANCE = 2


class NewAbilitySettings(CommonSettings):
    """An ability that is not on the sheet's own list."""

    veteran: str = ""  # the name of an ability from another playbook or crew type
    own: str = ""  # an ability typed by hand, as “Name: what it does”


class AdvanceSettings(NewAbilitySettings):
    """A character's advance."""

    track: str = ""  # the xp track that filled: an attribute, or "playbook"


class UpgradeSettings(CommonSettings):
    """The upgrade boxes that are left to mark, and what is picked for the next box."""

    boxes: Whole = 0
    upgrade: str = ""
    type: str = ""  # a second type for a cohort


def extra_xp_triggers(game: Game, character: Character | None) -> list[str]:
    """The xp triggers that abilities add for a character or, given None, for the crew."""
    if character:
        triggers = [perk.xp_trigger for perk in character.perks]
    else:
        triggers = [perk.xp_trigger for perk in game.crew.perks]
        triggers += [perk.crew_xp_trigger for one in game.at_table for perk in one.perks]
    return list(dict.fromkeys(filter(None, triggers)))


@move_kind
def mark_crew_xp(draft: Draft, amount: int) -> None:
    crew = draft.crew
    marked = max(0, crew.xp + amount)
    if marked == crew.xp:
        return
    advances, left = divmod(marked, CREW_XP_BOXES)
    check_advances(crew.name, advances)
    draft.put(crew.but(xp=left))
    draft.say(f"Crew xp {crew.xp} → {marked}")
    for _ in range(advances):
        draft.say("The crew earns an advance")
        ask(draft, CrewAdvance.id)
        for character in draft.campaign.characters.values():
            if character.standing not in ("retired", "dead"):
                gain_stash(draft, character.id, crew_tier(draft) + 2)


@RULES.after(tidy)
def _advance_on_full_tracks(draft: Draft) -> None:
    """A track can also fill by getting shorter, as when a vampire changes playbook."""
    for who in [id for id in draft.touched if id in draft.campaign.characters]:
        for track in draft.character(who).xp:
            earn_advances(draft, who, track)


def _ability_controls(game: Game, holder: Id) -> list[Control]:
    others = {perk.name: perk.name for perk in veteran_abilities(game, holder)}
    options = {"": "From another sheet", **others}
    veteran = Pick("veteran", "Veteran", options, menu=True, for_player=True)
    # A made-up ability needs the GM's consent, so only the GM can type one in.
    return [*([veteran] if others else []), Words("own", "Or your own: name and effect")]


def _ability_offers(game: Game, holder: Id, prompt: Prompt) -> list[Offer]:
    settings = NewAbilitySettings.of(prompt)
    if settings.own.partition(":")[0].strip():
        perks = [read_perk(settings.own)]
    elif borrowed := settings.veteran:
        perks = [perk for perk in veteran_abilities(game, holder) if perk.name == borrowed]
    else:
        perks = untaken_abilities(game, holder)
    return [
        Offer(one.name, move(take_ability, holder, one), hint=perk_summary(game, one))
        for one in perks
    ]


@RULES.prompt
class Advance(Owed):
    """Asks what a character takes for a full xp track: an action dot or an ability."""

    id = ADVANCE
    waiver = BY_HAND
    settings = AdvanceSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} advances: {capital(AdvanceSettings.of(prompt).track)}"

    def text(self, game: Game, prompt: Prompt) -> str:
        return (
            "Add a dot."
            if AdvanceSettings.of(prompt).track in ATTRIBUTES
            else "Take a new ability."
        )

    def public(self, game: Game, prompt: Prompt) -> bool:
        return True

    def waived(self, draft: Draft, prompt: Prompt) -> None:
        draft.say(f"{draft.name_of(prompt.who)}’s advance is left to be written in by hand")

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return (
            []
            if AdvanceSettings.of(prompt).track in ATTRIBUTES
            else _ability_controls(game, prompt.who)
        )

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        if not (actions := ATTRIBUTES.get(AdvanceSettings.of(prompt).track)):
            return _ability_offers(game, prompt.who, prompt)
        character = game.character(prompt.who)
        return [dot_offer(character, one, action_cap(game, character, one)) for one in actions]


@move_kind
def ask_for_upgrades(draft: Draft, boxes: int = BOXES_PER_ADVANCE) -> None:
    if boxes > 0:
        ask(draft, PickUpgrades.id, boxes=boxes)


@RULES.prompt
class CrewAdvance(Owed):
    """Asks what the crew takes for a full xp track: an ability or two upgrade boxes."""

    id = "crew advance"
    for_player = True
    waiver = BY_HAND
    settings = NewAbilitySettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.crew.name}: an advance"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "Take a new ability, or mark two upgrade boxes."

    def waived(self, draft: Draft, prompt: Prompt) -> None:
        draft.say("The crew’s advance is left to be written in by hand")

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return _ability_controls(game, CREW)

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [
            *_ability_offers(game, CREW, prompt),
            Offer("Two upgrade boxes", move(ask_for_upgrades)),
        ]


def _boxes_left(prompt: Prompt) -> str:
    return count(UpgradeSettings.of(prompt).boxes, "upgrade box", "upgrade boxes")


@move_kind
def _buy(draft: Draft, name: str, boxes_left: int) -> None:
    mark_upgrade(draft, name)
    ask_for_upgrades(draft, boxes_left)


@move_kind
def _second_type(draft: Draft, id: Id, name: str) -> None:
    cohort = draft.find(id, Cohort)
    draft.put(cohort.but(types=(*cohort.types, name)))
    draft.say(f"{cohort.name}: now also {name}")


@RULES.prompt
class PickUpgrades(Owed):
    """Asks which upgrade boxes the crew marks, one at a time."""

    id = UPGRADES
    for_player = True
    waiver = BY_HAND
    settings = UpgradeSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{_boxes_left(prompt)} to mark"

    def waived(self, draft: Draft, prompt: Prompt) -> None:
        draft.say(f"{_boxes_left(prompt)} left to be marked by hand")

    def _cohorts_short_of_types(self, game: Game, prompt: Prompt) -> list[Cohort]:
        cohorts = game.campaign.cohorts.values() if UpgradeSettings.of(prompt).boxes > 1 else ()
        return [one for one in cohorts if one.kind != "vehicle" and len(one.types) < MOST_TYPES]

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        left = [one for one in sheet_upgrades(game) if one.marked < one.boxes * one.times]
        names = {one.name: one.name for one in left}
        controls: list[Control] = [
            Pick("upgrade", "Upgrade", names, menu=True, row="Upgrade", for_player=True)
        ]
        if self._cohorts_short_of_types(game, prompt):
            types = {name: name for name in GANG_TYPES}
            controls.append(
                Pick("type", "Second type", types, menu=True, row="Second type", for_player=True)
            )
        return controls

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = UpgradeSettings.of(prompt)
        name, boxes, second = settings.upgrade, settings.boxes, settings.type
        offers = [Offer(f"Mark {name}", move(_buy, name, boxes - 1))] if name else []
        if boxes > 1:
            offers.append(
                Offer(
                    "A new cohort",
                    move(ask, NewCohort.id, boxes=BOXES_PER_ADVANCE),
                    hint="Two boxes",
                )
            )
        return offers + [
            Offer(
                f"Add {second} to {one.name}", move(_second_type, one.id, second), hint="Two boxes"
            )
            for one in self._cohorts_short_of_types(game, prompt)
            if second not in one.types
        ]
