"""Spreadsheets as tables keep them: nothing is misread, and nothing is left out unsaid."""

from pathlib import Path

import pytest

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.contents import Pasted
from moondice.campaign.exchange.factions import factions_csv
from moondice.campaign.exchange.incoming import read_import
from moondice.rules.core.crew.factions import add_faction
from tests.campaign.workbooks import ods, xlsx, zipped
from tests.playing import Playing

TWO = [("Eel Wives", 1, 2), ("Tide Court", 4, -3)]
ROWS = [["Name", "Tier", "Status"], *map(list, TWO)]
HEAD = "name,tier,status\n"
BODY = "Eel Wives,1,2\nTide Court,4,-3\n"


class Importing(Playing):
    def read(self, data, encoding=""):
        given = Pasted(data.encode() if isinstance(data, str) else data, "city")
        self.addition = read_import(given, encoding=encoding)
        self.report = self.addition.preview(self)
        self.said = " ".join([*self.report.guessed, *self.report.left_out])
        self.do(self.addition.move(self))
        return [(one.name, one.tier, one.status) for one in self.campaign.factions.values()]

    def named(self, name):
        return next(one for one in self.campaign.entities() if getattr(one, "name", "") == name)


@pytest.fixture
def table():
    return Importing()


FORMS = {
    "xlsx": xlsx({"Sheet1": ROWS}),
    "ods": ods({"Sheet1": ROWS}),
    "xls": (Path(__file__).parent / "factions.xls").read_bytes(),
    "away from the corner": xlsx({"A": [[], [], *(["", "", *row] for row in ROWS)]}),
    "over two sheets": ods({"Low": ROWS[:2], "High": [ROWS[0], ROWS[2]]}),
    "pasted": (HEAD + BODY).replace(",", "\t"),
    "a wider header": "name,tier,status\nEel Wives,1,2\n\nname,hold,status,tier\nTide Court,S,-3,4",
    "a narrower one": "name,tier,hold,status\nEel Wives,1,S,2\nname,status,tier\nTide Court,-3,4",
    "sections": "Underworld,Tier,Status\nEel Wives,1,2\n\nThe Law,Tier,Status\nTide Court,4,-3",
    "no heading for names": ",Tier,Status\n" + BODY,
    "side by side": "Name,Tier,Status,,Name,Tier,Status\nEel Wives,1,2,,Tide Court,4,-3",
    "sections side by side": "Low,Tier,Status,High,Tier,Status\nEel Wives,1,2,Tide Court,4,-3",
    "one side goes on": (
        "Low,Tier,Status,,High,Tier,Status\nEel Wives,1,2\n,,,,Law,Tier,Status\n,,,,Tide Court,4,-3"
    ),
    "status in words": HEAD + "Eel Wives,1,Friendly\nTide Court,4,At war",
    "status twice": HEAD + "Eel Wives,I,+2 (friendly)\nTide Court,4,War: −3",
    "hints in headings": "Faction_Name,Tier (0-6),Status (-3 to +3)\n" + BODY,
}


@pytest.mark.parametrize("form", FORMS)
def test_each_layout_gives_both_factions_with_nothing_to_remark(table, form):
    assert table.read(FORMS[form]) == TWO
    assert table.said == ""


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (HEAD + BODY + "Total,5,-1", "“Total”, in row 4: a total"),
        (HEAD + BODY + "SUBTOTAL:,12,", "a total"),
        (HEAD + "Underworld\n" + BODY, "“Underworld”, in row 2: a heading"),
        ("Our city\nby Sam\n" + HEAD + BODY, "“Our city” and “by Sam”, in rows 1 and 2"),
        ("|name|tier|status|\n|---|:-:|--|\n|Eel Wives|1|2|\n|Tide Court|4|-3|", "a ruled line"),
        ("name,tier,status,\nEel Wives,1,2,owes us\nTide Court,4,-3,", "“owes us”, under no"),
        (xlsx({"Loot": [["Name", "Load"], ["Rope", 1]], "City": ROWS}), "The sheet “Loot”"),
        (ods({"City": ROWS, "Read me": [["Hello"]]}), "The sheet “Read me”"),
    ],
    ids=range(8),
)
def test_what_is_no_faction_is_left_out_and_reported(table, data, said):
    assert table.read(data) == TWO
    assert said in table.said


def test_quotation_marks_within_text_are_kept(table):
    table.read('name,tier,notes\n"Lucky" Finn,1,"Never" is their motto\nRope Guild,2,sells 2" cord')
    assert table.named('"Lucky" Finn').notes == '"Never" is their motto'
    assert table.named("Rope Guild").notes == 'sells 2" cord'


def test_a_stray_quotation_mark_swallows_no_rows_unsaid(table):
    text = 'name,tier,notes\nEel Wives,1,"Pike runs it\nTide Court,4,judges\nRope Guild,2,cord 2"'
    with pytest.raises(CampaignError, match="row 2: a quotation mark"):
        table.read(text + " or so")
    table.read(text)
    assert "row 2 make one cell of lines that look like rows" in table.said


@pytest.mark.parametrize("name", ["Crows", "crows, the", "THE  CROWS", "Crows (The)"])
def test_a_name_matches_without_its_article(table, name):
    table.do(add_faction, "The Crows")
    assert table.read(f"name\ttier\n{name}\t4") == [("The Crows", 4, 0)]


def test_an_exact_name_is_matched_before_a_near_one(table):
    table.do(add_faction, "The Crows")
    table.do(add_faction, "Crows")
    assert table.read("name,tier\nCrows,4") == [("The Crows", 0, 0), ("Crows", 4, 0)]


@pytest.mark.parametrize("mark", ["-", "—", "n/a", "N/A", "#N/A", "?", "none"])
def test_a_mark_for_an_empty_cell_changes_nothing(table, mark):
    table.do(add_faction, "The Crows", tier=2, notes="Ours")
    before = table.campaign
    table.read(f"name,tier,hold,status,notes\nThe Crows,{mark},{mark},{mark},{mark}")
    assert table.campaign == before
    assert f"“{mark}” is taken as empty" in table.said


def test_names_that_look_like_furniture_survive_an_export(table):
    source = Playing()
    for name in ("Total", "Underworld", "Tier", "Gang", "---", "Crows", "The Crows"):
        source.do(add_faction, name, notes="-")
    table.read(factions_csv(source.campaign))
    assert table.campaign.factions == source.campaign.factions


@pytest.mark.parametrize("words", ["Zoë", "£5 Club", "Café Noir", "à la"])
def test_short_windows_files_stay_right_and_their_encoding_is_named(table, words):
    assert table.read(f"name,tier\n{words},1".encode("cp1252")) == [(words, 1, 0)]
    assert table.addition.files[0].assumed == "cp1252"


def test_another_encoding_can_be_set(table):
    assert table.read("name\nČerní úhoři".encode("cp1250"), "cp1250")[0][0] == "Černí úhoři"
    assert table.addition.files[0].assumed == ""
    broken = "name\nLes Fléaux\n".encode() + b"Caf\xe9"
    assert read_import(Pasted(broken)).files[0].assumed
    assert [one[0] for one in table.read(broken, "utf-8")[1:]] == ["Les Fléaux", "Caf\ufffd"]
    with pytest.raises(CampaignError, match="“rot13” is no encoding"):
        table.read(broken, "rot13")


def test_people_join_their_factions_and_their_prose_is_the_gms(table):
    table.do(add_faction, "The Crows")
    people = [
        ["Name", "Faction", "Role", "Status", "Notes"],
        ["Pike", "Eel Wives", "Boss", "Alive", "Limps"],
        ["Lys", "Crows", "", "", ""],
        ["Odo", "Rope Guild", "", "", ""],
    ]
    factions = table.read(xlsx({"Who": people, "City": ROWS}))
    assert factions == [("The Crows", 0, 0), *TWO, ("Rope Guild", 0, 0)]
    npcs = table.campaign.npcs.values()
    assert [table.name_of(one.faction) for one in npcs] == ["Eel Wives", "The Crows", "Rope Guild"]
    pike = table.named("Pike")
    assert (pike.notes, pike.known) == ("Limps\nRole: Boss\nStatus: Alive", "")
    table.read("NPC,Role\npike,Exile")
    assert table.named("Pike") == pike.but(notes="Limps\nRole: Exile\nStatus: Alive")
    table.read("name,notes\nLys,Sly")
    assert table.named("Lys").notes == "Sly"
    assert len(table.campaign.factions) == 4


def test_a_row_of_words_that_could_be_headings_is_still_a_row(table):
    table.read("Name,Type,Role\nBazso,NPC,Leader\nLys,Contact,Spy\n\nFaction,Colour,Role\nEels,,")
    assert [one.name for one in table.campaign.npcs.values()] == ["Bazso", "Lys"]
    assert [one.name for one in table.campaign.factions.values()] == ["Eels"]


def test_five_thousand_rows_are_the_limit(table):
    rows = "name,tier\n" + "".join(f"F{number},1\n" for number in range(5000))
    with pytest.raises(CampaignError, match="5,000 rows"):
        table.read(rows + "One more,1")
    assert (
        len(read_import(Pasted(rows.encode())).move(table).arguments.deliveries[0].arrivals) == 5000
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (HEAD + "Eel Wives,1,(2)", "row 2: the status is"),
        (HEAD + "Eel Wives,1,+1 (hostile)", "row 2: the status is"),
        (xlsx({"City": [ROWS[0], ["Eel Wives", 9]]}), "sheet “City”, row 2: the tier is “9”"),
        ("Name,Class,Level,HP\nBob,Bard,3,20", "a table of something else.*“Class”.*Moondice imp"),
        (xlsx({"City": ROWS})[:-40], "damaged workbook"),
        (zipped({"word/document.xml": "<p/>"}), "a document"),
        ('{"schema_version": 3, "attribs": []}', "Roll20.*Moondice imports"),
        ('{"hp": 3}\n{"hp": 4}', "another tool, with the keys “hp”"),
        ("<!doctype html><p>Hello", "a web page"),
        ("Dear diary", "plain text"),
    ],
    ids=range(10),
)
def test_a_refusal_says_what_is_wrong_or_what_the_file_looks_like(table, data, message):
    with pytest.raises(CampaignError, match=message):
        table.read(data)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(table, monkeypatch):
    monkeypatch.setattr("moondice.campaign.exchange.limits.MOST_UNPACKED", 100)
    with pytest.raises(CampaignError, match="MB unpacked"):
        table.read(FORMS["xlsx"])


def test_our_own_json_may_be_larger_than_any_other_file(monkeypatch):
    monkeypatch.setattr("moondice.campaign.exchange.limits.MOST_BYTES", 10)
    ours = b'{\n "moondice": "campaign", "format": 2, "entities": {}}'
    assert read_import(Pasted(ours)).campaign.factions == {}
    with pytest.raises(CampaignError, match="past the limit"):
        read_import(Pasted(ours.replace(b"moondice", b"other")))
