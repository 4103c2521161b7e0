"""What follows every transformation and every Run Amok (BEAST-7, BEAST-8, BEAST-16 to 20)."""

from moondice.rules.core.character.harm import erase_harm
from moondice.rules.core.character.stress import set_standing
from moondice.rules.core.score.consequences import accept, waiting_harm
from moondice.rules.engine.game import Draft
from moondice.rules.frozen import Id
from moondice.rules.variants.beast.curse import mark
from moondice.rules.variants.beast.state import drop_prompts, keep, tell, the_beast
from moondice.rules.variants.beast.wedges import WedgesOwed


def reset(draft: Draft, who: Id) -> None:
    """Empty the clock and the pool, or do what the Beast's options say in place of that."""
    name = draft.name_of(who)
    beast = keep(draft, who, the_beast(draft, who).but(deferred=False, amok_owed=False))
    drop_prompts(draft, who, WedgesOwed.id)
    if beast.has("fatal"):
        keep(draft, who, beast.but(lost=True))
        set_standing(draft, who, "dead")
        return
    if beast.has("healing"):
        _heal(draft, who)
    if beast.has("temporary"):
        keep(draft, who, beast.but(cured=True))
        tell(draft, who, f"{name} is free of {beast.names.it}")
        if beast.cost:
            tell(draft, who, f"The cost comes due: {beast.cost}")
    elif beast.has("growing"):
        resets = keep(draft, who, beast.but(resets=beast.resets + 1)).resets
        mark(draft, who, filled=resets, pool=1 + resets)
    else:
        mark(draft, who, filled=0, pool=1)
        if beast.has("shrinking"):
            shrunk = keep(draft, who, the_beast(draft, who).but(resets=beast.resets + 1))
            tell(draft, who, f"{beast.names.short}: size {beast.size} → {shrunk.size}")
    if not beast.has("temporary") and (beast := the_beast(draft, who)).due:
        keep(draft, who, beast.but(lost=True))
        # Not through `set_standing`, which would give the rewards of a retirement.
        draft.put(draft.character(who).but(standing="retired"))
        tell(draft, who, f"{name} is gone: only {beast.names.it} remains")


def _heal(draft: Draft, who: Id) -> None:
    """Erase all harm (BEAST-16). Its lines go through `tell`, to keep a secret Beast secret."""
    _take_waiting_harm(draft, who)
    first = len(draft.lines)
    for index in reversed(range(len(draft.character(who).harm))):
        erase_harm(draft, who, index)
    said = draft.lines[first:]
    del draft.lines[first:]
    for line in said:
        tell(draft, who, line.text)


def _take_waiting_harm(draft: Draft, who: Id) -> None:
    """Accept any harm that is still an unanswered prompt, so that the healing erases it too."""
    for prompt in waiting_harm(draft, who):
        for roll in draft.campaign.open_rolls:
            if roll.throw and prompt.id in roll.about:
                # Keep a thrown resistance roll, since its stress is still owed.
                draft.put(roll.but(about=()))
        accept(draft, prompt)
