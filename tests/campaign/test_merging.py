"""What becomes of sheets from other tools, the first time and when they come again."""

import pytest

from moondice.campaign.exchange.contents import Contents
from moondice.campaign.exchange.found import Found
from moondice.campaign.exchange.incoming import Addition
from moondice.campaign.storage.consistency import fault_in
from moondice.rules.model.character import Character, Tie
from moondice.rules.model.clock import Clock
from moondice.rules.model.cohort import Cohort
from moondice.rules.model.crew import Crew
from moondice.rules.model.faction import Faction, Npc
from moondice.rules.model.perk import Perk
from tests.playing import Playing


class Merging(Playing):
    def bring(self, *files, otherwise="keep"):
        contents = tuple(
            Contents(f"file {n}", lambda game, one=one: one) for n, one in enumerate(files)
        )
        addition = Addition(contents, otherwise=otherwise)
        report = addition.preview(self)
        self.do(addition.move(self))
        assert fault_in(self.campaign, []) == ""
        return report

    def named(self, name):
        return next(one for one in self.campaign.entities() if getattr(one, "name", "") == name)


@pytest.fixture
def table():
    return Merging()


def holding(*sheets):
    """Each is known to its tool by its id."""
    found = Found()
    for sheet in sheets:
        found.add(sheet, f"tool:{sheet.id}")
    return found


def wick(stress=1, friend="Pike"):
    ties = (Tie(npc=f"npc-{len(friend)}", role="friend"),)
    sheet = Character(id="character-9", name="Wick", stress=stress, ties=ties)
    return holding(sheet, Npc(id=ties[0].npc, name=friend, notes="a fence"))


def herons(heat=1):
    return holding(Crew(name="Tin Herons", heat=heat), Cohort(id="cohort-5", name="Skulks"))


def test_a_sheet_follows_its_file_until_it_is_played_here(table):
    table.bring(wick())
    assert table.bring(wick()).title == ""
    assert not table.bring(wick(stress=2)).questions
    table.put(table.named("Wick").but(stress=8, player="Sam"))
    played = table.campaign

    report = table.bring(wick(stress=3, friend="Lys"))
    assert (table.campaign, len(report.questions)) == (played, 1)
    assert "Lys" in " ".join(report.left_out)
    table.bring(wick(stress=3), otherwise="replace")
    assert (table.named("Wick").stress, table.named("Wick").player) == (3, "Sam")
    assert table.named("Wick").id == "character-1"


def test_a_namesake_that_was_made_here_is_asked_about(table):
    table.put(Character(id="character-1", name="wick", stress=7))
    assert table.bring(wick()).questions
    table.bring(wick(), otherwise="add")
    table.bring(wick(stress=2))
    assert [one.stress for one in table.campaign.characters.values()] == [7, 2]


def test_a_crew_counts_as_played_once_a_cohort_is(table):
    assert not table.bring(herons()).questions
    table.put(table.named("Skulks").but(harm=2))
    played = table.campaign
    assert table.bring(herons(heat=5), otherwise="add").questions
    assert table.campaign == played
    table.bring(herons(heat=5), otherwise="replace")
    assert (table.crew.heat, len(table.campaign.cohorts)) == (5, 1)


def test_a_second_crew_in_one_import_does_not_overwrite_the_first(table):
    assert table.bring(herons(), holding(Crew(name="Others"))).questions
    assert table.crew.name == "Tin Herons"


def test_clocks_arrive_hidden_and_are_updated_under_their_tools_id(table):
    def city(name, size, **more):
        faction = Faction(id="faction-4", name=name, tier=2)
        return holding(
            faction, Clock(id="clock-7", name="War", size=size, owner=faction.id, **more)
        )

    table.bring(city("Eels", 8, filled=6))
    clock, faction = table.named("War"), table.named("Eels")
    assert (clock.visibility, clock.owner, table.receipt.secret) == ("hidden", faction.id, True)
    table.put(clock.but(visibility="shown"))
    table.put(faction.but(status=-2))
    table.bring(city("Eel Wives", 4))
    assert list(table.campaign.clocks.values()) == [clock.but(visibility="shown", size=4, filled=4)]
    assert list(table.campaign.factions.values()) == [faction.but(name="Eel Wives", status=-2)]


def test_two_clocks_of_one_name_stay_two(table):
    table.bring(*(holding(Clock(id=f"clock-{n}", name="Alarm", filled=n)) for n in (1, 2)))
    assert [one.filled for one in table.campaign.clocks.values()] == [1, 2]


@pytest.mark.parametrize("order", [1, -1])
def test_a_friend_on_a_sheet_is_the_person_in_another_file(table, order):
    pike = holding(Npc(id="npc-1", name="Pike", notes="Her whole story"))
    table.bring(*[wick(), pike][::order])
    assert [one.notes for one in table.campaign.npcs.values()] == ["Her whole story"]
    assert table.named("Wick").ties[0].npc == table.named("Pike").id


def test_the_rules_catch_up_with_a_sheet_and_that_is_not_play(table):
    expert = Perk(name="Expertise", choose=("hunt", "prowl"))
    sheet = Character(id="character-1", name="Wick", stress=9, abilities=(expert,))
    files = holding(sheet), holding(Crew(name="Herons", xp=10))
    report = table.bring(*files)
    assert (table.named("Wick").stress, table.crew.xp) == (8, 0)
    assert "stress 9 → 8" in " ".join(report.changed)
    assert len(table.campaign.prompts) == 2  # the choice, and the crew's advance
    again = table.bring(*files)
    assert (again.title, again.questions) == ("", [])


def test_where_two_files_disagree_the_later_one_wins_and_that_is_said(table):
    report = table.bring(*(holding(Faction(id="faction-1", name="Eels", tier=n)) for n in (1, 3)))
    assert table.named("Eels").tier == 3
    assert report.guessed == ["file 1: “tier” of Eels is taken over file 0’s."]
