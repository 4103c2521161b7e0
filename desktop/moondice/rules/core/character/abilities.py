"""Taking and giving up abilities, and the choices that some of them bring."""

from moondice.rules.content import content
from moondice.rules.core.character.coin import holder_of
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.owed import BY_HAND, Owed
from moondice.rules.core.perks import bonus
from moondice.rules.core.table.edits import set_rating
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.actions import attribute_of
from moondice.rules.model.character import Character
from moondice.rules.model.crew import Crew
from moondice.rules.model.pending import Prompt
from moondice.rules.model.perk import Perk
from moondice.rules.words import capital

RULES = Rules()

USUAL_CAP = 3


class AbilitySettings(CommonSettings):
    """The ability that the prompt asks about."""

    ability: str = ""  # its name


@point
def action_cap(game: Game, character: Character, action: str) -> int:
    """The highest rating that advances can give this action (CORE-XP-3)."""
    return min(5, USUAL_CAP + bonus(game, "action_cap", character, attribute_of(action)))


def _not_yet_taken(sheet: Character | Crew, perks: list[Perk]) -> list[Perk]:
    taken = [perk.name for perk in sheet.abilities]
    return [perk for perk in perks if taken.count(perk.name) < perk.times]


def untaken_abilities(game: Game, holder: Id) -> list[Perk]:
    """The abilities of the holder's own playbook or crew type that can still be taken."""
    sheet, packs = holder_of(game, holder), content(game)
    if isinstance(sheet, Crew):
        return _not_yet_taken(sheet, packs.crew_type_abilities(sheet.type))
    return _not_yet_taken(sheet, packs.playbook_abilities(sheet.playbook))


def veteran_abilities(game: Game, holder: Id) -> list[Perk]:
    """The abilities that the holder can take from other playbooks or crew types."""
    sheet, packs = holder_of(game, holder), content(game)
    if isinstance(sheet, Crew):
        others = packs.crew_type_abilities("")
    else:
        book = packs.playbooks.get(sheet.playbook)
        others = packs.borrowable() if book is None or book.veteran else []
    own = {perk.name for perk in untaken_abilities(game, holder)}
    return sorted(
        (one for one in _not_yet_taken(sheet, others) if one.name not in own), key=lambda p: p.name
    )


def read_perk(words: str) -> Perk:
    """An ability, upgrade or claim that is typed by hand: “Name”, or “Name: what it does”."""
    name, _, summary = words.partition(":")
    if not name.strip():
        raise RuleError("It needs a name. Write “Name: what it does”.")
    return Perk(name=name.strip(), summary=summary.strip())


@move_kind
def take_typed_ability(draft: Draft, holder: Id, words: str) -> None:
    take_ability(draft, holder, read_perk(words))


@move_kind
def take_ability(draft: Draft, holder: Id, perk: Perk) -> None:
    sheet = holder_of(draft, holder)
    draft.put(sheet.but(abilities=(*sheet.abilities, perk)))
    draft.say(f"{sheet.name} takes {perk.name}", sheet)
    if perk.choose:
        who = holder if isinstance(sheet, Character) else ""
        ask(draft, NarrowAbility.id, holder, who=who, ability=perk.name)
    if perk.vehicle:
        add_cohort(draft, "", kind="vehicle")
    for character in draft.campaign.characters.values():
        if perk.dot and character.standing in ("active", "away", "prison"):
            offer_dot(draft, character.id, perk)


def offer_dot(draft: Draft, who: Id, perk: Perk) -> None:
    ask(draft, CrewDot.id, who=who, ability=perk.name)


@move_kind
def drop_ability(draft: Draft, holder: Id, place: int) -> None:
    sheet = holder_of(draft, holder)
    draft.put(sheet.but(abilities=sheet.abilities[:place] + sheet.abilities[place + 1 :]))
    draft.say(f"{sheet.name} gives up {sheet.abilities[place].name}", sheet)


@move_kind
def add_dot(draft: Draft, who: Id, action: str) -> None:
    set_rating(draft, who, action, draft.character(who).rating(action) + 1)


def dot_offer(character: Character, action: str, cap: int) -> Offer:
    dots = character.rating(action)
    return Offer(
        f"{capital(action)} {dots} → {dots + 1}" if dots < cap else f"{capital(action)} {dots}",
        move(add_dot, character.id, action),
        refusal=f"{capital(action)} can go no higher than {cap}." if dots >= cap else "",
    )


def _awaiting_choice(game: Game, prompt: Prompt) -> Perk | None:
    abilities = holder_of(game, prompt.about[0]).abilities
    name = AbilitySettings.of(prompt).ability
    return next((perk for perk in abilities if perk.name == name and perk.choose), None)


@move_kind
def _narrow(draft: Draft, holder: Id, perk: Perk, trait: str) -> None:
    sheet = holder_of(draft, holder)
    narrowed = perk.but(
        choose=(),
        summary=f"{capital(trait)}. {perk.summary}",
        bonuses=tuple(one.but(traits=(trait,)) for one in perk.bonuses),
    )
    abilities = list(sheet.abilities)
    abilities[abilities.index(perk)] = narrowed
    draft.put(sheet.but(abilities=tuple(abilities)))
    draft.say(f"{sheet.name}: {perk.name} is for {capital(trait)}", sheet)


@RULES.prompt
class NarrowAbility(PromptKind):
    """Asks which trait an ability is for, where the ability leaves that to be chosen."""

    id = "ability choice"
    dismissible = False
    settings = AbilitySettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.about[0])}: what is {AbilitySettings.of(prompt).ability} for?"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return _awaiting_choice(game, prompt) is None

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        if (perk := _awaiting_choice(game, prompt)) is None:
            return []
        holder = prompt.about[0]
        return [Offer(capital(one), move(_narrow, holder, perk, one)) for one in perk.choose]


@RULES.prompt
class CrewDot(Owed):
    """Asks where a character puts the action dot that a crew ability gives each member."""

    id = "crew dot"
    waiver = BY_HAND
    settings = AbilitySettings
    for_player = True

    def _actions(self, game: Game, prompt: Prompt) -> tuple[str, ...]:
        name = AbilitySettings.of(prompt).ability
        return next((perk.dot for perk in game.crew.abilities if perk.name == name), ())

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{AbilitySettings.of(prompt).ability}: a dot for {game.name_of(prompt.who)}"

    def public(self, game: Game, prompt: Prompt) -> bool:
        return True

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not self._actions(game, prompt)

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        character = game.character(prompt.who)
        return [dot_offer(character, one, USUAL_CAP) for one in self._actions(game, prompt)]
