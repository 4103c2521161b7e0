"""The PDF, read back with another library, and the PNG."""

import io
import os
import subprocess
import sys
from itertools import product

import pytest
from PIL import Image
from pypdf import PdfReader

from moondice.campaign.create import create_campaign
from moondice.campaign.rulebook import RULEBOOK
from moondice.campaign.sample import sample_campaign
from moondice.rules.content import content, copy_as
from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.crew.cohorts import add_cohort
from moondice.rules.core.crew.factions import add_faction
from moondice.rules.core.crew.npcs import add_npc
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.game import Game
from moondice.rules.model.perk import Perk
from moondice.rules.variants.beast.amok import add_record
from moondice.rules.variants.beast.curse import set_secret
from moondice.rules.variants.beast.options import set_cost
from moondice.rules.variants.house.aliases import give_alias
from moondice.rules.variants.quick_start.scoundrels import set_vice
from moondice.rules.variants.stack.slots import move_harm
from moondice.rules.views.table import players_view
from moondice.ui.printing.documents import sheets_pdf
from moondice.ui.second_screen.png import players_png
from tests.playing import Playing
from tests.werewolves import Moonlit

pytestmark = pytest.mark.usefixtures("qapp")


def printed(game, paper="a4", pictures=lambda key: None, **options):
    return PdfReader(io.BytesIO(sheets_pdf(game, pictures, paper, **options))).pages


def words(pages):
    return "".join("".join(page.extract_text() for page in pages).split())


@pytest.mark.parametrize(
    ("paper", "points", "edition"),
    [("a4", (595, 842), "quick-start"), ("letter", (612, 792), "published")],
)
def test_each_sheet_of_the_sample_has_one_page(paper, points, edition):
    game = Game(sample_campaign(edition), RULEBOOK)
    pages = printed(game, paper)
    titles = [*(one.name for one in game.campaign.characters.values()), game.crew.name]
    titles += ["Factions"] * bool(game.campaign.factions)
    assert len(pages) == len(titles)
    for page, title in zip(pages, titles, strict=True):
        assert words([page]).startswith(title.replace(" ", ""))
        assert (page.mediabox.width, page.mediabox.height) == points


def test_markup_is_printed_as_it_was_typed():
    table, text = Playing(), "<b>Луна</b>&<img src=x>"
    table.add(text, notes=text, abilities=(Perk(name=text, summary=text),))
    table.do(add_faction, text)
    # The title, the notes, an ability twice, the crew's members and the faction.
    assert words(printed(table, secrets=True)).count(text.replace(" ", "")) == 6


def test_long_text_flows_on_and_none_is_lost():
    table = Playing()
    marks = ["".join(letters) + "." for letters in product("fluBQ", repeat=4)]
    table.add(notes=" ".join(marks) + " " + "x" * 500)
    for mark in marks[:16]:
        table.do(add_faction, f"Gang{mark}", notes="A line.\n" * 5)
    pages = printed(table, secrets=True)
    text = words(pages)
    assert len(pages) >= 5
    assert all(mark in text for mark in marks)
    assert all(f"Gang{mark}" in text for mark in marks[:16])
    assert text.count("x") >= 500


def test_secrets_are_printed_only_when_asked_for():
    table = Playing()
    wren = table.add(notes="Informer")
    table.do(edit, "crew", notes="Doomed")
    table.do(add_faction, "Hive", known="Merchants", notes="Wax", secrets="Bees")
    table.do(add_npc, "Djera", faction="faction-1", known="Tall", notes="Limps", secrets="Spy")
    table.do(add_cohort, "Hands")
    table.do(edit, "cohort-1", notes="Restless")
    table.do(add_clock, "Betrayal", visibility="hidden", owner=wren)
    table.do(add_clock, "Takeover", 37, visibility="name only", owner="faction-1")
    public, secret = words(printed(table)), words(printed(table, secrets=True))
    assert all(word in public for word in ("Takeover", "Merchants", "Tall"))
    for word in (
        "Informer",
        "Doomed",
        "Wax",
        "Bees",
        "Limps",
        "Spy",
        "Restless",
        "Betrayal",
        "/37",
    ):
        assert (word in public, word in secret) == (False, True)


def test_a_sheet_follows_the_variants():
    """QS-2, HOUSE-11, STACK-1, STACK-6"""
    table = Playing("quick-start", "friendly-aliases", "harm-stack")
    vigorous = content(table).abilities["Vigorous"]
    who = table.add(abilities=(copy_as(Perk, vigorous),))
    table.do(set_vice, who, 3)
    table.do(give_alias, who, "Sam", "Moth", "drawn to lamps")
    table.do(take_harm, who, 2, "Burnt")
    table.do(move_harm, who, 3, 4)
    text = words(printed(table, only=who)).casefold()
    for part in ("vicerating3d", "fromsam:drawntolamps", "4:−1dburnt3:−1d2:", "freerecovery"):
        assert part in text
    assert "healing" not in text


def test_a_beasts_cost_and_record_are_as_secret_as_it_is():
    """BEAST-12, BEAST-17"""
    table = Moonlit("beast")
    who = table.wolf("temporary")
    table.do(set_cost, who, "Voice")
    table.do(add_record, who, "Marlane")

    def shown(**options):
        texts = words(printed(table, **options)), repr(players_view(table, poster=who).poster)
        return [sum(word in text for word in ("Voice", "Marlane", "Temporary")) for text in texts]

    assert shown() == [3, 3]
    table.do(set_secret, who, True)
    assert (shown(), shown(secrets=True)) == ([0, 0], [3, 0])
    assert "Beast" not in words(printed(table))


def test_one_character_with_their_portrait():
    table, picture = Playing(), io.BytesIO()
    Image.new("RGB", (90, 120), "teal").save(picture, "png")
    table.add("Wren")
    brack = table.add("Brack", portrait="key")
    (page,) = printed(table, pictures={"key": picture.getvalue()}.get, only=brack)
    assert (words([page]).startswith("Brack"), len(page.images)) == (True, 1)


def test_the_picture_shows_what_players_see_and_no_more():
    table = Playing()
    table.add()
    players_png(table)  # Qt smooths large letters a shade differently the first time.
    plain = players_png(table)
    table.do(add_clock, "Betrayal", visibility="hidden")
    assert players_png(table) == plain
    table.do(edit, "clock-1", visibility="shown")
    assert players_png(table) != plain
    assert Image.open(io.BytesIO(plain)).size == (1920, 1080)


def test_the_command_line_prints_with_no_display(tmp_path):
    create_campaign(path := tmp_path / "crew.moondice", sample=True)
    command = [sys.executable, "-m", "moondice", "export", path, tmp_path / "wren.pdf"]
    bare = {**os.environ, "QT_QPA_PLATFORM": "xcb", "DISPLAY": ""}
    ran = subprocess.run([*command, "--character", "Wren"], env=bare, capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert len(PdfReader(tmp_path / "wren.pdf").pages) == 1
