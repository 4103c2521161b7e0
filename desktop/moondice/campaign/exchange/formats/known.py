"""The formats of JSON that are tried, in order."""

from moondice.campaign.exchange.formats import blades_in_the_sheets, foundry
from moondice.campaign.exchange.source import Format

FORMATS: tuple[Format, ...] = (foundry, blades_in_the_sheets)
