"""Starting an evening, and ending it with xp (CORE-XP-2, CORE-XP-4)."""

from typing import Annotated

from pydantic import Field

from moondice.rules.core.character.advancement import extra_xp_triggers, mark_crew_xp
from moondice.rules.core.character.stress import set_standing
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.downtime.vice import Overindulgence
from moondice.rules.core.owed import Owed
from moondice.rules.core.table.last_time import (
    LastTimeSettings,
    last_time,
    suggested_lines,
    tell_last_time,
    wording_box,
)
from moondice.rules.engine.additions import table_offers
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle, Words, labelled
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.rolling import clear_result
from moondice.rules.engine.settings import CommonSettings, Prefixed
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.actions import XP_TRACKS
from moondice.rules.model.character import Character, Standing
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Prompt, Setting
from moondice.rules.words import capital, listed

RULES = Rules()

_SPLIT = "split"
_LEFT = "left play"
_TROUBLE = "Struggled with their vice or a trauma"


class StartEveningSettings(LastTimeSettings):
    """Whose players have come, and what they are told."""

    here: Annotated[dict[Id, bool], Prefixed("here ")] = Field(default_factory=dict)


class EndEveningSettings(CommonSettings):
    """The GM's line for opening the next evening."""

    recap: str = ""


class EveningXpSettings(CommonSettings):
    """Everyone's answers at the end of an evening."""

    # The characters and crew who are asked. True if they overindulged, to preset the vice trigger.
    asked: Annotated[dict[Id, bool], Prefixed("ask ")] = Field(default_factory=dict)
    # The xp that each trigger earned, under an id and the trigger's index: "character-1 0".
    marks: Annotated[dict[str, Whole], Prefixed("xp ")] = Field(default_factory=dict)
    tracks: Annotated[dict[Id, str], Prefixed("track ")] = Field(default_factory=dict)


class PlaceXpSettings(CommonSettings):
    """The xp that is still to be placed."""

    xp: Whole = 0


@move_point
def start_evening(draft: Draft, present: tuple[Id, ...], wording: str | None = None) -> None:
    """`wording` is the GM's text for “Last time”; None uses the suggested lines."""
    number, told = draft.table.evening + 1, suggested_lines(draft) if draft.table.evening else []
    draft.name(f"Evening {number} begins")
    clear_result(draft)
    draft.put(draft.table.forgetting("evening").but(evening=number, evening_open=True, recap=""))
    for character in draft.active:
        draft.put(character.but(present=character.id in present))
    if draft.at_table:
        draft.say(f"At the table: {listed([one.name for one in draft.at_table])}")
    tell_last_time(draft, told, wording)


def _played(game: Game) -> list[Character]:
    """Those at the table, and those who went away or to prison during the evening."""
    here = {one.id for one in game.at_table}
    left = {deed.who for deed in game.table.done("evening", _LEFT)}
    return [
        one
        for one in game.campaign.characters.values()
        if one.id in here or (one.id in left and one.standing in ("away", "prison"))
    ]


@RULES.after(set_standing)
def _note_who_leaves(draft: Draft, who: Id, standing: Standing) -> None:
    was = draft.before.characters.get(who)
    if was and was.standing == "active" and was.present:
        draft.put(draft.table.noting("evening", _LEFT, who))


@move_point
def end_evening(draft: Draft, words: str) -> None:
    """Play stays in its phase, so a score can span evenings."""
    draft.name("The evening ends")
    clear_result(draft)
    draft.put(draft.table.but(evening_open=False, recap=words))
    if words:
        draft.say(words)
    asked: dict[str, Setting] = {
        f"ask {one.id}": bool(draft.table.done("evening", Overindulgence.id, one.id))
        for one in _played(draft)
    }
    ask(draft, EveningXp.id, **asked, **{f"ask {CREW}": False})


@RULES.prompt
class StartEvening(PromptKind):
    """Recalls last time, and asks whose players have come."""

    id = "start evening"
    settings = StartEveningSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"Evening {game.table.evening + 1}"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "Last time, as the players’ screen will tell it:" if game.table.evening else ""

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return game.table.evening_open

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        told = [wording_box(last_time(game))] if game.table.evening else []
        here = (Toggle(f"here {one.id}", one.name, True, row="Here") for one in game.active)
        return [*told, *here]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = StartEveningSettings.of(prompt)
        present = tuple(id for id in game.campaign.characters if settings.here.get(id))
        return [Offer("Begin", move(start_evening, present, settings.told))]


@RULES.prompt
class EndEvening(PromptKind):
    """Asks for a line of recap, and then goes on to xp."""

    id = "end evening"
    settings = EndEveningSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return "End the evening"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not game.table.evening_open

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [Words("recap", "A line to open the next with, if you like")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [Offer("On to xp", move(end_evening, EndEveningSettings.of(prompt).recap.strip()))]


@point
def xp_triggers(game: Game, character: Character) -> list[str]:
    return [
        character.xp_trigger or "Met a challenge in their own way",
        "Showed their beliefs, drives, heritage or background",
        _TROUBLE,
        *extra_xp_triggers(game, character),
    ]


@point
def crew_xp_triggers(game: Game) -> list[str]:
    return [
        game.crew.xp_trigger or "Pulled off the crew’s kind of job",
        "Took on stronger opposition",
        "Built on its reputation",
        "Showed its goals or its nature",
        *extra_xp_triggers(game, None),
    ]


def _triggers_by_name(game: Game, prompt: Prompt) -> dict[Id, list[str]]:
    """The xp triggers of each character who is asked, and then of the crew, by id."""
    asked = EveningXpSettings.of(prompt).asked
    characters = (one for one in game.campaign.characters.values() if one.id in asked)
    triggers = {one.id: xp_triggers(game, one) for one in characters}
    return triggers | {CREW: crew_xp_triggers(game)} if CREW in asked else triggers


@move_kind
def _mark_evening_xp(draft: Draft, prompt: Prompt) -> None:
    form = EveningXpSettings.of(prompt)
    draft.name("The evening’s xp")
    for who, triggers in _triggers_by_name(draft, prompt).items():
        xp = sum(form.marks.get(f"{who} {n}", 0) for n in range(len(triggers)))
        if not xp:
            continue
        if who == CREW:
            mark_crew_xp(draft, xp)
        elif form.tracks[who] == _SPLIT:
            ask(draft, PlaceXp.id, who=who, xp=xp)
        else:
            mark_xp(draft, who, form.tracks[who], xp)


@move_kind
def _place_one(draft: Draft, prompt: Prompt, track: str) -> None:
    mark_xp(draft, prompt.who, track, 1)
    if left := PlaceXpSettings.of(prompt).xp - 1:
        draft.put(prompt.set(xp=left))
    else:
        draft.remove(prompt.id)


@RULES.prompt
class EveningXp(Owed):
    """Asks which xp triggers each character and the crew met, and which tracks take the xp."""

    id = "evening xp"
    settings = EveningXpSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return "The evening’s xp"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "1 xp for each that came up once, and 2 if it came up often."

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not any(map(game.campaign.get, EveningXpSettings.of(prompt).asked))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        overindulged = EveningXpSettings.of(prompt).asked
        tracks = {**labelled(XP_TRACKS), _SPLIT: "Several tracks"}
        controls: list[Control] = []
        for who, triggers in _triggers_by_name(game, prompt).items():
            for n, trigger in enumerate(triggers):
                sure = int(overindulged[who] and trigger == _TROUBLE)
                controls.append(
                    Count(f"xp {who} {n}", trigger, 0, 2, sure, by=who, for_player=True)
                )
            if who != CREW:
                controls.append(
                    Pick(f"track {who}", "Goes to", tracks, "playbook", by=who, for_player=True)
                )
        return controls

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [Offer("Mark the xp", move(_mark_evening_xp, prompt), for_gm=True)]


@RULES.prompt
class PlaceXp(Owed):
    """Shares a character's xp among their tracks, one at a time."""

    id = "place xp"
    settings = PlaceXpSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)}: {PlaceXpSettings.of(prompt).xp} xp to place"

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [
            Offer(f"{capital(t)} +1", move(_place_one, prompt, t), keeps=True) for t in XP_TRACKS
        ]


@RULES.amend(table_offers)
def _offer(offers: list[Offer], game: Game) -> list[Offer]:
    if game.table.evening_open:
        return [*offers, Offer("End the evening…", move(ask_once, EndEvening.id))]
    return [Offer("Start the evening…", move(ask_once, StartEvening.id)), *offers]
