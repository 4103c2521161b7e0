"""The formats of JSON that are tried, in order."""

from moondice.campaign.exchange.source import Format

FORMATS: tuple[Format, ...] = ()
