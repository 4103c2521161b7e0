"""The crew's printed sheet."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from moondice.rules.content import content
from moondice.rules.core.character.advancement import CREW_XP_BOXES
from moondice.rules.core.character.coin import coin_limit
from moondice.rules.core.crew import cohorts, rep
from moondice.rules.core.crew.claims import Chart, claims_chart
from moondice.rules.core.crew.factions import at_war
from moondice.rules.core.crew.upgrades import sheet_upgrades
from moondice.rules.core.evenings import crew_xp_triggers
from moondice.rules.engine.game import Game
from moondice.rules.sheets.cohort import CONDITIONS, Cohort
from moondice.rules.sheets.crew import CREW, HEAT_BOXES, MOST_WANTED
from moondice.rules.words import NUMERALS, capital, dotted
from moondice.ui import theme
from moondice.ui.crew.claims_map import paint_paths, place_of, rows_of
from moondice.ui.printing import shared
from moondice.ui.printing.blocks import Column, paint_boxes
from moondice.ui.printing.pages import Sheet
from moondice.ui.theme import Tone
from moondice.ui.widgets.paint import paint_box, paint_text

_MAP_ROW = 66


def crew_sheet(game: Game, secrets: bool) -> Sheet:
    crew = game.crew
    standing = f"Tier {NUMERALS[rep.crew_tier(game)]}", f"hold: {rep.describe_crew_hold(game)}"
    sheet = Sheet(crew.name, dotted(*standing, "at war" * at_war(game)), crew.type or "Crew")
    left, right = sheet.band(1, 1)
    left.space(8)
    left.fact("reputation", crew.reputation)
    left.fact("lair", crew.lair)
    left.fact("hunting", dotted(crew.hunting_grounds, crew.preferred_operation))
    everyone = game.campaign.characters.values()
    members = [one.name for one in everyone if one.standing not in ("retired", "dead")]
    left.fact("members", ", ".join(members))
    right.space(8)
    if needed := rep.rep_needed(game):
        right.track("rep", needed, crew.rep, f"{crew.rep}/{needed} · turf {rep.turf(game)}")
    else:
        right.fact("rep", str(crew.rep))
    right.track("heat", HEAT_BOXES, crew.heat)
    right.track("wanted", MOST_WANTED, crew.wanted)
    right.track("coin", coin_limit(game, CREW), crew.coin)

    if (chart := claims_chart(game)).squares:
        (whole,) = sheet.band(1)
        whole.heading("Claims")
        whole.add(rows_of(chart) * _MAP_ROW, partial(_paint_map, chart=chart))

    left, right = sheet.band(1, 1)
    known = crew.type in content(game).crews
    offered = content(game).crew_type_abilities(crew.type) if known else []
    shared.list_abilities(left, game, crew.abilities, offered)
    if held := [claim for claim in crew.claims if claim.held and not claim.lair]:
        left.heading("Claims held")
        for claim in held:
            left.entry(claim.name, claim.summary)
    left.heading("Crew xp", track=(CREW_XP_BOXES, crew.xp))
    for trigger in crew_xp_triggers(game):
        left.text(trigger, "small", "quiet")
    shared.list_ties(left, game, "Contacts", crew.ties)
    if clocks := shared.clocks_of(game, CREW, secrets):
        left.heading("Projects")
        shared.list_clocks(left, clocks, secrets)
    shared.list_notes(left, crew.notes, secrets)

    right.heading("Upgrades")
    for upgrade in sheet_upgrades(game):
        right.ticked(upgrade.name, upgrade.marked, size=min(12, upgrade.boxes * upgrade.times))
    if game.campaign.cohorts:
        right.heading("Cohorts")
    for cohort in game.campaign.cohorts.values():
        _cohort(right, game, cohort)
    return sheet


def _cohort(column: Column, game: Game, cohort: Cohort) -> None:
    figures = dotted(
        capital(cohort.kind),
        ", ".join(cohorts.cohort_types(game, cohort)),
        f"quality {cohorts.cohort_quality(game, cohort)}",
        f"scale {cohorts.cohort_scale(game, cohort)}",
        CONDITIONS[cohort.harm],
    )
    traits = ", ".join((*cohort.edges, *cohort.flaws))
    column.entry(cohort.name, "\n".join(filter(None, [figures, traits, cohort.notes])))


def _paint_map(painter: QPainter, rect: QRectF, chart: Chart) -> None:
    """As on the screen, with a box to tick on each square."""
    rect = rect.adjusted(1, 5, -1, -3)
    paint_paths(painter, rect, chart)
    for square in chart.squares:
        place = place_of(chart, rect, square.number)
        edge: Tone = "ember" if square.held else "line"
        paint_box(painter, place, "card", edge, radius=5, width=1 + square.held)
        paint_boxes(painter, place.adjusted(9, 0, 0, 0), 1, square.held)
        font = theme.font("strong" if square.held else "body", 15)
        paint_text(painter, place.adjusted(27, 2, -4, -2), square.name, font, wrap=True)
