"""The crew's printed sheet."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.core.crew.claims import Chart
from moondice.rules.model.crew import HEAT_BOXES, MOST_WANTED
from moondice.rules.views.sheet import CrewSheet
from moondice.rules.words import dotted
from moondice.ui.printing import shared
from moondice.ui.printing.blocks import paint_boxes
from moondice.ui.printing.pages import PrintedSheet
from moondice.ui.widgets import theme
from moondice.ui.widgets.claims import paint_paths, rows_high, square_rect
from moondice.ui.widgets.paint import paint_box, paint_text
from moondice.ui.widgets.theme import Tone

_MAP_ROW = 66


def lay_out_crew(crew: CrewSheet) -> PrintedSheet:
    standing = dotted(f"Tier {crew.tier}", f"hold: {crew.hold}", "at war" if crew.at_war else "")
    sheet = PrintedSheet(crew.name, standing, crew.type or "Crew")
    left, right = sheet.band(1, 1)
    left.space(8)
    left.fact("reputation", crew.reputation)
    left.fact("lair", crew.lair)
    left.fact("hunting", crew.hunting)
    for caption, words in crew.lines:
        left.fact(caption, words)
    left.fact("members", ", ".join(crew.members))
    right.space(8)
    rep = crew.rep
    if rep.size:
        right.track("rep", rep.size, rep.filled, f"{rep.filled}/{rep.size} · turf {crew.turf}")
    else:
        right.fact("rep", str(rep.filled))
    right.track("heat", HEAT_BOXES, crew.heat)
    right.track("wanted", MOST_WANTED, crew.wanted)
    right.track("coin", crew.coin.size, crew.coin.filled)

    if crew.chart.squares:
        (whole,) = sheet.band(1)
        whole.heading("Claims")
        whole.add(rows_high(crew.chart) * _MAP_ROW, partial(_paint_map, chart=crew.chart))

    left, right = sheet.band(1, 1)
    shared.list_abilities(left, crew.abilities)
    if crew.claims_held:
        left.heading("Claims held")
    for name, summary in crew.claims_held:
        left.entry(name, summary)
    shared.list_xp(left, "Crew xp", crew.xp, crew.xp_triggers)
    shared.list_ties(left, "Contacts", crew.ties)
    shared.list_projects(left, crew.clocks)
    shared.list_notes(left, crew.notes)

    right.heading("Upgrades")
    for name, boxes in crew.upgrade_boxes:
        right.ticked(name, boxes.filled, size=min(12, boxes.size))
    if crew.cohorts:
        right.heading("Cohorts")
    for name, particulars in crew.cohorts:
        right.entry(name, particulars)
    return sheet


def _paint_map(painter: QPainter, rect: QRectF, chart: Chart) -> None:
    """Paint the claims map as on the screen, but with a box to tick on each square."""
    rect = rect.adjusted(1, 5, -1, -3)
    paint_paths(painter, rect, chart)
    for square in chart.squares:
        box = square_rect(chart, rect, square.number)
        edge: Tone = "ember" if square.held else "line"
        paint_box(painter, box, "card", edge, radius=5, width=2 if square.held else 1)
        paint_boxes(painter, box.adjusted(9, 0, 0, 0), 1, square.held)
        font = theme.font("strong" if square.held else "body", 15)
        paint_text(painter, box.adjusted(27, 2, -4, -2), square.name, font, wrap=True)
