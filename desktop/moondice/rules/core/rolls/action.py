"""The action roll (CORE-ACT-1 to CORE-ACT-7)."""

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
from moondice.rules.engine.waiting import find_result
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id, clamp
from moondice.rules.model.actions import ACTIONS, attribute_of, doing
from moondice.rules.model.clock import Clock
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Roll, Setting
from moondice.rules.words import capital

RULES = Rules()

POSITIONS = ("controlled", "risky", "desperate")
EFFECTS = ("zero", "limited", "standard", "great", "extreme")
TICKS = dict(zip(EFFECTS, (0, 1, 2, 3, 5), strict=True))
GROUP_EDGE = "group_edge"  # the best `own_edge` among those who have rolled before, in a group

# The settings that describe an attempt. What was paid or bargained for lasts one throw.
_THE_ATTEMPT = (
    *("who", "trait", "effect", "clock", "private", "harm_1", "harm_2"),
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


@point
def position_name(game: Game, position: str) -> str:
    return position


def position_pick(game: Game, who: Id) -> Pick:
    positions = {one: capital(position_name(game, one)) for one in POSITIONS}
    return Pick("position", "Position", positions, usual_position(game, who), row="Position")


def at_table_with(game: Game, who: Id) -> dict[Id, str]:
    """The names of everyone at the table, and of whoever was asked even if they are not."""
    names = named(game.at_table)
    return {**names, who: game.name_of(who)} if who else names


def roller_pick(game: Game, roll: Roll) -> Pick:
    return Pick("who", "Who", at_table_with(game, roll.who), menu=True, row="Roll", folded=True)


def clock_pick(game: Game, label: str, row: str, chosen: Id = "") -> Pick:
    """The clocks that can be ticked. The one chosen stays on the list once it is full."""
    clocks = [one for one in table_clocks(game) if not is_locked(game, one)]
    targets = named(one for one in clocks if not one.full or one.id == chosen)
    return Pick("clock", label, {"": "No clock", **targets}, menu=True, row=row)


def usual_position(game: Game, who: Id) -> str:
    """Risky, unless the engagement or a consequence has said otherwise."""
    positions = game.table.next_position
    return positions.get(who) or positions.get(CREW) or "risky"


def _footing(roll: Roll) -> int:
    """The position's place before any trade. A set-up can better it (CORE-TEAM-4)."""
    return max(0, POSITIONS.index(roll.text("position") or "risky") - roll.on("follow_position"))


def _trade(roll: Roll) -> int:
    """Steps of effect gained by trading. There must be a position left to give (CORE-ACT-6)."""
    step = {"effect": 1, "position": -1}.get(roll.text("trade"), 0)
    return step if 0 <= _footing(roll) + step < len(POSITIONS) else 0


def position_of(roll: Roll) -> str:
    return POSITIONS[_footing(roll) + _trade(roll)]


def _hurts(game: Game, roll: Roll, level: int) -> bool:
    character = game.campaign.characters.get(roll.who)
    return bool(character and any(felt_level(game, character, h) == level for h in character.harm))


def pushes_to_act(game: Game, roll: Roll) -> bool:
    """The harm may have been erased since the push was chosen."""
    return roll.on("push_act") and _hurts(game, roll, 3)


def _hampered(game: Game, roll: Roll, level: int) -> bool:
    return roll.on(f"harm_{level}") and _hurts(game, roll, level)


@point
def effect_bonus(game: Game, roll: Roll) -> int:
    helped = roll.on("push_effect") + roll.on("follow_effect")
    return _trade(roll) + helped + bonus_on(game, roll, "effect")


def own_edge(game: Game, roll: Roll) -> int:
    """Levels of effect that come of who is rolling: their push, abilities and harm."""
    return effect_bonus(game, roll) - _trade(roll) - _hampered(game, roll, 1)


def effect_of(game: Game, roll: Roll, outcome: Outcome = Outcome.SUCCESS) -> str:
    """Bonuses come first, and lessened effect last (CORE-ACT-3)."""
    more, less = effect_bonus(game, roll), int(_hampered(game, roll, 1))
    if GROUP_EDGE in roll.settings and roll.number(GROUP_EDGE) > own_edge(game, roll):
        more, less = _trade(roll) + roll.number(GROUP_EDGE), 0
    level = EFFECTS.index(roll.text("effect") or "standard") + more
    level = clamp(level + (outcome is Outcome.CRITICAL), 0, len(EFFECTS) - 1)
    return EFFECTS[max(0, level - less - roll.number("less_effect"))]


@move_kind
def _tick_target(draft: Draft, serial: int, ticks: int) -> None:
    roll = find_result(draft, serial)
    if roll.on("ticked"):
        raise RuleError("Those ticks have already been marked.")
    clock = draft.find(roll.text("clock"), Clock)
    draft.put(roll.set(ticked=True, marked=min(ticks, clock.size - clock.filled)))
    tick_clock(draft, clock.id, ticks)


@RULES.roll
class ActionRoll(RollKind):
    id = "action"
    name = "Action roll"
    own_rating = True
    effort = True

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} {doing(roll.trait)}"

    def detail(self, game: Game, roll: Roll) -> str:
        return f"{position_name(game, position_of(roll))}, {effect_of(game, roll)}"

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        usual = roll.text("effect") not in ("zero", "extreme") and not roll.on("rare_effects")
        effects = labelled(EFFECTS[1:-1] if usual else EFFECTS)
        return [
            position_pick(game, roll.who),
            Pick("effect", "Effect", effects, "standard", row="Effect"),
            *self._harm_controls(game, roll),
            clock_pick(game, "Clock", row="Dice", chosen=roll.text("clock")),
            roller_pick(game, roll),
            Pick("trait", "Action", labelled(ACTIONS), menu=True, row="Roll", folded=True),
            Toggle("push_effect", "Push for effect", row="Impact", folded=True, hint="2 stress"),
            Pick("trade", "Trade", _TRADES, menu=True, row="Impact", folded=True),
            Toggle("rare_effects", "Zero and extreme", row="Impact", folded=True),
        ]

    def _harm_controls(self, game: Game, roll: Roll) -> list[Control]:
        # Only people can judge whether an injury matters to this action (CORE-HARM-1).
        controls = {
            1: Toggle("harm_1", "Harm: less effect", row="Dice", hint="If the injury matters here"),
            2: Toggle("harm_2", "Harm", row="Dice", hint="−1d, if the injury matters here"),
            3: Toggle("push_act", "Push to act", row="Dice", hint="2 stress, to act without help"),
        }
        return [control for level, control in controls.items() if _hurts(game, roll, level)]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        rating = Term(capital(roll.trait), game.character(roll.who).rating(roll.trait))
        return [rating, Term("harm", -1)] if _hampered(game, roll, 2) else [rating]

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

    def outcome(self, game: Game, roll: Roll, choice: Choice) -> Outcome | None:
        """What the action came to; None if this throw does not settle it."""
        return choice.outcome

    def try_again(self, draft: Draft, roll: Roll, /, **settings: Setting) -> None:
        """The same attempt, as a risky one (CORE-ACT-2)."""
        kept = {key: value for key, value in roll.settings.items() if key in _THE_ATTEMPT}
        open_roll(draft, self.id, **{**kept, **settings, "position": "risky"})

    def next_steps(self, game: Game, roll: Roll, choice: Choice) -> list[Offer]:
        outcome = self.outcome(game, roll, choice)
        if outcome is None or outcome is Outcome.FAILURE or roll.on("ticked"):
            return []
        ticks = TICKS[effect_of(game, roll, outcome)]
        if not (roll.on("clock") and ticks):
            return []
        label = f"Tick {game.name_of(roll.text('clock'))} by {ticks}"
        return [Offer(label, move(_tick_target, roll.serial, ticks))]
