"""The action roll (CORE-ACT-1 to CORE-ACT-7)."""

from typing import ClassVar, Literal, get_args

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.character.harm import felt_level
from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.clocks.progress import is_locked, table_clocks, tick_clock
from moondice.rules.core.perks import bonus_on
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle, labelled, named
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import RollSettings, Settings
from moondice.rules.engine.waiting import find_result
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id, Whole, clamp
from moondice.rules.model.actions import ACTIONS, attribute_of, doing
from moondice.rules.model.clock import Clock
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Roll, Setting
from moondice.rules.model.table import Position
from moondice.rules.words import capital

RULES = Rules()

Effect = Literal["zero", "limited", "standard", "great", "extreme"]
POSITIONS: tuple[Position, ...] = get_args(Position)
EFFECTS: tuple[Effect, ...] = get_args(Effect)
TICKS = dict(zip(EFFECTS, (0, 1, 2, 3, 5), strict=True))

# The settings that carry over when an action is tried again. Pushes, help and bargains do not.
_KEPT_ON_RETRY = (
    *("who", "trait", "effect", "clock", "purpose", "private", "harm_1", "harm_2"),
    *("sets_up", "obstructed", "question", "grounds", "unsuited"),
)
_TRADES = {"": "No trade", "effect": "Position for effect", "position": "Effect for position"}
_MEANINGS = {
    (Outcome.PARTIAL, "controlled"): "Back off, or do it with a minor consequence.",
    (Outcome.PARTIAL, "risky"): "You do it, with a consequence.",
    (Outcome.PARTIAL, "desperate"): "You do it, with a serious consequence.",
    (Outcome.FAILURE, "controlled"): "Back off, or try again at more risk.",
    (Outcome.FAILURE, "risky"): "It goes badly.",
    (Outcome.FAILURE, "desperate"): "It goes as badly as it can.",
}

# Only people can judge whether an injury matters to this action (CORE-HARM-1).
_HARM_CONTROLS = {
    1: Toggle("harm_1", "Harm: less effect", row="Dice", hint="If the injury matters here"),
    2: Toggle("harm_2", "Harm", row="Dice", hint="−1d, if the injury matters here"),
    3: Toggle(
        "push_act", "Push to act", row="Dice", hint="2 stress, to act without help", for_player=True
    ),
}
_FOLDED_CONTROLS = (
    Pick("trait", "Action", labelled(ACTIONS), menu=True, row="Roll", folded=True),
    Toggle(
        "push_effect",
        "Push for effect",
        row="Impact",
        folded=True,
        hint="+1 effect for 2 stress",
        for_player=True,
    ),
    Pick(
        "trade",
        "Trade",
        _TRADES,
        menu=True,
        row="Impact",
        folded=True,
        for_player=True,
        hint="More effect for more danger, or the reverse",
    ),
    Toggle("rare_effects", "Zero and extreme", row="Impact", folded=True),
)


class PushSettings(Settings):
    """The pushes that give no die (CORE-ACT-4)."""

    push_effect: bool = False
    push_act: bool = False  # to act in spite of level 3 harm


class ActionSettings(RollSettings, PushSettings):
    """How an action roll is set up, and what has since been done with its result."""

    position: Position = "risky"
    effect: Effect = "standard"
    rare_effects: bool = False  # zero and extreme effect are on offer
    trade: Literal["", "effect", "position"] = ""  # which is gained, at the other's expense
    clock: Id = ""
    # Whether harm of that level matters to this action.
    harm_1: bool = False
    harm_2: bool = False
    # Whether it follows up a teammate's set-up (CORE-TEAM-4).
    follow_effect: bool = False
    follow_position: bool = False
    # In a group action, the best `own_edge` among those who have rolled already.
    group_edge: Whole | None = None

    ticked: bool = False  # the offer to tick the clock is no longer open
    marked: Whole = 0  # the ticks that were marked by taking that offer
    awaits_effect: bool = False  # “less effect” has been named as a consequence
    less_effect: Whole = 0  # the levels of effect that such consequences have taken


@point
def position_name(game: Game, position: str) -> str:
    return position


def position_pick(game: Game, who: Id) -> Pick:
    positions: dict[str, str] = {one: capital(position_name(game, one)) for one in POSITIONS}
    return Pick("position", "Position", positions, usual_position(game, who), row="Position")


def at_table_with(game: Game, who: Id) -> dict[Id, str]:
    """The names of everyone at the table, and of `who` even if they are absent."""
    names = named(game.at_table)
    return {**names, who: game.name_of(who)} if who else names


def roller_pick(game: Game, roll: Roll) -> Pick:
    return Pick("who", "Who", at_table_with(game, roll.who), menu=True, row="Roll", folded=True)


def tickable_clocks(game: Game, chosen: Id = "") -> list[Clock]:
    """The table's clocks that are neither locked nor full. `chosen` stays even when full."""
    clocks = [one for one in table_clocks(game) if not is_locked(game, one)]
    return [one for one in clocks if not one.full or one.id == chosen]


def clock_pick(game: Game, label: str, row: str, chosen: Id = "", usual: Id = "") -> Pick:
    targets = named(tickable_clocks(game, chosen))
    return Pick("clock", label, {"": "No clock", **targets}, usual, menu=True, row=row)


def usual_position(game: Game, who: Id) -> str:
    """Risky, unless the engagement or a consequence has said otherwise."""
    positions = game.table.next_position
    return positions.get(who) or positions.get(CREW) or "risky"


def _danger(settings: ActionSettings) -> int:
    """The index in POSITIONS before any trade. A set-up lowers it by one (CORE-TEAM-4)."""
    return max(0, POSITIONS.index(settings.position) - settings.follow_position)


def _trade(settings: ActionSettings) -> int:
    """Levels of effect gained by a trade; 0 if the position cannot move (CORE-ACT-6)."""
    levels = {"effect": 1, "position": -1}.get(settings.trade, 0)
    return levels if 0 <= _danger(settings) + levels < len(POSITIONS) else 0


def position_of(roll: Roll) -> Position:
    settings = ActionSettings.of(roll)
    return POSITIONS[_danger(settings) + _trade(settings)]


def _has_harm(game: Game, roll: Roll, level: int) -> bool:
    character = game.campaign.characters.get(roll.who)
    return bool(character and any(felt_level(game, character, h) == level for h in character.harm))


def pushes_to_act(game: Game, roll: Roll) -> bool:
    """Whether they push to act despite level 3 harm, which may have been erased since."""
    return PushSettings.of(roll).push_act and _has_harm(game, roll, 3)


def _effect_lost_to_harm(game: Game, roll: Roll, settings: ActionSettings) -> int:
    return 1 if settings.harm_1 and _has_harm(game, roll, 1) else 0


@point
def effect_bonus(game: Game, roll: Roll) -> int:
    settings = ActionSettings.of(roll)
    helped = settings.push_effect + settings.follow_effect
    return _trade(settings) + helped + bonus_on(game, roll, "effect")


def own_edge(game: Game, roll: Roll) -> int:
    """The levels of effect that depend on who is rolling: their push, abilities and harm."""
    settings = ActionSettings.of(roll)
    return effect_bonus(game, roll) - _trade(settings) - _effect_lost_to_harm(game, roll, settings)


def effect_of(game: Game, roll: Roll, outcome: Outcome = Outcome.SUCCESS) -> Effect:
    """Bonuses come first, and lessened effect last (CORE-ACT-3)."""
    settings = ActionSettings.of(roll)
    more, less = effect_bonus(game, roll), _effect_lost_to_harm(game, roll, settings)
    if settings.group_edge is not None and settings.group_edge > own_edge(game, roll):
        more, less = _trade(settings) + settings.group_edge, 0
    level = EFFECTS.index(settings.effect) + more
    level = clamp(level + (outcome is Outcome.CRITICAL), 0, len(EFFECTS) - 1)
    return EFFECTS[max(0, level - less - settings.less_effect)]


@move_kind
def _tick_target(draft: Draft, serial: int, ticks: int) -> None:
    roll = find_result(draft, serial)
    settings = ActionSettings.of(roll)
    if settings.ticked:
        raise RuleError("Those ticks have already been marked.")
    clock = draft.find(settings.clock, Clock)
    draft.put(roll.set(ticked=True, marked=min(ticks, clock.size - clock.filled)))
    tick_clock(draft, clock.id, ticks)


@RULES.roll
class ActionRoll(RollKind):
    """A character rolls an action, at a position and for an effect."""

    id = "action"
    name = "Action roll"
    settings = ActionSettings
    own_rating = True
    effort = True
    players_say: ClassVar[tuple[str, ...]] = ("trait", "sets_up")

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} {doing(roll.trait)}"

    def detail(self, game: Game, roll: Roll) -> str:
        return f"{position_name(game, position_of(roll))}, {effect_of(game, roll)}"

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        settings = ActionSettings.of(roll)
        usual = settings.effect not in ("zero", "extreme") and not settings.rare_effects
        effects = labelled(EFFECTS[1:-1] if usual else EFFECTS)
        return [
            position_pick(game, roll.who),
            Pick("effect", "Effect", effects, "standard", row="Effect"),
            *(one for level, one in _HARM_CONTROLS.items() if _has_harm(game, roll, level)),
            clock_pick(game, "Clock", row="Dice", chosen=settings.clock, usual=game.table.aimed_at),
            roller_pick(game, roll),
            *_FOLDED_CONTROLS,
        ]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        rating = Term(capital(roll.trait), game.character(roll.who).rating(roll.trait))
        impaired = ActionSettings.of(roll).harm_2 and _has_harm(game, roll, 2)
        return [rating, Term("harm", -1)] if impaired else [rating]

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        clean = f"You do it, with {effect_of(game, roll, choice.outcome)} effect."
        return _MEANINGS.get((choice.outcome, position_of(roll)), clean)

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        if position_of(roll) == "desperate" and roll.who in draft.campaign.characters:
            mark_xp(draft, roll.who, attribute_of(roll.trait), 1)
        positions = draft.table.next_position
        if left := positions.keys() & {roll.who, CREW}:
            kept = {who: one for who, one in positions.items() if who not in left}
            draft.put(draft.table.but(next_position=kept))
        if (clock := ActionSettings.of(roll).clock) != draft.table.aimed_at:
            draft.put(draft.table.but(aimed_at=clock))

    def outcome(self, game: Game, roll: Roll, choice: Choice) -> Outcome | None:
        """What the action came to; None if this throw does not settle it."""
        return choice.outcome

    def try_again(self, draft: Draft, roll: Roll, /, **settings: Setting) -> None:
        """Open the same action again, from a risky position (CORE-ACT-2)."""
        kept = {key: value for key, value in roll.settings.items() if key in _KEPT_ON_RETRY}
        open_roll(draft, self.id, **{**kept, **settings, "position": "risky"})

    def next_steps(self, game: Game, roll: Roll, choice: Choice) -> list[Offer]:
        outcome, settings = self.outcome(game, roll, choice), ActionSettings.of(roll)
        if outcome is None or outcome is Outcome.FAILURE or settings.ticked:
            return []
        ticks = TICKS[effect_of(game, roll, outcome)]
        if not (settings.clock and ticks):
            return []
        label = f"Tick {game.name_of(settings.clock)} by {ticks}"
        return [Offer(label, move(_tick_target, roll.serial, ticks))]
