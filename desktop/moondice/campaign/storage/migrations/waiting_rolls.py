"""Format 2 lets several rolls wait. Format 1 had one, and kept an interrupted group as a prompt."""

from moondice.campaign.storage.migrations.stored import Data, StoredCampaign

_SERIALS = {"last": 1, "roll": 2}


def let_rolls_wait(stored: StoredCampaign) -> None:
    for id, state in stored.states():
        if id in _SERIALS:
            # Format 1 did not record whether a roll was begun. Assume so, to avoid dropping it.
            state.update(serial=_SERIALS[id], begun=True)
            if state["kind"] == "group action":
                state["owed"] = True
    for id, state in list(stored.entities.items()):
        if _is_waiting_group(id, state):
            roll = _as_roll(id, stored.entities.pop(id))
            stored.entities[roll["id"]] = roll
    for change in list(stored.changes):
        id = change["entity"]
        sides = [side for side in ("before", "after") if _is_waiting_group(id, change[side])]
        if sides:
            rolls = {side: _as_roll(id, change[side]) for side in sides}
            blank = {"entity": rolls[sides[0]]["id"], "before": None, "after": None}
            stored.changes.append(change | blank | rolls)
            change.update(dict.fromkeys(sides))
    stored.changes[:] = [one for one in stored.changes if one["before"] or one["after"]]


def _is_waiting_group(id: str, state: Data | None) -> bool:
    return id.startswith("prompt-") and state is not None and state["kind"] == "group waits"


def _as_roll(id: str, prompt: Data) -> Data:
    serial = int(id.removeprefix("prompt-")) + len(_SERIALS)
    return prompt | {"id": f"roll-{serial}", "kind": "group action", "serial": serial, "owed": True}
