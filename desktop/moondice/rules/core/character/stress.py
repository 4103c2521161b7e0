"""Stress and trauma (CORE-STR-1, CORE-STR-2)."""

from moondice.rules.core.owed import Owed
from moondice.rules.core.perks import bonus
from moondice.rules.engine.controls import Control, Offer, Words
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character, Standing
from moondice.rules.model.pending import Prompt

RULES = Rules()

TRAUMAS = ("Cold", "Haunted", "Obsessed", "Paranoid", "Reckless", "Soft", "Unstable", "Vicious")


@point
def stress_boxes(game: Game, character: Character) -> int:
    return max(1, 9 + bonus(game, "stress_boxes", character))


@point
def trauma_boxes(game: Game, character: Character) -> int:
    return 4 + bonus(game, "trauma_boxes", character)


@point
def trauma_count(game: Game, character: Character) -> int:
    """A trauma counts from the moment it is suffered, before anyone has named it."""
    prompts = game.campaign.prompts.values()
    unnamed = sum(one.kind == WhichTrauma.id and one.who == character.id for one in prompts)
    return len(character.traumas) + unnamed


@point
def trauma_conditions(game: Game, character: Character) -> tuple[str, ...]:
    return character.conditions or TRAUMAS


@move_kind
def set_stress(draft: Draft, who: Id, stress: int) -> None:
    character = draft.character(who)
    stress, boxes = max(0, stress), stress_boxes(draft, character)
    if stress == character.stress:
        return
    change = f"{character.stress_name} {character.stress} → {min(stress, boxes)}"
    draft.say(f"{character.name}: {change}", character)
    if stress < boxes:
        draft.put(character.but(stress=stress))
    else:
        mark_last_box(draft, who)


@point
def mark_last_box(draft: Draft, who: Id) -> None:
    character = draft.put(draft.character(who).but(stress=0, out_of_scene=True, vice_sated=True))
    draft.say(f"{character.name} is out of the scene, and returns with no stress", character)
    suffer_trauma(draft, who)


@move_point
def take_stress(draft: Draft, who: Id, amount: int) -> None:
    """A negative amount clears stress."""
    set_stress(draft, who, draft.character(who).stress + amount)


@point
def suffer_trauma(draft: Draft, who: Id) -> None:
    draft.say(f"{draft.name_of(who)} suffers a trauma", draft.character(who))
    ask(draft, WhichTrauma.id, who=who)
    trauma_suffered(draft, who)
    check_career(draft, who)


@point
def trauma_suffered(draft: Draft, who: Id) -> None:
    """Runs once for each trauma that play brings, whatever its cause."""


@move_kind
def add_trauma(draft: Draft, who: Id, condition: str) -> None:
    if not condition.strip():
        raise RuleError("A trauma needs a name.")
    character = draft.character(who)
    draft.put(character.but(traumas=(*character.traumas, condition.strip())))
    draft.say(f"{character.name} is now {condition.strip()}", character)
    check_career(draft, who)


@point
def check_career(draft: Draft, who: Id) -> None:
    if CareerEnds.is_due(draft, draft.character(who)):
        ask_once(draft, CareerEnds.id, who=who)


@move_point
def set_standing(draft: Draft, who: Id, standing: Standing) -> None:
    """Retirement, prison and death keep the sheet on record."""
    character = draft.character(who)
    here = character.present or standing == "active"
    returns = standing == "active" and character.standing in ("prison", "away")
    character = draft.put(character.but(standing=standing, present=here))
    news = {
        "active": "is back in play",
        "away": "is away",
        "prison": "goes to prison",
        "retired": "retires",
        "dead": "dies",
    }
    draft.say(f"{character.name} {news[standing]}", character)
    if returns:  # they may have marked their last trauma while out of play
        check_career(draft, who)


class TraumaSettings(CommonSettings):
    """A condition that is not on the list."""

    own: str = ""


@RULES.prompt
class WhichTrauma(PromptKind):
    """Asks which condition a new trauma is."""

    id = "trauma"
    dismissible = False
    settings = TraumaSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} suffers a trauma"

    def public(self, game: Game, prompt: Prompt) -> bool:
        return True

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [Words("own", "Or one of your own", for_player=True)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        character, own = game.character(prompt.who), TraumaSettings.of(prompt).own.strip()
        listed = [one for one in trauma_conditions(game, character) if one not in character.traumas]
        return [Offer(one, move(add_trauma, prompt.who, one)) for one in ([own] if own else listed)]


@RULES.prompt
class CareerEnds(Owed):
    """Asks how a character leaves play, once their last trauma box is marked."""

    id = "career ends"
    for_player = True
    waiver = "The GM lets them play on"

    @staticmethod
    def is_due(game: Game, character: Character) -> bool:
        full = trauma_count(game, character) >= trauma_boxes(game, character)
        return full and character.standing == "active"

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} can take no more"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "The last trauma box ends a career."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not self.is_due(game, game.character(prompt.who))

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [Offer("Retire", move(set_standing, prompt.who, "retired"))]


@RULES.after(tidy)
def _fit_stress_to_its_track(draft: Draft) -> None:
    """When a stress track gets shorter, lower the stress so that this causes no trauma."""
    shared = draft.crew.id in draft.touched or draft.table.id in draft.touched
    for character in draft.campaign.characters.values():
        if shared or character.id in draft.touched:
            set_stress(
                draft, character.id, min(character.stress, stress_boxes(draft, character) - 1)
            )
