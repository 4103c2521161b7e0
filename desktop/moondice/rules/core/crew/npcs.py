"""The people of the city, and what they are to the crew."""

from random import Random
from typing import Any

from moondice.rules.content import content
from moondice.rules.core.character.coin import holder_of
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.character import Role, Tie
from moondice.rules.model.faction import Faction, Npc


def suggest_names(game: Game, rng: Random, count: int) -> list[str]:
    """Unused given and family names come first, since similar names get confused."""
    people = (*game.campaign.npcs, *game.campaign.characters)
    taken = {word for person in people for word in game.name_of(person).split()}
    parts = []
    for purpose in ("given_names", "family_names"):
        words = content(game).words(purpose)
        rng.shuffle(words)
        parts.append(sorted(words, key=lambda word: word in taken)[:count])
    return [" ".join(name) for name in zip(*filter(None, parts), strict=False)]


def suggest_name(game: Game, rng: Random) -> str:
    return "".join(suggest_names(game, rng, 1))


@move_kind
def add_npc(draft: Draft, /, name: str, **fields: Any) -> Npc:
    if not name.strip():
        raise RuleError("An NPC needs a name.")
    npc = Npc(id=draft.new_id("npc"), name=name.strip(), **fields)
    draft.say(f"New NPC: {npc.name}", npc)
    return draft.put(npc)


@move_kind
def set_hidden(draft: Draft, id: Id, hidden: bool) -> None:
    """Keep a faction or a person from the players, or let the crew meet them."""
    them = draft.find(id, Npc) if id in draft.campaign.npcs else draft.find(id, Faction)
    if them.hidden != hidden:
        news = f"{them.name}: hidden until met" if hidden else f"The crew meets {them.name}"
        draft.say(news, draft.put(them.but(hidden=hidden)))


@move_kind
def set_npc_portrait(draft: Draft, who: Id, key: str) -> None:
    npc = draft.put(draft.find(who, Npc).but(portrait=key))
    draft.say(f"{npc.name}: {'a new' if key else 'no'} portrait", npc)


@move_kind
def tie_to(draft: Draft, holder: Id, name: str, role: Role) -> None:
    """Tie a character or the crew to the NPC of that name, who is made if need be."""
    met_first = sorted(draft.campaign.npcs.values(), key=lambda one: one.hidden)
    known = (one for one in met_first if same_name(one.name, name))
    set_tie(draft, holder, (next(known, None) or add_npc(draft, name)).id, role)


@move_kind
def set_tie(draft: Draft, holder: Id, npc: Id, role: Role | None) -> None:
    """Replace the holder's tie to this NPC. A role of None removes it."""
    sheet, person = holder_of(draft, holder), draft.find(npc, Npc)
    ties = {tie.npc: tie for tie in sheet.ties}
    if role:
        ties[npc] = Tie(npc=npc, role=role)
    else:
        ties.pop(npc, None)
    draft.put(sheet.but(ties=tuple(ties.values())))
    news = f"is a {role} to" if role else "is no longer tied to"
    draft.say(f"{person.name} {news} {sheet.name}", sheet)


def ties_of(game: Game, npc: Id) -> list[tuple[Id, Role]]:
    sheets = (holder_of(game, id) for id in (*game.campaign.characters, game.crew.id))
    return [(sheet.id, tie.role) for sheet in sheets for tie in sheet.ties if tie.npc == npc]


def same_name(one: str, other: str) -> bool:
    """Ignores case and a leading “the”, so that “crows” matches “The Crows”."""
    names = {name.strip().casefold().removeprefix("the ") for name in (one, other)}
    return len(names) == 1
