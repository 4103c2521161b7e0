"""The sample's notebook: the score in hand, the next one, and some rumours."""

from moondice.rules.core.crew.npcs import add_npc
from moondice.rules.core.table.links import typable
from moondice.rules.core.table.notebook import add_page
from moondice.rules.core.table.scenes import PAGE_PLAYED
from moondice.rules.engine.game import Draft
from moondice.rules.model.page import PreparedClock

_VAULT = """\
[[Odile Farthing]] has a buyer for one ledger, bound in green. She has never seen his face, \
only [[{letter}]].

## The way in
- Show them [[{map}]].
- The river door is dry for an hour at low tide.
- Two students keep watch, and mostly watch their cards.
- The lock is honest work: [[Crack the vault]].

## What they don't know
[[Mistress Corvane]] drills alone after midnight, just overhead. One loud noise brings in \
[[Steps on the stair]].

## Bargains
- You leave a wet footprint, small and clear.
- One of the students looks up, and knows your face.

The ledger names a barge: [[The widow's barge]].
"""
_BARGE = """\
> Every ninth night a funeral barge goes down the canal, and nobody on it has died.

[[Lucan Thrale]] ships other people's silver in the coffin. He pays well for mourners who ask \
nothing, so there are four black veils to be had.

## Obstacles
1. **The widow** is his bookkeeper, and counts the mourners at every bridge.
2. **The coffin** is screwed to the deck, and far too heavy.
3. **The lock-keeper** wants his bribe doubled tonight.

## If it goes well
Six coin, and a list of who sent it. *If it goes badly,* the coffin is not empty: \
[[Something knocks]].
"""
_RUMOURS = """\
- The sword school has sold its best blades, and hung painted wood in their place.
- Someone is buying up every candle made under the crew's loft.
- A barge has buried the same man three times: see [[The widow's barge]].
"""


def write_notebook(draft: Draft) -> None:
    add_npc(
        draft,
        "Mistress Corvane",
        quality=3,
        hidden=True,
        notes="Head of the sword school. Grey, exact, and bored.",
        secrets="Her own debts are in the ledger. She would like it to vanish.",
    )
    add_npc(draft, "Lucan Thrale", quality=2, hidden=True, notes="An undertaker with warm hands.")
    map, letter = (typable(one.name) for one in draft.campaign.handouts.values())
    steps = PreparedClock(name="Steps on the stair", with_score=False)
    vault = add_page(draft, draft.table.score_name, _VAULT.format(map=map, letter=letter))
    draft.put(vault.but(clocks=(steps,)))
    draft.put(draft.table.noting("score", PAGE_PLAYED, who=vault.id))
    clocks = (
        PreparedClock(name="The last bridge", size=6),
        PreparedClock(name="The widow counts again", visibility="name only"),
        PreparedClock(name="Something knocks", visibility="hidden", with_score=False),
    )
    draft.put(add_page(draft, "The widow's barge", _BARGE).but(clocks=clocks))
    add_page(draft, "Rumours", _RUMOURS)
