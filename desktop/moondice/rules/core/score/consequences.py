"""A consequence waits until it is accepted, resisted, met with armor or taken by a protector.

CORE-ACT-8, CORE-RES-1, CORE-TEAM-3. Lessening it takes levels off, and at 0 it is gone. A cohort
can face one too, but cannot resist.
"""

from typing import Literal

from moondice.rules.choices import Choice
from moondice.rules.core.character.harm import take_harm
from moondice.rules.core.clocks.progress import tick_clock
from moondice.rules.core.crew.cohorts import cohort_armor, set_cohort_harm
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.owed import Owed
from moondice.rules.core.rolls.action import ActionRoll, ActionSettings
from moondice.rules.engine.controls import Control, Offer, Pick
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import RollKind, resolve_roll, roll_controls
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import CommonSettings, Settings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.cohort import Cohort
from moondice.rules.model.pending import Prompt, Roll, Setting
from moondice.rules.model.table import Position
from moondice.rules.words import capital, count

RULES = Rules()

CONSEQUENCE = "consequence"
SEVERITIES = {1: "minor", 2: "standard", 3: "serious"}
Sort = Literal["harm", "complication", "heat", "less effect", "worse position", "lost chance"]


class ConsequenceSettings(CommonSettings):
    """What someone faces, and what has been done about it so far."""

    sort: Sort | Literal[""] = ""
    level: Whole = 0  # the harm's level, the complication's severity and ticks, or the heat
    name: str = ""
    clock: Id = ""  # the clock that a complication ticks or, for less effect, the action's clock
    position: Position = "risky"  # for a worse position
    # For less effect: the ticks still due to the action's clock, if it is taken or avoided.
    ticks_if_taken: Whole = 0
    ticks_if_avoided: Whole = 0
    harms_since: Whole = 0  # the other harms that a cohort has taken while this one waited
    resisted: bool = False
    protecting: bool = False  # they took it on for a teammate


@RULES.settings(RollKind)
class ResistingSettings(Settings):
    """The settings of a roll of any kind that is made to resist a consequence."""

    protecting: bool = False
    ruling: Literal["reduced", "avoided"] = "reduced"


@move_kind
def threaten(draft: Draft, /, who: Id, sort: Sort, level: int = 1, **more: Setting) -> Prompt:
    prompt = ask(draft, CONSEQUENCE, who=who, sort=sort, level=level, **more)
    draft.say(f"{draft.name_of(who)} faces {describe(draft, prompt)}", secret=prompt.is_secret)
    return prompt


def describe(game: Game, prompt: Prompt) -> str:
    """The consequence in words that players may see: a secret clock goes unnamed."""
    settings = ConsequenceSettings.of(prompt)
    level, sort = settings.level, settings.sort
    words = {
        "harm": f"level {level} harm",
        "complication": f"a {SEVERITIES.get(level, 'serious')} complication",
        "heat": f"+{level} heat",
        "worse position": "a worse position",
        "lost chance": "a lost chance",
    }.get(sort, sort)
    clock = game.campaign.clocks.get(settings.clock)
    if sort == "complication" and clock and not clock.is_secret:
        words += f" ({count(level, 'tick')} on {clock.name})"
    return f"{words}: {settings.name}" if settings.name else words


def consequence_of(game: Game, roll: Roll) -> Prompt | None:
    """What this roll resists, if anything."""
    prompts = (game.campaign.prompts.get(id) for id in roll.about)
    return next((one for one in prompts if one and one.kind == CONSEQUENCE), None)


@move_point
def accept(draft: Draft, prompt: Prompt) -> None:
    draft.remove(prompt.id)
    settings = ConsequenceSettings.of(prompt)
    if settings.sort != "harm":  # `take_harm` writes its own title
        draft.name(f"{draft.name_of(prompt.who)} takes {describe(draft, prompt)}", prompt.is_secret)
    level = settings.level
    match settings.sort:
        case "harm" if cohort := draft.campaign.cohorts.get(prompt.who):
            _harm_cohort(draft, cohort, level + settings.harms_since)
        case "harm":
            take_harm(draft, prompt.who, level, settings.name)
        case "heat":
            add_heat(draft, level)
        case "complication" if settings.clock:
            tick_clock(draft, settings.clock, level)
        case "less effect":
            _tick_if_any(draft, settings.clock, settings.ticks_if_taken)
            _lessen_effect_on_show(draft)
        case "worse position":
            positions = {**draft.table.next_position, prompt.who: settings.position}
            draft.put(draft.table.but(next_position=positions))
            draft.say(f"{draft.name_of(prompt.who)} acts next from a worse position")


def _harm_cohort(draft: Draft, cohort: Cohort, level: int) -> None:
    """A cohort has one harm track, so even lesser harm moves it up a level (CORE-COH-3).

    Several harms that are waiting at once total the worst one's level, plus 1 for each other.
    """
    set_cohort_harm(draft, cohort.id, max(level, cohort.harm + 1))
    for other in waiting_harm(draft, cohort.id):
        draft.put(other.set(harms_since=ConsequenceSettings.of(other).harms_since + 1))


def waiting_harm(game: Game, who: Id) -> list[Prompt]:
    """The harm that a character or cohort faces, and has not yet answered."""
    theirs = (one for one in game.campaign.prompts.values() if one.who == who)
    faced = (one for one in theirs if one.kind == CONSEQUENCE)
    return [one for one in faced if ConsequenceSettings.of(one).sort == "harm"]


def lessen(draft: Draft, prompt: Prompt, levels: int) -> Prompt | None:
    """Take levels off a consequence, and return what is left of it."""
    left = ConsequenceSettings.of(prompt).level - levels
    if left > 0:
        prompt = draft.put(prompt.set(level=left))
        draft.say(f"Reduced to {describe(draft, prompt)}")
        return prompt
    draft.say(f"{draft.name_of(prompt.who)} avoids {describe(draft, prompt)}")
    draft.remove(prompt.id)
    _give_full_effect(draft, prompt)
    return None


def _give_full_effect(draft: Draft, prompt: Prompt) -> None:
    """Mark the ticks that were held back while “less effect” waited for its answer."""
    settings = ConsequenceSettings.of(prompt)
    _tick_if_any(draft, settings.clock, settings.ticks_if_avoided)


def _tick_if_any(draft: Draft, clock: Id, ticks: int) -> None:
    if clock and ticks:
        tick_clock(draft, clock, ticks)


def _lessen_effect_on_show(draft: Draft) -> None:
    last = draft.campaign.last
    if last and isinstance(draft.rules.rolls.get(last.kind), ActionRoll):
        action = ActionSettings.of(last)
        if action.awaits_effect:
            draft.put(last.set(less_effect=action.less_effect + 1))


@point
def resist_offers(game: Game, prompt: Prompt) -> list[Offer]:
    """The rolls offered against a consequence. Any roll with it in `about` resists it."""
    settings = ConsequenceSettings.of(prompt)
    told = {"protecting": settings.protecting, "private": settings.private}
    usual = "prowess" if settings.sort == "harm" else "insight"
    resist = move(open_roll, "resistance", prompt.id, who=prompt.who, trait=usual, **told)
    return [Offer("Resist", resist, keeps=True, hint="It always works")]


@point
def armor_offers(game: Game, prompt: Prompt) -> list[Offer]:
    """What a character can spend against a consequence with no roll."""
    return []


@move_kind
def _use_cohort_armor(draft: Draft, prompt: Prompt) -> None:
    cohort = draft.find(prompt.who, Cohort)
    draft.put(cohort.but(armor_used=cohort.armor_used + 1))
    draft.say(f"{cohort.name}: armor used")
    lessen(draft, prompt, 1)


def _defences(game: Game, prompt: Prompt) -> list[Offer]:
    settings = ConsequenceSettings.of(prompt)
    if cohort := game.campaign.cohorts.get(prompt.who):
        if settings.sort != "harm" or cohort.armor_used >= cohort_armor(game, cohort):
            return []
        return [Offer("Armor", move(_use_cohort_armor, prompt), keeps=True, hint="One level less")]
    rolls = [] if settings.resisted else resist_offers(game, prompt)
    return [*rolls, *armor_offers(game, prompt)]


@move_kind
def _protect(draft: Draft, id: Id, protector: Id) -> None:
    prompt = draft.find(id, Prompt)
    draft.put(prompt.set(who=protector, protecting=True))
    for roll in draft.campaign.open_rolls:
        if id in roll.about:
            draft.remove(roll.id)  # the protector resists now, so drop the earlier roll
    draft.say(f"{draft.name_of(protector)} protects {draft.name_of(prompt.who)}")


@RULES.prompt
class Consequence(Owed):
    """Asks a character or cohort how they meet a consequence."""

    id = CONSEQUENCE
    settings = ConsequenceSettings
    for_player = True
    waiver = "The GM withdraws it"

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} faces {describe(game, prompt)}"

    def to_its_player(self, game: Game, prompt: Prompt) -> tuple[str, str]:
        name = ConsequenceSettings.of(prompt).name
        what = capital(describe(game, prompt.set(name="")))
        return (capital(name), what) if name else (what, "")

    def public(self, game: Game, prompt: Prompt) -> bool:
        return not prompt.is_secret

    def waived(self, draft: Draft, prompt: Prompt) -> None:
        draft.name(
            f"{draft.name_of(prompt.who)} is spared {describe(draft, prompt)}", prompt.is_secret
        )
        _give_full_effect(draft, prompt)

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        offers = [Offer("Accept", move(accept, prompt)), *_defences(game, prompt)]
        if not ConsequenceSettings.of(prompt).resisted:
            offers += [
                Offer(
                    f"{one.name} protects",
                    move(_protect, prompt.id, one.id),
                    keeps=True,
                    by=one.id,
                    hint="They face it instead, and may resist",
                )
                for one in game.at_table
                if one.id != prompt.who and not one.out_of_scene
            ]
        return offers


@RULES.amend(roll_controls)
def _ruling(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    prompt = consequence_of(game, roll)
    if prompt is None or ConsequenceSettings.of(prompt).level < 2:
        return controls
    rulings = {"reduced": "Reduced", "avoided": "Avoided"}
    return [Pick("ruling", "It is", rulings, row="It is"), *controls]


@RULES.after(resolve_roll)
def _resisted(draft: Draft, roll: Roll, choice: Choice) -> None:
    if prompt := consequence_of(draft, roll):
        avoided = ResistingSettings.of(roll).ruling == "avoided"
        levels = ConsequenceSettings.of(prompt).level if avoided else 1
        left = lessen(draft, prompt.set(resisted=True), levels)
        # The rest of the consequence is accepted at once, unless armor could still reduce it.
        if left and not armor_offers(draft, left):
            accept(draft, left)
