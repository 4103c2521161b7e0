"""Factions as CSV, in the forms in which people save them."""

import csv
import io

import pytest

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.factions import factions_csv
from moondice.campaign.exchange.incoming import read_import
from moondice.rules.core.crew.factions import add_faction
from moondice.rules.variants.quick_start.hold import hold_of
from tests.playing import Playing

CLEAN = 'name,tier,hold,status,notes\nCafé Noir,3,weak,-2,"Owes us, twice; €5"\nHive,0,strong,1,\n'
MEANT = [("Café Noir", 3, "weak", -2, "Owes us, twice; €5"), ("Hive", 0, "strong", 1, "")]


@pytest.fixture
def table(tmp_path):
    class Importing(Playing):
        def read(self, data):
            path = tmp_path / "factions.csv"
            path.write_bytes(data.encode() if isinstance(data, str) else data)
            addition = read_import(path)
            self.report = addition.preview(self)
            self.do(addition.move(self))
            factions = self.campaign.factions.values()
            return [(one.name, one.tier, one.hold, one.status, one.notes) for one in factions]

    return Importing()


def exported(text):
    """With the last column, for what players know, left empty."""
    return text.replace("\n", ",\r\n").replace("notes,", "notes,known", 1).encode("utf-8-sig")


def delimited(by):
    text = io.StringIO()
    csv.writer(text, delimiter=by).writerows(csv.reader(io.StringIO(CLEAN)))
    return text.getvalue()


FORMS = {
    "clean": CLEAN,
    "semicolons": delimited(";"),
    "tabs": delimited("\t"),
    "Excel's sep line": "sep=;\n" + delimited(";"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "a title": "The city; by name, roughly\n,,,,\n" + CLEAN,
    "a title that is a heading": "Faction\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n , ,,,\n"),
    "order and case": (
        'NOTES,Status,Name,hold,TIER\n"Owes us, twice; €5",-2,Café Noir,Weak,3\n,1,Hive,STRONG,0'
    ),
    "stray spaces": (
        " name , tier , hold , status , notes \n"
        ' Café Noir , 3 , weak , - 2 , "Owes us, twice; €5" \n'
        "Hive\xa0,0,strong,1"
    ),
    "as the book writes": CLEAN.replace("3,weak,-2", "III,W,−2").replace("strong,1", "s,+1"),
    "as a spreadsheet writes": CLEAN.replace("3,weak,-2", "3.0,weak,'-2").replace("\n", ",,\n"),
    "worded": CLEAN.replace(",3,", ",Tier iii,"),
    "pasted from a chat": f"```csv\n{CLEAN}```",
    "pasted twice": CLEAN + CLEAN,
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_factions(table, form):
    assert table.read(FORMS[form]) == MEANT


def test_only_the_name_is_required(table):
    assert table.read("Name\nThe Hive") == [("The Hive", 0, "strong", 0, "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,tier\n\nHive,VII", "row 3: the tier is “VII”"),
        ("name,status\nHive,4", "row 2: the status is “4”"),
        ("name,status\nHive,1.5", "row 2: the status is “1.5”"),
        ("name,hold\nHive,firm", "row 2: the hold is “firm”"),
        ("name,tier\nHive,1\n,2", "row 3: it has no name"),
        ("name,tier\nHive,1\nhive,2", "row 3: “Hive” is also in row 2"),
        ("name,notes\nHive,rich, and old", "row 2: it has more cells"),
        ('name,notes\nHive,"rich\nCrows,poor', "row 2: a quotation mark is never closed"),
        ("name,tier,Tier\nHive,1,2", "row 1: two columns give the tier"),
        ("Hive,1,weak", "no header row"),
        ("", "no header row"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0\0\0", "not plain text"),
        ("name\nThe Hi\0ve of bees", "not plain text"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_row_and_cause(table, text, message):
    with pytest.raises(CampaignError, match=message):
        table.read(text)
    assert not table.campaign.factions


def test_importing_again_updates_by_name_and_keeps_what_is_not_given(table):
    table.read(CLEAN)
    assert table.read("name,status,tier,colour\n CAFÉ  noir,+3,,red\nCrows,0,2,") == [
        ("Café Noir", 3, "weak", 3, "Owes us, twice; €5"),
        MEANT[1],
        ("Crows", 2, "strong", 0, ""),
    ]
    assert table.receipt.lines[0].text == "Café Noir: status −2 → +3"
    assert "“colour”" in table.report.left_out[0]


def test_a_row_that_may_be_a_heading_is_pointed_out(table):
    table.read("name,tier\nDockside\nHive,4")
    assert "row 2" in table.report.guessed[0]


def test_it_is_written_with_commas_a_bom_and_plain_integers(table):
    table.read(CLEAN)
    assert factions_csv(table.campaign) == exported(CLEAN)


def test_text_is_no_formula_and_comes_back_unchanged(table):
    names = ["=1+1", "+44", "-x", "@cmd", "'=1+1", "'Tis", 'a "b", c', "月の狼", "name", "#1"]
    source = Playing()
    for name in names:
        source.do(add_faction, name, notes=f"{name}\nand more")
    data = factions_csv(source.campaign)
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert not any(row[column][0] in "=+-@" for row in rows for column in ("name", "notes"))
    table.read(data)
    assert table.campaign.factions == source.campaign.factions


def test_namesakes_go_out_and_come_back_but_one_row_cannot_choose_between_them(table):
    table.do(add_faction, "Crows", tier=1)
    table.do(add_faction, "Crows", tier=2)
    assert [row[1] for row in table.read(factions_csv(table.campaign))] == [1, 2]
    with pytest.raises(CampaignError, match="2 factions called “Crows”"):
        table.read("name,tier\nCrows,3")


def test_hold_is_a_number_in_the_quick_start_edition_alone(table):
    """QS-4"""
    text = "name,tier,hold,status,notes\nCrows,2,10,0,\nHive,4,24,0,\n"
    with pytest.raises(CampaignError, match="weak or strong"):
        table.read(text)
    table.put(table.table.but(variants=("quick-start",)))
    table.read(text)
    assert factions_csv(table.campaign) == exported(text)
    table.read("name,tier,hold\nCrows,2,weak\nHive,3,24")
    assert [hold_of(one) for one in table.campaign.factions.values()] == [10, 24]
    assert [line.text for line in table.receipt.lines] == [
        "Crows: hold stays at 10",
        "Hive: Tier IV → III",
    ]
    with pytest.raises(CampaignError, match="a number from 0"):
        table.read("name,hold\nCrows,-1")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(51 * 1024 * 1024)
    with pytest.raises(CampaignError, match="50 MB"):
        read_import(tmp_path / "huge.csv")


def test_what_players_know_has_a_column_of_its_own(table):
    table.read("Name,Notes,Players know\nHive,Smugglers,Merchants")
    hive = table.campaign.factions["faction-1"]
    assert (hive.notes, hive.known) == ("Smugglers", "Merchants")
    assert factions_csv(table.campaign).endswith(b"Smugglers,Merchants\r\n")
