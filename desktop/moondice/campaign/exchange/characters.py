"""One character as JSON, with their clocks, their people and their portrait."""

from collections.abc import Mapping

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.documents import Document, write_document
from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.storage.consistency import fault_in, mentioned_by
from moondice.campaign.storage.file import CampaignFile
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move_kind
from moondice.rules.frozen import Entity, Id
from moondice.rules.model.campaign import Campaign, kind_of, number_of
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock
from moondice.rules.model.faction import Npc
from moondice.rules.views.audience import Audience, Viewer
from moondice.rules.words import listed


def character_named(campaign: Campaign, name: str) -> Id:
    """By name or, where two share one, by id."""
    everyone = campaign.characters
    wanted = name.strip().casefold()
    found = [id for id, one in everyone.items() if wanted in (id, one.name.casefold())]
    if len(found) > 1:
        raise CampaignError(f"Several characters are called {name}. Ask for {listed(found, 'or')}.")
    if not found:
        names = listed([one.name for one in everyone.values()]) or "none"
        raise CampaignError(f"No character is called “{name}”. The campaign has {names}.")
    return found[0]


def character_json(file: CampaignFile, id: Id, secrets: bool = False) -> bytes:
    """Holds only what their player may see, unless `secrets` is set."""
    campaign = file.campaign()
    viewer = Viewer(Game(campaign, RULEBOOK), Audience(gm=secrets))
    character = campaign.characters[id]
    people = [campaign.npcs[one] for one in mentioned_by(character) if one in campaign.npcs]
    clocks = [one for one in campaign.clocks.values() if one.owner == id]
    others: list[Entity] = [*people, *clocks]
    party = [character, *(one for one in others if not viewer.hides(one.id))]
    ids = {one.id for one in party}
    party = [_without_outside_ids(viewer.sheet(one), ids) for one in party]
    return write_document(file, "character", viewer.veiled(_with_clocks_from_one(party)))


def _with_clocks_from_one(party: list[Entity]) -> list[Entity]:
    """Renumber the clocks: a gap in their ids or order would reveal a hidden one."""
    clocks = [one for one in party if isinstance(one, Clock)]
    ids = {one.id: f"clock-{number}" for number, one in enumerate(clocks, 1)}
    in_order = sorted(clocks, key=lambda one: one.order)
    ordered = {one.id: one.but(order=number) for number, one in enumerate(in_order, 1)}
    sheets = (ordered.get(one.id, one) for one in party)
    return [type(one).from_data(_renumbered(one.to_data(), ids)) for one in sheets]


def _without_outside_ids(entity: Entity, exported: set[Id]) -> Entity:
    for id in mentioned_by(entity):
        if id not in exported:
            entity = entity.without(id)
    return entity


def read_party(document: Document) -> list[Entity]:
    """The character first, then their people and their clocks in the order they were made."""
    party = sorted(
        document.entities.values(),
        key=lambda one: (not isinstance(one, Character), isinstance(one, Clock), number_of(one.id)),
    )
    others = all(isinstance(one, Npc | Clock) for one in party[1:])
    if not (party and isinstance(party[0], Character) and others):
        fault = "it should hold one character, with only their clocks and people"
    else:
        fault = fault_in(Campaign.of(party), document.pictures)
    if fault:
        raise CampaignError(f"{document.path.name}: {fault}.")
    return party


@move_kind
def bring_in(draft: Draft, party: list[Entity]) -> None:
    """Add an exported character. People whom the campaign knows by name are not added again."""
    known = {npc.name.casefold(): npc.id for npc in draft.campaign.npcs.values()}
    ids: dict[Id, Id] = {}
    new = []
    for one in party:
        if isinstance(one, Npc) and one.name.casefold() in known:
            ids[one.id] = known[one.name.casefold()]
        else:
            ids[one.id] = draft.put(one.but(id=draft.new_id(kind_of(one.id)))).id
            new.append(one)
    for one in new:
        arrived = draft.put(type(one).from_data(_renumbered(one.to_data(), ids)))
        name = draft.name_of(arrived.id)
        words = {"character": f"{name} joins the crew", "npc": f"New person: {name}"}
        draft.say(words.get(kind_of(one.id), f"New clock: {name}"), arrived)


def _renumbered(data: object, ids: Mapping[Id, Id]) -> object:
    if isinstance(data, dict):
        return {key: one if key == "name" else _renumbered(one, ids) for key, one in data.items()}
    if isinstance(data, list | tuple):
        return [_renumbered(one, ids) for one in data]
    return ids.get(data, data) if isinstance(data, str) else data
