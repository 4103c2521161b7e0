"""Making a character (CORE-NEW-1)."""

from dataclasses import dataclass

from pydantic import Field

from moondice.rules.content import content, copy_as, look_up
from moondice.rules.core.character.abilities import offer_dot, take_ability
from moondice.rules.core.character.stress import WhichTrauma, trauma_count
from moondice.rules.core.crew.companions import bring_companion, part_with_companion
from moondice.rules.core.crew.npcs import tie_to
from moondice.rules.core.table.edits import add_character
from moondice.rules.engine.controls import Control
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import point
from moondice.rules.engine.prompts import ask
from moondice.rules.frozen import Frozen, Id
from moondice.rules.model.actions import ACTIONS
from moondice.rules.model.character import Character, Dots, Item
from moondice.rules.model.pack import Playbook
from moondice.rules.model.pending import Setting
from moondice.rules.model.perk import Perk
from moondice.rules.words import capital, count

FREE_DOTS = 4
BLANK_DOTS = 7
STARTING_CAP = 2
_WRITTEN = ("alias", "player", "look", "heritage", "background", "vice", "purveyor")

# The hint beside each text field of the guide to a new character.
HINTS = {
    "heritage": "Where their family comes from",
    "background": "What they did before",
    "friend": "Someone who would hide them",
    "rival": "Someone who would not",
    "vice": "How they forget",
    "purveyor": "Who provides it",
    "name": "What they are called",
    "alias": "What the street calls them",
    "look": "A few words",
    "player": "Who plays them",
}


class Concept(Frozen):
    """The choices made so far for a new character. Only the name is required."""

    name: str = ""
    playbook: str = ""
    alias: str = ""
    player: str = ""
    look: str = ""
    heritage: str = ""
    background: str = ""
    dots: dict[str, Dots] = Field(default_factory=dict)  # added to the playbook's own dots
    ability: Perk | None = None
    friend: str = ""
    rival: str = ""
    vice: str = ""
    purveyor: str = ""
    answers: dict[str, Setting] = Field(default_factory=dict)  # the values from `extra_stages`


@dataclass(frozen=True)
class GuideStage:
    """A stage that a variant adds to the guide for making a character."""

    title: str
    text: str = ""
    controls: tuple[Control, ...] = ()


@point
def extra_stages(game: Game, concept: Concept) -> list[GuideStage]:
    """Stages that a variant adds to the guide. Their values come back in `Concept.answers`."""
    return []


@point
def asks_for_alias(game: Game) -> bool:
    return True


def playbook_of(game: Game, name: str) -> Playbook:
    """With no name, the blank playbook."""
    return look_up(content(game).playbooks, name, "playbook") if name else Playbook(name="Blank")


def playbook_choices(game: Game) -> dict[str, str]:
    """Each playbook's name and a few lines on it. The blank one comes last, with no name."""

    def describe(book: Playbook) -> str:
        dots = (f"{capital(one)}\N{NO-BREAK SPACE}{dots}" for one, dots in book.actions.items())
        return f"{book.summary}\n{', '.join(dots)}".strip()

    books = {name: describe(book) for name, book in content(game).playbooks.items()}
    return {**books, "": "No playbook: seven dots, and any ability."}


def starting_actions(game: Game, concept: Concept) -> dict[str, int]:
    preset = playbook_of(game, concept.playbook).actions
    totals = {one: preset.get(one, 0) + concept.dots.get(one, 0) for one in ACTIONS}
    return {action: dots for action, dots in totals.items() if dots}


def dots_left(concept: Concept) -> int:
    return (FREE_DOTS if concept.playbook else BLANK_DOTS) - sum(concept.dots.values())


def dot_advice(game: Game, concept: Concept) -> str:
    """A warning if the dots are not placed as the rules ask; else empty. It blocks nothing."""
    actions, left = starting_actions(game, concept), dots_left(concept)
    if high := [one for one in actions if actions[one] > STARTING_CAP and concept.dots.get(one)]:
        return f"{capital(high[0])} is above the starting limit of {STARTING_CAP}."
    return f"{count(abs(left), 'dot')} {'to place' if left > 0 else 'too many'}." if left else ""


def _items_after(
    game: Game, character: Character, old: Playbook, new: Playbook
) -> tuple[Item, ...]:
    gone = {item.name for item in old.items}
    kept = [item for item in character.items if item.name not in gone]
    had = {item.name for item in kept}
    due = (*(item.but(special=True) for item in new.items), *content(game).items.values())
    lacking = {item.name: item for item in due if item.name not in had}
    return (*lacking.values(), *kept)


@move_kind
def set_playbook(draft: Draft, who: Id, name: str) -> None:
    """Replace what the old playbook gave. Dots, chosen abilities and added items are kept."""
    packs, character, book = content(draft), draft.character(who), playbook_of(draft, name)
    if name == character.playbook and character.items:  # an empty sheet still needs its items
        return
    old = packs.playbooks.get(character.playbook) or playbook_of(draft, "")
    own_vice = "" if character.vice == old.vice else character.vice
    innate = (
        copy_as(Perk, packs.abilities[one]) for one in book.starts_with if one in packs.abilities
    )
    learnt = (perk for perk in character.abilities if perk.name not in old.starts_with)
    actions = {one: max(character.rating(one), book.actions.get(one, 0)) for one in ACTIONS}
    character = draft.put(
        character.but(
            playbook=name,
            actions={action: dots for action, dots in actions.items() if dots},
            abilities=(*innate, *learnt),
            items=_items_after(draft, character, old, book),
            xp_trigger=book.xp_trigger,
            stress_name=book.stress_name,
            trauma_name=book.trauma_name,
            conditions=book.conditions,
            blanks=book.blanks,
            vice=book.vice or own_vice,
        )
    )
    draft.say(f"{character.name}: {name or 'a blank playbook'}", character)
    if old.companion and old.companion != book.companion:
        part_with_companion(draft, who, old.companion)
    bring_companion(draft, who)
    for _ in range(book.traumas - trauma_count(draft, character)):
        ask(draft, WhichTrauma.id, who=who)


@move_kind
def set_portrait(draft: Draft, who: Id, key: str) -> None:
    character = draft.put(draft.character(who).but(portrait=key))
    draft.say(f"{character.name}: {'a new' if key else 'no'} portrait", character)


@move_kind
def create_character(draft: Draft, concept: Concept) -> Id:
    who = add_character(draft, concept.name).id
    fill_sheet(draft, who, concept)
    return who


@point
def fill_sheet(draft: Draft, who: Id, concept: Concept) -> None:
    """Write a guide's choices into a blank sheet."""
    set_playbook(draft, who, concept.playbook)
    written = {key: text for key in _WRITTEN if (text := getattr(concept, key).strip())}
    draft.put(draft.character(who).but(actions=starting_actions(draft, concept), **written))
    if concept.ability:
        take_ability(draft, who, concept.ability)
    if concept.friend.strip():
        tie_to(draft, who, concept.friend, "friend")
    if concept.rival.strip():
        tie_to(draft, who, concept.rival, "rival")
    for perk in draft.crew.abilities:
        if perk.dot:
            offer_dot(draft, who, perk)
