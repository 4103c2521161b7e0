import itertools
import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moondice.devices.tower.decoder import Decoder
from moondice.devices.tower.meanings import Rejected, Thrown, Trigger
from moondice.devices.tower.pattern import LinePattern
from moondice.rules.errors import RuleError

ESP_BOOT = (
    b"\r\n ets Jan  8 2013,rst cause:2, boot mode:(3,7)\r\n\r\n"
    b"load 0x4010f000, len 1384, room 16 \r\ntail 4\r\nchksum 0x2d\r\nv3\r\n~ld\r\n"
)


def hear(*chunks, gap=0.0, pattern=None):
    decoder = Decoder(pattern and LinePattern(pattern))
    heard = [h for i, chunk in enumerate(chunks) for h in decoder.feed(chunk, i * gap)]
    return heard + decoder.feed(b"", len(chunks) * gap + 1)


def events(*chunks, **how):
    """Throws as they would be typed, "trigger" and "rejected"."""
    names = {Trigger: "trigger", Rejected: "rejected"}
    return [
        names.get(type(h.meaning)) or str(h.meaning).split(": ")[1]
        for h in hear(*chunks, **how)
        if isinstance(h.meaning, Thrown | Trigger | Rejected)
    ]


@pytest.mark.parametrize("end", [b"\n", b"\r", b"\r\n"])
@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        (b"ROLL 1 6 4 m5", "6 4 m5"),
        (b"  roll 17 M2  ", "m2"),
        (b"TRIG 3", "trigger"),
        (b"4", "4"),
        (b"Dice: 4", "4"),
        (b"You rolled a 4!", "4"),
        (b"6 4 m5", "6 4 m5"),
        (b"6,4,5", "6 4 5"),
        (b"Dice 1: 3  Dice 2: 5", "3 5"),
        (b"DICE:1,4,6", "1 4 6"),
        (b"Trigger activated! Count: 5", "trigger"),
        (b"\xff\xff\x00ROLL 1 2 3", "2 3"),
        (b"\xff4", "4"),
    ],
)
def test_every_known_form_is_read(line, meaning, end):
    assert events(line + end) == [meaning]


@pytest.mark.parametrize(
    "line",
    [b"7", b"0", b"255", b"-1", b"ROLL 1 6 7 2", b"Dice 1: 3  Dice 2: 0", b"DICE:1,255", b"ROLL 4"],
)
def test_an_impossible_value_rejects_the_whole_throw(line):
    """USER-27"""
    assert events(line + b"\n") == ["rejected"]


def test_fifty_dice_is_the_limit():
    assert events(b"1 " * 50 + b"\n") == [" ".join("1" * 50)]
    assert "limit for one throw is 50" in str(hear(b"1 " * 51 + b"\n")[0].meaning)


def test_boot_text_and_half_lines_are_no_dice():
    assert events(ESP_BOOT, b"temperature 4\n3.5\nROLL 1 6 4") == []


def test_noise_inside_a_line_may_hide_a_die_so_the_line_is_rejected():
    assert events(b"6 \xff 4\n", b"6 4 \xff\n") == ["rejected"] * 2


def test_only_a_repeated_number_is_a_resend():
    assert events(b"ROLL 1 6 4\nROLL 1 6 4\nROLL 2 6 4\n6 4\n6 4\n") == ["6 4"] * 4
    assert events(b"TRIG 5\nTRIG 5\nTRIG 6\n") == ["trigger"] * 2


def test_hello_starts_the_count_afresh():
    assert events(b"ROLL 1 3\nHELLO moondice 1 Mine\nROLL 1 3\n") == ["3", "3"]


def test_settling_lines_under_300_ms_apart_are_one_throw_and_the_last_stands():
    lines = b"DICE:1,1\n", b"DICE:2,1\n", b"DICE:2,5\n"
    assert events(*lines, gap=0.29) == ["2 5"]
    assert events(*lines, gap=0.31) == ["1 1", "2 1", "2 5"]


def test_another_event_ends_the_settling_wait_in_order():
    heard = Decoder().feed(b"DICE:1,2\nDice: 3\n", 0)
    assert [str(h.meaning) for h in heard[1:]] == ["A throw: 1 2", "One die: 3"]


def test_dice_that_were_settling_when_the_cable_went_are_rejected():
    decoder = Decoder()
    decoder.feed(b"DICE:1,2\n", 0)
    assert [type(h.meaning) for h in decoder.cut_off()] == [Rejected]


def test_the_end_of_a_line_that_began_before_the_port_opened_is_no_throw():
    heard = Decoder(mid_line=True).feed(b"4 5\n4 5\n", 0)
    assert [type(h.meaning) for h in heard] == [Rejected, Thrown]


def test_a_tower_that_marks_no_moon_die_leaves_the_colours_open():
    plain, marked = (h.meaning.dice for h in hear(b"6 4\n6 m4\n"))
    assert [die.kind for die in plain + marked] == [None, None, "ordinary", "moon"]


def test_an_endless_line_is_dropped_up_to_its_end_in_bounded_memory():
    decoder, chunk = Decoder(), b"1 2 " * 1000
    tracemalloc.start()
    heard = [h for _ in range(1000) for h in decoder.feed(chunk, 0)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    heard += decoder.feed(b"3\n5 6\n", 0)
    assert peak < 100_000
    assert [str(h.meaning) for h in heard] == [
        "Rejected: the line is over the limit of 256 bytes",
        "A throw: 5 6",
    ]


def test_megabytes_of_random_bytes_make_no_throw():
    noise = random.Random(4).randbytes(2_000_000)
    assert set(events(noise)) <= {"rejected"}


PIECES = st.sampled_from(
    [
        *(b"ROLL 1 6 4 m5", b"ROLL 2 1", b"TRIG 2", b"HELLO moondice 1 T", b"DICE:1,4", b"4", b"7"),
        *(b"\n", b"\n", b"\r\n", b"\r", b" ", b"\xff", b"\x00", b"\x13", b"1 " * 127, ESP_BOOT),
    ]
)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.lists(PIECES | st.binary(max_size=6), max_size=30), st.lists(st.integers(0, 600)))
def test_a_stream_means_the_same_wherever_it_is_cut(pieces, places):
    stream = b"".join(pieces)
    cuts = [0, *sorted(place % (len(stream) + 1) for place in places), len(stream)]
    whole = hear(stream)
    assert hear(*(stream[a:b] for a, b in itertools.pairwise(cuts))) == whole
    assert hear(*(bytes([byte]) for byte in stream)) == whole


@pytest.mark.parametrize(
    ("pattern", "line", "meaning"),
    [
        ("face={die}", b"FACE=3", ["3"]),
        ("face={die}", b"face=255", ["rejected"]),
        ("face={die}", b"old face=3", []),
        ("left={die} white={moon}", b"left=2   white=6", ["2 m6"]),
        ('{"t":{any},"d":[{dice}]}', b'{"t":1234,"d":[1, 5,6]}', ["1 5 6"]),
        ("got{any}{die}", b"got 255", ["rejected"]),
        ("beam broken{trigger}", b"Beam broken", ["trigger"]),
        ("face={die}", b"ROLL 1 2", ["2"]),
    ],
)
def test_the_users_own_pattern_matches_whole_lines(pattern, line, meaning):
    assert events(line + b"\n", pattern=pattern) == meaning


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("face=", "put {die}"),
        ("face={pips}", "no {pips}"),
        ("{any}{die}", "boot text"),
        ("x{die}{trigger}", "never both"),
        ("würfel {die}", "ASCII"),
        ("a{any}{any}{any}{die}", "at most 2"),
        ("x" * 300, "256"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(pattern, cause):
    with pytest.raises(RuleError) as refusal:
        LinePattern(pattern)
    assert cause in str(refusal.value)
