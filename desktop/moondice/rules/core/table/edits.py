"""The GM outranks the app: anything can be written in, changed or struck out by hand."""

from moondice.rules.engine.game import Draft
from moondice.rules.engine.moves import move_kind
from moondice.rules.errors import RuleError
from moondice.rules.frozen import GM_FIELDS, PLAYER_NOTES, Entity, Id
from moondice.rules.model.actions import ACTIONS
from moondice.rules.model.character import Character
from moondice.rules.words import capital

_PRIVATE = (*GM_FIELDS, PLAYER_NOTES)
# The journal says that these changed, but keeps no copy of their text.
_LONG_TEXTS = (*_PRIVATE, "known")
# These hold an id, and the journal gives the name that it stands for.
_REFERENCES = ("boss", "clock", "faction", "owner", "partner")


@move_kind
def add_character(draft: Draft, name: str) -> Character:
    """Add a character with a blank sheet."""
    if not name.strip():
        raise RuleError("A character needs a name.")
    draft.say(f"{name.strip()} joins the crew")
    return draft.put(Character(id=draft.new_id("character"), name=name.strip()))


@move_kind
def edit(draft: Draft, id: Id, /, **fields: object) -> None:
    """Write new values into any entity, and say what each was before."""
    if "name" in fields and not str(fields["name"]).strip():
        raise RuleError("A name cannot be empty.")
    before = draft.find(id, Entity)
    after = draft.put(before.but(**fields))
    for field in fields:
        old, new = getattr(before, field), getattr(after, field)
        if old != new:
            if field in _REFERENCES:
                old, new = draft.name_of(old or ""), draft.name_of(new or "")
            brief = field not in _LONG_TEXTS and not isinstance(new, tuple | dict)
            change = f"{_shown(old)} → {_shown(new)}" if brief else "changed"
            label = "what players know" if field == "known" else field.replace("_", " ")
            text = f"{getattr(before, 'name', capital(id))}: {label} {change}"
            draft.say(text, after, secret=before.is_secret or field in _PRIVATE)


@move_kind
def set_rating(draft: Draft, who: Id, action: str, dots: int) -> None:
    if action not in ACTIONS:
        raise RuleError(f"“{action}” is not an action.")
    character = draft.character(who)
    if dots != character.rating(action):
        draft.put(character.but(actions={**character.actions, action: dots}))
        draft.say(f"{character.name}: {capital(action)} {character.rating(action)} → {dots}")


@move_kind
def delete(draft: Draft, id: Id) -> None:
    draft.say(f"Deleted {draft.name_of(id)}", draft.find(id, Entity))
    draft.remove(id)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
