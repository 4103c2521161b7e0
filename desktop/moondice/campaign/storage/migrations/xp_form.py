"""Format 2 asks for everyone's xp in one form. Format 1 had a prompt per character and crew."""

from moondice.campaign.storage.migrations.stored import StoredCampaign


def name_who_is_asked_for_xp(stored: StoredCampaign) -> None:
    """Each old prompt becomes a form with one name on it."""
    for id, state in stored.states():
        if id.startswith("prompt-") and state["kind"] in ("evening xp", "crew xp"):
            old = state.get("settings", {})
            asked = {f"ask {old.get('who', 'crew')}": bool(old.get("overindulged"))}
            state.update(kind="evening xp", settings=asked)
