"""Format 1 asked for each character's xp, and the crew's, in a prompt of its own."""

from moondice.campaign.storage.migrations import convert
from moondice.campaign.storage.migrations.stored import StoredCampaign
from moondice.rules.model.pending import Prompt
from tests.playing import Playing


def test_they_can_still_be_answered():
    """CORE-XP-2, CORE-XP-4"""
    table = Playing()
    who = table.add()
    old = {
        "prompt-1": {"kind": "evening xp", "settings": {"who": who, "overindulged": True}},
        "prompt-2": {"kind": "crew xp"},
    }
    stored = StoredCampaign({id: {"id": id, **state} for id, state in old.items()})
    convert(stored, 1)
    for id in old:
        table.put(Prompt.from_data(stored.entities[id]))
    table.answer("evening xp", "Mark")
    table.answer("evening xp", "Mark", **{"xp crew 1": 2})
    assert (table.character(who).xp, table.crew.xp) == ({"playbook": 1}, 2)
