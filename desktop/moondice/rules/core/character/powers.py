"""Powers: abilities that are used at a price in stress or harm."""

from dataclasses import replace
from typing import Literal

from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.perks import bonus_on, perk_toggles, perks_of
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Whole
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt
from moondice.rules.model.perk import Perk, Power

RULES = Rules()


class PowerSettings(CommonSettings):
    """The power's name and price, copied from its ability, and how many extras are bought."""

    name: str = ""
    stress: Whole = 0  # its price with no extras
    extra: str = ""  # what each further stress buys; empty if nothing
    arcane: Literal["yes", "no"] = "no"  # text, because a pack's bonus matches it with `only`
    extras: Whole = 0


def _cost(game: Game, prompt: Prompt) -> int:
    settings = PowerSettings.of(prompt)
    full = settings.stress + settings.extras
    return max(0, full + bonus_on(game, prompt, "stress_cost"))


@move_kind
def _use(draft: Draft, prompt: Prompt) -> None:
    draft.name(f"{draft.name_of(prompt.who)} uses {PowerSettings.of(prompt).name}")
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
    return [*offers, *(replace(one, by=character.id) for one in powers if one)]


@RULES.prompt
class UsePower(PromptKind):
    """Works out the price of a power that has extras to buy, or bonuses that may apply."""

    id = "power"
    settings = PowerSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)}: {PowerSettings.of(prompt).name}"

    def text(self, game: Game, prompt: Prompt) -> str:
        settings = PowerSettings.of(prompt)
        return f"Each extra buys: {settings.extra}." if settings.extra else ""

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        extras = (
            [Count("extras", "Extras", row="Extras", for_player=True)]
            if PowerSettings.of(prompt).extra
            else []
        )
        return [*extras, *perk_toggles(game, prompt)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        price = f"{_cost(game, prompt)} {game.character(prompt.who).stress_name}"
        return [Offer(f"Use it, for {price}", move(_use, prompt))]
