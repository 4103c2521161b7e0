"""Format 1 marked a line with `moon`, which meant two things. Format 2 has a field for each.

`silver` is the line's colour. `secret_of` names the character whose secret it would give away.
"""

from collections.abc import Iterator

from moondice.campaign.storage.migrations.stored import Data, StoredCampaign


def split_the_moon_flag(stored: StoredCampaign) -> None:
    for line in _lines(stored):
        if line.pop("moon", False):
            line["silver"] = True
            if (line.get("about") or "").startswith("character-"):
                line["secret_of"] = line["about"]


def _lines(stored: StoredCampaign) -> Iterator[Data]:
    """Every line that is stored anywhere. A receipt counts too: it has a line's fields."""
    rolls = [state for _, state in stored.states() if "result" in state]
    for receipt in stored.receipts():
        yield receipt
        yield from receipt.get("lines", ())
        rolls.append(receipt.get("roll") or {})
    for roll in rolls:
        yield from (roll.get("result") or {}).get("lines", ())
