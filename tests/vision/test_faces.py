"""Numerals, logos, cubes that cannot be read, and things that only look like dice."""

import cv2
import numpy as np
import pytest

from moondice_vision.crops import turn
from moondice_vision.top_face import TopFace
from tests.vision.samples import sample, seen, thrown


@pytest.mark.parametrize("degrees", [35, 90, 180, 250])
def test_numerals_are_read_at_any_turn(reader, degrees):
    matrix = cv2.getRotationMatrix2D((640, 480), degrees, 0.7)
    picture = cv2.warpAffine(
        sample("numerals.jpg"), matrix, (1280, 960), borderMode=cv2.BORDER_REPLICATE
    )
    assert seen(reader.read(picture)) == thrown("numerals.jpg")


def test_pips_and_numerals_are_told_apart_in_one_throw(reader):
    scan = reader.read(np.hstack([sample("critical.jpg"), sample("numerals.jpg")]))
    assert [die.face for die in scan.dice] == ["pips"] * 3 + ["numeral"] * 6
    assert seen(scan) == sorted(thrown("critical.jpg") + thrown("numerals.jpg"))


def test_a_logo_is_an_unsure_six_until_its_value_is_known(reader):
    scan = reader.read(sample("logo.jpg"))
    assert [(die.value, die.sure) for die in scan.dice if die.face == "logo"] == [(6, False)]
    assert not scan.sure
    assert (seen(scan.with_logo(1)), scan.with_logo(1).sure) == (["1", "2", "5", "m3"], True)


def test_a_blank_cube_is_an_unsure_die(reader):
    scan = reader.read(sample("blank.jpg"))
    assert sorted(die.value for die in scan.dice if die.sure) == [1, 3, 4]
    assert [die.sure for die in scan.dice if not die.readable] == [False]
    assert not scan.with_logo(6).sure


def test_dominoes_are_not_dice(reader):
    assert seen(reader.read(sample("dominoes.jpg"))) == ["m5"]


def test_only_the_cubes_of_a_polyhedral_set_are_dice(reader):
    assert seen(reader.read(sample("polyhedra.jpg"))) == ["3", "5"]


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 30, 100, 225])
def test_a_top_face_keeps_its_corners_through_its_encoding(degrees, mirrored):
    def corners(face):
        points = face.middle + np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)]) @ face.axes.T
        return np.array(sorted(points.round(3).tolist()))

    squashed = np.array([[0.4, 0.03], [0.0, 0.26]])
    face = TopFace(np.array([0.02, -0.15]), squashed @ turn(degrees, mirrored))
    assert corners(TopFace.decoded(face.encoded())) == pytest.approx(corners(face), abs=0.002)
