import subprocess
import sys

import cv2
import numpy as np
import pytest

from moondice_vision.annotate import annotate
from moondice_vision.networks import MODELS, ModelError
from moondice_vision.reader import Reader
from tests.vision.samples import LABELS, PHOTOS, lit, photographed, sample, seen, thrown


def around(picture, die, margin):
    x0, y0, x1, y1 = die.box
    return picture[y0 - margin : y1 + margin, x0 - margin : x1 + margin]


def shrunk(picture, scale):
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


@pytest.mark.parametrize("name", LABELS)
def test_each_sample_photo_is_read_exactly_and_surely(reader, name):
    scan = reader.read_file(PHOTOS / name)
    assert seen(scan) == thrown(name)
    assert scan.sure


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        ("100019", "3 6 m2 m3"),
        ("100023", "4 5 m3 m4"),
        ("100026", "4 5 m3 m6"),
        ("100030", "1 5 m4 m5"),
    ],
)
def test_real_black_and_white_dice_are_read_exactly(reader, real_photos, name, dice):
    assert seen(reader.read_file(real_photos / "byler" / f"{name}.jpg")) == dice.split()


@pytest.mark.parametrize("name", ["prowl.jpg", "silver.jpg"])
@pytest.mark.parametrize(
    "lamp",
    [(1, 0.72, 0.4), (0.65, 0.8, 1), (0.1, 0.1, 0.1), (1.8, 1.8, 1.8)],
    ids=["warm", "cool", "dim", "burnt out"],
)
def test_white_and_silver_dice_stay_moon_dice_in_any_light(reader, name, lamp):
    assert seen(reader.read(lit(sample(name), *lamp))) == thrown(name)


@pytest.mark.parametrize("name", ["prowl.jpg", "numerals.jpg"])
@pytest.mark.parametrize(
    "light",
    [((1, 0.55, 0.22), -2, 5), ((0.6, 0.85, 1), 0, 2), ((1, 1, 1), 1.3, 1)],
    ids=["candle", "screen", "glare"],
)
def test_dice_are_read_in_a_gaming_rooms_light(reader, name, light):
    assert seen(reader.read(photographed(shrunk(sample(name), 0.5), *light))) == thrown(name)


def test_colours_are_named(reader):
    assert {die.colour for die in reader.read(sample("prowl.jpg")).dice} == {"black", "white"}
    assert {die.colour for die in reader.read(sample("lamplight.jpg")).dice} == {"other", "white"}


@pytest.mark.parametrize("frame", [(480, 640), (1080, 1920)])
def test_dice_of_twenty_pixels_are_read(reader, frame):
    small = shrunk(sample("prowl.jpg"), 20 / 116)  # the sample's dice have edges of 116 pixels
    down, across = frame[0] - small.shape[0], frame[1] - small.shape[1]
    picture = cv2.copyMakeBorder(small, 99, down - 99, 301, across - 301, cv2.BORDER_REPLICATE)
    assert seen(reader.read(picture)) == thrown("prowl.jpg")


def test_a_die_that_fills_the_frame_is_one_die(reader):
    picture = sample("critical.jpg")
    close_ups = [around(picture, die, 12) for die in reader.read(picture).dice]
    scans = [reader.read(cv2.resize(each, (900, 900))) for each in close_ups]
    assert sorted(seen(scan) for scan in scans) == [["2"], ["6"], ["6"]]


def test_a_crowd_of_fifty_dice_is_read(reader):
    picture = np.tile(shrunk(sample("silver.jpg")[130:830, 180:1000], 0.4), (2, 5, 1))
    assert seen(reader.read(picture)) == sorted(thrown("silver.jpg") * 10)


def spin_the_six(reader, degrees):
    picture = sample("prowl.jpg")
    die = next(die for die in reader.read(picture).dice if die.value == 6)
    patch = around(picture, die, 8)
    middle, size = (patch.shape[1] / 2, patch.shape[0] / 2), patch.shape[1::-1]
    turns = [cv2.getRotationMatrix2D(middle, angle, 1) for angle in range(0, degrees, 6)]
    spun = [cv2.warpAffine(patch, turn, size, borderMode=cv2.BORDER_REFLECT) for turn in turns]
    patch[:] = np.mean(spun, axis=0)
    return reader.read(picture)


def test_a_smeared_die_is_never_vouched_for(reader):
    """A die that still spins shows no pips, and the reader must not guess surely."""
    assert sorted(die.value for die in spin_the_six(reader, 360).dice if die.sure) == [3, 4, 5]


def test_a_smeared_die_that_still_has_corners_is_an_unsure_die(reader):
    scan = spin_the_six(reader, 60)
    assert (len(scan.dice), scan.sure) == (4, False)


def smeared(picture, die, degrees, slide):
    """The picture, had this die turned and slid by so many of its widths during the exposure."""
    width = die.box[2] - die.box[0]
    patch = around(picture, die, width // 2)
    middle, size = (patch.shape[1] // 2, patch.shape[0] // 2), patch.shape[1::-1]
    disc = cv2.circle(np.zeros_like(patch), middle, round(0.65 * width), (1, 1, 1), -1)
    table, moments = np.where(disc, np.median(patch[:8], axis=(0, 1)), patch), []
    for moment in np.linspace(-0.5, 0.5, 24):
        move = cv2.getRotationMatrix2D(middle, degrees * moment, 1)
        move[0, 2] += slide * width * moment
        here, shown = (cv2.warpAffine(each, move, size) for each in (disc, patch))
        moments.append(np.where(here, shown, table))
    patch[:] = np.mean(moments, axis=0)
    return picture


@pytest.mark.parametrize("value", [6, 5], ids=["white", "black"])
@pytest.mark.parametrize(
    "movement", [(90, 0), (345, 0), (20, 0.6)], ids=["turning", "spun round", "sliding"]
)
def test_a_picture_with_a_die_in_motion_is_never_vouched_for(reader, value, movement):
    picture = sample("prowl.jpg")
    moving = next(die for die in reader.read(picture).dice if die.value == value)
    scan = reader.read(smeared(picture, moving, *movement))
    assert sorted(die.value for die in scan.dice if die.sure) == sorted({3, 4, 5, 6} - {value})
    assert not scan.sure


@pytest.mark.parametrize("value", [6, 5], ids=["white", "black"])
def test_a_smeared_die_that_still_has_corners_is_outlined(reader, value):
    picture = sample("prowl.jpg")
    moving = next(die for die in reader.read(picture).dice if die.value == value)
    scan = reader.read(smeared(picture, moving, 20, 0.35))
    (unsure,) = (die for die in scan.dice if not die.sure)
    assert unsure.box == pytest.approx(moving.box, abs=30)


@pytest.mark.parametrize(
    ("name", "values"),
    [("byler/095613.jpg", [2, 2, 3, 4, 6]), ("cup/dark3_220.jpg", [3])],
    ids=["touching another", "in a cup"],
)
def test_a_die_that_is_first_framed_too_wide_is_still_read(reader, real_photos, name, values):
    assert sorted(die.value for die in reader.read_file(real_photos / name).dice) == values


def test_doubt_falls_on_the_one_die_that_is_cut_off(reader):
    """Only the die that needs a second look is marked."""
    picture = sample("silver.jpg")
    leftmost = reader.read(picture).dice[0]
    edge = round(leftmost.box[0] * 0.62 + leftmost.box[2] * 0.38)
    scan = reader.read(picture[:, edge:])
    assert not scan.sure
    assert sum(die.sure for die in scan.dice) == 4


def test_dots_and_writing_are_not_dice(reader):
    picture = sample("empty.jpg")
    for x, shade in ((200, 20), (420, 240)):
        cv2.circle(picture, (x, 250), 30, (shade,) * 3, -1, cv2.LINE_AA)
    for x, numeral in ((300, "3"), (600, "5"), (900, "6")):
        cv2.putText(picture, numeral, (x + 28, 585), cv2.FONT_HERSHEY_SIMPLEX, 2.6, (9, 9, 9), 7)
    assert reader.read(picture).dice == ()


@pytest.mark.parametrize("shape", [(480, 640), (1, 1), (3, 2000), (2000, 3)])
@pytest.mark.parametrize("shade", [0, 255])
def test_blank_frames_of_any_shape_hold_no_dice(reader, shape, shade):
    """Black frames invent nothing."""
    assert reader.read(np.full((*shape, 3), shade, np.uint8)).dice == ()


def test_dice_left_lying_read_the_same_through_sensor_noise(reader):
    """Nothing in the reading may flicker and pass for a new throw."""
    picture, rng = shrunk(sample("prowl.jpg"), 0.5), np.random.default_rng(0)
    frames = [np.clip(picture + rng.normal(0, 5, picture.shape), 0, 255) for _ in range(4)]
    scans = [reader.read(frame.astype(np.uint8)) for frame in frames]
    assert [seen(scan) for scan in scans] == [thrown("prowl.jpg")] * 4
    assert np.ptp([[die.box for die in scan.dice] for scan in scans], axis=0).max() <= 4


def test_a_box_holds_its_die(reader):
    picture = sample("prowl.jpg")
    dice = reader.read(picture).dice
    assert [die.box for die in dice] == sorted(die.box for die in dice)
    shades = {die.moon: np.median(around(picture, die, -20)) for die in dice}
    assert shades[True] > 180
    assert shades[False] < 70


def test_annotation_marks_the_dice_on_a_copy(reader):
    picture = sample("prowl.jpg")
    scan = reader.read(picture)
    changed = (annotate(picture, scan) != picture).any(axis=2)
    assert (picture == sample("prowl.jpg")).all()
    assert all(changed[die.box[3], die.box[0] : die.box[2]].all() for die in scan.dice)
    assert not changed[:100].any()


@pytest.mark.parametrize("content", [None, b"", b"no model"], ids=["missing", "empty", "damaged"])
def test_a_broken_model_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "detector.onnx").write_bytes(content)
    with pytest.raises(ModelError, match=r"detector\.onnx is missing or damaged"):
        Reader(models=tmp_path)


def test_the_models_stay_under_twenty_megabytes():
    assert 0 < sum(path.stat().st_size for path in MODELS.iterdir()) < 20_000_000


def test_scans_and_palettes_load_without_opencv():
    code = "import sys, moondice_vision.palette; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
