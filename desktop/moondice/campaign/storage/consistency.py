"""Whether a campaign's entities are consistent with each other, and usable by the rules."""

import re
from collections.abc import Iterable

from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.storage.file import picture_key
from moondice.rules.engine.additions import character_badges
from moondice.rules.engine.game import Game
from moondice.rules.engine.prompts import show_prompt, waiting
from moondice.rules.engine.roll_kind import roll_pool
from moondice.rules.engine.waiting import waiting_offers
from moondice.rules.frozen import Entity, Id
from moondice.rules.model.campaign import MANY, Campaign
from moondice.rules.model.character import Character
from moondice.rules.model.faction import Npc

_QUOTED_ID = re.compile(rf'"((?:{"|".join(MANY)})-[0-9]+)"')


def mentioned_by(entity: Entity) -> list[Id]:
    """The other entities that this one points at."""
    ids = dict.fromkeys((*entity.needs(), *_QUOTED_ID.findall(entity.to_json())))
    return [
        id
        for id in ids
        if id != entity.id and (id in entity.needs() or entity.without(id) != entity)
    ]


def loose_end(campaign: Campaign) -> str:
    """A reference to something that is not there; empty if there is none."""
    for entity in campaign.entities():
        for id in mentioned_by(entity):
            if campaign.get(id) is None:
                return f"“{entity.id}” points at “{id}”, which is missing"
    return ""


def _lost_picture(campaign: Campaign, pictures: Iterable[bytes]) -> str:
    keys = {"", *map(picture_key, pictures)}
    people: list[Character | Npc] = [*campaign.characters.values(), *campaign.npcs.values()]
    lost = [f"portrait of {one.name}" for one in people if one.portrait not in keys]
    lost += [
        f"picture “{one.name}”" for one in campaign.handouts.values() if one.picture not in keys
    ]
    return f"the {lost[0]} is missing or garbled" if lost else ""


def fault_in(campaign: Campaign, pictures: Iterable[bytes] | None) -> str:
    """Why this campaign cannot be played; empty if it can. `pictures=None` skips their check."""
    if fault := loose_end(campaign):
        return fault
    if pictures is not None and (fault := _lost_picture(campaign, pictures)):
        return fault
    game = Game(campaign, RULEBOOK)
    # A variant's state, and the settings of a roll or prompt, are checked only when they are used.
    try:
        for subject in campaign.characters:
            character_badges(game, game.character(subject))
        for subject in (prompt.id for prompt in waiting(game)):
            show_prompt(game, subject)
        for roll in campaign.open_rolls:
            subject = roll.id
            roll_pool(game, roll)
        for roll in campaign.results:
            subject = roll.id
            waiting_offers(game, roll)
    except (ValueError, LookupError):
        return f"“{subject}” holds something that the rules cannot use"
    return ""
