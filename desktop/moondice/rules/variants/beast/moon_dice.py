"""Moon dice on a roll, and what using them costs (BEAST-2 to BEAST-4, BEAST-13, BEAST-14)."""

from moondice.rules.choices import Choice
from moondice.rules.core.rolls.action import ActionRoll
from moondice.rules.core.rolls.effort import EffortSettings
from moondice.rules.core.rolls.resistance import ResistanceRoll
from moondice.rules.core.score.group import chooses_last
from moondice.rules.core.table.scenes import end_scene, phase_changed
from moondice.rules.dice import Pool, tally
from moondice.rules.engine.controls import Control, Offer, Toggle, Words
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.roll_kind import (
    RollKind,
    Term,
    choice_caption,
    kind_of_roll,
    resolve_roll,
    roll_controls,
    roll_pool,
    roll_terms,
)
from moondice.rules.engine.settings import CommonSettings, Settings
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.model.table import Phase
from moondice.rules.variants.beast.curse import mark
from moondice.rules.variants.beast.state import (
    Beast,
    HoldingBackSettings,
    announce,
    beast_of,
    is_holding_back,
    the_beast,
    tie_title_to_beast,
)
from moondice.rules.variants.beast.themes import THEMES
from moondice.rules.variants.beast.wedges import WedgesOwed
from moondice.rules.views.audience import is_part_of_secret
from moondice.rules.words import capital

RULES = Rules()

# The keys of the toggles in `MoonDiceSettings`.
NO_MOON, TAKE_MOON, MOON_FEAT = "no_moon", "take_moon", "moon_feat"


@RULES.settings(RollKind)
class MoonDiceSettings(Settings):
    """Whether a cursed character's moon dice join a roll."""

    no_moon: bool = False  # the GM leaves them out
    take_moon: bool = False  # under the gentle option, the player asks for them (BEAST-14)
    moon_feat: bool = False  # an impossible feat, rolled on them alone (BEAST-13)


RULES.settings(ResistanceRoll)(HoldingBackSettings)


def lending_beast(game: Game, roll: Roll) -> Beast | None:
    """The Beast that could lend its dice to this roll."""
    beast = beast_of(game, kind_of_roll(game, roll).roller(game, roll))
    return None if beast is None or beast.lost or is_holding_back(roll) else beast


def _is_feat(beast: Beast | None, roll: Roll) -> bool:
    possible = beast is not None and beast.has("magical") and roll.kind == ActionRoll.id
    return possible and MoonDiceSettings.of(roll).moon_feat


def _moon_dice_join(beast: Beast, roll: Roll) -> bool:
    settings = MoonDiceSettings.of(roll)
    if beast.has("gentle"):
        effort = EffortSettings.of(roll)
        return settings.take_moon and not (effort.push or effort.bargain)
    return not settings.no_moon


@RULES.amend(roll_controls)
def _controls(controls: list[Control], game: Game, roll: Roll) -> list[Control]:
    if (beast := lending_beast(game, roll)) is None:
        return controls
    dice = beast.names.dice
    if beast.has("gentle"):
        hint = "All or none. They count as the Devil’s Bargain"
        rivals = ("push", "bargain")
        ours = [
            Toggle(
                TAKE_MOON,
                capital(dice),
                excludes=rivals,
                row="Dice",
                hint=hint,
                silver=True,
                for_player=True,
            )
        ]
    else:
        ours = [Toggle(NO_MOON, f"No {dice}", row="GM", folded=True, silver=True)]
    if beast.has("magical") and roll.kind == ActionRoll.id:
        hint = f"Rolled on {dice} alone, so one is always used"
        others = ("push", "bargain", "assist", TAKE_MOON, NO_MOON)
        ours.append(
            Toggle(
                MOON_FEAT,
                "Impossible feat",
                excludes=others,
                row="Dice",
                hint=hint,
                silver=True,
                for_player=True,
            )
        )
    return [*controls, *ours]


@RULES.amend(roll_terms)
def _terms(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    return [] if _is_feat(lending_beast(game, roll), roll) else terms


@RULES.amend(roll_pool)
def _pool(pool: Pool, game: Game, roll: Roll) -> Pool:
    if (beast := lending_beast(game, roll)) is None:
        return pool
    if _is_feat(beast, roll):
        return Pool(dice=0, moon=beast.pool, moon_alone=True)
    return pool.but(moon=beast.pool) if _moon_dice_join(beast, roll) else pool


@RULES.amend(chooses_last)
def _after_the_group(last: bool, game: Game, roll: Roll) -> bool:
    """In a group, a Beast chooses its dice last. A secret one does not, as waiting would show."""
    beast = lending_beast(game, roll)
    return last or (beast is not None and not beast.secret)


@RULES.amend(choice_caption)
def _caption(caption: str, game: Game, roll: Roll, choice: Choice) -> str:
    if (beast := lending_beast(game, roll)) is None:
        return caption
    theme = THEMES[beast.theme]
    return theme.accept.format(beast.names.it) if choice.moon_used else theme.refuse


@RULES.after(tidy)
def _take_back_moon_dice(draft: Draft) -> None:
    """Remove thrown moon dice that the pool no longer has, as after a cure in mid-roll."""
    before = Game(draft.before, draft.rulebook)
    for roll in draft.campaign.open_rolls:
        if not (roll.throw and tally(roll.throw.dice)[1]) or roll.id in draft.touched:
            continue
        if roll_pool(before, roll).moon and not roll_pool(draft, roll).moon:
            black = tuple(die for die in roll.throw.dice if not die.is_moon)
            draft.put(roll.but(throw=roll.throw.but(dice=black) if black else None))


@RULES.after(resolve_roll)
def _keep_the_secret(draft: Draft, roll: Roll, choice: Choice) -> None:
    """Tie the journal entry to the Beast, since its title lists the moon dice.

    For a secret Beast, rolls such as Run Amok are hidden whole, and the views disguise the rest.
    """
    if is_part_of_secret(draft, roll):
        tie_title_to_beast(draft, roll.who)
    elif lending_beast(draft, roll) and roll.throw and tally(roll.throw.dice)[1]:
        roller = kind_of_roll(draft, roll).roller(draft, roll)
        draft.about, draft.secret_of, draft.silver = roller, roller, True


@RULES.after(resolve_roll)
def _pay_for_moon_dice(draft: Draft, roll: Roll, choice: Choice) -> None:
    if (beast := lending_beast(draft, roll)) is None:
        return
    if not (used := max(choice.moon_used, _is_feat(beast, roll))):
        return
    kind = kind_of_roll(draft, roll)
    who = kind.roller(draft, roll)
    ask_once(draft, HowItShows.id, who=who)
    if beast.has("unpredictable"):
        mark(draft, who, pool=beast.pool + used)
        before = Game(draft.before, draft.rulebook)
        cause = f"{kind.title(before, roll)}: {kind.headline(before, roll, choice)}"
        in_score = draft.table.phase == "score"
        ask(draft, WedgesOwed.id, who=who, cause=cause, private=roll.is_secret, in_score=in_score)
    else:
        mark(draft, who, beast.filled + used, beast.pool + used)


@move_kind
def _note_how_it_shows(draft: Draft, who: Id, words: str) -> None:
    if words:
        announce(draft, who, f"{the_beast(draft, who).names.clock} shows: {words}")


class HowItShowsSettings(CommonSettings):
    """An optional line for the journal."""

    how: str = ""


@RULES.prompt
class HowItShows(PromptKind):
    """Asks how the Beast showed in an action that used moon dice (BEAST-4)."""

    id = "beast shows"
    part_of_secret = True
    silver = True
    settings = HowItShowsSettings
    for_player = True
    on_screen = False
    holds_up_play = False

    def title(self, game: Game, prompt: Prompt) -> str:
        it = the_beast(game, prompt.who).names.it
        return f"How does {it} show in what {game.name_of(prompt.who)} did?"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return beast_of(game, prompt.who) is None

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [Words("how", "A line for the journal, if you like", for_player=True)]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        how = HowItShowsSettings.of(prompt).how.strip()
        return [Offer("Told", move(_note_how_it_shows, prompt.who, how))]


@RULES.after(end_scene)
def _drop_how_it_shows(draft: Draft) -> None:
    for prompt in list(draft.campaign.prompts.values()):
        if prompt.kind == HowItShows.id:
            draft.remove(prompt.id)


@RULES.after(phase_changed)
def _new_phase(draft: Draft, left: Phase, entered: Phase) -> None:
    _drop_how_it_shows(draft)
