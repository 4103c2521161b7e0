"""Magnitude, and performing a ritual (CORE-MAG-1, CORE-RIT-2)."""

from moondice.rules.choices import Choice
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.downtime.activities import (
    Activity,
    ActivitySettings,
    PaySettings,
    activities,
    pay_controls,
    spend_activity,
)
from moondice.rules.core.downtime.recipes import describe_recipe, known_recipes
from moondice.rules.core.perks import bonus_on, perk_toggles
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.roll_kind import Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.model.recipe import Recipe
from moondice.rules.words import capital

RULES = Rules()

_MAGNITUDE = {
    "area": "closet, small room, large room, several rooms, small building, large building, "
    "city block",
    "scale": "1 or 2 people, 3 to 6, a dozen, 20, 40, 80, 160",
    "duration": "moments, minutes, an hour, hours, a day, days, a week",
    "range": "reach, a dozen paces, a stone’s throw, down the road, several blocks, "
    "the district, the city",
    "quality": "poor, adequate, good, excellent, superior, impeccable, legendary",
    "force": "weak, moderate, strong, serious, powerful, overwhelming, devastating",
}
MAGNITUDE = {aspect: tuple(levels.split(", ")) for aspect, levels in _MAGNITUDE.items()}


class RitualSettings(PaySettings):
    """Which ritual is performed, and its level in each aspect of MAGNITUDE."""

    ritual: Id = ""
    prime: bool = False  # it is held ready, to be let loose later
    area: Whole = 0
    scale: Whole = 0
    duration: Whole = 0
    range: Whole = 0
    quality: Whole = 0
    force: Whole = 0
    casting: Whole = 0  # the duration of the casting, which comes off the stress


def _level_pick(key: str, label: str, aspect: str, row: str) -> Pick:
    levels = {str(n): f"{label} {n}: {words}" for n, words in enumerate(MAGNITUDE[aspect])}
    return Pick(key, label, levels, menu=True, row=row)


def magnitude(prompt: Prompt) -> int:
    settings = RitualSettings.of(prompt)
    return sum(getattr(settings, aspect) for aspect in MAGNITUDE)


def ritual_stress(game: Game, prompt: Prompt) -> int:
    return max(
        0,
        magnitude(prompt)
        - RitualSettings.of(prompt).casting
        + bonus_on(game, prompt, "stress_cost"),
    )


@move_kind
def _perform(draft: Draft, prompt: Prompt, then: str) -> None:
    """`then` is the kind of roll that follows; empty for none."""
    settings = RitualSettings.of(prompt)
    ritual, cost = draft.find(settings.ritual, Recipe), ritual_stress(draft, prompt)
    primed = settings.prime
    draft.name(f"{draft.name_of(prompt.who)} {'primes' if primed else 'performs'} {ritual.name}")
    spend_activity(draft, prompt.who, "Ritual", settings.pay)
    take_stress(draft, prompt.who, cost)
    draft.put(ritual.but(primed=ritual.primed or primed))
    if then == "action":
        open_roll(draft, then, who=prompt.who, trait="attune")
    elif then:
        open_roll(draft, then, ritual.id, who=prompt.who, dice=min(6, magnitude(prompt)))


@RULES.prompt
class Perform(PromptKind):
    """Works out a ritual's stress from its magnitude, and performs it."""

    id = "ritual"
    settings = RitualSettings
    for_player = True
    gm_settles = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} performs a ritual"

    def text(self, game: Game, prompt: Prompt) -> str:
        return describe_recipe(game.find(RitualSettings.of(prompt).ritual, Recipe))

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not known_recipes(game, prompt.who, "ritual")

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        rituals = named(known_recipes(game, prompt.who, "ritual"))
        return [
            Pick("ritual", "Ritual", rituals, menu=True, row="Ritual", for_player=True),
            Toggle("prime", "Prime it for later", row="Ritual", for_player=True),
            *(_level_pick(one, capital(one), one, "Size") for one in MAGNITUDE),
            _level_pick("casting", "Casting", "duration", "Less"),
            *perk_toggles(game, prompt),
            *pay_controls(game, prompt),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [
            Offer(
                f"Perform it, for {ritual_stress(game, prompt)} stress", move(_perform, prompt, "")
            ),
            Offer("In danger: action roll", move(_perform, prompt, "action")),
            Offer("In doubt: fortune roll", move(_perform, prompt, RitualFortune.id)),
        ]


class RitualFortuneSettings(ActivitySettings):
    """A downtime roll's settings, with the ritual's magnitude as the pool."""

    dice: Whole = 0


@RULES.roll
class RitualFortune(Activity):
    """The roll for a ritual whose effect is in doubt. Its activity has been spent already."""

    id = "ritual fortune"
    name = label = "Ritual"
    settings = RitualFortuneSettings

    def title(self, game: Game, roll: Roll) -> str:
        return game.name_of(roll.about[0])

    def takes_an_activity(self, roll: Roll) -> bool:
        return False

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        return [Count("dice", "Magnitude", 0, 12, row="Dice")]

    def own_terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term("Magnitude", RitualFortuneSettings.of(roll).dice)]

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        effect = self.lifted(game, roll, choice).pick("Poor", "Limited", "Standard", "Great")
        return f"{effect} effect."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        draft.say(self.meaning(draft, roll, choice))


@move_kind
def _release(draft: Draft, id: Id) -> None:
    ritual = draft.put(draft.find(id, Recipe).but(primed=False))
    draft.say(f"{draft.name_of(ritual.owner)} lets {ritual.name} loose")


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    ritual = Offer(
        "Ritual",
        move(ask_once, Perform.id, who=character.id),
        hint="Costs stress, by its magnitude",
    )
    return [*offers, ritual] if known_recipes(game, character.id, "ritual") else offers


@RULES.amend(character_offers)
def _primed(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    primed = (one for one in known_recipes(game, character.id, "ritual") if one.primed)
    return [
        *offers,
        *(
            Offer(f"Let {one.name} loose", move(_release, one.id), by=character.id)
            for one in primed
        ),
    ]
