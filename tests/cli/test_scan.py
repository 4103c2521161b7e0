import json
import shutil
from importlib.resources import files
from pathlib import Path

import pytest
from PIL import Image

from moondice.cli import scan
from tests.devices.camera.studio import Film, laid, resampled
from tests.devices.odd_faces import misread

PHOTOS = Path(str(files("moondice_resources") / "photos"))
RENDERED = Path(__file__).parents[1] / "devices/camera/three-throws.mp4"
CLIPS = Path(__file__).parents[3] / "shared/photos/clips"


def lines(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def faces(line):
    return sorted(f"{'m' * (die['kind'] == 'moon')}{die['value']}" for die in line["dice"])


def test_a_bad_file_is_reported_and_the_rest_go_on(moondice, tmp_path):
    (tmp_path / "notes.jpg").write_text("no picture")
    photos = PHOTOS / "prowl.jpg", tmp_path / "notes.jpg", PHOTOS / "empty.jpg"
    ran = moondice("scan", *photos, "--json")
    assert [(line["source"], faces(line)) for line in lines(ran)] == [
        (str(photos[0]), ["4", "5", "m3", "m6"]),
        (str(photos[2]), []),
    ]
    (complaint,) = ran.err.splitlines()
    assert (ran.status, "notes.jpg is not a picture" in complaint) == (1, True)


def test_many_files_are_answered_in_the_order_given(moondice, tmp_path):
    """Photos are read ahead on other threads, and the small ones are done first."""
    Image.new("RGB", (60, 40)).save(small := tmp_path / "small.png")
    clip = Film().wait(3).save(tmp_path / "a.avi")
    said = {PHOTOS / "critical.jpg": "6 6 2", small: "no dice", clip: "no throw"}
    said[PHOTOS / "prowl.jpg"] = "5 4 m6 m3"
    given = [*said, small, *said]
    assert moondice("scan", *given).out.splitlines() == [f"{path}: {said[path]}" for path in given]


def test_a_rendered_clip_gives_its_three_throws_of_black_and_silver_dice(moondice, tmp_path):
    clip = shutil.copy(RENDERED, tmp_path / "würfel 骰子 %02d.mp4")
    ran = moondice("scan", clip, "--json", "--annotate", tmp_path / "seen")
    throws = lines(ran)
    assert list(map(faces, throws)) == [["4", "6", "m5"]] * 2 + [["1", "2", "3", "m2", "m6"]]
    # Each throw is 10 bare frames, 14 of tumbling and 18 at rest.
    assert all(0 <= line["frame"] - (42 * n + 24) <= 12 for n, line in enumerate(throws))
    assert [Image.open(path).size for path in (tmp_path / "seen").iterdir()] == [(480, 360)] * 3


@pytest.mark.skipif(not CLIPS.is_dir(), reason="the real clips in ../shared/photos are absent")
@pytest.mark.parametrize(
    "name", ["five-red-a", "five-red-b", "handheld-wood", "handheld-translucent"]
)
def test_a_real_clip_gives_its_one_throw_rightly_and_in_time(moondice, name):
    labels = map(json.loads, (CLIPS / "labels.jsonl").read_text().splitlines())
    (truth,) = next(label["throws"] for label in labels if label["clip"] == f"{name}.mp4")
    throw = moondice("scan", CLIPS / f"{name}.mp4", "--json").json
    assert sorted(die["value"] for die in throw["dice"]) == sorted(
        d["value"] for d in truth["dice"]
    )
    assert truth["still_from"] <= throw["frame"] <= truth["still_from"] + 12
    if all(die["colour"] == "other" for die in truth["dice"]):
        assert {die["kind"] for die in throw["dice"]} == {"ordinary"}


@pytest.mark.parametrize("fps", [10, 60])
def test_a_video_is_timed_by_its_own_rate(moondice, tmp_path, fps):
    film = Film().wait(12).throw("6 m4").wait(15)
    film.frames = [picture for _, picture in resampled(film.frames, fps)]
    throw = moondice("scan", film.save(tmp_path / "a.mp4", fps, "mp4v"), "--json").json
    assert (faces(throw), throw["sure"]) == (["6", "m4"], True)
    assert 0.15 < throw["frame"] / fps - film.stops[0] / 30 <= 0.4


@pytest.mark.parametrize("save", [Film.photograph, Film.save], ids=["photo", "video"])
@pytest.mark.parametrize(
    ("option", "value", "sure"), [("", 6, False), ("--logo 6", 6, True), ("--logo 1", 1, True)]
)
def test_a_logo_is_an_unsure_six_until_the_option_says(
    moondice, tmp_path, monkeypatch, save, option, value, sure
):
    misread(monkeypatch, logo=5)
    name = "a.avi" if save is Film.save else "a.png"
    path = save(Film().wait(9).throw("5 3").wait(), tmp_path / name)
    ran = moondice("scan", path, "--json", *option.split())
    dice = {die["face"]: (die["value"], die["sure"]) for die in ran.json["dice"]}
    assert (dice, ran.json["sure"]) == ({"logo": (value, sure), "pips": (3, True)}, sure)
    assert ("--logo" in ran.err) != sure
    if save is Film.photograph:
        judged = moondice("roll", "--photo", path, "--json", *option.split()).json
        assert (judged["choices"][0]["value"], judged["sure"]) == (max(value, 3), sure)


def test_a_logo_is_a_six_or_a_one(moondice):
    assert "--logo" in moondice("scan", PHOTOS / "prowl.jpg", "--logo", "3").refusal


def test_a_cube_that_cannot_be_read_is_listed_and_makes_the_reading_unsure(moondice, monkeypatch):
    misread(monkeypatch, unreadable=2)
    photo = PHOTOS / "critical.jpg"
    assert moondice("scan", photo).out == f"{photo}: 6 6 ? (unsure)\n"
    dice = moondice("scan", photo, "--json").json["dice"]
    assert sorted(die["readable"] for die in dice) == [False, True, True]
    assert "1 die could not be read" in moondice("roll", "--photo", photo).err


def test_dice_that_lie_from_the_first_frame_are_no_throw(moondice, tmp_path):
    clip = Film(laid("6 4")).wait().save(tmp_path / "lying.avi")
    assert moondice("scan", clip).out == f"{clip}: no throw\n"


def test_a_clip_that_ends_too_soon_to_confirm_its_throw_gives_it_as_unsure(moondice, tmp_path):
    clip = Film().wait(9).throw("6 m4").wait(5).save(tmp_path / "short.avi")
    assert moondice("scan", clip).out == f"{clip}, frame 20: 6 m4 (unsure)\n"


@pytest.mark.parametrize("suffix", ["mp4", "avi", "mkv"])
def test_a_truncated_video_is_refused(moondice, tmp_path, suffix):
    clip = Film().wait(5).save(tmp_path / f"cut.{suffix}", codec="mp4v")
    clip.write_bytes(clip.read_bytes()[:-400])
    assert "truncated" in moondice("scan", clip).refusal


def test_a_playlist_is_not_followed(moondice, tmp_path):
    shutil.copy(RENDERED, tmp_path / "other.mp4")
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    assert "is not a picture" in moondice("scan", tmp_path / "list.mp4").refusal


def test_a_long_scan_shows_progress_apart_from_its_results(moondice, tmp_path, monkeypatch):
    monkeypatch.setattr(scan, "_LOG_EVERY", 0)
    ran = moondice("scan", PHOTOS / "empty.jpg", Film().wait(3).save(tmp_path / "a.avi"), "--json")
    assert "Reading file 2 of 2, frame 3 of 3" in ran.err
    assert len(lines(ran)) == 1


def test_annotating_into_the_photos_own_folder_overwrites_nothing(moondice, tmp_path):
    photo = Path(shutil.copy(PHOTOS / "critical.jpg", tmp_path))
    ran = moondice("scan", photo, photo, "--annotate", tmp_path)
    assert ran.out == f"{photo}: 6 6 2\n" * 2
    assert photo.read_bytes() == (PHOTOS / "critical.jpg").read_bytes()
    assert len(list(tmp_path.glob("*.seen.jpg"))) == 2
