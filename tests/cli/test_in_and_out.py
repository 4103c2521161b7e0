"""`moondice export`, `import` and `check`."""

import json

import pytest

from moondice.rules.core.clocks.progress import add_clock, tick_clock
from moondice.rules.core.crew.factions import add_faction
from moondice.rules.core.table.edits import edit
from moondice.rules.model.character import Tie
from moondice.rules.model.faction import Npc
from tests.campaign.filing import ALARM, WREN, opened, resist, run_sql, small_file

PORTRAIT = b"\x89PNG a likeness"


@pytest.fixture
def played(tmp_path):
    """It stays open, as it would in the app."""
    with opened(small_file(tmp_path / "crew.moondice")) as campaign:
        campaign.do(add_faction, "The Hive")
        campaign.do(lambda draft: draft.put(Npc(id="npc-4", name="Mylera", faction="faction-1")))
        ties = (Tie(npc="npc-4", role="rival"),)
        campaign.do(edit, WREN, portrait=campaign.put_picture(PORTRAIT), ties=ties)
        campaign.do(edit, "table", evening=1, score_name="The <b>vault</b>")
        campaign.do(add_clock, "Her *debt* & [more](x)", owner=WREN)
        campaign.do(add_clock, "The traitor", visibility="hidden")
        resist(campaign, "4")
        campaign.do(tick_clock, ALARM, 3)
        campaign.undo()
        campaign.do(edit, "table", evening=2, score_name="")
        campaign.do(tick_clock, ALARM, 1)
        yield campaign


@pytest.fixture
def exported(moondice, played, tmp_path):
    def export(name, *options, of=played.path):
        ran = moondice("export", of, tmp_path / name, *options)
        assert ran.status == 0, ran.err
        return tmp_path / name

    return export


def test_export_import_and_export_again_give_the_same_json(moondice, exported, played, tmp_path):
    first, new = exported("first.json"), tmp_path / "new.moondice"
    assert moondice("import", new, first).status == 0
    assert exported("second.json", of=new).read_bytes() == first.read_bytes()
    with opened(new) as copy:
        assert (copy.game.campaign, copy.journal()) == (played.game.campaign, played.journal())
        assert copy.picture(copy.game.character(WREN).portrait) == PORTRAIT
    assert "already exists" in moondice("import", new, first).refusal


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_is_read_as_windows_saves_it(moondice, exported, tmp_path, encoding):
    first, saved = exported("first.json"), tmp_path / "SAVED.JSON"
    saved.write_text(first.read_text("utf-8"), encoding, newline="\r\n")
    assert moondice("import", tmp_path / "new", saved).status == 0
    assert exported("second.json", of=tmp_path / "new").read_bytes() == first.read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"stress": 7', '"stress": -1', "entities.character-1.stress"),
        ('"stress": 7', '"stres": 7', "stres: there is no such key"),
        ('"stress": 7', '"stress": 7, "stress": 1', "given twice"),
        ('"stress": 7', '"stress": NaN', "not a number"),
        ('"stress": 7', '"stress": ' + "9" * 5000, "too many digits"),
        ('"stress": 7', '"stress": 7,,', "line "),
        ('"stress": 7', '"stress": ' + "[" * 100 + "]" * 100, "100 levels"),
        ('"stress": 7', '"stress": ' + "[" * 100_000, "100 levels"),
        ('"name": "Wren"', '"name": "\\ud800"', "character-1"),
        ('"npc-4": {', '"npc-5": {', "“npc-4”, which is missing"),
        ('"clock-1": {', '"dragon-1": {', "dragon-1"),
        ('"format": ', '"format": 99', "newer Moondice"),
        ('"moondice": "campaign"', '"name": "x"', "not a campaign"),
        ('"when": "', '"when": "x', "journal.0.when"),
        ('"portrait": "', '"portrait": "x', "portrait of Wren"),
    ],
    ids=lambda text: text[:24],
)
def test_bad_json_is_refused_and_makes_no_file(moondice, exported, tmp_path, old, new, message):
    source = exported("all.json")
    source.write_text(source.read_text("utf-8").replace(old, new, 1), "utf-8")
    assert message in moondice("import", tmp_path / "new", source).refusal
    assert not (tmp_path / "new").exists()


def test_a_character_moves_with_their_clocks_people_and_portrait(moondice, exported, tmp_path):
    source, other = exported("wren.json", "--character", "wren"), small_file(tmp_path / "other")
    assert set(json.loads(source.read_bytes())["entities"]) == {WREN, "npc-4", "clock-1"}
    assert moondice("import", other, source).status == 0
    assert moondice("import", other, source).status == 0
    with opened(other) as campaign:
        now, wren = campaign.game.campaign, campaign.game.character("character-3")
        assert (wren.name, wren.stress, campaign.picture(wren.portrait)) == ("Wren", 7, PORTRAIT)
        assert list(now.npcs.values()) == [Npc(id=wren.ties[0].npc, name="Mylera")]
        assert [one.owner for one in now.clocks.values()] == [None, "character-3", "character-4"]
        campaign.undo()
        campaign.undo()
        assert (len(campaign.game.campaign.characters), campaign.game.campaign.npcs) == (2, {})
    assert moondice("check", other).status == 0


def test_a_character_arrives_the_same_whatever_the_order_of_the_keys(moondice, tmp_path):
    entities = {
        "clock-10": {"name": "Later", "owner": WREN},
        "clock-9": {"name": "Earlier", "owner": WREN},
        WREN: {"name": "Wren"},
    }
    source, other = tmp_path / "wren.json", small_file(tmp_path / "other")
    source.write_text(json.dumps({"moondice": "character", "format": 1, "entities": entities}))
    assert moondice("import", other, source).out.split()[-4:] == [
        "Earlier",
        "New",
        "clock:",
        "Later",
    ]


def test_a_recap_has_no_secrets_unless_asked_and_nothing_undone(exported):
    public = exported("recap.md").read_text("utf-8")
    assert "Wren: stress 5 → 7" in public
    assert "traitor" not in public
    assert "0 → 3" not in public
    assert "traitor" in exported("secrets.md", "--secrets").read_text("utf-8")


def test_a_recap_of_one_evening(exported):
    second = exported("recap.md", "--evening", 2).read_text("utf-8")
    assert "## Evening 2" in second
    assert "- Alarm: 0 → 1 of 4" in second
    assert "resists" not in second


def test_a_recap_shows_markup_literally(exported, qapp):
    from PySide6.QtGui import QTextDocument

    shown = QTextDocument()
    shown.setMarkdown(exported("recap.md").read_text("utf-8"))
    assert "Her *debt* & [more](x)" in shown.toPlainText()
    assert "The <b>vault</b>" in shown.toPlainText()


def test_a_bad_row_imports_nothing_and_a_good_file_is_one_step(moondice, tmp_path):
    path, source = small_file(tmp_path / "crew.moondice"), tmp_path / "city.csv"
    source.write_text("name,tier\nHive,4\nCrows,two")
    assert "city.csv, row 3" in moondice("import", path, source).refusal
    source.write_text("name,tier\nHive,4\nCrows,2")
    assert "2 new factions" in moondice("import", path, source).out
    assert "already" in moondice("import", path, source).out
    with opened(path) as campaign:
        campaign.undo()
        assert (campaign.game.campaign.factions, campaign.undo_title) == ({}, "")


def test_a_pack_is_added_in_any_encoding_as_one_step(moondice, tmp_path):
    path, source = small_file(tmp_path / "crew.moondice"), tmp_path / "ours.toml"
    source.write_text('name = "Café"\n[[items]]\nname = "Épée"\n', "utf-16", newline="\r\n")
    assert "Café" in moondice("import", path, source).out
    with opened(path) as campaign:
        assert campaign.game.campaign.packs["pack-1"].items[0].name == "Épée"
        campaign.undo()
        assert not campaign.game.campaign.packs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('name = "Ours"\nitems = = 1', "line 2"),
        ('name = "Ours"\n[[items]]\nname = "Rope"\nload = -1', "load"),
        ("a = " + "[" * 101 + "]" * 101, "100 levels"),
        ("a = " + "[" * 100_000, "100 levels"),
        ("a." * 100_000 + "a = 1", "100 levels"),
    ],
    ids=["syntax", "value", "nested", "endless", "dotted"],
)
def test_a_bad_pack_is_refused_with_its_file_and_place(moondice, tmp_path, text, message):
    (tmp_path / "ours.toml").write_text(text)
    refusal = moondice("import", small_file(tmp_path / "crew"), tmp_path / "ours.toml").refusal
    assert "ours.toml" in refusal
    assert message in refusal


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["out.docx"], ".json, .csv, .md, .pdf or .png"),
        (["no/such/out.csv"], "no folder"),
        (["out.csv", "--secrets"], "--secrets goes only with"),
        (["out.md", "--evening", "9" * 30], "nothing for evening"),
        (["out.md", "--evening", "3"], "Its last is evening 2"),
        (["out.json", "--character", ""], "The campaign has Wren and Brack"),
        (["out.json", "--character", "Nobody"], "Wren and Brack"),
    ],
)
def test_a_bad_export_is_refused(moondice, played, tmp_path, words, message):
    assert message in moondice("export", played.path, tmp_path / words[0], *words[1:]).refusal
    assert not (tmp_path / words[0]).exists()


@pytest.mark.parametrize("suffix", [".md", ".csv", ".json", ".pdf", ".png"])
def test_an_export_replaces_a_file_only_by_force(moondice, tmp_path, suffix, qapp):
    path, notes = small_file(tmp_path / "crew.moondice"), tmp_path / f"notes{suffix}"
    notes.write_bytes(b"The GM's own")
    assert "--force" in moondice("export", path, notes).refusal
    assert notes.read_bytes() == b"The GM's own"
    assert moondice("export", path, notes, "--force").status == 0
    assert notes.read_bytes() != b"The GM's own"


def test_an_export_never_replaces_a_campaign(moondice, tmp_path):
    path = small_file(tmp_path / "crew.json")
    assert "is a campaign" in moondice("export", path, path).refusal
    assert "is a campaign" in moondice("export", path, path, "--force").refusal
    assert moondice("check", path).status == 0


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("DELETE FROM entities WHERE id = 'npc-4'", "“npc-4”, which is missing"),
        ("UPDATE journal SET receipt = '{' WHERE id = 2", "journal entry 2"),
        ("UPDATE changes SET before = '[]' WHERE entity = 'clock-1'", "“clock-1”"),
        ("UPDATE pictures SET data = x'00'", "portrait of Wren"),
        ("DROP TABLE changes", "missing or garbled"),
    ],
)
def test_check_finds_a_fault_and_names_the_backup(moondice, played, sql, message):
    assert "is whole: 2 characters, 1 faction, 3 clocks" in moondice("check", played.path).out
    played.close()
    run_sql(played.path, sql)
    refusal = moondice("check", played.path).refusal
    assert message in refusal
    assert refusal.endswith(".zip")


def test_a_missing_file_is_named_and_not_made(moondice, tmp_path):
    assert "no campaign at" in moondice("check", tmp_path / "none").refusal
    assert "cannot be read" in moondice("import", tmp_path / "none", tmp_path / "a.csv").refusal
    assert not list(tmp_path.iterdir())


def test_one_character_is_exported_with_secrets_only_when_asked(played, exported):
    played.do(edit, WREN, notes="Informer", hacks={"beast": {"secret": True, "cost": "Voice"}})
    played.do(edit, "npc-4", known="Collects art", notes="Limps", secrets="Poisoner")
    played.do(add_clock, "Betrayal", visibility="hidden", owner=WREN)
    public = exported("public.json", "--character", "Wren").read_text("utf-8")
    whole = exported("whole.json", "--character", "Wren", "--secrets").read_text("utf-8")
    assert "Collects art" in public
    for word in ("Informer", "beast", "Voice", "Limps", "Poisoner", "Betrayal"):
        assert (word in public, word in whole) == (False, True)
