"""Marking xp (CORE-XP-1)."""

from moondice.rules.core.perks import bonus
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.engine.points import point
from moondice.rules.engine.prompts import ask
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.words import capital

MOST_ADVANCES = 50
ADVANCE = "advance"


@point
def xp_boxes(game: Game, character: Character, track: str) -> int:
    if track == "playbook":
        return max(1, 8 + bonus(game, "playbook_xp_boxes", character))
    return max(1, 6 + bonus(game, "attribute_xp_boxes", character))


@move_kind
def set_xp(draft: Draft, who: Id, track: str, xp: int) -> None:
    mark_xp(draft, who, track, xp - draft.character(who).xp.get(track, 0))


@move_kind
def mark_xp(draft: Draft, who: Id, track: str, amount: int) -> None:
    character = draft.character(who)
    before = character.xp.get(track, 0)
    marked = max(0, before + amount)
    if marked == before:
        return
    draft.put(character.but(xp={**character.xp, track: marked}))
    draft.say(f"{character.name}: {capital(track)} xp {before} → {marked}", character)
    earn_advances(draft, who, track)


def check_advances(name: str, advances: int) -> None:
    """Refuse too many at once: each opens a prompt, so mistyped xp could open thousands."""
    if advances > MOST_ADVANCES:
        limit = f"the limit at one time is {MOST_ADVANCES}"
        raise RuleError(f"{name} has xp for {advances} advances, and {limit}. Lower the xp first.")


def earn_advances(draft: Draft, who: Id, track: str) -> None:
    """A full track empties and earns an advance; the surplus carries over."""
    character = draft.character(who)
    advances, left = divmod(character.xp[track], xp_boxes(draft, character, track))
    check_advances(character.name, advances)
    if advances:
        draft.put(character.but(xp={**character.xp, track: left}))
    for _ in range(advances):
        draft.say(f"{character.name} earns an advance", character)
        ask(draft, ADVANCE, who=who, track=track)
