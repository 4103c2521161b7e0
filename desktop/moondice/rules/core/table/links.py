"""Links on a notebook page. The GM types [[Odile Farthing]], and the page keeps her id with it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from moondice.rules.engine.game import Game
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import kind_of

LINK = re.compile(r"\[\[(?:(?P<id>[a-z]+-\d+)\|)?(?P<name>[^\[\]\n]+)\]\]")

# What can be linked to, and the word for it.
KINDS = {
    "npc": "person",
    "faction": "faction",
    "clock": "clock",
    "handout": "picture",
    "page": "page",
    "character": "character",
}


class Link(NamedTuple):
    """A link, under its target's present name. It has no id if it leads nowhere."""

    name: str
    id: Id = ""


def link_names(game: Game) -> Mapping[Id, str]:
    """What to type for each thing. Where two share a name, the later is “Guard (2)”."""

    def work_out() -> dict[Id, str]:
        names, taken = {}, set()
        for id in (id for kind in KINDS for id in game.campaign.of_kind(kind)):
            plain = typable(game.name_of(id)) or KINDS[kind_of(id)]
            if id in game.campaign.clocks and game.campaign.clocks[id].archived:
                plain += " (archived)"  # so that a new clock can have the plain name
            name, number = plain, 1
            while name.casefold() in taken:
                number += 1
                name = f"{plain} ({number})"
            names[id] = name
            taken.add(name.casefold())
        return names

    return game.remembered(link_names, work_out)


def typable(name: str) -> str:
    """The name without the marks that would end a link."""
    return " ".join(name.translate(str.maketrans("[]|", "()/")).split())


def read_link(game: Game, found: re.Match[str]) -> Link:
    """A link to something deleted keeps the name that it had, and leads nowhere."""
    names = link_names(game)
    id = found["id"] or _ids_by_name(game).get(typable(found["name"]).casefold(), "")
    return Link(names[id], id) if id in names else Link(found["name"])


def as_typed(game: Game, text: str) -> str:
    """A page's text for the editor, with each link under its present name."""
    return LINK.sub(lambda found: f"[[{read_link(game, found).name}]]", text)


def as_kept(game: Game, text: str) -> str:
    """The text with an id in each link that has one, so that it survives a rename."""

    def kept(found: re.Match[str]) -> str:
        link = read_link(game, found)
        return f"[[{link.id}|{link.name}]]" if link.id else found[0]

    return LINK.sub(kept, text)


def _ids_by_name(game: Game) -> Mapping[str, Id]:
    return game.remembered(
        _ids_by_name, lambda: {name.casefold(): id for id, name in link_names(game).items()}
    )
