"""Format 2 ties each line to the clocks that it names, so that hiding a clock hides the line.

Only the result on show needs converting. The journal's old lines are tied as they are read.
"""

import re

from moondice.campaign.storage.migrations.stored import StoredCampaign


def tie_the_last_result(stored: StoredCampaign) -> None:
    clocks = {id: one["name"] for id, one in stored.entities.items() if id.startswith("clock-")}
    results = (state.get("result") for id, state in stored.states() if id == "last")
    for result in filter(None, results):
        for line in result.get("lines", ()):
            line["names"] = [
                id
                for id, name in clocks.items()
                if id != line.get("about") and _holds(line["text"], name)
            ]


def _holds(text: str, name: str) -> bool:
    return name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None
