"""Abilities that do more than add to a number: priced powers, swapped ratings, undeath."""

from moondice.rules.choices import Choice
from moondice.rules.core.character.harm import FATAL, face_death, free_level, take_harm, write_harm
from moondice.rules.core.character.stress import check_career, suffer_trauma, take_stress
from moondice.rules.core.perks import bonus, bonus_on, bonuses_on, fact, perk_toggles, perks_of
from moondice.rules.core.rolls.action import position_of
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask
from moondice.rules.engine.roll_kind import Term, resolve_roll, roll_terms
from moondice.rules.frozen import Id
from moondice.rules.model.actions import ACTIONS
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Pending, Prompt, Roll
from moondice.rules.model.perk import Perk, Power

RULES = Rules()


@RULES.amend(fact)
def _facts(value: str, game: Game, pending: Pending, name: str) -> str:
    if name == "position" and isinstance(pending, Roll):
        return position_of(pending)
    if name == "plan" and name not in pending.settings:
        return game.table.score.plan
    return str(game.crew.heat) if name == "crew_heat" else value


@RULES.amend(roll_terms)
def _best_rating(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    swaps = bonuses_on(game, roll, "best_rating")
    if not swaps or roll.who not in game.campaign.characters:
        return terms
    character = game.character(roll.who)
    gain = max(map(character.rating, ACTIONS)) - character.rating(roll.trait)
    return [*terms, Term(swaps[0][0], gain)]


@RULES.after(resolve_roll)
def _pay(draft: Draft, roll: Roll, choice: Choice) -> None:
    if roll.who in draft.campaign.characters and (stress := bonus_on(draft, roll, "stress")):
        take_stress(draft, roll.who, stress)


def _cost(game: Game, prompt: Prompt) -> int:
    full = prompt.number("stress") + prompt.number("extras")
    return max(0, full + bonus_on(game, prompt, "stress_cost"))


@move_kind
def _use(draft: Draft, prompt: Prompt) -> None:
    draft.name(f"{draft.name_of(prompt.who)} uses {prompt.text('name')}")
    take_stress(draft, prompt.who, _cost(draft, prompt))


def _offer(game: Game, character: Character, name: str, power: Power) -> Offer:
    if power.harm:
        hurt = move(take_harm, character.id, power.harm, name)
        return Offer(f"{name}: take level {power.harm} harm", hurt)
    settings: dict[str, int | str] = {
        "who": character.id,
        "name": name,
        "stress": power.stress,
        "extra": power.extra,
        "arcane": "yes" if power.arcane else "no",
    }
    prompt = Prompt(id="prompt-0", kind=UsePower.id, settings=settings)
    if power.extra or perk_toggles(game, prompt):
        return Offer(f"{name}…", move(ask, UsePower.id, **settings))
    return Offer(f"{name} ({_cost(game, prompt)} {character.stress_name})", move(_use, prompt))


def power_offer(game: Game, character: Character, perk: Perk) -> Offer | None:
    return _offer(game, character, perk.name, perk.power) if perk.power else None


@RULES.amend(character_offers)
def _powers(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    powers = (power_offer(game, character, perk) for perk in perks_of(game, character))
    return [*offers, *filter(None, powers)]


@RULES.prompt
class UsePower(PromptKind):
    id = "power"

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)}: {prompt.text('name')}"

    def text(self, game: Game, prompt: Prompt) -> str:
        return f"Each extra buys: {prompt.text('extra')}." if prompt.on("extra") else ""

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        extras = [Count("extras", "Extras", row="Extras")] if prompt.on("extra") else []
        return [*extras, *perk_toggles(game, prompt)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        price = f"{_cost(game, prompt)} {game.character(prompt.who).stress_name}"
        return [Offer(f"Use it, for {price}", move(_use, prompt))]


def _undying(game: Game, who: Id) -> bool:
    return bonus(game, "undying", game.character(who)) > 0


@RULES.replace(suffer_trauma)
def _harm_for_trauma(draft: Draft, who: Id) -> None:
    if _undying(draft, who):
        take_harm(draft, who, FATAL - 1, "Overwhelmed")
    else:
        suffer_trauma.published(draft, who)


@RULES.replace(check_career)
def _no_end(draft: Draft, who: Id) -> None:
    if not _undying(draft, who):
        check_career.published(draft, who)


@RULES.replace(face_death)
def _no_death(draft: Draft, who: Id) -> None:
    if not _undying(draft, who):
        face_death.published(draft, who)
        return
    character = draft.character(who)
    lesser = tuple(one for one in character.harm if one.level < FATAL)
    draft.put(character.but(harm=lesser))
    draft.say(f"{character.name} cannot die of it, and is left with level 3 harm", character)
    if free_level(lesser, FATAL - 1) < FATAL:
        fatal = next(one for one in character.harm if one.level == FATAL)
        write_harm(draft, who, fatal.but(level=FATAL - 1))
