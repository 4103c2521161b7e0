"""Turns a seat's view into HTML. It knows the pieces of a page, and no rule."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import get_args

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from moondice.host.lobby import LONGEST_NAME
from moondice.host.seat_revisions import Look
from moondice.phones.html_cache import once
from moondice.rules.choices import Outcome
from moondice.rules.views.audience import SeenLine
from moondice.rules.views.seat.pieces import Piece, SeatField, Tab
from moondice.rules.views.seat.rolls import SeatRoll

_Runs = list[tuple[str, list[Piece]]]

_PARTS = ("head", "page", "tabs")
_MOON_DICE = re.compile(r"\b\d+ (?:more )?moon\b")
# The spaces in “5 → 7”, “3 of 4” and “40% success”, and the one before a dot.
_JOINING_SPACES = re.compile(r" (?=[·→])|(?<=[→%]) |(?<=\d) (?=of \d)|(?<=\d of) (?=\d)")


def seat_page(look: Look) -> str:
    rendered = {id: Markup(html) for id, html in parts(look).items()}
    return _render("seat", look=look, **rendered)


def parts(look: Look) -> dict[str, str]:
    """What goes inside each element that can change, by its id."""
    return {id: _render(id, view=look.view) for id in _PARTS}


def join_page(names: Sequence[str], refusal: str = "") -> str:
    return _render("join", names=names, refusal=refusal, longest=LONGEST_NAME)


def wait_page(name: str) -> str:
    return _render("wait", name=name)


def message_page(words: str) -> str:
    return _render("message", words=words)


def load_templates() -> None:
    for name in _templates().list_templates():
        _templates().get_template(name)


def _render(template: str, /, **values: object) -> str:
    return _templates().get_template(f"{template}.html").render(values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(TABS=get_args(Tab), wedges=_wedges, bands=_bands, once=once)
    templates.filters.update(
        kind=_kind, runs=_runs, at_last_buttons=_at_last_buttons, rows=_rows, silvered=_silvered
    )
    templates.filters.update(unbroken=_unbroken, tucked_warnings=_tucked_warnings)
    return templates


def _kind(piece: object) -> str:
    return type(piece).__name__


def _runs(pieces: Iterable[Piece]) -> _Runs:
    """Neighbours of one kind are laid out together."""
    return [(kind, list(run)) for kind, run in groupby(pieces, _kind)]


def _at_last_buttons(runs: _Runs) -> tuple[_Runs, _Runs]:
    """A question's pieces, and then its answers with whatever follows them."""
    start = max((n for n, (kind, _) in enumerate(runs) if kind == "Button"), default=len(runs))
    return runs[:start], runs[start:]


def _rows(fields: Iterable[SeatField]) -> list[tuple[str, list[SeatField]]]:
    return [(row, list(run)) for row, run in groupby(fields, lambda one: one.control.row)]


def _silvered(call: str) -> Markup:
    """The call for dice, with “2 moon” in the moon's colour."""
    if not (found := _MOON_DICE.search(call)):
        return Markup.escape(call)
    pieces = call[: found.start()], found[0], call[found.end() :]
    return Markup('{}<span class="silver">{}</span>{}').format(*pieces)


def _unbroken(words: str) -> str:
    return _JOINING_SPACES.sub("\N{NO-BREAK SPACE}", words)


def _tucked_warnings(roll: SeatRoll) -> list[SeenLine]:
    """The warnings about folded fields. Outside the fold, they would seem to be about the roll."""
    labels = tuple(f"{one.control.label}:" for one in roll.fields if one.control.folded)
    return [line for line in roll.warnings if line.text.startswith(labels)]


@cache
def _wedges(size: int) -> tuple[str, ...]:
    """The outline of each wedge of a clock with a radius of 20, clockwise from the top."""
    if size == 1:
        return ("M0 -20A20 20 0 0 1 0 20A20 20 0 0 1 0 -20",)
    angles = (math.tau * step / size for step in range(size + 1))
    rim = [f"{20 * math.sin(angle):.1f} {-20 * math.cos(angle):.1f}" for angle in angles]
    return tuple(f"M0 0L{rim[n]}A20 20 0 0 1 {rim[n + 1]}Z" for n in range(size))


def _bands(chances: Sequence[Fraction]) -> list[tuple[str, str, str]]:
    """Each outcome with the start and width of its part of the bar of odds."""
    starts = accumulate(chances, initial=Fraction(0))
    return [
        (outcome.value, f"{float(start):.1%}", f"{float(chance):.1%}")
        for outcome, start, chance in zip(Outcome, starts, chances, strict=False)
        if chance
    ]
