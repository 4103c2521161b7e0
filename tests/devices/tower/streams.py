"""What chatty sketches print for one throw of two dice, or for none."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stream:
    lines: list[tuple[float, bytes]]  # each after a wait, in seconds
    real: str  # the dice that were thrown
    pattern: str  # the form that the tower would be taught
    sure_once_taught: bool = False


def paced(gap, *lines):
    return [(gap if place else 0.0, line) for place, line in enumerate(lines)]


STREAMS = {
    "shuffle": Stream(paced(0.1, b"6", b"6", b"4", b"Result: 1 2"), "1 2", "Result: {dice}", True),
    "countdown": Stream(paced(0.5, b"3", b"2", b"1", b"6 6"), "6 6", "{dice}"),
    "distances": Stream(paced(0.1, b"14", b"6", b"6", b"13"), "", "{dice}"),
    "beam": Stream(paced(0.1, b"0", b"1", b"0", b"1"), "", "{dice}"),
    "settling": Stream(paced(0.35, b"DICE:6,6", b"DICE:1,2"), "1 2", "DICE:{dice}", True),
    "sum": Stream(paced(0.05, b"1 2", b"3"), "1 2", "{dice}"),
}
