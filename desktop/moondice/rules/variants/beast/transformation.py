"""A full clock: holding it back, giving in, and coming round (BEAST-6, BEAST-7)."""

from dataclasses import replace

from moondice.rules.choices import Choice
from moondice.rules.core.character.stress import CareerEnds
from moondice.rules.core.owed import refused
from moondice.rules.core.rolls.resistance import ResistanceRoll
from moondice.rules.core.table.last_time import remember
from moondice.rules.core.table.scenes import end_scene, phase_changed
from moondice.rules.engine.additions import Badge, character_badges
from moondice.rules.engine.controls import Control, Offer, Words
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask, ask_once, prompt_options
from moondice.rules.engine.roll_kind import resolve_roll
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.model.table import Phase
from moondice.rules.variants.beast.amok import RunAmok
from moondice.rules.variants.beast.heat import draw_heat
from moondice.rules.variants.beast.moon_dice import HowItShows
from moondice.rules.variants.beast.reset import reset
from moondice.rules.variants.beast.state import (
    BEAST,
    Beast,
    announce,
    beast_of,
    drop_prompts,
    is_holding_back,
    keep,
    tell,
    the_beast,
)
from moondice.rules.variants.beast.wedges import (
    WedgesOwed,
    WedgesOwedSettings,
    is_from_a_score,
    open_moon_roll,
    wedges_owed,
)

RULES = Rules()


class TransformedSettings(CommonSettings):
    """How far a transformation has been told."""

    moment: bool = False  # the transformation still fills the players' screen
    state: str = ""  # where and how the character comes round


def fills_the_screen(prompt: Prompt) -> bool:
    return prompt.kind == Transformed.id and TransformedSettings.of(prompt).moment


@move_kind
def transform(draft: Draft, who: Id, in_score: bool | None = None) -> None:
    """Let the Beast out. Give `in_score` if the clock filled in an earlier phase."""
    beast, name = the_beast(draft, who), draft.name_of(who)
    announce(draft, who, f"{beast.names.transformation}: {headline(beast, name)}")
    if not (beast.secret or draft.secret):
        remember(draft, "transformation", who, headline(beast, name))
    drop_prompts(draft, who, Transformed.id, WedgesOwed.id, HowItShows.id)
    for roll in draft.campaign.open_rolls:
        if roll.who == who and is_holding_back(roll):
            draft.remove(roll.id)
    if in_score is None:
        # The move that leaves a score also ends its last scene.
        in_score = "score" in (draft.table.phase, draft.before.table.phase)
    if in_score and not beast.heroic:
        draw_heat(draft, who)
    if in_score or beast.has("fatal"):
        reset(draft, who)
    else:
        keep(draft, who, beast.but(deferred=False, amok_owed=True))
    ask(draft, Transformed.id, who=who, moment=True)


def headline(beast: Beast, name: str) -> str:
    if beast.heroic:
        return f"{name} unleashes {beast.names.it}"
    return f"{beast.names.clock} takes {name}"


@move_kind
def hold_back(draft: Draft, who: Id) -> None:
    secret = the_beast(draft, who).secret
    open_roll(draft, ResistanceRoll.id, who=who, trait="resolve", private=secret, holding_back=True)


def _due(game: Game) -> dict[Id, Beast]:
    """Everyone whose clock is full, even if retired, jailed, absent or dead (BEAST-6)."""
    everyone = game.campaign.characters
    return {who: beast for who in everyone if (beast := beast_of(game, who)) and beast.due}


@RULES.prompt
class ClockIsFull(PromptKind):
    """Asks whether a character with a full clock transforms now or resists."""

    id = "transformation"
    for_player = True
    part_of_secret = True
    silver = True
    dismissible = False

    def title(self, game: Game, prompt: Prompt) -> str:
        beast, name = the_beast(game, prompt.who), game.name_of(prompt.who)
        if beast.deferred:
            return f"{name} holds {beast.names.it} back, until the scene ends"
        return f"{beast.names.clock} is breaking out of {name}"

    def text(self, game: Game, prompt: Prompt) -> str:
        beast = the_beast(game, prompt.who)
        stake = "This will be their end. " if beast.has("fatal") else ""
        if beast.deferred:
            return f"{stake}It happens as soon as you end the scene."
        return f"{stake}Resisting, without {beast.names.dice}, buys the rest of the scene."

    def public(self, game: Game, prompt: Prompt) -> bool:
        return not the_beast(game, prompt.who).secret

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return prompt.who not in _due(game)

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        now = Offer("Let it happen", move(transform, prompt.who), silver=True)
        if the_beast(game, prompt.who).deferred:
            # The choice has been made, so it does not hold the players' screen for a whole scene.
            return [replace(now, for_gm=True), Offer("End the scene", move(end_scene), for_gm=True)]
        return [now, Offer("Resist", move(hold_back, prompt.who), keeps=True)]


@move_kind
def _play_on(draft: Draft) -> None:
    """Take every transformation off the players' screen."""
    for prompt in list(draft.campaign.prompts.values()):
        if fills_the_screen(prompt):
            draft.put(prompt.set(moment=False))


@move_kind
def _come_round(draft: Draft, who: Id, state: str) -> None:
    announce(draft, who, f"{draft.name_of(who)} comes round" + (f": {state}" if state else ""))


@move_kind
def _skip_amok(draft: Draft, who: Id) -> None:
    announce(draft, who, f"{draft.name_of(who)}: no {the_beast(draft, who).names.activity} roll")
    for roll in draft.campaign.open_rolls:
        if (roll.kind, roll.who) == (RunAmok.id, who):
            draft.remove(roll.id)
    reset(draft, who)


@RULES.prompt
class Transformed(PromptKind):
    """Waits while the character is transformed, until they come round.

    A temporary power is cured by then, so this reads `BEAST.of`, which also finds a cured Beast.
    """

    id = "transformed"
    part_of_secret = True
    silver = True
    dismissible = False
    settings = TransformedSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        character = game.character(prompt.who)
        return headline(BEAST.of(character), character.name)

    def text(self, game: Game, prompt: Prompt) -> str:
        beast = BEAST.of(game.character(prompt.who))
        if beast.lost:
            return "There is no way back. Let their player tell how it ends."
        if beast.heroic:
            return "Their player stays in control, and says what it looks like."
        return (
            "They are yours to play until you say. Wreck things and make trouble that lasts, "
            "but spare the crew."
        )

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        beast = BEAST.of(game.character(prompt.who))
        on_screen = fills_the_screen(prompt) and not beast.secret
        if beast.lost or on_screen or self._owes_roll(beast):
            return []
        return [Words("state", "Where and how do they come round?")]

    def _owes_roll(self, beast: Beast) -> bool:
        return beast.amok_owed and not beast.cured

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        who = prompt.who
        beast = BEAST.of(game.character(who))
        if beast.lost:
            return [Offer("It is told", move(_play_on))]
        if self._owes_roll(beast):
            roll = move(open_moon_roll, RunAmok.id, who)
            return [
                Offer(f"Roll {beast.names.activity}", roll, keeps=True, silver=True),
                Offer("No roll", move(_skip_amok, who), keeps=True),
            ]
        state = TransformedSettings.of(prompt).state.strip()
        back = Offer("They come round", move(_come_round, who, state))
        if fills_the_screen(prompt) and not beast.secret:
            hint = "Gives the players’ screen back to the table"
            return [Offer("Play on", move(_play_on), keeps=True, hint=hint), back]
        return [back]


@RULES.amend(character_badges)
def _badge(badges: list[Badge], game: Game, character: Character) -> list[Badge]:
    prompts = game.campaign.prompts.values()
    if not any(one.kind == Transformed.id and one.who == character.id for one in prompts):
        return badges
    return [Badge("Transformed", silver=True, secret=BEAST.of(character).secret), *badges]


@RULES.after(resolve_roll)
def _after_a_roll(draft: Draft, roll: Roll, choice: Choice) -> None:
    _play_on(draft)
    if roll.kind == RunAmok.id and BEAST.of(draft.character(roll.who)).lost:
        drop_prompts(draft, roll.who, Transformed.id)
        ask(draft, Transformed.id, who=roll.who, moment=True)
    if is_holding_back(roll) and (beast := _due(draft).get(roll.who)):
        keep(draft, roll.who, beast.but(deferred=True))
        tell(draft, roll.who, f"{beast.names.clock} is held back until the scene ends")
    before = Game(draft.before, draft.rulebook)
    for prompt in wedges_owed(before, roll.who):
        in_score = is_from_a_score(before, prompt)
        late = in_score and WedgesOwedSettings.of(prompt).late
        scene_is_over = late or in_score != (draft.table.phase == "score")
        if prompt.id in roll.about and scene_is_over and roll.who in _due(draft):
            transform(draft, roll.who, in_score)


@RULES.after(tidy)
def _give_the_screen_to_a_roll(draft: Draft) -> None:
    """End a transformation's moment on screen once a later move opens or changes a public roll."""
    roll, prompts = draft.campaign.roll, draft.campaign.prompts
    just_now = any(id in prompts and prompts[id].kind == Transformed.id for id in draft.touched)
    if roll and roll.id in draft.touched and not (roll.is_secret or just_now):
        _play_on(draft)


@RULES.after(end_scene)
def _transform_at_scene_end(draft: Draft) -> None:
    left_the_score = draft.before.table.phase == "score" and draft.table.phase != "score"
    for who, beast in _due(draft).items():
        if beast.deferred or left_the_score:
            transform(draft, who)


@RULES.after(phase_changed)
def _score_begins_or_ends(draft: Draft, left: Phase, entered: Phase) -> None:
    """Transform full clocks as a score begins or ends.

    A clock that filled in a score costs heat, and one that filled outside costs a Run Amok.
    """
    if left == "score":
        _transform_at_scene_end(draft)
        for prompt in wedges_owed(draft):
            if WedgesOwedSettings.of(prompt).in_score is None:
                draft.put(prompt.set(in_score=True))
    elif entered == "score":
        for who in _due(draft):
            transform(draft, who, in_score=False)


@RULES.amend(prompt_options)
def _no_retiring_from_doom(options: list[Offer], game: Game, prompt: Prompt) -> list[Offer]:
    """Hold up the end of a career while a transformation that would be final is still to come."""
    beast = beast_of(game, prompt.who) if prompt.kind == CareerEnds.id else None
    if beast and beast.next_reset_is_final and not beast.lost:
        pending = beast.due or beast.amok_owed or wedges_owed(game, prompt.who)
        why = f"Settle {beast.names.it} first: this may be their end."
        ends = [one for one in options if one.label != CareerEnds.waiver]
        return refused(ends, why if pending else "") + [one for one in options if one not in ends]
    return options


@RULES.after(tidy)
def _prompt_for_full_clocks(draft: Draft) -> None:
    if any(id in draft.campaign.characters or id == draft.table.id for id in draft.touched):
        for who in _due(draft):
            ask_once(draft, ClockIsFull.id, who=who)
