"""Rolls of the moon pool by itself, and the less predictable clock (BEAST-15)."""

from moondice.rules.choices import Choice
from moondice.rules.core.aftermath.answer_order import AftermathSettings, make_late
from moondice.rules.core.aftermath.score_heat import heat_waits
from moondice.rules.core.owed import Owed
from moondice.rules.core.table.scenes import begin_score
from moondice.rules.dice import Pool
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import RollKind, Term, kind_of_roll, roll_pool
from moondice.rules.engine.rolling import all_choices, open_roll
from moondice.rules.engine.settings import RollSettings
from moondice.rules.frozen import Id
from moondice.rules.model.pending import Prompt, Roll, Setting
from moondice.rules.variants.beast.curse import mark
from moondice.rules.variants.beast.state import BEAST, beast_of, the_beast
from moondice.rules.words import count

RULES = Rules()


class MoonRoll(RollKind):
    """A roll of the whole moon pool and nothing else. The best die stands, so nobody chooses."""

    graded = False

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return []


@move_kind
def open_moon_roll(draft: Draft, kind: str, who: str, /, *about: str, **settings: Setting) -> None:
    if the_beast(draft, who).secret:
        settings["private"] = True
    settings.setdefault("private", False)
    open_roll(draft, kind, *about, who=who, **settings)


@RULES.amend(roll_pool)
def _pool(pool: Pool, game: Game, roll: Roll) -> Pool:
    if not isinstance(kind_of_roll(game, roll), MoonRoll):
        return pool
    held = BEAST.of(game.character(roll.who)).pool
    return Pool(dice=0, moon=max(1, held + pool.dice), moon_alone=True)


@RULES.amend(all_choices)
def _best_stands(choices: list[Choice], game: Game, roll: Roll) -> list[Choice]:
    if not choices or not isinstance(kind_of_roll(game, roll), MoonRoll):
        return choices
    return [max(choices, key=lambda choice: (choice.outcome.rank, choice.value))]


@RULES.after(tidy)
def _drop_rolls_of_the_cured(draft: Draft) -> None:
    for roll in draft.campaign.open_rolls:
        if isinstance(kind_of_roll(draft, roll), MoonRoll) and not beast_of(draft, roll.who):
            draft.remove(roll.id)


class WedgeSettings(RollSettings):
    """Why wedges are rolled."""

    cause: str = ""  # the title and result of the roll that used moon dice


@RULES.roll
class WedgeRoll(MoonRoll):
    """The roll that says how many wedges a use of moon dice marks (BEAST-15)."""

    id = "beast wedges"
    name = "Roll for wedges"
    settings = WedgeSettings

    @staticmethod
    def wedges(roll: Roll, choice: Choice) -> int:
        sixes = sum(die.value == 6 for die in roll.throw.dice) if roll.throw else 0
        return choice.outcome.pick(1, 2, 3, 2 + sixes)

    def title(self, game: Game, roll: Roll) -> str:
        character = game.character(roll.who)
        return f"{BEAST.of(character).names.clock} stirs in {character.name}"

    def detail(self, game: Game, roll: Roll) -> str:
        """The result that the moon dice were used for, which this roll replaces on screen."""
        return WedgeSettings.of(roll).cause or "how many wedges?"

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        return WedgeSettings.of(roll).cause

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return count(self.wedges(roll, choice), "wedge")

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        mark(draft, roll.who, the_beast(draft, roll.who).filled + self.wedges(roll, choice))
        for prompt in roll.about:
            draft.remove(prompt)


class WedgesOwedSettings(AftermathSettings):
    """Why wedges are owed, and since when."""

    cause: str = ""  # handed on to the roll
    in_score: bool | None = None  # None in older campaigns, which go by the current phase


@RULES.prompt
class WedgesOwed(Owed):
    """Waits until the wedges for one use of moon dice have been rolled."""

    id = "beast wedges"
    part_of_secret = True
    silver = True
    further_throw = True
    settings = WedgesOwedSettings
    for_player = True
    on_screen = False

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{the_beast(game, prompt.who).names.clock} stirs in {game.name_of(prompt.who)}"

    def text(self, game: Game, prompt: Prompt) -> str:
        return (
            "The best die marks wedges: 1 on 1–3, 2 on 4–5, 3 on a 6, and 1 more for each other 6."
        )

    def public(self, game: Game, prompt: Prompt) -> bool:
        return not (prompt.is_secret or the_beast(game, prompt.who).secret)

    def stale(self, game: Game, prompt: Prompt) -> bool:
        beast = beast_of(game, prompt.who)
        return beast is None or beast.lost

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        beast = the_beast(game, prompt.who)
        cause = WedgesOwedSettings.of(prompt).cause
        roll = move(
            open_moon_roll,
            WedgeRoll.id,
            prompt.who,
            prompt.id,
            cause=cause,
            private=prompt.is_secret,
        )
        label = f"Roll {beast.names.count(beast.pool)}"
        return [Offer(label, roll, keeps=True, silver=True)]


def wedges_owed(game: Game, who: Id | None = None) -> list[Prompt]:
    prompts = game.campaign.prompts.values()
    return [one for one in prompts if one.kind == WedgesOwed.id and who in (None, one.who)]


def is_from_a_score(game: Game, prompt: Prompt) -> bool:
    """Whether the moon dice were used in a score."""
    in_score = WedgesOwedSettings.of(prompt).in_score
    return game.table.phase in ("score", "aftermath") if in_score is None else in_score


@RULES.after(begin_score)
def _mark_as_late(draft: Draft) -> None:
    make_late(draft, WedgesOwed.id)


@RULES.amend(heat_waits)
def _wedges_first(wait: str, game: Game, prompt: Prompt) -> str:
    owing = (one.who for one in wedges_owed(game) if is_from_a_score(game, one))
    if who := next(owing, ""):
        return wait or f"Roll {game.name_of(who)}’s wedges first: they may add to the heat."
    return wait
