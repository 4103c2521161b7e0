"""The limits past which an import is refused at once."""

from moondice.campaign.errors import CampaignError

MB = 1024 * 1024
MOST_BYTES, MOST_UNPACKED = 50 * MB, 200 * MB
# Our own JSON holds the whole journal and every picture, and must always be importable.
MOST_OWN_BYTES = 2000 * MB
MOST_NESTING = 100
MOST_ROWS, MOST_COLUMNS = 5000, 16384


def past_limit(name: str, limit: str) -> CampaignError:
    return CampaignError(f"{name} is past the limit for an import, which is {limit}.")


def too_deep(name: str) -> CampaignError:
    return past_limit(name, f"{MOST_NESTING} levels of nesting")


def too_long(name: str) -> CampaignError:
    return past_limit(name, f"{MOST_ROWS:,} rows of a table")


def check_nesting(name: str, data: object) -> None:
    level = [data]
    for _ in range(MOST_NESTING):
        nests = (one for one in level if isinstance(one, dict | list))
        level = [one for nest in nests for one in (nest.values() if type(nest) is dict else nest)]
    if any(isinstance(one, dict | list) for one in level):
        raise too_deep(name)
