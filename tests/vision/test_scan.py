"""What a logo stands for."""

from dataclasses import replace

import pytest

from moondice_vision.scan import Scan, SeenDie

FOUR = SeenDie(4, "black", moon=False, sure=True, box=(0, 0, 40, 40))
LOGO = replace(FOUR, value=6, sure=False, face="logo", sure_but_for_logo=True)
THROW = Scan((FOUR, LOGO), sure=False, sure_but_for_logo=True)


@pytest.mark.parametrize("value", [6, 1])
def test_a_clear_logo_is_sure_once_its_value_is_known(value):
    scan = THROW.with_logo(value)
    assert [(die.value, die.sure) for die in scan.dice] == [(4, True), (value, True)]
    assert scan.sure


def test_a_logo_stays_an_unsure_six_until_then():
    assert THROW.with_logo(None) == THROW


def test_a_doubtful_logo_takes_the_value_and_stays_unsure():
    scan = Scan((replace(LOGO, sure_but_for_logo=False),), sure=False).with_logo(1)
    assert (scan.dice[0].value, scan.dice[0].sure, scan.sure) == (1, False, False)


def test_the_answer_can_be_changed():
    assert THROW.with_logo(1).with_logo(6) == THROW.with_logo(6)


def test_a_logo_is_only_ever_six_or_one():
    with pytest.raises(ValueError, match="6 or 1"):
        THROW.with_logo(3)
