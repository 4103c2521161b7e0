"""Abilities, upgrades and claims, with the numbers that they change."""

from moondice.rules.frozen import Frozen


class Bonus(Frozen):
    """A change to the number called `to`, such as "dice", "effect" or "stress_boxes"."""

    to: str
    amount: int = 1
    # The kinds of roll or prompt that it is for, narrowed to `traits` if any are given.
    rolls: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    # A condition in the story. It makes the bonus a toggle, since only people can judge it.
    when: str = ""


class Perk(Frozen):
    """A copy from a pack, or typed in by hand, so that a campaign opens without the pack."""

    name: str
    summary: str = ""
    bonuses: tuple[Bonus, ...] = ()
