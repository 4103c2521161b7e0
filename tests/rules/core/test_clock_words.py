import pytest

from moondice.rules.core.clocks.typed import ClockWords, describe_words, read_clock
from moondice.rules.errors import RuleError

BEGUN = ["3/8", "3 / 8", "3 of 8", "3 out of 8", "(3/8)", "[3 of 8]", "at 3/8", "three of eight"]
BEGUN += ["8, 3 filled", "(8 segments with 3 ticked)", "3 of 8 marked"]
EMPTY = ["8", "[8]", "(8)", "8-clock", "8 clock", "8 segments", "an 8-segment clock", "0/8"]


@pytest.mark.parametrize("name", ["Fire spreads", "Room 101", "Pier 3", "The 2 of Cups", "Å火"])
def test_a_count_is_read_however_it_is_written(name):
    """CORE-CLK-1."""
    for gap in (" ", "  ", ", ", ": ", " - ", " – "):
        for filled, counts in ((3, BEGUN), (0, EMPTY)):
            for count in counts:
                assert read_clock(f"{name}{gap}{count} ") == ClockWords(name, 8, filled), count


@pytest.mark.parametrize(
    ("words", "filled"),
    [
        ("3/8 Fire", 3),
        ("[8] Fire", 0),
        ("8-clock: Fire", 0),
        ("Fire(3/8)", 3),
        ("Fire /8", 0),
        ("Fire3/8.", 3),
    ],
)
def test_a_count_may_come_first_or_touch_the_name(words, filled):
    assert read_clock(words) == ClockWords("Fire", 8, filled)


@pytest.mark.parametrize(
    "name",
    [
        *("The alarm", "Room 101", "Pier 3", "Pier 6", "Warehouse 13", "Catch-22", "Cell #8"),
        *("Heist (1888)", "Six Towers burns", "Two of a kind", "The big one", "B12", "1888"),
        *("Eight o’clock", "Either/or", "Due 3/8/1888", "Two steps ahead", "One of two doors"),
    ],
)
def test_a_number_that_is_no_count_stays_in_the_name(name):
    """CORE-CLK-1: four segments unless told otherwise."""
    assert read_clock(name) == ClockWords(name, 4, 0)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("Open 24/7", "cannot be at 24"),
        ("Ages 0/49", "to 48"),
        ("Now [0]", "to 48"),
        ("3/8", "name"),
    ],
)
def test_a_count_that_cannot_be_is_refused_as_it_is_typed(words, reason):
    with pytest.raises(RuleError, match=reason):
        read_clock(words)
    assert reason in describe_words(words)
