"""Claims that are won in prison (CORE-JAIL-4)."""

from moondice.rules.content import content
from moondice.rules.core.crew.claims import PRISON_CLAIM, add_claim
from moondice.rules.core.owed import BY_HAND, Owed
from moondice.rules.engine.controls import Control, Offer, Pick
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.model.pack import ClaimType
from moondice.rules.model.pending import Prompt

RULES = Rules()

# A borrowed claim is written “Allied Claim: Warehouses”.
_SEPARATOR = ": "


def _is_turf(claim: ClaimType) -> bool:
    """In a variant that counts hold as a number, turf is a claim that gives only hold."""
    gives = {one.to for one in claim.bonuses}
    return "turf" in gives or gives == {"hold"}


def _borrowable(game: Game) -> list[str]:
    """The claims that can be borrowed: from other crew types' maps or, with no maps, from all."""
    packs = content(game)
    own = {claim.name.rpartition(_SEPARATOR)[2] for claim in game.crew.claims}
    mapped = {name for crew in packs.crews.values() for row in crew.map for name in row}
    claims = (one for one in packs.claims.values() if one.name in mapped or not mapped)
    return sorted({one.name for one in claims if not (one.prison or _is_turf(one))} - own)


def _still_to_win(game: Game) -> list[ClaimType]:
    won = [claim.name.partition(_SEPARATOR)[0] for claim in game.crew.claims if claim.prison]
    claims = content(game).claims.values()
    return [one for one in claims if one.prison and won.count(one.name) < one.times]


class PrisonClaimSettings(CommonSettings):
    """For a prison claim that borrows a claim from another crew type."""

    borrowed: str = ""  # that claim's name


@RULES.prompt
class PrisonClaim(Owed):
    """Asks which prison claim the crew has won."""

    id = PRISON_CLAIM
    for_player = True
    waiver = BY_HAND
    settings = PrisonClaimSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return "A claim in prison"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        names = {name: name for name in _borrowable(game)}
        return [Pick("borrowed", "Allied claim", names, menu=True, row="If allied")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        packs, offers = content(game), []
        for kind in _still_to_win(game):
            claim = packs.claim(kind.name)
            if kind.borrows and (borrowed := PrisonClaimSettings.of(prompt).borrowed):
                claim = packs.claim(borrowed).but(name=kind.name + _SEPARATOR + borrowed)
            won = claim.but(held=True, prison=True)
            offers.append(Offer(won.name, move(add_claim, won), hint=won.summary))
        return offers
