"""Abilities, upgrades and claims, with the numbers that they change.

`TARGETS` lists every name that `Bonus.to` may take. Packs are checked against it, so a rule that
reads a new name adds it there. Read one with `core.perks.bonus` if it stands alone, or with
`bonus_on` if it is for certain rolls and prompts.
"""

from typing import Annotated

from pydantic import Field

from moondice.rules.frozen import Frozen, Natural, NotEmpty, whole

# These are for the rolls and prompts named in `rolls`.
ON_ROLLS = {
    "dice": "dice in the pool",
    "effect": "levels of effect",
    "result": "levels of result on a downtime roll",
    "stress": "stress taken for making the roll",
    "best_rating": "the best action rating is rolled in place of the one named",
    "leader_stress_cap": "the most stress taken for leading a group action",
    "pooled_sixes": "sixes from different rollers in a group action make a critical",
    "stress_cost": "stress paid for a ritual or a power",
    "coin": "coin in a payoff",
    "rep": "rep in a payoff",
    "quiet_rep": "a wholly secret score still gives half its rep, rounded up",
    "heat": "heat from a score",
    "killing_heat": "heat from a killing",
    "vice_shift": "how far the vice die may be moved, either way",
    "no_overindulgence": "indulging cannot be overindulging",
    "second_entanglement": "two entanglements are rolled, and one is chosen",
    "prison_status": "status gained with a faction aided in prison",
}
TARGETS = {
    **ON_ROLLS,
    # A character's sheet.
    "stress_boxes": "stress boxes",
    "trauma_boxes": "trauma boxes",
    "playbook_xp_boxes": "boxes in the playbook xp track",
    "attribute_xp_boxes": "boxes in each attribute's xp track",
    "action_cap": "the most dots in an action, for the attributes in `traits`",
    "harm_tolerance": "levels by which the penalties of harm are eased",
    "undying": "trauma and fatal harm become level 3 harm",
    "load": "the limit of the loads in `traits`",
    "free_load": "load that is free among items of the kinds in `traits`",
    "free_items": "items that are hidden, and carried at no load",
    "item_quality": "quality of items of the kinds in `traits`",
    "prison_load": "load in prison",
    "stash_at_par": "stash that can become coin at 1:1 in each downtime, under a house rule",
    "sells_stash": "stash can be sold, under a house rule",
    "pawns_items": "special items can be pawned, under a house rule",
    "free_assists": "assists in each score that cost no stress",
    # Downtime and prison.
    "activities": "free downtime activities for the holder",
    "crew_activities": "free downtime activities for any one of the crew",
    "cohort_activities": "free downtime activities for a cohort",
    "guile": "in each downtime, an extra activity or +1d on every activity",
    "training": "xp from training the tracks in `traits`",
    "healing_boxes": "segments in the healing clock",
    "rituals": "may learn and perform rituals",
    "physicker": "may treat harm with Tinker",
    "craft_quality": "quality of what is crafted",
    "research_ticks": "free ticks on research projects in each downtime",
    "vice_clears": "indulging clears this much stress, with no roll",
    "vice_halves": "indulging clears half the stress, rounded down, with no roll",
    "feeding": "indulging erases level 1 harm and gives this many healing ticks; no other healing",
    "income": "rolls of Tier in each downtime, for the kept die less heat in coin",
    "downtime_coin": "coin for the crew in each downtime",
    "downtime_stash": "stash as each downtime ends",
    "downtime_heat": "heat in each downtime",
    "clean_rep": "rep for ending a downtime with no heat",
    "prison_wanted": "the wanted level, when a prison term is set",
    "no_prison_trauma": "prison never gives a trauma",
    # The crew's sheet.
    "turf": "turf",
    "wanted_as_turf": "each wanted level counts as turf",
    "allies_as_turf": "how many factions at +3 may count as turf",
    "rep_gain": "rep on top of every gain of rep",
    "tier_cost": "coin paid to rise a Tier",
    "half_tier_cost": "rising a Tier costs half",
    "war_proof": "war costs no hold and no downtime activity",
    "vaults": "doublings of the coin that the crew can keep",
    "product_quality": "quality of the crew's product, above its Tier",
    "hidden_lair": "a lair that was found can be hidden again",
    "moving_lair": "the lair can be moved, for one activity",
    "hold": "hold, where the edition counts it as a number",
    "cohort_dice": "dice for cohorts of the types in `traits`",
    "cohort_scale": "scale of cohorts of the types in `traits`",
    "cohort_type": "every gang and expert also has the types in `traits`, or else another",
    "cohort_armor": "armor for cohorts of the types in `traits`",
    "cohort_hooked": "quality for a gang with more flaws than edges",
    "cohort_grit": "a broken cohort still acts",
}


class Bonus(Frozen):
    """What a perk adds to one of the numbers in `TARGETS`, and when."""

    to: str
    amount: Annotated[int, whole(-50, 50)] = 1
    # The kinds of roll or prompt that it is for, narrowed to `traits` if any are given.
    rolls: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    # Facts that the app knows and that must hold, such as {"plan": ("stealth",)}.
    only: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    # A condition in the story. It makes the bonus a toggle, since only people can judge it.
    when: str = ""
    each: bool = False  # `when` can hold several times over, so it is counted, not toggled
    # On a character's ability: the bonus works for the whole crew.
    shared: bool = False
    for_others: bool = False  # a shared bonus that does not apply to the ability's holder


class Power(Frozen):
    """Something done for a price in stress, with no roll."""

    stress: Natural = 0
    extra: str = ""  # what each further stress buys
    arcane: bool = False
    harm: Annotated[int, whole(0, 4)] = 0  # taken in place of stress


class Perk(Frozen):
    """An ability, upgrade or claim. Sheets hold whole copies, so they open without its pack."""

    name: NotEmpty
    summary: str = ""
    bonuses: tuple[Bonus, ...] = ()
    armor: str = ""  # what its special armor is good for (CORE-ARM-2)
    power: Power | None = None
    xp_trigger: str = ""
    crew_xp_trigger: str = ""  # on a character's ability
    # Whoever takes it picks one of these, and its bonuses are narrowed to that trait.
    choose: tuple[str, ...] = ()
    # On a crew's ability: each character adds a dot to one of these actions.
    dot: tuple[str, ...] = ()
    vehicle: bool = False  # on a crew's ability: it brings a vehicle cohort
    times: Annotated[int, whole(1, 12)] = 1  # how often it can be taken
