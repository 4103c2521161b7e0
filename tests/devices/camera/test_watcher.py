"""The watcher and the real reader, on filmed tables."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from moondice.devices.camera import motion
from moondice.devices.camera.agreement import consensus
from moondice.devices.camera.watcher import Watcher
from moondice.devices.photos.reader_bridge import in_table_order, make_reader
from moondice_vision.scan import Scan, SeenDie
from tests.devices.camera.studio import OTHER_SPOTS, SKIN, SPOTS, Film, flickering, laid, resampled


def faces(dice):
    return " ".join(f"{'m' * die.moon}{die.value}" for die in in_table_order(dice))


@pytest.fixture(scope="module")
def reader():
    return make_reader(None)


@pytest.fixture
def sightings(reader):
    """Plays a film, skipping frames as the camera does. Frames are numbered as at 30 a second,
    and `cues` maps them to method names."""

    def play(film, cues=(), fps=30, flicker=None):
        watcher, seen, due = Watcher(reader.read), [], 0
        for now, picture in resampled(film.frames, fps):
            if (number := round(30 * now)) in cues:
                getattr(watcher, cues[number])()
            if now >= due:
                if sighting := watcher.see(flicker(picture, now) if flicker else picture, now):
                    seen.append((number, sighting))
                due = now + watcher.pause
        return seen

    return play


@pytest.fixture
def throws(sightings):
    """What was announced, having checked that each came within 0.4 s of its dice stopping."""

    def play(film, cues=(), **camera):
        seen = sightings(film, cues, **camera)
        said = [faces(sighting.scan.dice) for _, sighting in seen]
        assert len(seen) == len(film.stops), said
        for (number, _), stop in zip(seen, film.stops, strict=True):
            assert 0 <= number - stop <= 12
        return said

    return play


def lying(text="6 4 m5", **how):
    """Dice that lay there before the camera came on."""
    return Film(laid(text), **how).wait(9)


def empty(**how):
    return Film(**how).wait(9)


def test_a_throw_is_announced_once_however_long_it_lies(throws):
    assert throws(empty().throw("6 4 m5").wait(90)) == ["6 4 m5"]


def test_the_same_values_thrown_again_to_the_same_places_are_a_new_throw(throws):
    film = empty().throw("3 m3").wait().take(1, 0).withdraw().wait(9).throw("3 m3").wait()
    assert throws(film) == ["3 m3", "3 m3"]


def test_the_same_values_thrown_at_once_from_a_hand_still_in_view_are_a_new_throw(throws):
    film = lying("3 2").take(1, 0).reach(20, 260, 2).throw("3 2", OTHER_SPOTS).withdraw().wait(9)
    assert throws(film) == ["3 2"]


def test_a_passing_hand_is_no_throw(throws):
    assert throws(lying().reach(330, 110, 8).reach(200, 170).withdraw(8).wait()) == []


@pytest.mark.parametrize("frames", [14, 85])
def test_a_hand_that_rests_on_the_dice_is_no_throw(throws, frames):
    assert throws(lying().reach(220, 160).wait(frames).withdraw().wait()) == []


UNSEEN_HANDS = {
    "with a shadow": {"cloth": (115, 145, 200)},
    "without": {"cloth": SKIN, "shadow": False, "plain": True},
}


@pytest.mark.parametrize("table", UNSEEN_HANDS.values(), ids=UNSEEN_HANDS)
def test_a_hand_of_the_tables_colour_that_rests_on_the_dice_is_no_throw(throws, table):
    assert throws(lying(**table).reach(220, 160).wait().withdraw().wait()) == []


@pytest.mark.parametrize("table", UNSEEN_HANDS.values(), ids=UNSEEN_HANDS)
@pytest.mark.parametrize(
    "deed",
    [
        lambda film: film.reach(240, 26).wait(),
        lambda film: film.take(0).reach(100, 240, 8).put("6"),
        lambda film: film.take(0).reach(120, 60, 2).put("2"),
        lambda film: film.reach(200, 180).put("3"),
    ],
    ids=["half hides", "carries", "tips over", "puts down"],
)
def test_a_hand_of_the_tables_colour_never_gives_a_sure_throw(sightings, table, deed):
    film = deed(lying("6", **table)).withdraw().wait()
    assert not any(sighting.scan.sure for _, sighting in sightings(film))


def test_the_same_dice_thrown_again_on_a_table_of_the_hands_colour_are_sure(sightings):
    film = lying("3 2", **UNSEEN_HANDS["without"]).take(1, 0).withdraw().wait(9)
    ((_, sighting),) = sightings(film.throw("3 2", OTHER_SPOTS, frames=12).wait())
    assert (faces(sighting.scan.dice), sighting.scan.sure) == ("3 2", True)


CAMERAS = {
    "10 fps": {"fps": 10},
    "15 fps": {"fps": 15},
    "60 fps": {"fps": 60},
    "beat": {"flicker": partial(flickering, bands=0, beat=10.3)},
    "bands": {"flicker": flickering},
    "bands at 10 fps": {"flicker": flickering, "fps": 10},
    "upright bands": {"flicker": lambda p, now: cv2.transpose(flickering(cv2.transpose(p), now))},
}


@pytest.mark.parametrize("camera", CAMERAS.values(), ids=CAMERAS)
def test_at_any_rate_and_in_any_flicker_a_throw_is_in_time_and_a_hand_is_none(throws, camera):
    film = empty().throw("6 m5").spin(0, 9, 6).wait().reach(300, 110, 6).withdraw().wait(9)
    assert throws(film, **camera) == ["6 m5"]


@pytest.mark.parametrize(
    "table", [{"drift": 12}, {"cloth": (228, 232, 235)}], ids=["held", "white"]
)
def test_bands_hold_up_neither_a_hand_held_camera_nor_one_over_a_white_tray(throws, table):
    assert throws(empty(**table).throw("2 r5").wait(), flicker=flickering) == ["5 2"]


def test_a_hand_that_hides_half_a_die_is_no_throw(throws):
    assert throws(lying("6").reach(240, 26).wait().withdraw().wait()) == []


def test_a_nudge_is_no_throw(throws):
    assert throws(lying().slide(0, 45, 10).wait(9).slide(2, -6, 5).wait()) == []


def test_dice_gathered_up_one_by_one_are_no_throw(throws):
    film = lying().take(0).withdraw().wait(9).take(0).wait(9).take(0).withdraw().wait()
    assert throws(film) == []


def test_a_die_carried_across_the_table_is_no_throw(throws):
    film = lying().take(1).reach(60, 240, 14).put("4").withdraw().wait()
    assert throws(film) == []


def test_a_die_tipped_over_by_a_hand_is_no_throw(throws):
    assert throws(lying().take(0).reach(120, 60, 2).put("2").withdraw().wait()) == []


def test_a_die_shown_on_an_open_palm_is_no_throw(throws):
    film = empty()
    film.held = ["5"]
    assert throws(film.reach(200, 150).wait(20).withdraw().wait(9)) == []


@pytest.mark.parametrize(("leap", "plain"), [((9, -6), True), ((-60, 40), False)])
def test_a_jolt_of_the_camera_is_no_throw(throws, leap, plain):
    film = lying(plain=plain)
    film.aim += leap
    assert throws(film.wait()) == []


def test_the_lamp_going_off_and_on_is_no_throw(throws):
    film = lying()
    for exposure in (0.08, 1.0):
        film.exposure = np.full(3, exposure)
        film.wait()
    assert throws(film) == []


@pytest.mark.parametrize(("degrees", "blur"), [(50, 9), (5, 1)], ids=["fast", "slow"])
def test_there_is_no_reading_while_one_die_spins(throws, degrees, blur):
    assert throws(empty().throw("6 4 m5").spin(1, 25, degrees, blur).wait()) == ["6 4 m5"]


@pytest.mark.parametrize("plain", [False, True])
def test_a_hand_held_camera_does_not_hold_a_reading_up(throws, plain):
    assert throws(empty(drift=12, plain=plain).throw("2 1 m6").wait(30)) == ["2 1 m6"]


def test_a_hand_that_moves_elsewhere_does_not_hold_a_reading_up(throws):
    film = empty().reach(30, 250).throw("5 1")
    for _ in range(2):
        film.reach(60, 230, 4).reach(30, 250, 4)
    assert throws(film) == ["5 1"]


def test_a_flickering_screen_in_view_is_soon_ignored(throws, monkeypatch):
    monkeypatch.setattr(motion, "_RESTLESS_AFTER", 1.6)
    film = empty().wait(55).throw("5 1").wait()
    for number, picture in enumerate(film.frames):
        cv2.rectangle(picture, (300, 230), (330, 250), (number * 97 % 256,) * 3, -1)
    assert throws(film) == ["5 1"]


def test_dice_left_lying_are_not_part_of_the_next_throw(sightings):
    """A die thrown after the others comes alone, for the tray to add."""
    film = lying("1").throw("6 4", SPOTS[1:]).wait().throw("2", SPOTS[3:]).wait()
    seen = [(faces(s.scan.dice), sorted(s.others)) for _, s in sightings(film)]
    assert seen == [("6 4", []), ("2", [4, 6])]


def test_dice_from_under_a_cup_are_a_throw(sightings):
    film = empty().reach(200, 150).put("6").wait(6).withdraw().wait()
    assert [faces(s.scan.dice) for _, s in sightings(film)] == ["6"]


def test_a_picture_that_begins_in_mid_throw_gives_all_its_dice(throws):
    assert throws(Film(laid("6")).throw("4", SPOTS[1:]).wait()) == ["6 4"]


def test_read_now_gives_every_die_in_view_once(sightings):
    ((number, sighting),) = sightings(lying().wait(), {10: "read_now"})
    assert (number, faces(sighting.scan.dice), sighting.cause) == (10, "6 4 m5", "asked")


@pytest.mark.parametrize("when", [8, 30], ids=["early", "late"])
def test_a_trigger_and_the_throw_that_it_tells_of_give_one_reading(throws, when):
    assert throws(empty().throw("6 4").wait(85), {when: "expect"}) == ["6 4"]


def test_a_trigger_with_no_throw_offers_what_lies_there_as_unsure(sightings):
    ((_, sighting),) = sightings(lying().wait(70), {9: "expect"})
    assert (faces(sighting.scan.dice), sighting.scan.sure) == ("6 4 m5", False)


def test_a_still_table_is_not_read_again_and_most_of_its_frames_are_skipped(reader):
    reads = []
    watcher = Watcher(lambda picture: reads.append(1) or reader.read(picture))
    for number, picture in enumerate(lying().wait(50).frames):
        watcher.see(picture, number / 30)
    assert len(reads) == 1
    assert watcher.pause > 3 / 30


def test_frames_that_disagree_make_an_unsure_die():
    six = SeenDie(6, "black", moon=False, sure=True, box=(0, 0, 40, 40))
    five, vague = replace(six, value=5), replace(six, value=5, sure=False)

    def agreed(*dice):
        scan = consensus([Scan((die,), die.sure) if die else Scan((), True) for die in dice])
        return [die.value for die in scan.dice], scan.sure

    assert agreed(six, vague, six) == ([6], True)
    assert agreed(six, five, six) == ([6], False)
    assert agreed(None, six, None) == ([], False)
    guess = replace(six, sure=False, readable=False)
    assert agreed(guess, vague, guess) == ([5], False)
    assert agreed(guess, None, guess) == ([6], False)
