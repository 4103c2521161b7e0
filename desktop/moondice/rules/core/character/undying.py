"""A character who cannot die, and who takes harm where others would suffer a trauma."""

from moondice.rules.core.character.harm import FATAL, face_death, free_level, take_harm, write_harm
from moondice.rules.core.character.stress import check_career, suffer_trauma
from moondice.rules.core.perks import bonus
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import Rules
from moondice.rules.frozen import Id

RULES = Rules()


def _undying(game: Game, who: Id) -> bool:
    return bonus(game, "undying", game.character(who)) > 0


@RULES.replace(suffer_trauma)
def _harm_for_trauma(draft: Draft, who: Id) -> None:
    if _undying(draft, who):
        take_harm(draft, who, FATAL - 1, "Overwhelmed")
    else:
        suffer_trauma.published(draft, who)


@RULES.replace(check_career)
def _career_never_ends(draft: Draft, who: Id) -> None:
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
