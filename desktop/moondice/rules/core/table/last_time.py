"""“Last time”: what the table remembers of an evening, told as the next one begins."""

from collections.abc import Iterator
from typing import Literal, get_args

from moondice.rules.core.character.stress import suffer_trauma
from moondice.rules.core.table.scenes import NEWS
from moondice.rules.engine.controls import Control, Offer, Words
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.mentions import name_veil, names_hidden_clock, secret_states
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once, kind_of_prompt
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Entity, Id
from moondice.rules.model.character import Character
from moondice.rules.model.clock import Clock
from moondice.rules.model.faction import WAR, Faction
from moondice.rules.model.pending import Line, Prompt, Roll
from moondice.rules.model.table import Deed

RULES = Rules()

# The kinds of event that are remembered, in the order in which they are told.
Memory = Literal["transformation", "trauma", "war", "hunters", "clock filled"]
_MOST_CLOCKS = 3
LAST_TIME = "Last time: "  # the prefix of each “Last time” line in the journal


class LastTimeSettings(CommonSettings):
    """The GM's wording, a line for each thing told."""

    told: str = ""


def remember(draft: Draft, memory: Memory, who: Id, words: str = "") -> None:
    """Keep something for the next evening. `who` is the character, faction or clock concerned."""
    if Deed(what=memory, who=who, note=words) not in draft.table.done("evening", memory):
        draft.put(draft.table.noting("evening", memory, who, words))


def _memories(game: Game) -> Iterator[Line]:
    """A war or a full clock counts only if it still stands, so that a misclick is no news."""
    campaign = game.campaign
    for memory in get_args(Memory):
        deeds = game.table.done("evening", memory)
        if memory == "war":
            for one in filter(None, (campaign.factions.get(deed.who) for deed in deeds)):
                if one.status == WAR and not one.is_secret:
                    yield Line(text=f"The crew went to war with {one.name}", about=one.id)
        elif memory == "clock filled":
            clocks = filter(None, (campaign.clocks.get(deed.who) for deed in deeds))
            for clock in [one for one in clocks if one.full and not one.is_secret][-_MOST_CLOCKS:]:
                yield Line(text=f"A clock filled: {clock.name}", about=clock.id)
        elif memory == "trauma":
            yield from (Line(text=deed.note) for deed in deeds)
        else:
            for deed in deeds:
                if not secret_states(game.character(deed.who)):
                    yield Line(text=deed.note, secret_of=deed.who)


def _where_play_stopped(game: Game) -> str:
    table = game.table
    stage = {"plan": "planning", "score": "middle", "aftermath": "aftermath"}.get(table.phase)
    if stage:
        return f"Play stopped in the {stage} of {table.score_name or 'a score'}"
    return "Play stopped in downtime" if table.in_downtime else ""


def _sentence(text: str) -> str:
    return text if not text or text[-1] in ".!?…" else f"{text}."


def suggested_lines(game: Game) -> list[Line]:
    """The GM's own line, the memories, the other news, and where play stopped.

    They are to be read aloud, so secrets are left out here, before any view filters them.
    """
    table, veil = game.table, name_veil(game.campaign) or str

    def aloud(text: str) -> str:
        return "" if names_hidden_clock(game.campaign, text) else _sentence(veil(text))

    news = (aloud(deed.note) for deed in table.done("evening", NEWS))
    lines = [
        Line(text=table.recap),
        *_memories(game),
        Line(text=" ".join(filter(None, news))),
        Line(text=_where_play_stopped(game)),
    ]
    return [one.but(text=text) for one in lines if (text := aloud(one.text))]


def last_time(game: Game) -> str:
    """What would be told if an evening began now, unless the GM reworded it."""
    return "\n".join(line.text for line in suggested_lines(game))


def wording_box(text: str) -> Words:
    return Words("told", "What happened last time?", text, optional=True, lines=7)


def tell_last_time(draft: Draft, known: list[Line], wording: str | None = None) -> None:
    """Put “Last time” on the players' screen and in the journal. `wording` rewrites `known`."""
    texts = [one.text for one in known] if wording is None else wording.splitlines()
    lines = tuple(_tied(draft, known, text.strip()) for text in texts if text.strip())
    draft.put(draft.table.but(last_time=lines))
    draft.lines += [one.but(text=LAST_TIME + one.text) for one in lines]
    if lines:
        ask_once(draft, LastTime.id)


def _tied(draft: Draft, known: list[Line], text: str) -> Line:
    """Make a line. New words may retell a `known` line, so they inherit its links to secrets."""
    line = next((one for one in known if one.text == text), None)
    if line is None:
        secrets = [one.secret_of for one in known if one.secret_of]
        named = [who for who in secrets if draft.name_of(who) in text]
        about = (one.about for one in known if one.about and draft.name_of(one.about) in text)
        line = Line(
            text=text, secret_of=next(iter(named or secrets), None), about=next(about, None)
        )
    return draft.tie(line)


@move_kind
def _reword(draft: Draft, wording: str) -> None:
    draft.name("“Last time” is reworded")
    tell_last_time(draft, list(draft.table.last_time), wording)


@move_kind
def play_on(draft: Draft) -> None:
    """Take “Last time” off the players' screen."""
    draft.put(draft.table.but(last_time=()))


@RULES.prompt
class LastTime(PromptKind):
    """Lets the GM reword “Last time” or take it down, while it is on the players' screen."""

    id = "last time"
    settings = LastTimeSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Last time"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "The players’ screen shows this until play begins."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not game.table.last_time

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [wording_box(self._on_show(game))]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        wording, done = LastTimeSettings.of(prompt).told, Offer("Play on", move(play_on))
        if wording.split() == self._on_show(game).split():
            return [done]
        return [Offer("Show the new words", move(_reword, wording), keeps=True), done]

    def dismissed(self, draft: Draft, prompt: Prompt) -> None:
        play_on(draft)

    def _on_show(self, game: Game) -> str:
        return "\n".join(line.text for line in game.table.last_time)


def _trauma_note(draft: Draft, who: Id) -> str:
    return f"{draft.name_of(who)} was pushed past their limit"


@RULES.after(suffer_trauma)
def _remember_trauma(draft: Draft, who: Id) -> None:
    if not draft.secret:
        remember(draft, "trauma", who, _trauma_note(draft, who))


def _name_the_trauma(draft: Draft, was: Character, character: Character) -> None:
    if len(character.traumas) <= len(was.traumas):
        return
    unnamed = Deed(what="trauma", who=character.id, note=_trauma_note(draft, character.id))
    named = unnamed.but(note=f"{unnamed.note}, and is now {character.traumas[-1]}")
    if unnamed in (deeds := draft.table.deeds.get("evening", ())):
        deeds = tuple(named if one == unnamed else one for one in deeds)
        draft.put(draft.table.but(deeds={**draft.table.deeds, "evening": deeds}))


@RULES.after(tidy)
def _remember_changes(draft: Draft) -> None:
    """Wars, full clocks and traumas come about in many ways, so look at what the move changed."""
    for id in list(draft.touched):
        was, now = draft.before.get(id), draft.campaign.get(id)
        if isinstance(was, Clock) and isinstance(now, Clock) and now.full and not was.full:
            remember(draft, "clock filled", id)
        elif isinstance(was, Faction) and isinstance(now, Faction):
            if now.status == WAR != was.status and not draft.secret:
                remember(draft, "war", id)
        elif isinstance(was, Character) and isinstance(now, Character):
            _name_the_trauma(draft, was, now)


def _players_watch(game: Game, changed: Entity | None) -> bool:
    if isinstance(changed, Prompt) and changed.kind in game.rules.prompts:
        kind = kind_of_prompt(game, changed)
        return kind.for_player and not (kind.part_of_secret or changed.is_secret)
    return isinstance(changed, Roll | Clock) and not changed.is_secret


@RULES.after(tidy)
def _take_down_when_play_begins(draft: Draft) -> None:
    """Take “Last time” down once play begins, but not for a secret move, which would show."""
    table, before = draft.table, draft.before.table
    if not (table.last_time and before.last_time):
        return
    watched = any(_players_watch(draft, draft.campaign.get(id)) for id in draft.touched)
    if watched or table.phase != before.phase or not table.evening_open:
        play_on(draft)
