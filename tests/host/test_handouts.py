"""Pictures and letters, from the file that is dropped to what the players are given."""

import io
import random
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin

from moondice.campaign.exchange.incoming import read_import
from moondice.campaign.exchange.whole import campaign_json
from moondice.campaign.storage.snapshot import snapshot
from moondice.devices.photos.shrinking import shrunk
from moondice.host.search import everything, matching
from moondice.rules.core.table import handouts
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.rolling import open_roll
from moondice.rules.errors import RuleError
from moondice.rules.model.handout import Framing

DICE = Path(str(files("moondice_resources"))) / "photos" / "prowl.jpg"
MAP, WREN = "handout-1", "character-1"


@pytest.fixture(autouse=True)
def screen(table):
    table.host.screen.up = True
    return table.host.screen


def drop(table, *paths):
    table.host.handouts.take(paths)
    wait(table)


def wait(table):
    table.run_until(lambda: not (table.host.handouts.busy or table.host.photos.busy))


def click(table, words):
    dict(table.notices[-1].actions)[words]()
    wait(table)


def test_a_picture_is_kept_upright_small_and_with_nothing_but_its_pixels(tmp_path):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x0112], exif[0x010F] = 6, "Telltale"  # to be turned clockwise; the camera's maker
    text.add_text("Comment", "Telltale")
    photo = Image.new("RGB", (3000, 300), "blue")
    photo.paste("red", (0, 0, 1500, 300))
    photo.save(tmp_path / "a.jpg", exif=exif, comment="Telltale", icc_profile=b"Telltale")
    photo.save(tmp_path / "a.png", exif=exif, pnginfo=text)
    for name in ("a.jpg", "a.png"):
        data = shrunk(tmp_path / name)
        kept = Image.open(io.BytesIO(data))
        assert kept.size == (240, 2400) and b"Telltale" not in data and not kept.getexif()
        assert kept.getpixel((120, 100)) == pytest.approx((255, 0, 0), abs=4)
    noise = Image.frombytes("RGB", (1200, 1000), random.Random(1).randbytes(3_600_000))
    noise.save(tmp_path / "noise.bmp")
    assert len(shrunk(tmp_path / "noise.bmp")) <= 600_000


def test_bad_pictures_are_named_and_the_good_one_among_them_is_kept(table, tmp_path):
    (tmp_path / "words.jpg").write_text("no picture")
    (tmp_path / "half.jpg").write_bytes(DICE.read_bytes()[:9000])
    Image.new("1", (11_000, 11_000)).save(tmp_path / "vast.png")
    with (tmp_path / "heavy.jpg").open("wb") as heavy:
        heavy.truncate(50_000_001)
    before = table.game.campaign
    causes = {"words.jpg": "not a picture", "half.jpg": "damaged", "vast.png": "120 megapixels"}
    for name, cause in (causes | {"heavy.jpg": "50 MB", "gone.png": "does not exist"}).items():
        drop(table, tmp_path / name)
        told = table.notices[-1]
        assert told.bad and name in told.text and cause in told.text
    assert table.game.campaign == before
    drop(table, tmp_path / "words.jpg", DICE)
    assert table.named("prowl").picture and "words.jpg" in table.notices[-1].text


def test_with_no_roll_open_even_a_photo_of_dice_is_a_handout_until_the_gm_says(table, screen):
    drop(table, DICE)
    assert table.named("prowl") and not table.host.dice.dice and screen.view().handout is None
    click(table, "Read it as dice")
    assert len(table.host.dice.dice) == 4
    assert "prowl" not in [one.name for one in table.game.campaign.handouts.values()]


def test_with_a_roll_open_it_is_dice_and_the_gm_is_told_and_can_take_that_back(table, screen):
    table.do(open_roll, "action", who=WREN, trait="prowl")
    drop(table, DICE)
    assert table.game.campaign.roll.throw and "read as dice" in table.notices[-1].text
    click(table, "Show it as a handout instead")
    assert table.game.campaign.roll.throw is None
    view = screen.view()
    assert view.handout.data == shrunk(DICE) and view.roll and view.clocks


def test_players_get_only_the_shown_pins_in_view_and_every_change_is_undone(table, screen):
    def pins():
        return [pin.name for pin in screen.view().handout.pins]

    start = table.game.campaign
    screen.put_up("crew")
    screen.put_up(MAP)
    assert pins() == ["The river door", "The practice hall", "The vault"]
    table.do(handouts.add_pin, MAP, "A body", 0.8, 0.2)
    table.do(handouts.frame_picture, MAP, Framing.near(1, 0, 2))
    assert pins() == ["The vault"]
    table.do(handouts.show_pin, MAP, len(start.handouts[MAP].pins), True)
    assert pins() == ["The vault", "A body"]
    with pytest.raises(RuleError, match="no longer"):
        table.do(handouts.remove_pin, MAP, 99)
    screen.put_up("handout-2")
    assert screen.view().handout.text and not table.game.campaign.handouts[MAP].shown
    for _ in range(5):
        table.host.authority.undo()
    assert table.game.campaign == start and screen.view().handout is None


def test_handouts_are_exported_and_imported(table, screen, tmp_path):
    drop(table, DICE)
    click(table, "Show the players")
    table.do(handouts.frame_picture, MAP, Framing.near(0.3, 0.4, 1.953))
    with closing(table.host.authority.campaign.snapshot()) as copy:
        (tmp_path / "out.json").write_bytes(campaign_json(copy))
    read_import(tmp_path / "out.json").create(tmp_path / "again.moondice")
    with snapshot(tmp_path / "again.moondice") as again:
        assert again.campaign().handouts == table.game.campaign.handouts
        assert again.picture(table.named("prowl").picture) == screen.view().handout.data


def test_the_search_finds_a_handout_and_offers_to_show_it(table):
    found = matching(everything(table.host, {}), "cellars")
    assert [one.title for one in found if one.kind in ("handout", "second screen")] == [
        "The school’s cellars",
        "Show The school’s cellars",
    ]


def test_the_factions_standing_leaves_out_those_not_yet_met(table, screen):
    friend, enemy, unmet, *_ = table.game.campaign.factions.values()
    for faction in table.game.campaign.factions:
        table.do(edit, faction, status={friend.id: 2, enemy.id: -3}.get(faction, 0))
    table.do(edit, unmet.id, status=-3, hidden=True)
    screen.put_up("factions")
    poster = screen.view().poster
    (friends,), (enemies,) = poster.columns[:2]
    assert friends.heading.endswith("+2") and [e.text for e in friends.entries] == [friend.name]
    assert enemies.heading.endswith("−3") and [e.text for e in enemies.entries] == [enemy.name]
    assert unmet.name not in repr(poster)
