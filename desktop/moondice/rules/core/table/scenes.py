"""Phases and scenes, and where a score or a downtime begins and ends."""

from moondice.rules.engine.additions import table_offers
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import number_of
from moondice.rules.model.clock import Clock
from moondice.rules.model.table import Phase, Score
from moondice.rules.words import capital

RULES = Rules()

NEWS = "news"
PAGE_PLAYED = "page played"
# Deeds that record the highest clock number as a score begins and as it ends.
# The clocks numbered in between were made during the score.
_BEGAN, _ENDED = "clocks before the score", "clocks by its end"


@move_kind
def set_phase(draft: Draft, phase: Phase) -> None:
    """Any phase may follow any other."""
    left = draft.table.phase
    if phase == left:
        return
    draft.name(f"{capital(phase)} begins")
    draft.put(draft.table.but(phase=phase))
    if phase in ("plan", "score"):
        if draft.table.in_downtime:
            end_downtime(draft)
        if draft.table.score.over:
            begin_score(draft)
        if left not in ("plan", "score") and not draft.table.done("score", _BEGAN):
            _note_newest_clock(draft, _BEGAN)  # the first score of a campaign
    elif phase == "downtime" and not draft.table.in_downtime:
        finish_score(draft)
        begin_downtime(draft)
    phase_changed(draft, left, phase)


@point
def phase_changed(draft: Draft, left: Phase, entered: Phase) -> None:
    """Runs once the table is in the new phase."""


@point
def begin_score(draft: Draft) -> None:
    """Runs when the table turns to a new job, the last one being over."""
    draft.put(draft.table.forgetting("score").but(score=Score(), score_name=""))
    _note_newest_clock(draft, _BEGAN)
    # A trauma in downtime puts a character out of the scene, and no scene's end has undone that.
    _bring_everyone_back(draft)


def finish_score(draft: Draft) -> None:
    """Mark the score as over. The aftermath's first item does this, and so does downtime."""
    if not draft.table.score.over:
        draft.put(draft.table.but(score=draft.table.score.but(over=True)))
        _note_newest_clock(draft, _ENDED)
        score_ended(draft)


def _note_newest_clock(draft: Draft, deed: str) -> None:
    newest = max(map(number_of, draft.campaign.clocks), default=0)
    draft.put(draft.table.noting("score", deed, note=str(newest)))


def score_page(game: Game) -> Id:
    """The notebook page that the latest score was started from; empty if none."""
    return next((deed.who for deed in game.table.done("score", PAGE_PLAYED)), "")


def is_of_score(game: Game, clock: Clock) -> bool:
    """Whether the clock came from the latest score's page, or was made during that score."""
    if clock.owner is not None:
        return False
    for page in game.campaign.pages.values():
        if any(one.clock == clock.id for one in page.clocks):
            return page.id == score_page(game)
    began, ended = (
        [int(one.note) for one in game.table.done("score", deed) if one.note.isdecimal()]
        for deed in (_BEGAN, _ENDED)
    )
    number = number_of(clock.id)
    return all(number > one for one in began) and all(number <= one for one in ended)


def close_item(draft: Draft, deed: str, note: str) -> None:
    """Tick off an item of the aftermath, even from a phase that the table has clicked back to."""
    if draft.table.phase not in ("plan", "score"):
        finish_score(draft)
    draft.put(draft.table.noting("score", deed, note=note))


def note_news(draft: Draft, news: str) -> None:
    """A line for the next evening's recap, which is read out to everyone."""
    draft.put(draft.table.noting("evening", NEWS, note=news))


@point
def score_ended(draft: Draft) -> None:
    """Runs once for each score."""


@point
def begin_downtime(draft: Draft) -> None:
    draft.put(draft.table.forgetting("downtime").but(in_downtime=True, score_name=""))


@move_kind
def end_downtime(draft: Draft) -> None:
    draft.name("Downtime ends")
    downtime_ending(draft)
    draft.put(draft.table.forgetting("downtime").but(in_downtime=False))
    if draft.table.phase == "downtime":
        set_phase(draft, "free play")


@point
def downtime_ending(draft: Draft) -> None:
    """Runs while the deeds of the downtime are still on record."""


@move_point
def end_scene(draft: Draft) -> None:
    draft.name("The scene ends")
    draft.put(draft.table.but(scene="", set_ups=(), next_position={}, aimed_at=""))
    _bring_everyone_back(draft)


def _bring_everyone_back(draft: Draft) -> None:
    for character in draft.campaign.characters.values():
        if character.out_of_scene:
            draft.put(character.but(out_of_scene=False))
            draft.say(f"{character.name} is back", character)


@RULES.after(score_ended)
def _last_scene(draft: Draft) -> None:
    if draft.table.score_name:
        note_news(draft, f"The crew saw out {draft.table.score_name}")
    end_scene(draft)


@RULES.amend(table_offers)
def _offer(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, Offer("End the scene", move(end_scene))]
