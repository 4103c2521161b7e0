"""Learning rituals and inventing designs (CORE-RIT-1, CORE-INV-1, CORE-INV-2)."""

from typing import Literal

from moondice.rules.core.clocks.progress import add_clock, clock_filled
from moondice.rules.core.perks import bonus
from moondice.rules.core.table.edits import delete
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Control, Count, Offer, Toggle, Words
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.character import Character
from moondice.rules.model.clock import MOST_SEGMENTS
from moondice.rules.model.pending import Prompt
from moondice.rules.model.recipe import Recipe
from moondice.rules.words import capital, count, dotted

RULES = Rules()

DRAWBACKS = {
    "complex": "Made in several stages",
    "conspicuous": "Using it in a score draws 1 more heat",
    "consumable": "Has only so many uses",
    "rare": "Needs an ingredient that is hard to get",
    "unreliable": "Each use is a fortune roll on its quality",
    "volatile": "Has a side effect, which can be resisted",
}
_TEXT_FIELDS = {
    "ritual": {"effect": "What does it do?", "price": "Its price", "fear": "The fear it leaves"},
    "design": {"effect": "What does it do?"},
}


class RecipeSettings(CommonSettings):
    """A ritual or design as it is being written down."""

    sort: Literal["ritual", "design"] = "design"
    name: str = ""
    effect: str = ""
    size: Whole = 0  # the segments of the project clock for learning it
    # For a ritual only.
    price: str = ""
    fear: str = ""
    # For a design only: its minimum quality, each of DRAWBACKS, and its stages and uses.
    quality: Whole = 0
    complex: bool = False
    conspicuous: bool = False
    consumable: bool = False
    rare: bool = False
    unreliable: bool = False
    volatile: bool = False
    stages: Whole = 0
    uses: Whole = 0


def recipes_of(game: Game, who: Id) -> list[Recipe]:
    return [one for one in game.campaign.recipes.values() if one.owner == who]


def known_recipes(game: Game, who: Id, kind: str) -> list[Recipe]:
    """The rituals or designs that a character has finished learning."""
    return [one for one in recipes_of(game, who) if one.kind == kind and one.clock is None]


def is_invention(game: Game, clock: Id) -> bool:
    recipes = game.campaign.recipes.values()
    return any(one.kind == "design" and one.clock == clock for one in recipes)


def stages_of(design: Recipe) -> int:
    """How many crafting rolls it takes to make the design."""
    return design.stages if "complex" in design.drawbacks else 1


def describe_recipe(recipe: Recipe) -> str:
    counted = {
        "complex": f"complex ({recipe.stages_done} of {recipe.stages} stages done)",
        "consumable": f"consumable ({count(recipe.uses, 'use')})",
    }
    return dotted(
        recipe.effect,
        recipe.price and f"Price: {recipe.price}",
        recipe.fear and f"Fear: {recipe.fear}",
        f"Quality {recipe.quality} or better" if recipe.kind == "design" else "",
        capital(", ".join(counted.get(one, one) for one in recipe.drawbacks)),
        "Still being learned" if recipe.clock else "",
        "Primed" if recipe.primed else "",
    )


def _design_controls(prompt: Prompt, old: Recipe | None) -> list[Control]:
    settings = RecipeSettings.of(prompt)
    had = old.drawbacks if old else ()
    controls: list[Control] = [
        Count("quality", "At least", 0, 9, old.quality if old else 1, row="Quality"),
        *(
            Toggle(one, capital(one), one in had, row="Flaws", hint=DRAWBACKS[one])
            for one in DRAWBACKS
        ),
    ]
    if settings.complex:
        controls.append(Count("stages", "Stages", 2, 12, old.stages if old else 2, row="Limits"))
    if settings.consumable:
        controls.append(Count("uses", "Uses", 1, 12, old.uses if old else 1, row="Limits"))
    return controls


@move_kind
def _write(draft: Draft, prompt: Prompt, by_project: bool) -> None:
    settings = RecipeSettings.of(prompt)
    kind, name = settings.sort, settings.name.strip()
    fields: dict[str, object] = {key: getattr(settings, key).strip() for key in _TEXT_FIELDS[kind]}
    fields |= {"name": name, "quality": settings.quality}
    fields["drawbacks"] = tuple(one for one in DRAWBACKS if getattr(settings, one))
    if settings.stages:
        fields["stages"] = settings.stages
    if settings.uses:
        fields["uses"] = settings.uses
    if prompt.about:
        draft.put(draft.find(prompt.about[0], Recipe).but(**fields))
        draft.say(f"{name}: changed")
        return
    draft.say(f"{draft.name_of(prompt.who)} {'takes up' if by_project else 'knows'} {name}")
    if by_project:
        title = f"{'Learn' if kind == 'ritual' else 'Invent'} {name}"
        clock = add_clock(draft, title, settings.size, kind="project", owner=prompt.who)
        fields["clock"] = clock.id
    ids = {"id": draft.new_id("recipe"), "owner": prompt.who}
    draft.put(Recipe.from_data({**fields, **ids, "kind": kind}))


@RULES.prompt
class WriteRecipe(PromptKind):
    """The form for a new ritual or design, or for changing the one in the prompt's `about`."""

    id = "recipe"
    settings = RecipeSettings
    for_player = True
    on_screen = False
    gm_settles = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)}’s {RecipeSettings.of(prompt).sort}"

    def text(self, game: Game, prompt: Prompt) -> str:
        if RecipeSettings.of(prompt).sort == "design":
            return "Inventing is a Study project. The GM sets the least quality, and drawbacks."
        return "The ability gives one ritual. Each after that takes a source and a project."

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        settings = RecipeSettings.of(prompt)
        old = game.campaign.recipes.get(prompt.about[0]) if prompt.about else None
        asked = {"name": "Its name", **_TEXT_FIELDS[settings.sort]}
        theirs = () if old else ("name", "effect")
        controls: list[Control] = [
            Words(key, asked[key], getattr(old, key, ""), for_player=key in theirs) for key in asked
        ]
        if settings.sort == "design":
            controls += _design_controls(prompt, old)
        size = Count("size", "Segments", 1, MOST_SEGMENTS, 8, row="Project")
        return controls if old else [*controls, size]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = RecipeSettings.of(prompt)
        refusal = "" if settings.name.strip() else "It needs a name."
        if prompt.about:
            done = Offer("Done", move(_write, prompt, False), refusal=refusal)
            return [done, Offer("Strike it out", move(delete, prompt.about[0]))]
        offers = [
            Offer("Start the project", move(_write, prompt, True), refusal=refusal),
            Offer("Known already", move(_write, prompt, False), refusal=refusal),
        ]
        first_ritual = settings.sort == "ritual" and not known_recipes(game, prompt.who, "ritual")
        return offers[::-1] if first_ritual else offers


@move_kind
def edit_recipe(draft: Draft, id: Id) -> None:
    recipe = draft.find(id, Recipe)
    ask_once(draft, WriteRecipe.id, id, who=recipe.owner, sort=recipe.kind)


def _recipe_offers(game: Game, character: Character) -> list[Offer]:
    sorts = {"design": "Invent a design…"}
    if bonus(game, "rituals", character):
        sorts["ritual"] = "Learn a ritual…"
    return [
        Offer(label, move(ask, WriteRecipe.id, who=character.id, sort=sort), by=character.id)
        for sort, label in sorts.items()
    ]


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return offers + _recipe_offers(game, character) if character.standing == "active" else offers


@RULES.after(clock_filled)
def _learned(draft: Draft, id: Id) -> None:
    for recipe in draft.campaign.recipes.values():
        if recipe.clock == id:
            draft.put(recipe.but(clock=None))
            draft.say(f"{draft.name_of(recipe.owner)} now knows {recipe.name}")
