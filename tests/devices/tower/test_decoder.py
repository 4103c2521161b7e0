import itertools
import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moondice.devices.tower.decoder import Decoder
from moondice.devices.tower.meanings import AwaitingQuiet, Rejected, Thrown, Trigger
from moondice.devices.tower.pattern import LinePattern
from moondice.devices.tower.teaching import suggest
from moondice.rules.errors import RuleError
from tests.devices.tower.streams import STREAMS

ESP_BOOT = (
    b"\r\n ets Jan  8 2013,rst cause:2, boot mode:(3,7)\r\n\r\n"
    b"load 0x4010f000, len 1384, room 16 \r\ntail 4\r\nchksum 0x2d\r\nv3\r\n~ld\r\n"
)


def hear(*chunks, gap=0.0, pattern=None):
    decoder = Decoder(pattern and LinePattern(pattern))
    heard = [h for i, chunk in enumerate(chunks) for h in decoder.feed(chunk, i * gap)]
    return heard + decoder.feed(b"", len(chunks) * gap + 2)


def events(*chunks, **how):
    """Throws as they would be typed, "trigger" and "rejected"."""
    names = {Trigger: "trigger", Rejected: "rejected"}
    meanings = [h.meaning for h in hear(*chunks, **how)]
    return [
        names.get(type(event)) or event.faces
        for meaning in meanings
        if isinstance(meaning, Thrown | Trigger | Rejected)
        for event in getattr(meaning, "parts", ()) or [meaning]
    ]


def throws(*chunks, **how):
    """Each throw's faces, with a question mark if it is unsure."""
    found = [h.meaning for h in hear(*chunks, **how) if isinstance(h.meaning, Thrown)]
    return [throw.faces + ("" if throw.sure else "?") for throw in found]


def play(stream, pattern=None):
    decoder, now, heard = Decoder(pattern and LinePattern(pattern)), 0.0, []
    for wait, line in stream:
        now += wait
        heard += decoder.feed(line + b"\r\n", now)
    return heard + decoder.feed(b"", now + 2)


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
        (b"Result: 1 2", "1 2"),
        (b"dice result: 4", "4"),
        (b"Dice 1: 3, Dice 2: 5, Total: 8", "3 5"),
        (b"D1=3 D2=5 Sum=8", "3 5"),
        (b"Roll #12: [6, 4] = 10", "6 4"),
        (b"Roll 12: 6 4", "6 4"),
        (b"The die shows a 2.", "2"),
        (b"4\t17", "4"),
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
    assert events(line + b"\n") == ["rejected"]


def test_fifty_dice_is_the_limit():
    assert events(b"1 " * 50 + b"\n") == [" ".join("1" * 50)]
    assert "limit for one throw is 50" in str(hear(b"1 " * 51 + b"\n")[0].meaning)


def test_boot_text_and_half_lines_are_no_dice():
    assert events(ESP_BOOT, b"temperature 4\nDice count: 2\nTotal: 5\n3.5\nROLL 1 6 4") == []


def test_noise_inside_a_line_may_hide_a_die_so_the_line_is_rejected():
    assert events(b"6 \xff 4\n", b"6 4 \xff\n") == ["rejected"] * 2


def test_only_a_repeated_number_is_a_resend():
    assert events(b"ROLL 1 6 4\nROLL 1 6 4\nROLL 2 6 4\n6 4\n6 4\n") == ["6 4"] * 4
    assert events(b"TRIG 5\nTRIG 5\nTRIG 6\n") == ["trigger"] * 2


def test_hello_starts_the_count_afresh():
    assert events(b"ROLL 1 3\nHELLO moondice 1 Mine\nROLL 1 3\n") == ["3", "3"]


def test_settling_lines_under_a_second_apart_are_one_throw_and_the_last_stands():
    lines = b"DICE:1,1\n", b"DICE:2,1\n", b"DICE:2,5\n"
    assert throws(*lines, gap=0.99, pattern="DICE:{dice}") == ["2 5"]
    assert throws(*lines, gap=1.1, pattern="DICE:{dice}") == ["1 1", "2 1", "2 5"]


@pytest.mark.parametrize("last", [b"DICE:1,\xff\n", b"DICE:1,\n", b"HELLO moondice 1\n"])
def test_settling_dice_are_unsure_if_their_last_line_may_be_lost(last):
    assert throws(b"DICE:6,6\n", last, gap=0.3, pattern="DICE:{dice}") == ["6 6?"]


def test_another_event_ends_the_wait_in_order():
    heard = Decoder(LinePattern("DICE:{dice}")).feed(b"DICE:1,2\nROLL 1 3\n", 0)
    assert [str(h.meaning) for h in heard[1:]] == ["A throw: 1 2", "One die: 3"]


def test_chatter_does_not_hold_a_throw_back_for_ever():
    lines = b"6 4\n", *[b"temp 21\n"] * 3
    decoder = Decoder(LinePattern("{dice}"))
    heard = [h for i, line in enumerate(lines) for h in decoder.feed(line, i * 0.4)]
    assert "A throw, unsure: 6 4" in [str(h.meaning) for h in heard]


@pytest.mark.parametrize("name", STREAMS)
def test_no_chatter_is_a_sure_throw_before_or_after_teaching(name):
    stream = STREAMS[name]
    for pattern in (None, stream.pattern):
        found = [h.meaning for h in play(stream.lines, pattern) if isinstance(h.meaning, Thrown)]
        sure = [throw.faces for throw in found if throw.sure]
        assert sure == ([stream.real] if pattern and stream.sure_once_taught else [])
        if stream.real:
            assert found[-1].faces == stream.real


@pytest.mark.parametrize("name", [name for name in STREAMS if STREAMS[name].real])
def test_the_first_form_suggested_is_that_of_the_real_throw(name):
    first = suggest(play(STREAMS[name].lines))[0]
    assert (first.pattern, first.throw.faces) == (STREAMS[name].pattern, STREAMS[name].real)


@pytest.mark.parametrize(
    ("shown", "thrown", "later", "read"),
    [
        (b"dice result: 4", "4", b"Dice result: 2 6", "2 6"),
        (
            b"Dice 1: 3, Dice 2: 5, Total: 8",
            "3 5",
            b"Dice 1: 6, Dice 2: 6, Dice 3: 1, Total: 13",
            "6 6 1",
        ),
        (b"4\t17", "4", b"2\t3", "2"),
        (b"4\t1", "4", b"5\t2", "5"),
        (b"4\t1", "4 1", b"5\t2", "5 2"),
        (b"face=3", "3", b"face=6", "6"),
        (b"t=5 face=3", "3", b"t=1200 face=1", "1"),
        (b"left1=2 right1=6", "2 6", b"left1=4 right1=4", "4 4"),
        (b'{"t":12.5,"d":[1,5,6]}', "1 5 6", b'{"t":3,"d":[2]}', "2"),
    ],
)
def test_one_throw_teaches_a_form_that_reads_the_next(shown, thrown, later, read):
    offered = {one.throw.faces: one.pattern for one in suggest(hear(shown + b"\n"))}
    assert throws(b"6 6\n" * (b"\t" not in shown), later + b"\n", pattern=offered[thrown]) == [read]


@pytest.mark.parametrize(
    ("pattern", "hello", "counted"),
    [
        (None, b"", ["4", "1 2", "3", "trigger", "5", "trigger"]),
        (None, b"HELLO moondice 1 T\n", ["5", "trigger"]),
        ("Result: {dice}", b"", ["1 2", "trigger", "5", "trigger"]),
        ("Result: {dice}", b"HELLO moondice 1 T\n", ["1 2", "trigger", "5", "trigger"]),
    ],
)
def test_a_tower_speaks_one_form(pattern, hello, counted):
    lines = b"4\nResult: 1 2\nDICE:3\nTrigger activated!\nROLL 1 5\nTRIG 2\n"
    assert events(hello + lines, pattern=pattern) == counted


def test_taught_bare_numbers_are_sure_only_between_quiet_seconds():
    taught = {"pattern": "{dice}"}
    assert throws(b"Ready\n", b"6 4\n", b"Done\n", gap=1.1, **taught) == ["6 4"]
    assert throws(b"Ready\n", b"6 4\n", gap=0.9, **taught) == ["6 4?"]
    assert throws(b"6 4\n", b"Done\n", gap=0.9, **taught) == ["6 4?"]
    assert throws(b"6\n", b"4\n", gap=0.1, **taught) == ["6 4"]
    assert throws(b"3\n", b"2\n", b"1\n", gap=1.0, **taught) == ["3 2 1?"]


def test_endless_numbers_are_a_flood_and_no_throw():
    assert set(events(b"4\n" * 500, pattern="{dice}")) == {"rejected"}


def test_dice_that_were_settling_when_the_cable_went_are_rejected():
    decoder = Decoder()
    decoder.feed(b"DICE:1,2\n", 0)
    assert [type(h.meaning) for h in decoder.cut_off()] == [Rejected]


def test_the_end_of_a_line_that_began_before_the_port_opened_is_no_throw():
    heard = Decoder(mid_line=True).feed(b"4 5\n4 5\n", 0)
    assert [type(h.meaning) for h in heard] == [Rejected, AwaitingQuiet]


def test_a_tower_that_marks_no_moon_die_leaves_the_colours_open():
    plain, marked = (h.meaning.dice for h in hear(b"ROLL 1 6 4\nROLL 2 6 m4\n"))
    assert [die.kind for die in plain + marked] == [None, None, "ordinary", "moon"]


def test_an_endless_line_is_dropped_up_to_its_end_in_bounded_memory():
    decoder, chunk = Decoder(), b"1 2 " * 1000
    tracemalloc.start()
    heard = [h for _ in range(1000) for h in decoder.feed(chunk, 0)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    heard += decoder.feed(b"3\nROLL 1 5 6\n", 0)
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
        ("{die} {any}", b"4\t17", ["4"]),
        ("face={die}", b"face=3\xff4", ["rejected"]),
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
