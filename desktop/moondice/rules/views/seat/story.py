"""The Story tab: the handouts that the table has been shown, “last time”, and the journal."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2s
from itertools import groupby

from moondice.rules.model.handout import Framing
from moondice.rules.model.pending import Line
from moondice.rules.views.audience import Viewer, from_the_sheets
from moondice.rules.views.handout import SeenHandout, earlier_handouts, shown_handout
from moondice.rules.views.journal import SeenEntry
from moondice.rules.views.seat.pieces import Figure, SeatCard, SeatRow
from moondice.rules.views.seat.rows import not_empty
from moondice.rules.views.veil import Verbatim
from moondice.rules.words import dotted

_TITLE_LENGTH = 40


@dataclass(frozen=True)
class Told:
    """An entry of the journal as the table reads it, and when it was made."""

    evening: int
    score: str
    entry: SeenEntry


@dataclass(frozen=True)
class Story:
    """What the journal adds to the tab. The rules read no file, so whoever has it makes this."""

    entries: Sequence[Told] = ()  # newest first
    last_time: tuple[Line, ...] = ()  # as it was told when this evening began


def seat_story(viewer: Viewer, story: Story | None = None) -> tuple[SeatCard, ...]:
    """The Story tab's cards. They show only what the whole table may see."""
    table, story = Viewer(viewer.game), story or Story()
    on_show, earlier = _handouts(table)
    last_time = table.lines(table.game.table.last_time or story.last_time)
    cards = (
        *on_show,
        *not_empty(SeatCard("Last time", tuple(SeatRow("", line.text) for line in last_time))),
        *earlier,
        *_journal(table, story.entries),
    )
    return cards or (SeatCard("The story so far", text="Nothing has happened yet."),)


@from_the_sheets
def handout_mark(table: Viewer) -> str:
    """A hash that identifies the handout on show, made only from what the table sees, or empty."""
    shown = shown_handout(table)
    seen = ascii((shown.picture, shown.text)) if shown else ""
    return seen and blake2s(seen.encode(), digest_size=8).hexdigest()


def picture_and_framing(figure: str) -> tuple[str, Framing]:
    """The key of the picture that a `Figure` names, and the only part of it that may be sent."""
    key, x, y, zoom = figure.rsplit("@", 3)
    return key, Framing(x=float(x), y=float(y), zoom=float(zoom))


@from_the_sheets
def _handouts(table: Viewer) -> tuple[tuple[SeatCard, ...], tuple[SeatCard, ...]]:
    shown = shown_handout(table)
    earlier = (_handout(one, on_show=False) for one in earlier_handouts(table))
    return ((_handout(shown, on_show=True),) if shown else ()), tuple(earlier)


def _handout(seen: SeenHandout, on_show: bool) -> SeatCard:
    """A handout's card. Its words are not veiled, since the GM chose to show them."""
    caption, frame = "On show" if on_show else "Shown before", seen.frame
    if not seen.picture:
        title = "A letter" if on_show else Verbatim(dotted("A letter", _opening(seen.text)))
        return SeatCard(title, (), caption, Verbatim(seen.text), folded=not on_show)
    pins = tuple(
        frame.placed(one).model_copy(update={"name": Verbatim(one.name)}) for one in seen.pins
    )
    picture = Verbatim(f"{seen.picture}@{frame.x}@{frame.y}@{frame.zoom}")
    title = "A map" if pins else "A picture"
    return SeatCard(title, (Figure(picture, title, pins),), caption, folded=not on_show)


def _opening(text: str) -> str:
    words = " ".join(text.split())
    return words if len(words) <= _TITLE_LENGTH else words[:_TITLE_LENGTH].rsplit(" ", 1)[0] + "…"


def _journal(table: Viewer, entries: Sequence[Told]) -> list[SeatCard]:
    cards: list[SeatCard] = []
    for (evening, score), group in groupby(entries, lambda one: (one.evening, one.score)):
        rows = tuple(_row(one.entry) for one in group)
        when = f"Evening {evening}" if evening else "Before the first evening"
        title = table.words(score) or ("Between scores" if cards else "The story so far")
        cards.append(SeatCard(title, rows, dotted(when, "newest first"), folded=len(cards) > 1))
    return cards


def _row(entry: SeenEntry) -> SeatRow:
    text = dotted(*(line.text for line in entry.lines))
    return SeatRow(entry.title.text, text, silver=entry.title.silver)
