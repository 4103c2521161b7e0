import pytest

from moondice.rules.core.character.abilities import drop_ability
from moondice.rules.core.character.advancement import mark_crew_xp
from moondice.rules.core.character.creation import set_playbook
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.crew.upgrades import add_upgrade, mark_upgrade, sheet_upgrades
from tests.equipped import Equipped


def abilities(sheet):
    return [perk.name for perk in sheet.abilities]


@pytest.mark.parametrize(("track", "size"), [("playbook", 8), ("prowess", 6)])
def test_a_full_track_empties_gives_an_advance_and_carries_the_rest(track, size):
    """CORE-XP-1"""
    game = Equipped()
    wren = game.add()
    game.do(mark_xp, wren, track, size - 1)
    assert not game.prompts("advance")
    game.do(mark_xp, wren, track, 2)
    assert (len(game.prompts("advance")), game.character(wren).xp[track]) == (1, 1)


def test_two_desperate_hunts_and_four_xp_earn_a_dot():
    """W36, CORE-XP-3"""
    game = Equipped()
    wren = game.add(actions={"hunt": 1})
    for _ in range(2):
        game.open("action", who=wren, trait="hunt", position="desperate")
        game.throw("2")
    game.do(mark_xp, wren, "insight", 4)
    assert game.labels("advance") == ["Hunt 1 → 2", "Study 0 → 1", "Survey 0 → 1", "Tinker 0 → 1"]
    game.answer("advance", "Study")
    assert game.character(wren).actions == {"hunt": 1, "study": 1}
    assert game.character(wren).xp["insight"] == 0


def test_actions_stop_at_3_or_at_4_with_all_of_mastery():
    """CORE-XP-3, CORE-CREW-5"""
    game = Equipped()
    wren = game.add(actions={"hunt": 3, "study": 4, "survey": 2})
    game.do(mark_xp, wren, "insight", 6)
    for _ in range(4):
        assert game.labels("advance") == ["Survey 2 → 3", "Tinker 0 → 1"]
        game.do(mark_upgrade, "Mastery")
    assert game.labels("advance") == ["Hunt 3 → 4", "Survey 2 → 3", "Tinker 0 → 1"]


def test_a_playbook_advance_is_an_ability_from_the_sheet_from_another_or_ones_own():
    """CORE-XP-3"""
    game = Equipped()
    wren = game.make("Lurk")
    game.do(mark_xp, wren, "playbook", 24)
    game.answer("advance", "Ambush")
    assert "Ambush" not in game.labels("advance") and "Mule" not in game.labels("advance")
    game.answer("advance", "Mule", veteran="Mule")
    game.answer("advance", "Cat’s Eyes", own="Cat’s Eyes: you see in the dark")
    assert abilities(game.character(wren)) == ["Ambush", "Mule", "Cat’s Eyes"]


def test_a_hull_borrows_nothing_and_can_take_a_frame_upgrade_four_times():
    """PB-HUL"""
    game = Equipped()
    hull = game.make("Hull")
    game.do(mark_xp, hull, "playbook", 40)
    assert [control.key for control in game.card("advance").controls] == ["own"]
    for _ in range(4):
        game.answer("advance", "Frame Upgrade")
    assert "Frame Upgrade" not in game.labels("advance")


@pytest.mark.parametrize(("tier", "stash"), [(0, 2), (2, 4)])
def test_a_crew_advance_at_10_xp_gives_everyone_tier_plus_2_stash(tier, stash):
    """CORE-XP-1, CORE-XP-5, W35"""
    game = Equipped()
    game.found("Shadows")
    game.set("crew", tier=tier)
    crew = [game.add(), game.add("Brack", present=False), game.add("Old Tom", standing="dead")]
    game.do(mark_crew_xp, 9)
    assert not game.prompts("crew advance")
    game.do(mark_crew_xp, 2)
    game.answer("crew advance", "Slippery")
    assert [game.character(who).stash for who in crew] == [stash, stash, 0]
    assert (game.crew.xp, abilities(game.crew)) == (1, ["Slippery"])


def test_a_crew_advance_can_be_two_upgrade_boxes():
    """CORE-XP-5"""
    game = Equipped()
    game.do(mark_crew_xp, 10)
    game.answer("crew advance", "Two upgrade boxes")
    game.answer("upgrades", "Mark Vault", upgrade="Vault")
    assert game.labels("upgrades", upgrade="Boat") == ["Mark Boat"]
    game.answer("upgrades", "Mark Boat", upgrade="Boat")
    assert [one.name for one in game.crew.upgrades] == ["Vault", "Boat"]
    assert not game.prompts("upgrades")


def test_a_cohort_or_its_second_type_takes_both_boxes():
    """CORE-CREW-5, CORE-COH-1"""
    game = Equipped()
    game.do(mark_crew_xp, 30)
    game.answer("crew advance", "Two upgrade boxes")
    game.answer("upgrades", "A new cohort")
    game.answer("cohort", "Recruit", type="Rooks")
    game.answer("crew advance", "Two upgrade boxes")
    game.answer("upgrades", "Add Thugs to Rooks", type="Thugs")
    assert not game.prompts("upgrades")
    assert [one.types for one in game.campaign.cohorts.values()] == [("Rooks", "Thugs")]
    game.answer("crew advance", "Two upgrade boxes")
    assert not any(label.startswith("Add") for label in game.labels("upgrades"))


def test_the_general_upgrades_and_their_boxes():
    """CORE-CREW-5"""
    game = Equipped()
    game.found("Shadows")
    sizes = {one.name: one.boxes * one.times for one in sheet_upgrades(game)}
    assert {name: size for name, size in sizes.items() if size > 1} == {
        **dict.fromkeys(("Boat", "Carriage", "Secure Lair", "Vault"), 2),
        "Mastery": 4,
        "Steady": 3,
    }
    assert len(sizes) == 5 + 18


def test_any_upgrade_can_be_written_in():
    game = Equipped()
    game.found("Shadows")
    game.do(add_upgrade, "Hardened")
    game.do(add_upgrade, "Kennel: dogs guard the door")
    written = [(one.name, one.level) for one in game.crew.upgrades[2:]]
    assert written == [("Hardened", 0), ("Kennel", 1)]


@pytest.mark.parametrize(
    ("ability", "actions"),
    [
        pytest.param("Deadly", "Hunt Prowl Skirmish", id="CT-ASS"),
        pytest.param("Dangerous", "Hunt Skirmish Wreck", id="CT-BRA"),
        pytest.param("Chosen", "Attune Study Sway", id="CT-CUL"),
        pytest.param("Silver Tongues", "Command Consort Sway", id="CT-HAW"),
        pytest.param("Everyone Steals", "Prowl Finesse Tinker", id="CT-SHA"),
        pytest.param("Renegades", "Finesse Prowl Skirmish", id="CT-SMU"),
    ],
)
def test_a_crew_ability_gives_each_member_a_dot_up_to_3(ability, actions):
    first, second, third = actions.split()
    game = Equipped()
    wren = game.add(actions={first.lower(): 3, second.lower(): 2})
    game.give(ability)
    assert game.labels("crew dot") == [f"{second} 2 → 3", f"{third} 0 → 1"]
    game.answer("crew dot", second)
    assert game.character(wren).rating(second.lower()) == 3
    latecomer = game.make(name="Brack")
    assert [prompt.who for prompt in game.prompts("crew dot")] == [latecomer]


def test_upgrade_boxes_that_are_closed_unspent_are_journalled():
    """CORE-XP-5"""
    game = Equipped()
    game.do(mark_crew_xp, 10)
    game.answer("crew advance", "Two upgrade boxes")
    game.answer("upgrades", "Write it in by hand")
    assert game.said == ["2 upgrade boxes left to be marked by hand"]


def test_giving_up_an_ability_leaves_the_others():
    game = Equipped()
    wren = game.add()
    for name in ("Ambush", "Shadow", "Mule"):
        game.give(name, wren)
    game.do(drop_ability, wren, 1)
    assert abilities(game.character(wren)) == ["Ambush", "Mule"]


def test_one_upgrade_box_buys_neither_a_cohort_nor_a_second_type():
    """CORE-CREW-5"""
    game = Equipped()
    game.do(add_cohort, "The Rats", types=("Thugs",))
    game.do(mark_crew_xp, 10)
    game.answer("crew advance", "Two upgrade boxes")
    assert game.labels("upgrades", type="Rooks")[1:] == ["A new cohort", "Add Rooks to The Rats"]
    game.answer("upgrades", "Mark")
    assert game.labels("upgrades", type="Rooks")[1:] == []


def test_a_track_that_shrinks_to_what_is_marked_is_full():
    """CORE-XP-1, PB-VAM"""
    game = Equipped()
    wren = game.make("Vampire")
    game.do(mark_xp, wren, "playbook", 9)
    game.do(mark_xp, wren, "insight", 6)
    game.do(set_playbook, wren, "Cutter")
    assert game.character(wren).xp == {"playbook": 1, "insight": 0}
    assert len(game.prompts("advance")) == 2
