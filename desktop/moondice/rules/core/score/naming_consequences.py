"""The GM names what an action costs (CORE-ACT-2, CORE-ACT-8, QS-12)."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.character.harm import LEVELS
from moondice.rules.core.rolls.action import (
    POSITIONS,
    TICKS,
    ActionRoll,
    ActionSettings,
    at_table_with,
    clock_pick,
    effect_of,
    position_name,
    position_of,
    tickable_clocks,
)
from moondice.rules.core.score.consequences import SEVERITIES, Sort, accept, threaten
from moondice.rules.core.score.group import GroupSettings, members_of
from moondice.rules.core.table.scenes import end_scene, phase_changed
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle, Words, labelled, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask
from moondice.rules.engine.roll_kind import kind_of_roll, next_steps, resolve_roll
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import CommonSettings, Prefixed
from moondice.rules.engine.waiting import find_result, mark_answered, offers_left
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt, Roll, Setting
from moondice.rules.model.table import Phase
from moondice.rules.words import capital, count

RULES = Rules()


class NameConsequenceSettings(CommonSettings):
    """The consequence that the GM is describing, and those on whom it falls."""

    name: str = ""
    sort: Literal["harm", "complication", "heat"] = "harm"
    # Harm uses `level`, a complication `severity` and `clock`, and heat `heat`.
    level: Whole = 0
    severity: Whole = 0
    heat: Whole = 0
    clock: Id = ""
    usual: Whole = 0  # the level that the roll's position suggests
    result: Whole | None = None  # the serial of the roll that caused the consequence
    falls_on: Annotated[dict[Id, bool], Prefixed("on ")] = Field(default_factory=dict)


def _on(id: Id) -> str:
    """The key of the setting for whether a consequence falls on this character or cohort."""
    return f"on {id}"


@move_kind
def _name(draft: Draft, prompt: Prompt, victims: list[Id], at_once: bool) -> None:
    settings = NameConsequenceSettings.of(prompt)
    sort = settings.sort
    level = {"harm": settings.level, "heat": settings.heat, "complication": settings.severity}[sort]
    more: dict[str, Setting] = {"name": settings.name.strip()}
    if sort == "complication" and settings.clock:
        more["clock"] = settings.clock
    # Heat and ticks fall on the whole crew, so they come once however many are named.
    for who in victims[:1] if sort == "heat" or "clock" in more else victims:
        pending = threaten(draft, who, sort, level, private=settings.private, **more)
        if at_once:
            accept(draft, pending)
    if settings.result is not None:
        mark_answered(draft, settings.result)


@RULES.prompt
class NameConsequence(PromptKind):
    """Asks the GM for the harm, complication or heat, and on whom it falls."""

    id = "name consequence"
    settings = NameConsequenceSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return "What is the consequence?"

    def _exposed(self, game: Game, prompt: Prompt) -> dict[Id, str]:
        """Anyone at the table, and the cohorts that took part."""
        listed = NameConsequenceSettings.of(prompt).falls_on
        cohorts = (one for one in game.campaign.cohorts.values() if one.id in listed)
        return at_table_with(game, prompt.who) | named(cohorts)

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        settings = NameConsequenceSettings.of(prompt)
        usual = settings.usual or 2
        controls: list[Control] = [
            Words("name", "In a word or two"),
            Pick("sort", "Kind", labelled(("harm", "complication", "heat")), row="Kind"),
        ]
        if settings.sort == "heat":
            controls.append(
                Pick("heat", "Heat", {"1": "+1", "2": "+2"}, str(usual - 1), row="Heat")
            )
        elif settings.sort == "complication":
            severities = {str(level): capital(name) for level, name in SEVERITIES.items()}
            controls += [
                Pick("severity", "Severity", severities, str(usual), row="Severity"),
                clock_pick(game, "No clock", row="Ticks"),
            ]
        else:
            controls.append(Pick("level", "Level", LEVELS, str(usual), row="Level"))
        exposed = self._exposed(game, prompt).items()
        return controls + [
            Toggle(_on(id), name, id == prompt.who, row="On") for id, name in exposed
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        falls_on = NameConsequenceSettings.of(prompt).falls_on
        victims = [id for id in self._exposed(game, prompt) if falls_on.get(id)]
        refusal = "" if victims else "Choose who it falls on."
        name = move(_name, prompt, victims, at_once=False)
        write = move(_name, prompt, victims, at_once=True)
        waits = "It waits to be accepted, resisted or met with armor"
        return [
            Offer("Name it", name, hint=waits, refusal=refusal, leads=True),
            Offer("They accept it", write, hint="Straight onto the sheet", refusal=refusal),
        ]


class TickClockSettings(CommonSettings):
    """A complication that is only ticks on a clock."""

    severity: Whole = 0
    usual: Whole = 0
    resistible: bool = False
    result: Whole = 0  # the serial of the roll that caused the complication


@move_kind
def _tick(draft: Draft, prompt: Prompt, clock: Id) -> None:
    settings = TickClockSettings.of(prompt)
    pending = threaten(
        draft, prompt.who, "complication", settings.severity, clock=clock, private=settings.private
    )
    if not settings.resistible:
        accept(draft, pending)
    mark_answered(draft, settings.result)


@RULES.prompt
class TickClock(PromptKind):
    """Asks the GM which clock a roll's complication ticks. One click on its name does it."""

    id = "tick clock"
    settings = TickClockSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        return "Which clock ticks?"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        ticks = {str(level): count(level, "tick") for level in SEVERITIES}
        waits = "Nothing is ticked until they accept it or resist"
        return [
            Pick("severity", "By", ticks, str(TickClockSettings.of(prompt).usual), row="By"),
            Toggle("resistible", "They may resist", row="First", hint=waits),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        dangers_first = sorted(tickable_clocks(game), key=lambda clock: clock.kind != "danger")
        return [Offer(clock.name, move(_tick, prompt, clock.id)) for clock in dangers_first]


@move_kind
def _threaten_after(draft: Draft, /, serial: int, who: Id, sort: Sort, **more: Setting) -> None:
    threaten(draft, who, sort, 1, private=find_result(draft, serial).is_secret, **more)
    mark_answered(draft, serial)


@move_kind
def _try_again(draft: Draft, serial: int) -> None:
    roll = find_result(draft, serial)
    kind = kind_of_roll(draft, roll)
    assert isinstance(kind, ActionRoll)
    mark_answered(draft, serial)
    kind.try_again(draft, roll)


@move_kind
def _less_effect(draft: Draft, serial: int, who: Id, outcome: Outcome) -> None:
    """The prompt carries the clock's ticks for either answer, as the roll may be gone by then."""
    roll = find_result(draft, serial)
    action = ActionSettings.of(roll)
    whole = TICKS[effect_of(draft, roll, outcome)]
    less = TICKS[effect_of(draft, roll.set(less_effect=action.less_effect + 1), outcome)]
    had = action.marked
    draft.put(roll.set(ticked=True, awaits_effect=True).but(answered=True))
    ticks = {"ticks_if_taken": less - had, "ticks_if_avoided": whole - had}
    threaten(draft, who, "less effect", clock=action.clock, private=roll.is_secret, **ticks)


@RULES.amend(next_steps)
def _under_result(offers: list[Offer], game: Game, roll: Roll, choice: Choice) -> list[Offer]:
    return [
        *offers,
        *(replace(one, lapses=True) for one in _consequence_offers(game, roll, choice)),
    ]


def _consequence_offers(game: Game, roll: Roll, choice: Choice) -> list[Offer]:
    kind = kind_of_roll(game, roll)
    if not isinstance(kind, ActionRoll):
        return []
    outcome, who = kind.outcome(game, roll, choice), GroupSettings.of(roll).leader or roll.who
    if outcome not in (Outcome.PARTIAL, Outcome.FAILURE):
        return []
    danger, failed = POSITIONS.index(position_of(roll)), outcome is Outcome.FAILURE
    serial = roll.serial
    if failed and danger == 0:
        again = f"Try again, {position_name(game, 'risky')}"
        return [Offer(again, move(_try_again, serial), by=who)]

    told: dict[str, Setting] = {"who": who, "usual": danger + 1, "private": roll.is_secret}
    told |= {_on(id): id == who for id in members_of(roll) if id in game.campaign.cohorts}
    offers = [
        Offer(f"{capital(sort)}…", move(ask, NameConsequence.id, sort=sort, result=serial, **told))
        for sort in ("harm", "complication")
    ]
    if tickable_clocks(game):
        tick = move(
            ask, TickClock.id, who=who, usual=danger + 1, private=roll.is_secret, result=serial
        )
        offers.append(Offer("A clock ticks…", tick))
    if not (failed or ActionSettings.of(roll).awaits_effect):
        offers.append(Offer("Less effect", move(_less_effect, serial, who, Outcome.PARTIAL)))
    if danger + 1 < len(POSITIONS):
        worse = move(_threaten_after, serial, who, "worse position", position=POSITIONS[danger + 1])
        offers.append(Offer("Worse position", worse))
    if failed:
        offers.append(Offer("Lost chance", move(_threaten_after, serial, who, "lost chance")))
    return offers


def _withdraw_offers(draft: Draft, results: Iterable[Roll]) -> None:
    """Withdraw the offers to name a consequence, since most consequences are only said aloud."""
    for roll in results:
        if roll.kind in draft.rules.rolls and any(one.lapses for one in offers_left(draft, roll)):
            mark_answered(draft, roll.serial)


@RULES.after(resolve_roll)
def _acts_again(draft: Draft, roll: Roll, choice: Choice) -> None:
    if isinstance(kind_of_roll(draft, roll), ActionRoll):
        own = [one for one in draft.campaign.results if one.who == roll.who]
        # An offer that vanished from a phone would give a private roll away.
        _withdraw_offers(draft, [one for one in own if one.is_secret or not roll.is_secret])


@RULES.after(end_scene)
def _scene_ends(draft: Draft) -> None:
    _withdraw_offers(draft, draft.campaign.results)


@RULES.after(phase_changed)
def _phase_ends(draft: Draft, left: Phase, entered: Phase) -> None:
    _withdraw_offers(draft, draft.campaign.results)


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    if character.standing != "active":
        return offers
    first = move(open_roll, "resistance", who=character.id, trait="resolve")
    return [
        *offers,
        Offer("Name a consequence…", move(ask, NameConsequence.id, who=character.id)),
        Offer("Resist before acting", first, hint="Against a far stronger foe"),
    ]
