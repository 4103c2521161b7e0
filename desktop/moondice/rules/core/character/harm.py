"""Harm (CORE-HARM-1, CORE-HARM-2)."""

from collections.abc import Sequence

from moondice.rules.core.character.stress import set_standing
from moondice.rules.core.owed import Owed
from moondice.rules.core.perks import bonus
from moondice.rules.engine.controls import Control, Offer, Pick, Words
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.character import Character, Harm
from moondice.rules.model.pending import Prompt

RULES = Rules()

FATAL = 4
SLOTS = {1: 2, 2: 2, 3: 1}
PENALTIES = {1: "less effect", 2: "−1d", 3: "needs help", FATAL: "fatal"}
LEVELS = {str(level): str(level) for level in PENALTIES}


def free_level(harm: Sequence[Harm], level: int) -> int:
    """The level at which new harm is written: the first from `level` up with a free slot."""
    while level < FATAL and sum(one.level == level for one in harm) >= SLOTS[level]:
        level += 1
    return level


def felt_level(game: Game, character: Character, harm: Harm) -> int:
    """The level whose penalty applies; 0 for none."""
    eased = 0 if harm.level == FATAL else bonus(game, "harm_tolerance", character)
    return max(0, harm.level - eased)


def harm_penalty(game: Game, character: Character, harm: Harm) -> str:
    return PENALTIES.get(felt_level(game, character, harm), "no penalty")


def describe_harm(game: Game, character: Character, harm: Harm) -> str:
    return f"{harm.level} · {harm.name or 'Harm'} ({harm_penalty(game, character, harm)})"


@point
def harm_rows(game: Game, character: Character) -> list[tuple[str, list[Harm]]]:
    """The rows of a printed sheet, from the top: each one's caption, and what is in it."""
    levels = sorted({*SLOTS, *(one.level for one in character.harm)}, reverse=True)
    return [
        (f"{level} · {PENALTIES[level]}", [one for one in character.harm if one.level == level])
        for level in levels
    ]


@move_kind
def take_harm(draft: Draft, who: Id, level: int, name: str = "") -> None:
    if level <= 0:
        return
    character = draft.character(who)
    harm = Harm(level=free_level(character.harm, min(level, FATAL)), name=name.strip())
    draft.say(
        f"{character.name}: level {harm.level} harm" + (f", {harm.name}" if harm.name else ""),
        character,
    )
    write_harm(draft, who, harm)
    interrupt_healing(draft, who)
    if harm.level == FATAL:
        face_death(draft, who)


@point
def write_harm(draft: Draft, who: Id, harm: Harm) -> None:
    character = draft.character(who)
    draft.put(character.but(harm=(*character.harm, harm)))


@point
def interrupt_healing(draft: Draft, who: Id) -> None:
    """New harm empties the healing clock (CORE-REC-2)."""
    character = draft.character(who)
    if character.healing:
        draft.put(character.but(healing=0))
        draft.say(f"{character.name}: healing {character.healing} → 0", character)


@point
def face_death(draft: Draft, who: Id) -> None:
    ask_once(draft, FatalHarm.id, who=who)


@move_point
def erase_harm(draft: Draft, who: Id, place: int) -> None:
    character = draft.character(who)
    harm = character.harm[place]
    draft.put(character.but(harm=character.harm[:place] + character.harm[place + 1 :]))
    draft.say(f"{character.name} is rid of {harm.name or f'a level {harm.level} harm'}", character)


@move_kind
def _survive(draft: Draft, who: Id, cost: str) -> None:
    character = draft.character(who)
    harm = tuple(one for one in character.harm if one.level < FATAL)
    notes = f"{character.notes}\nLasting injury: {cost}".strip() if cost else character.notes
    draft.put(character.but(harm=harm, notes=notes))
    draft.say(f"{character.name} survives" + (f", at a lasting cost: {cost}" if cost else ""))


class NewHarmSettings(CommonSettings):
    """The harm to be written down."""

    name: str = ""
    level: Whole = 0


@RULES.prompt
class NewHarm(PromptKind):
    """Harm written straight onto a sheet, with no chance to resist."""

    id = "harm"
    settings = NewHarmSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"Harm to {game.name_of(prompt.who)}"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [Words("name", "What is it?"), Pick("level", "Level", LEVELS, row="Level")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = NewHarmSettings.of(prompt)
        write = move(take_harm, prompt.who, settings.level, settings.name)
        return [Offer("Write it down", write)]


class FatalHarmSettings(CommonSettings):
    """What it costs to survive."""

    cost: str = ""


@RULES.prompt
class FatalHarm(Owed):
    """Asks the GM whether harm past level 3 kills, or leaves a lasting injury."""

    id = "fatal harm"
    settings = FatalHarmSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} is at death’s door"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "Past level 3, harm is a permanent catastrophe or death. The GM rules which."

    def public(self, game: Game, prompt: Prompt) -> bool:
        return True

    def stale(self, game: Game, prompt: Prompt) -> bool:
        character = game.character(prompt.who)
        return character.standing == "dead" or all(one.level < FATAL for one in character.harm)

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [Words("cost", "The lasting cost, if they live")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [
            Offer(
                "They live", move(_survive, prompt.who, FatalHarmSettings.of(prompt).cost.strip())
            ),
            Offer("They die", move(set_standing, prompt.who, "dead")),
        ]
