"""The crew's printed sheet."""

from functools import partial
from math import ceil

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from moondice.rules.content import content
from moondice.rules.core.character.advancement import CREW_XP_BOXES
from moondice.rules.core.character.coin import coin_limit
from moondice.rules.core.crew import cohorts, rep
from moondice.rules.core.crew.claims import paths
from moondice.rules.core.crew.factions import at_war
from moondice.rules.core.crew.upgrades import sheet_upgrades
from moondice.rules.core.evenings import crew_xp_triggers
from moondice.rules.engine.game import Game
from moondice.rules.sheets.cohort import CONDITIONS, Cohort
from moondice.rules.sheets.crew import CREW, HEAT_BOXES, MAP_COLUMNS, MOST_WANTED, Crew
from moondice.rules.words import NUMERALS, capital, dotted
from moondice.ui import theme
from moondice.ui.printing import shared
from moondice.ui.printing.blocks import Column, paint_boxes
from moondice.ui.printing.pages import Sheet
from moondice.ui.widgets import paint

_SQUARE, _PATH = 52, 16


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

    if rows := ceil(max((one.square or 0 for one in crew.claims), default=0) / MAP_COLUMNS):
        (whole,) = sheet.band(1)
        whole.heading("Claims")
        whole.add(rows * (_SQUARE + _PATH) - 8, partial(_paint_map, crew=crew))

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
    shared.list_notes(left, crew.notes)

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


def _paint_map(painter: QPainter, rect: QRectF, crew: Crew) -> None:
    width = (rect.width() + _PATH) / MAP_COLUMNS - _PATH

    def square(number: int) -> QRectF:
        row, column = divmod(number - 1, MAP_COLUMNS)
        left, top = column * (width + _PATH), row * (_SQUARE + _PATH) + 5
        return QRectF(rect.left() + left, rect.top() + top, width, _SQUARE)

    paint.ink(painter, None, "line", 3)
    for one, other in paths(crew):
        painter.drawLine(QLineF(square(one).center(), square(other).center()))
    for claim in crew.claims:
        if claim.square:
            box = square(claim.square)
            edge: theme.Tone = "ember" if claim.held else "line"
            paint.paint_box(painter, box, "card", edge, radius=5, width=1 + claim.held)
            paint_boxes(painter, box.adjusted(9, 0, 0, 0), 1, claim.held)
            words, font = (
                box.adjusted(27, 2, -4, -2),
                theme.font("strong" if claim.held else "body", 15),
            )
            paint.paint_text(painter, words, claim.name, font, wrap=True)
