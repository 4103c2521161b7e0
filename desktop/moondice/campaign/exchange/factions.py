"""The factions as CSV."""

from moondice.campaign.exchange.spreadsheets.grids import write_csv
from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.core.crew.factions import written_hold
from moondice.rules.engine.game import Game
from moondice.rules.model.campaign import Campaign

COLUMNS = ("name", "tier", "hold", "status", "notes", "known")


def factions_csv(campaign: Campaign) -> bytes:
    game = Game(campaign, RULEBOOK)
    rows = (
        (one.name, one.tier, written_hold(game, one), one.status, one.notes, one.known)
        for one in campaign.factions.values()
    )
    return write_csv([COLUMNS, *rows])
