"""Starting an evening, and ending it with xp (CORE-XP-2, CORE-XP-4)."""

from typing import Annotated

from pydantic import Field

from moondice.rules.core.character.advancement import extra_xp_triggers, mark_crew_xp
from moondice.rules.core.character.stress import set_standing, suffer_trauma
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.downtime.vice import Overindulgence
from moondice.rules.core.owed import Owed
from moondice.rules.core.table.scenes import NEWS, note_news
from moondice.rules.engine.additions import table_offers
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle, Words
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.mentions import names_hidden_clock
from moondice.rules.engine.moves import move, move_kind, move_point, record
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.rolling import clear_result
from moondice.rules.engine.settings import CommonSettings, Prefixed
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.actions import XP_TRACKS
from moondice.rules.model.character import Character, Standing
from moondice.rules.model.pending import Prompt
from moondice.rules.words import capital, listed

RULES = Rules()

_LEFT = "left play"
_TROUBLE = "Struggled with their vice or a trauma"


class StartEveningSettings(CommonSettings):
    """Whose players have come."""

    here: Annotated[dict[Id, bool], Prefixed("here ")] = Field(default_factory=dict)


class EndEveningSettings(CommonSettings):
    """The GM's line for opening the next evening."""

    recap: str = ""


class TriggerSettings(CommonSettings):
    """The xp that each trigger earned, by its index among the triggers."""

    marks: Annotated[dict[int, Whole], Prefixed("trigger ")] = Field(default_factory=dict)


class EveningXpSettings(TriggerSettings):
    """A character's answers at the end of an evening."""

    overindulged: bool = False  # so the trigger for their vice starts marked


class PlaceXpSettings(CommonSettings):
    """The xp that is still to be placed."""

    xp: Whole = 0


def last_time(game: Game) -> str:
    """What is read out to everyone as an evening begins."""
    table = game.table
    lines = [table.recap, *(deed.note for deed in table.done("evening", NEWS))]
    stage = {"plan": "planning", "score": "middle", "aftermath": "aftermath"}.get(table.phase)
    if stage:
        lines.append(f"Play stopped in the {stage} of {table.score_name or 'a score'}")
    elif table.in_downtime:
        lines.append("Play stopped in downtime")
    told = (one for one in lines if one and not names_hidden_clock(game.campaign, one))
    return " ".join(one if one[-1] in ".!?" else f"{one}." for one in told)


@move_point
def start_evening(draft: Draft, present: tuple[Id, ...]) -> None:
    number, told = draft.table.evening + 1, last_time(draft) if draft.table.evening else ""
    draft.name(f"Evening {number} begins")
    clear_result(draft)
    draft.put(draft.table.forgetting("evening").but(evening=number, evening_open=True, recap=""))
    for character in draft.active:
        draft.put(character.but(present=character.id in present))
    if draft.at_table:
        draft.say(f"At the table: {listed([one.name for one in draft.at_table])}")
    if told:
        draft.say(f"Last time: {told}")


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
    for character in _played(draft):
        overdid = bool(draft.table.done("evening", Overindulgence.id, character.id))
        ask(draft, EveningXp.id, who=character.id, overindulged=overdid)
    ask(draft, CrewXp.id)


@RULES.prompt
class StartEvening(PromptKind):
    """Recalls last time, and asks whose players have come."""

    id = "start evening"
    settings = StartEveningSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"Evening {game.table.evening + 1}"

    def text(self, game: Game, prompt: Prompt) -> str:
        told = last_time(game) if game.table.evening else ""
        return f"Last time: {told}" if told else ""

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return game.table.evening_open

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [Toggle(f"here {one.id}", one.name, True, row="Here") for one in game.active]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        here = StartEveningSettings.of(prompt).here
        present = tuple(id for id in game.campaign.characters if here.get(id))
        return [Offer("Begin", move(start_evening, present))]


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


def _trigger_picks(triggers: list[str], sure: str = "") -> list[Control]:
    marks = {"0": "No", "1": "Once", "2": "Often"}
    return [
        Pick(f"trigger {n}", one, marks, "1" if one == sure else "0", row=one)
        for n, one in enumerate(triggers)
    ]


def _earned(prompt: Prompt, triggers: list[str]) -> int:
    marks = TriggerSettings.of(prompt).marks
    return sum(marks.get(n, 0) for n in range(len(triggers)))


@move_kind
def _place_one(draft: Draft, prompt: Prompt, track: str) -> None:
    mark_xp(draft, prompt.who, track, 1)
    if left := PlaceXpSettings.of(prompt).xp - 1:
        draft.put(prompt.set(xp=left))
    else:
        draft.remove(prompt.id)


@RULES.prompt
class EveningXp(Owed):
    """Asks which xp triggers a character met, and which track takes the xp."""

    id = "evening xp"
    settings = EveningXpSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)}: the evening’s xp"

    def public(self, game: Game, prompt: Prompt) -> bool:
        return True

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        triggers = xp_triggers(game, game.character(prompt.who))
        overindulged = EveningXpSettings.of(prompt).overindulged
        return _trigger_picks(triggers, _TROUBLE if overindulged else "")

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        who = prompt.who
        if not (xp := _earned(prompt, xp_triggers(game, game.character(who)))):
            return [Offer("No xp", move(record, f"{game.name_of(who)} marks no xp"))]
        offers = [Offer(f"{capital(t)} +{xp}", move(mark_xp, who, t, xp)) for t in XP_TRACKS]
        if xp > 1:
            offers.append(Offer("Split it", move(ask, PlaceXp.id, who=who, xp=xp)))
        return offers


@RULES.prompt
class PlaceXp(Owed):
    """Shares a character's xp among their tracks, one at a time."""

    id = "place xp"
    settings = PlaceXpSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)}: {PlaceXpSettings.of(prompt).xp} xp to place"

    def public(self, game: Game, prompt: Prompt) -> bool:
        return True

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        return [
            Offer(f"{capital(t)} +1", move(_place_one, prompt, t), keeps=True) for t in XP_TRACKS
        ]


@RULES.prompt
class CrewXp(Owed):
    """Asks which xp triggers the crew met."""

    id = "crew xp"
    settings = TriggerSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.crew.name}: the evening’s xp"

    def public(self, game: Game, prompt: Prompt) -> bool:
        return True

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return _trigger_picks(crew_xp_triggers(game))

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        if xp := _earned(prompt, crew_xp_triggers(game)):
            return [Offer(f"Crew xp +{xp}", move(mark_crew_xp, xp))]
        return [Offer("No xp", move(record, "The crew marks no xp"))]


@RULES.after(suffer_trauma)
def _trauma_news(draft: Draft, who: Id) -> None:
    if not draft.secret:
        note_news(draft, f"{draft.name_of(who)} was pushed past their limit")


@RULES.amend(table_offers)
def _offer(offers: list[Offer], game: Game) -> list[Offer]:
    if game.table.evening_open:
        return [*offers, Offer("End the evening…", move(ask_once, EndEvening.id))]
    return [Offer("Start the evening…", move(ask_once, StartEvening.id)), *offers]
