import json

import pytest

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.html_text import plain_text
from moondice.campaign.exchange.incoming import read_import
from moondice.rules.core.character.load import load_carried, load_limit, special_armor
from moondice.rules.model.character import Character, Harm
from moondice.rules.model.clock import Clock
from moondice.rules.model.cohort import Cohort
from moondice.rules.model.crew import Crew
from moondice.rules.model.faction import Faction, Npc
from tests.campaign.other_tools import (
    GAME,
    alternate,
    before_foundry_10,
    character,
    crew,
    faction,
    names,
    npc,
    read,
    record,
    said,
    sheets,
)


def only(kind, *records):
    found = read(*records)
    (sheet,) = sheets(found, kind)
    return sheet, said(found)


def carried(sheet):
    return names(one for one in sheet.items if one.carried)


@pytest.mark.parametrize("age", [dict, before_foundry_10])
def test_a_character_comes_in_whole_and_works(age):
    data = character(
        record("class", "BITD.Lurk"),
        record("heritage", "The Dagger Isles"),
        record("vice", "Gambling"),
        record("ability", "(C) Mule"),
        record("ability", "(Lu) Shadow"),
        record("ability", "(Lu) Veteran", description="Choose a special ability elsewhere."),
        record("ability", "Eel Charmer", description="<p>Eels obey.</p>"),
        record("item", "A Pistol", load="1"),
        record("item", "A Pistol", load="1"),
        record("item", "Kettle", load="2", description="Dented."),
        dots={"prowl": "3", "tinker": [1], "sway": 2, "hunt": None},
        stress={"value": [None, "5", None], "max": 9},
        experience="3",
        coins=[2],
        coins_stashed="12",
        harm={"light": {"one": "", "two": "Winded"}, "heavy": {"one": "Shot"}},
        selected_load_level="BITD.Light",
        description="<p>Owes Pell &amp; Yan.</p>",
        acquaintances=[{"_id": "a", "name": "Pell", "standing": "rival"}],
        **{"healing-clock": "2", "armor-uses": {"armor": 0, "heavy": False, "special": True}},
    )
    sheet, remarks = only(Character, age(data))
    assert (sheet.playbook, sheet.heritage, sheet.vice) == ("Lurk", "Dagger Isles", "Gambling")
    assert sheet.actions == {"prowl": 3, "tinker": 1, "sway": 2}
    assert sheet.xp == {"playbook": 3, "prowess": 2}
    assert (sheet.stress, sheet.healing, sheet.coin, sheet.stash) == (5, 2, 2, 12)
    assert sheet.harm == (Harm(level=1, name="Winded"), Harm(level=3, name="Shot"))
    assert (sheet.armor_used, sheet.load, sheet.ties[0].role) == (("special",), "light", "rival")
    assert sheet.notes == "Owes Pell & Yan.\n\nKettle: Dented."
    assert names(sheet.abilities) == ["Mule", "Shadow", "Eel Charmer"]
    assert sheet.abilities[2].summary == "Eels obey."
    assert load_limit(GAME, sheet, "light") == 5 and special_armor(GAME, sheet)
    assert carried(sheet) == ["Pistol", "2nd Pistol", "Kettle"] and load_carried(GAME, sheet) == 4
    assert "Fine lockpicks" in names(sheet.items)
    assert all(word in remarks for word in ("Veteran", "Eel Charmer", "Kettle"))


def test_items_are_matched_under_the_systems_names():
    theirs = {
        "+ Heavy": "Heavy Armor",
        "An Unusual Weapon": "Unusual Weapon",
        "(C) Manacles & chain": "Manacles and chain",
        "(C) Rage essence vial": "Rage essence",
        "(H) A trained hunting pet": "Hunting pet",
        "(Le) Blowgun & darts, syringes": "Blowgun, darts and syringes",
        "(Le) Gadgets": "Gadget",
        "(Sl) A cane-sword": "Cane-sword",
        "(Sl) Fine loaded dice, trick cards": "Loaded dice and trick cards",
        "(Sp) Vial of slumber essence": "Slumber essence",
        "(Sp) Fine bottle of whiskey": "Fine whiskey",
        "(Sp) Concealed palm pistol": "Palm pistol",
        "(W) Spirit bottles (2)": "Two spirit bottles",
    }
    sheet, remarks = only(Character, character(*(record("item", name) for name in theirs)))
    assert set(carried(sheet)) == set(theirs.values()) and not remarks


def test_an_ability_is_found_under_an_old_translated_or_annotated_name():
    sheet, _ = only(
        Character,
        character(
            record("ability", "Arcane Fighter"),
            record("ability", "Maultier", flags={"babele": {"originalName": "(C) Mule"}}),
            record("ability", "Veteran: Ambush"),
            record("ability", "(Lu) Expertise (Prowl)"),
        ),
    )
    assert names(sheet.abilities) == ["Ghost Fighter", "Mule", "Ambush", "Expertise"]
    assert (sheet.abilities[3].choose, sheet.abilities[3].bonuses[0].traits) == ((), ("prowl",))


@pytest.mark.parametrize(
    ("playbook", "stored", "traumas"),
    [
        ("Lurk", [0], ()),
        ("Lurk", {"cold": False, "haunted": True}, ("Haunted",)),
        ("Lurk", ["soft", "BITD.TraumaCold"], ("Soft", "Cold")),
        ("Lurk", [False, None, True], ("Obsessed",)),
        ("Lurk", {"0": 0, "BITD": {"TraumaVicious": True}}, ("Vicious",)),
        ("Ghost", {"cold": True, "furious": True}, ("Chaotic", "Furious")),
        ("Hull", {"haunted": True, "unstable": True}, ("Leaking", "Unstable")),
    ],
)
def test_each_way_of_storing_traumas(playbook, stored, traumas):
    data = character(record("class", playbook), trauma={"value": "3", "list": stored})
    assert only(Character, data)[0].traumas == traumas


def test_the_earliest_characters_have_bare_lists():
    data = character(stress=[4], traumas=["cold"])
    data["system"]["attributes"]["insight"]["skills"]["hunt"] = [2]
    sheet, _ = only(Character, before_foundry_10(data))
    assert (sheet.stress, sheet.traumas, sheet.actions) == (4, ("Cold",), {"hunt": 2})


@pytest.mark.parametrize("stored", [list, lambda ticks: {one["id"]: one for one in ticks}])
def test_the_alternate_sheets_flags_override_the_system(stored):
    ticks = [{"id": "a", "name": "(H) Spyglass", "load": "1"}, {"id": "b", "name": "Lantern"}]
    flags = alternate(
        multiAbilityProgress={"hunter": 2},
        vice_purveyor="The Blind Eel",
        background_details="a lamplighter",
        pronouns="she/her",
        notes="<p>See @UUID[Actor.x]{Pell}.</p>",
        **{"equipped-items": stored(ticks)},
    )
    data = character(
        record("class", "Hound"),
        record("heritage", "Akoros"),
        record("background", "Labor"),
        record("ability", "(H) Ghost Hunter", top={"_id": "hunter"}),
        record("item", "Kettle"),
        record("item", "Lantern", top={"_id": "b"}),
        heritage="Iruvia",
        background="Background",
        flags=flags,
    )
    sheet, _ = only(Character, data)
    assert carried(sheet) == ["Spyglass", "Lantern"] and "Kettle" in names(sheet.items)
    assert names(sheet.abilities) == ["Ghost Hunter"] * 2
    assert (sheet.heritage, sheet.background) == ("Iruvia", "Labor: a lamplighter")
    assert (sheet.purveyor, sheet.notes) == ("The Blind Eel", "See Pell.")
    assert "she/her" in sheet.look


def test_a_load_cleared_on_the_alternate_sheet_carries_nothing():
    sheet, remarks = only(Character, character(record("item", "Kettle"), flags=alternate()))
    assert carried(sheet) == [] and "none is carried" in remarks


def test_whatever_is_guessed_or_dropped_is_said():
    least = {"changes": [{"key": "system.attributes.prowess.skills.wreck.min", "value": "1"}]}
    data = character(
        record("class", "Eelwife", top={"effects": [least]}),
        record("ability", "Vigorous"),
        record("cohort", "Stray dog"),
        dots={"hunt": 7},
        stress={"value": 9},
        coins="lots",
        experience="8",
        harm="none",
        healing_clock={"value": "2"},
        edge={"value": 1},
        exp_clock={"value": 2, "number": 1, "size": 6},
        selected_load_level="BITD.Discreet",
        motto="Never twice",
        flags={"gm-notes": {"notes": "a spy"}},
        top={"img": "worlds/ilse.png", "effects": [{"name": "Cursed", "changes": [{"key": "x"}]}]},
    )
    sheet, remarks = only(Character, data)
    assert (sheet.actions, sheet.healing, sheet.coin) == ({"hunt": 5, "wreck": 1}, 1, 0)
    assert "clocks: 8" in sheet.notes and "Edge: 1" in sheet.notes
    words = "Eelwife|Vigorous|Stray dog|Hunt 7|stress 9|lots|none|Edge|Discreet|motto|gm-notes"
    assert [
        one for one in [*words.split("|"), "picture", "Cursed", "xp 8"] if one not in remarks
    ] == []


def squares(**held):
    return {
        key[1:]: {"name": name, "value": True, "description": "Eels."} for key, name in held.items()
    }


def test_a_crew_comes_in_whole():
    """CORE-HEAT-2: a full heat track is a wanted level."""
    upgrades = ["Training: Personal Exp", "Vault 1", "Vault 2", "Boat House 2", "Cohort 1"]
    upgrades += ["(B) Bravos Rigging", "Quality: Arcane Implements", "(H) Composed"]
    turfs = squares(_1="BITD.Turf", _2="Eel Farm", _3="Tavern", _13="Surplus Caches")
    turfs |= squares(_15="Cover Identities") | {"6": {"name": "BITD.Turf", "value": ""}}
    data = crew(
        record("crew_type", "Hawkers", turfs=turfs),
        record("prison", "Prison", turfs=squares(_6="BITD.Prison", _1="Smuggling")),
        record("crew_ability", "(H) Silver  Tongues"),
        *(record("crew_upgrade", name) for name in upgrades),
        record("crew_upgrade", "Moat", price="2"),
        record("cohort", "Boys", gang_type=["Rovers"], harm="Impaired", cohort=["Gang"]),
        record(
            "cohort",
            "Quill",
            cohort="Expert",
            gang_type=["Adepts"],
            expert_type="Forger",
            edges_list={"Loyal": {"selected": True}, "Fearsome": {"selected": False}},
        ),
        reputation="7",
        hold="weak",
        heat="9",
        wanted=["1"],
        coins={"value": "4"},
        vault={"value": [3]},
        flags=alternate(customReputationType="Damp", crewUpgradeProgress={"y0J5HT4aTsJs0AhP": 3}),
    )
    found = read(data)
    (sheet,), (boys, quill) = sheets(found, Crew), sheets(found, Cohort)
    assert (sheet.type, sheet.reputation, sheet.hold, sheet.tier) == ("Hawkers", "Damp", "weak", 0)
    assert (sheet.rep, sheet.heat, sheet.wanted, sheet.coin) == (7, 0, 2, 7)
    assert sheet.abilities[0].dot == ("command", "consort", "sway")
    assert {one.name: one.marked for one in sheet.upgrades} == {
        **{"Playbook Training": 1, "Vault": 2, "Boat": 2, "Bravo Rigging": 1, "Moat": 2},
        **{"Quality Implements": 1, "Composed": 3, "Mastery": 3},
    }
    assert {one.square: one.name for one in sheet.claims if one.held} == {
        **{1: "Turf", 2: "Eel Farm", 3: "Tavern", 8: "Lair", 13: "Surplus Cache"},
        **{15: "Cover Identities (Hawkers)", None: "Smuggling"},
    }
    assert sheet.claims[2].bonuses and sheet.claims[-1].prison
    assert (boys.kind, boys.types, boys.harm) == ("gang", ("Rovers",), 2)
    assert (quill.kind, quill.types, quill.edges) == ("expert", ("Forger",), ("Loyal",))
    assert all(word in said(found) for word in ("heat 9", "Moat", "Eel Farm", "Cohort upgrade"))


def test_a_home_made_crew_type_keeps_its_own_paths():
    turfs = {
        "1": {"name": "Weir", "connects": {"right": True, "bottom": False}},
        "2": {"name": "BITD.Turf", "connects": ["left"]},
        "6": {"name": "Sluice", "connects": []},
    }
    sheet, remarks = only(Crew, crew(record("crew_type", "Eelers", turfs=turfs)))
    assert (sheet.type, sheet.claims[0].name, sheet.no_path) == ("Eelers", "Weir", ((1, 6),))
    assert "Eelers" in remarks


def test_a_tracker_gives_factions_whose_prose_and_clocks_are_the_gms():
    eels = faction(
        "The Eels",
        description="<p>Canal thieves.</p>",
        situation="Their boss is dead.",
        status={"value": "1"},
        hold={"value": 2},
        goal_1="Take the weir",
        goal_1_clock_max="8",
        goal_1_clock_value="3",
        goal_2="Hide the body",
        goal_2_clock_max=0,
    )
    skull = faction("Gone", status={"value": "0"}, tier="IV")
    found = read(record("factions", "Factions", [eels, skull]))
    first, second = sheets(found, Faction)
    assert (first.tier, first.hold, first.status, first.known) == (2, "strong", -3, "")
    assert (first.notes, first.secrets) == ("Canal thieves.", "Situation: Their boss is dead.")
    assert (second.tier, second.hold, second.status) == (4, "weak", 0)
    clocks = [(c.name, c.filled, c.size, c.owner, c.visibility) for c in sheets(found, Clock)]
    assert clocks == [
        ("Take the weir", 3, 8, first.id, "hidden"),
        ("Hide the body", 0, 4, first.id, "hidden"),
    ]
    assert "skull" in said(found) and "Hide the body" in said(found)


def test_a_db_file_gives_the_last_line_of_each_record_that_is_not_deleted():
    friend = {"id": "a", "name": "Pell", "description_short": "stale", "standing": "friend"}
    found = read(
        npc("Pell", "a", description_short="a clerk"),
        npc("Yan", "b"),
        {"$$indexCreated": {"fieldName": "name"}},
        character(acquaintances=[friend], crew=[{"id": "c", "name": "Ours"}]),
        crew(record("crew_type", "Cult"), name="Theirs"),
        crew(name="Ours"),
        {"$$deleted": True, "_id": "b"},
        npc("Pell Marrow", "a", description_short="a toll clerk", associated_faction="Eels"),
        npc("#[CF_tempEntity]", "f"),
        record("🕛 clock", "Alarm", type="6", value=["2"]),
        record("ability", "Mule"),
    )
    (pell,), (eels,), (clock,) = (sheets(found, kind) for kind in (Npc, Faction, Clock))
    assert (pell.name, pell.notes, pell.faction) == ("Pell Marrow", "a toll clerk", eels.id)
    assert sheets(found, Character)[0].ties[0].npc == pell.id
    assert names(sheets(found, Crew)) == ["Ours"]
    assert (clock.size, clock.filled, clock.visibility) == (6, 2, "hidden")
    assert all(one in said(found) for one in ("Yan: deleted", "1 earlier", "Theirs", "“ability”"))


def test_a_compendium_imported_after_a_world_keeps_what_play_has_changed(campaign, tmp_path):
    def bring(name, *lines):
        (tmp_path / name).write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
        campaign.do(read_import(tmp_path / name).move(campaign.game))
        return campaign.game.campaign

    goal = {"goal_1": "Take the weir", "goal_1_clock_max": 8}
    played = faction("The Eels", status={"value": "2"}, goal_1_clock_value="3", **goal)
    before = bring("actors.db", record("factions", "Ours", [played]), npc("Pell", "a"))
    after = bring("factions.db", faction("The Eels", tier="3", **goal), faction("The Carp"))
    (eels,) = (one for one in after.factions.values() if one.name == "The Eels")
    (clock,) = (one for one in after.clocks.values() if one.owner == eels.id)
    assert (eels.tier, eels.status, clock.filled, clock.visibility) == (3, -2, 3, "hidden")
    assert len(after.factions) == len(before.factions) + 1


SPACER = record("character", "Vex", attributes={"insight": {"skills": {"hack": {}, "study": {}}}})


@pytest.mark.parametrize(
    ("records", "looks_like"),
    [
        ([character(top={"_stats": {"systemId": "beam-saber"}})], "the system “beam-saber”"),
        ([npc("Orc", "a", flags={"exportSource": {"system": "dnd5e"}})], "the system “dnd5e”"),
        ([record("npc", "Orc", abilities={"str": 16})], "another game"),
        ([SPACER, record("🕛 clock", "Fuel", type=4, value=1)], "another game"),
        ([record("ability", "Mule"), record("ability", "Ambush")], "2 of the type “ability”"),
        ([npc("Yan", "b"), {"$$deleted": True, "_id": "b"}], "all been deleted"),
    ],
)
def test_another_games_file_is_refused_by_name(records, looks_like):
    with pytest.raises(CampaignError, match=f"table.json looks like .*{looks_like}"):
        read(*records)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            "<p>One&nbsp;<b>two</b></p>\n<p>&nbsp;</p><p>3 &lt; 4<br>end</p>",
            "One two\n\n3 < 4\nend",
        ),
        ("<ul><li><p>a</p></li>\n<li>b</li></ul>", "• a\n• b"),
        ("<table><tr><td>a</td><td><p>b</p></td></tr></table>", "a | b"),
        ("<style>p {}</style><a href='http://x.test'>map</a>", "map (http://x.test)"),
        ("Boss: <unknown>\n  R&D", "Boss: <unknown>\n  R&D"),
        ("@Actor[abc]{Pell} and @Actor[Yan]", "Pell and Yan"),
    ],
)
def test_html_becomes_plain_text(html, text):
    assert plain_text(html) == text
