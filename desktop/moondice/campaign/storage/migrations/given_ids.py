"""Format 2 counts the ids that it has given out. Format 1 reused the ids of deleted entities."""

import json
import re

from moondice.campaign.storage.migrations.stored import StoredCampaign

_KINDS = "character|clock|cohort|faction|npc|pack|prompt|recipe|roll"
# A user's words may look like an id too, which only leaves some numbers unused.
_QUOTED_ID = re.compile(rf'"({_KINDS})-([0-9]{{1,8}})"')


def count_given_ids(stored: StoredCampaign) -> None:
    """Start each count above every id that the sheets, the undo history or the journal name."""
    if not stored.whole:
        return
    everything = json.dumps([stored.entities, stored.changes, stored.journal])
    highest = {"roll": max((state.get("serial", 0) for _, state in stored.states()), default=0)}
    for kind, number in _QUOTED_ID.findall(everything):
        highest[kind] = max(int(number), highest.get(kind, 0))
    stored.entities["ids"] = {"id": "ids", "highest": highest}
