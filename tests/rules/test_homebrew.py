"""What a pack can add or change with no code, and the mistakes that it is refused for."""

import re
import shutil
from importlib.resources import files

import pytest

import moondice
from moondice.campaign import packs
from moondice.campaign.packs import import_pack
from moondice.rules.content import content
from moondice.rules.core.book import CORE
from moondice.rules.core.character.abilities import untaken_abilities
from moondice.rules.core.character.stress import stress_boxes
from moondice.rules.core.crew.claims import paths, seize_claim
from moondice.rules.core.crew.rep import rep_needed
from moondice.rules.core.table.edits import delete
from moondice.rules.core.table.homebrew import situation_offers
from moondice.rules.engine.rulebook import Rulebook
from moondice.rules.model.pack import Pack
from tests.evening import Evening

RIVERFOLK = """
name = "Riverfolk"

[[playbooks]]
name = "Eel"
actions = { finesse = 2, hunt = 1 }
xp_trigger = "Slipped away"
abilities = ["Cold Blood", "Mule"]
items = [{ name = "Gaff", load = 2 }]

[[abilities]]
name = "Cold Blood"
bonuses = [{ to = "stress_boxes", amount = 2 }]

[[crews]]
name = "Ferrymen"
xp_trigger = "Got someone across"
abilities = ["Toll"]
upgrades = ["Lantern Code"]
starts_with = ["Lantern Code"]
gangs = ["Rovers"]
map = [["Turf", "Landing", "Lair", "Turf", "Tavern"]]

[[crew_abilities]]
name = "Toll"
bonuses = [{ to = "coin", rolls = ["payoff"] }]

[[upgrades]]
name = "Lantern Code"
bonuses = [{ to = "dice", rolls = ["engagement"], only.plan = ["transport"] }]

[[claims]]
name = "Landing"
bonuses = [{ to = "downtime_coin", amount = 3 }]
"""


def with_pack(text, *variants):
    game = Evening(*variants)
    game.do(import_pack, f'name = "Ours"\n{text}', "ours.toml")
    return game


def test_one_more_file_among_the_shipped_packs_adds_a_playbook_and_a_crew_type(
    tmp_path, monkeypatch
):
    shutil.copytree(files("moondice_resources") / "packs", tmp_path / "packs")
    (tmp_path / "packs/riverfolk.toml").write_text(RIVERFOLK, encoding="utf-8")
    monkeypatch.setattr(packs, "files", lambda package: tmp_path)
    installed = packs.shipped_packs.__wrapped__()
    game = Evening()
    game.rulebook = Rulebook(CORE, packs=lambda: installed)

    who = game.make("Eel", ability=content(game).playbook_abilities("Eel")[0])
    eel = game.character(who)
    assert (stress_boxes(game, eel), eel.items[0].name) == (11, "Gaff")
    assert [one.name for one in untaken_abilities(game, who)] == ["Mule"]
    assert game.open("action", who=who, trait="finesse").dice == 2

    game.found("Ferrymen", ability=content(game).crew_type_abilities("Ferrymen")[0])
    assert [one.name for one in game.campaign.cohorts.values()] == ["Rovers"]
    assert game.open("engagement", plan="transport").dice == 2
    game.do(seize_claim, game.place_of("Landing"))
    game.set("crew", coin=0)
    game.enter("aftermath")
    game.follow("Payoff", "Work out")
    assert game.labels("payoff")[0] == "Take 7 coin and 2 rep"
    game.enter("downtime")
    assert game.crew.coin == 3
    assert (eel.xp_trigger, game.crew.xp_trigger) == ("Slipped away", "Got someone across")


def test_a_renamed_entry_stays_on_the_sheets_that_list_it():
    game = with_pack(
        '[renames]\nMule = "Ox"\nUndead = "Risen"\nTurf = "Patch"\nPatron = "Backer"\n'
        '"Hidden Lair" = "Bolthole"\nSteady = "Calm"'
    )
    offered = content(game)
    assert "Ox" in [one.name for one in offered.playbook_abilities("Cutter")]
    assert "Backer" in [one.name for one in offered.crew_type_abilities("Shadows")]
    assert "Calm" in [one.name for one in offered.crew_type_upgrades("Shadows")]
    vampire = game.make("Vampire")
    assert stress_boxes(game, game.character(vampire)) == 12
    game.found("Shadows")
    game.do(seize_claim, game.place_of("Patch"))
    assert (rep_needed(game), game.crew.upgrades[1].name) == (11, "Bolthole")


def test_a_crew_type_can_amend_the_one_of_its_own_name():
    game = with_pack('[[crews]]\nname = "Shadows"\nlike = "Shadows"\nno_path = [[1, 2]]')
    game.found("Shadows")
    # Three rows of five have 22 pairs of neighbours.
    assert (len(game.crew.claims), len(paths(game.crew))) == (15, 21)


def test_a_crew_can_be_founded_when_the_pack_with_its_first_upgrade_has_gone():
    game = with_pack('[[upgrades]]\nname = "Kennel"')
    second = 'name = "More"\n[[crews]]\nname = "Dogmen"\nstarts_with = ["Kennel", "Vault"]'
    game.do(import_pack, second, "more.toml")
    game.do(delete, "pack-1")
    game.found("Dogmen")
    assert [one.name for one in game.crew.upgrades] == ["Vault"]


def bonus_of(keys):
    return f'[[abilities]]\nname = "Knack"\nbonuses = [{{ {keys} }}]'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[renames]\nMule = ""', "renames: “Mule” needs a new name"),
        (bonus_of('to = "dice", rolls = ["action"], traits = ["swey"]'), "mean “sway”"),
        ('[[abilities]]\nname = "Knack"\ndot = ["insight"]', "dot: “insight” is not an action"),
        ('[[abilities]]\nname = "Knack"\nchoose = ["luck"]', "choose: “luck” is not"),
        ('[[abilities]]\nname = "Knack"\nof = ["Cuter"]', "of: .*mean “Cutter”"),
        ('[[items]]\nname = "Rope"\n[[items]]\nname = "Rope"', "“Rope”, name: it is used twice"),
        ('[[crews]]\nname = "X"\nabilities = ["Mule"]', "“Mule” is not a crew ability"),
        ('[[crews]]\nname = "X"\nstarts_with = ["Volt"]', "starts_with: .*mean “Vault”"),
        ('[[crews]]\nname = "X"\ngangs = ["Thug"]', "gangs: .*mean “Thugs”"),
        ('[[crews]]\nname = "X"\nmap = [["Lair", "Terf"]]', "map: .*mean “Turf”"),
        ('[[crews]]\nname = "X"\nlike = "Cult"\nno_path = [[15, 20]]', "squares 15 and 20"),
        ('[[crews]]\nname = "X"\nlike = "Y"\n[[crews]]\nname = "Y"', "“Y” is not an earlier"),
    ],
)
def test_a_name_that_leads_nowhere_is_refused(text, message):
    with pytest.raises(moondice.SchemaError, match=f"^ours.toml: .*{message}"):
        with_pack(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[renames]\nMuel = "Ox"', "renames: “Muel” is not .* mean “Mule”"),
        (bonus_of('to = "dice", rolls = ["action"], each = true'), "bonuses.each: .*`when`"),
        (bonus_of('to = "training", traits = ["Insight"]'), "traits: .*mean “insight”"),
        (bonus_of('to = "load", traits = ["hevy"]'), "traits: .*mean “heavy”"),
        (bonus_of('to = "action_cap", traits = ["hunt"]'), "traits: “hunt” is not"),
        (
            bonus_of('to = "dice", rolls = ["engagement"], only.plan = ["stelth"]'),
            "only.plan: .*mean “stealth”",
        ),
        (
            bonus_of('to = "dice", rolls = ["action"], only.position = ["daring"]'),
            "only.position: “daring” is not",
        ),
    ],
)
def test_what_will_do_nothing_is_taken_with_a_warning(text, message):
    title, warning = with_pack(text).said
    assert title == "Added the pack “Ours”" and re.search(message, warning)


def test_a_situation_with_a_misspelt_hold_is_refused_before_it_can_break_the_factions_page():
    text = '[[situations]]\nname = "Feud"\nfactions = [{ name = "Eels", hacks.quick-start.%s = 9 }]'
    with pytest.raises(moondice.SchemaError, match="“Feud”, factions “Eels”, hacks"):
        with_pack(text % "hodl", "quick-start")
    game = with_pack(text % "hold", "quick-start")
    game.take(situation_offers(game), "Start with Feud")
    assert [one.name for one in game.campaign.factions.values()] == ["Eels"]


def test_a_stored_packs_bad_renames_are_passed_over():
    game = Evening()
    game.put(Pack(id="pack-1", name="Ours", renames={"Mule": "", "Lair": "Den"}))
    game.found("Shadows")
    assert "Mule" in content(game).abilities and game.crew.claims[7].lair


def test_a_tables_roll_bears_its_name():
    game = with_pack('[[tables]]\nname = "Weather"\nrows = [{ roll = "1-6", result = "Fog" }]')
    game.roll("table", "3", table="Weather")
    assert (game.result.title, game.result.headline) == ("Weather", "Fog")
