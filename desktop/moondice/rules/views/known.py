"""The game as an audience knows it. Nothing that is worked out from this can hold a secret."""

from moondice.rules.engine.controls import PendingT
from moondice.rules.engine.game import Game
from moondice.rules.engine.mentions import secret_states
from moondice.rules.engine.prompts import kind_of_prompt
from moondice.rules.frozen import Entity, Id
from moondice.rules.model.pending import Prompt
from moondice.rules.views.audience import Viewer


def known_game(viewer: Viewer) -> Game:
    """The game without secret clocks, states and prompts, or any roll, as its dice may be secret.

    Hidden factions and people stay, since costs depend on them. `Viewer.veiled` hides their names.
    """
    return viewer.game.remembered(("known", viewer.audience), lambda: _known(viewer))


def as_known(viewer: Viewer, pending: PendingT) -> PendingT:
    """The roll or prompt, pointing at no secret clock."""
    for value in map(str, pending.settings.values()):
        if value in viewer.game.campaign.clocks and viewer.hides(value):
            pending = pending.without(value)
    return pending


def _known(viewer: Viewer) -> Game:
    campaign = viewer.game.campaign
    gone = {id for id in campaign.clocks if viewer.hides(id)}
    changes: dict[Id, Entity | None] = dict.fromkeys(gone)
    changes |= {one.id: None for one in (*campaign.open_rolls, *campaign.results)}
    for clock in campaign.clocks.values():
        if clock.partner in gone and clock.id not in gone:
            changes[clock.id] = clock.but(partner=None)
    for character in filter(secret_states, campaign.characters.values()):
        changes[character.id] = viewer.sheet(character)
    for prompt in campaign.prompts.values():
        secret = _is_secret(viewer, prompt) or not gone.isdisjoint(prompt.needs())
        changes[prompt.id] = None if secret else as_known(viewer, prompt)
    return Game(campaign.replacing(changes), viewer.game.rulebook)


def _is_secret(viewer: Viewer, prompt: Prompt) -> bool:
    """The GM's ordinary prompts do not count as secret: other prompts may have to wait for them."""
    if prompt.kind not in viewer.game.rules.prompts:
        return False
    part_of_secret = kind_of_prompt(viewer.game, prompt).part_of_secret
    return prompt.is_secret or (part_of_secret and not viewer.sees_prompt(prompt))
