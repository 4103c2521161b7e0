"""The GM's notebook: its pages, the clocks prepared on them, and starting a score from one."""

from moondice.rules.core.clocks.kinds import archive_clock
from moondice.rules.core.clocks.progress import add_clock, live_clocks
from moondice.rules.core.clocks.typed import read_clock
from moondice.rules.core.table.links import KINDS, as_kept
from moondice.rules.core.table.scenes import (
    PAGE_PLAYED,
    begin_score,
    finish_score,
    is_of_score,
    score_ended,
    score_page,
    set_phase,
)
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import kind_of
from moondice.rules.model.clock import Clock
from moondice.rules.model.page import Page, PreparedClock

RULES = Rules()


@move_kind
def add_page(draft: Draft, name: str, text: str = "") -> Page:
    if not name.strip():
        raise RuleError("A page needs a name.")
    page = draft.put(Page(id=draft.new_id("page"), name=name.strip(), text=as_kept(draft, text)))
    draft.say(f"New page: {page.name}", page)
    return page


@move_kind
def write_page(draft: Draft, id: Id, text: str) -> None:
    """Can be undone, but is left out of the journal, which would fill with drafts."""
    draft.put(draft.find(id, Page).but(text=as_kept(draft, text)))


def page_beside_table(game: Game) -> Page | None:
    return next((one for one in game.campaign.pages.values() if one.beside_table), None)


@move_kind
def stand_beside_table(draft: Draft, id: Id | None) -> None:
    """Put this page beside the Table in place of any other; with None, put that one away."""
    if standing := page_beside_table(draft):
        draft.put(standing.but(beside_table=False))
    if id:
        draft.put(draft.find(id, Page).but(beside_table=True))


@move_kind
def prepare_clock(draft: Draft, id: Id, words: str) -> None:
    """Add the clock that the words describe, such as “The tide turns 0/6”."""
    page, read = draft.find(id, Page), read_clock(words)
    if not read.name:
        raise RuleError("A clock needs a name.")
    prepared = PreparedClock(name=read.name, size=read.size, filled=read.filled)
    draft.put(page.but(clocks=(*page.clocks, prepared)))


@move_kind
def change_prepared(draft: Draft, id: Id, place: int, to: PreparedClock | None) -> None:
    """Replace one of a page's clocks, or with None take it off the page."""
    page = draft.find(id, Page)
    _prepared(page, place)
    kept = (*page.clocks[:place], *([to] if to else []), *page.clocks[place + 1 :])
    draft.put(page.but(clocks=kept))


@move_kind
def reword_prepared(draft: Draft, id: Id, place: int, words: str) -> None:
    prepared, read = _prepared(draft.find(id, Page), place), read_clock(words)
    if not read.name:
        raise RuleError("A clock needs a name.")
    changed = prepared.but(name=read.name, size=read.size, filled=read.filled)
    change_prepared(draft, id, place, changed)


def clock_in_play(game: Game, prepared: PreparedClock) -> Clock | None:
    clock = game.campaign.clocks.get(prepared.clock or "")
    return clock if clock and not clock.archived else None


@move_kind
def bring_in_clock(draft: Draft, id: Id, place: int) -> None:
    """Put a prepared clock in play. If it was played and archived, a fresh copy comes in."""
    prepared = _prepared(draft.find(id, Page), place)
    if clock_in_play(draft, prepared):
        raise RuleError(f"{prepared.name} is in play already.")
    clock = add_clock(draft, prepared.name, prepared.size, visibility=prepared.visibility)
    draft.put(clock.but(filled=prepared.filled))
    change_prepared(draft, id, place, prepared.but(clock=clock.id))
    if prepared.clock:
        text = draft.find(id, Page).text
        write_page(draft, id, text.replace(f"[[{prepared.clock}|", f"[[{clock.id}|"))


def is_being_played(game: Game, id: Id) -> bool:
    return score_page(game) == id and not game.table.score.over


@move_kind
def start_score(draft: Draft, id: Id) -> None:
    """Begin planning the page's score, with its name and clocks, and the page beside the Table.

    A score that is only being planned, and has no page, becomes this one. Any other is ended.
    """
    page, table = draft.find(id, Page), draft.table
    if is_being_played(draft, id):
        raise RuleError(f"{page.name} is being played already.")
    draft.name(f"The score begins: {page.name}")
    under_way = score_page(draft) or (table.phase != "plan" and table.score_name)
    if not table.score.over and (under_way or table.phase == "aftermath"):
        finish_score(draft)
        for clock in live_clocks(draft):  # no aftermath will follow, to offer archiving them
            if is_of_score(draft, clock):
                archive_clock(draft, clock.id)
    set_phase(draft, "plan")
    if draft.table.score.over:
        begin_score(draft)
    draft.put(draft.table.but(score_name=page.name).noting("score", PAGE_PLAYED, who=id))
    for place, prepared in enumerate(page.clocks):
        if prepared.with_score and not clock_in_play(draft, prepared):
            bring_in_clock(draft, id, place)
    stand_beside_table(draft, id)


def page_offers(game: Game) -> list[Offer]:
    """The way back to the score's page, while no page stands beside the Table."""
    id = score_page(game)
    if id and is_being_played(game, id) and not page_beside_table(game):
        return [Offer("Open the score’s page", move(stand_beside_table, id))]
    return []


def pages_linking_to(game: Game, id: Id) -> list[Page]:
    return [one for one in game.campaign.pages.values() if f"[[{id}|" in one.text]


def _prepared(page: Page, place: int) -> PreparedClock:
    if not 0 <= place < len(page.clocks):
        raise RuleError("That clock is no longer on the page.")
    return page.clocks[place]


@RULES.after(score_ended)
def _put_away(draft: Draft) -> None:
    """Archive the page's clocks with its score, full or not, unless they now have an owner."""
    if page := draft.campaign.pages.get(score_page(draft)):
        brought = {one.clock for one in page.clocks}
        for clock in live_clocks(draft):
            if clock.id in brought and clock.owner is None:
                archive_clock(draft, clock.id)
        draft.put(page.but(beside_table=False))


@RULES.after(tidy)
def _tie_new_names(draft: Draft) -> None:
    """When a link's subject is made later, add its id to the link, so that a rename keeps it."""
    new = [id for id in draft.touched if draft.before.get(id) is None and kind_of(id) in KINDS]
    for page in draft.campaign.pages.values() if new else ():
        text = as_kept(draft, page.text)
        if any(f"[[{id}|" in text for id in new):
            draft.put(page.but(text=text))
