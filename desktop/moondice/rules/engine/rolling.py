"""The moves that take any roll from its request to its result."""

from moondice.rules.choices import Choice, legal_choices, put_forward
from moondice.rules.dice import Pool, Throw, check_count, tally
from moondice.rules.engine.controls import Toggle, settled, with_setting
from moondice.rules.engine.game import Draft, Game, finish
from moondice.rules.engine.moves import Move, move, move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.roll_kind import (
    kind_of_roll,
    resolve_roll,
    roll_controls,
    roll_kind,
    roll_pool,
    roll_story,
)
from moondice.rules.engine.waiting import (
    call_off,
    find_open,
    keep_waiting,
    set_aside,
    take_in_hand,
    waiting_offers,
)
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id
from moondice.rules.model.campaign import number_of
from moondice.rules.model.pending import (
    LAST_ROLL,
    OPEN_ROLL,
    WAITING_ROLL,
    Line,
    Roll,
    RollResult,
    Setting,
)
from moondice.rules.words import capital

RULES = Rules()


@move_kind
def open_roll(draft: Draft, kind: str, /, *about: Id, **settings: Setting) -> None:
    """Ask for a throw. The roll that was in hand waits, or is dropped if it was untouched."""
    # The roll is owed if this move has already done something else, so was not just a click.
    owed = bool(draft.touched or draft.title or draft.lines)
    for same in [] if owed else _asked_already(draft, kind, about, settings):
        if draft.seat or _worth_keeping(same):
            take_in_hand(draft, same.serial)
            return
        draft.remove(same.id)
    roll, held = _new_roll(draft, kind, about, settings, owed), draft.campaign.roll
    if draft.seat:
        # A player who taps a second action has changed their mind: drop their own untouched roll.
        for one in [] if owed else draft.campaign.open_rolls:
            thrown_for = draft.dice_down and one.id == OPEN_ROLL
            if one.who == draft.seat and not (one.is_secret or thrown_for or _worth_keeping(one)):
                draft.remove(one.id)
        set_aside(draft)
    elif held and (_worth_keeping(held) or (held.who and held.who != roll.who)):
        set_aside(draft)
    elif held and roll.is_secret and not held.is_secret:
        # If the public roll vanished from the phones, players would suspect a private one.
        set_aside(draft)
    draft.put(roll)


def owe_roll(draft: Draft, kind: str, /, *about: Id, **settings: Setting) -> None:
    """Ask for a throw that waits its turn, and leave the roll in hand as it is."""
    keep_waiting(draft, _new_roll(draft, kind, about, settings, owed=True))


def _new_roll(
    draft: Draft, kind: str, about: tuple[Id, ...], settings: dict[str, Setting], owed: bool
) -> Roll:
    serial = number_of(draft.new_id(WAITING_ROLL))
    return _settled(
        draft, Roll(kind=kind, about=about, settings=settings, serial=serial, owed=owed)
    )


def _worth_keeping(roll: Roll) -> bool:
    """Whether dropping it would lose more than the click that opened it."""
    return roll.begun or roll.owed or roll.throw is not None


def _asked_already(
    draft: Draft, kind: str, about: tuple[Id, ...], settings: dict[str, Setting]
) -> list[Roll]:
    """The open rolls that this request would repeat."""
    if roll_kind(draft, kind).several:
        return []
    # A roll with subjects (`about`) matches on those and `who` alone, whatever its other settings.
    keys = {"who"} if about else settings.keys() - {"private"}
    # A player's request never matches the GM's private rolls.
    unseen = bool(draft.seat) and not settings.get("private")
    identity = {key: value for key, value in settings.items() if key in keys}
    return [
        one
        for one in draft.campaign.open_rolls
        if (one.kind, one.about) == (kind, about) and identity.items() <= one.settings.items()
        if not (unseen and one.is_secret)
    ]


def cancel_roll(draft: Draft) -> None:
    if roll := draft.campaign.roll:
        call_off(draft, roll.serial)


@move_kind
def close_roll(draft: Draft) -> None:
    """Put down the roll in hand. If it has its dice, or is owed, it waits until called off."""
    roll = _open(draft)
    if roll.throw or roll.owed:
        set_aside(draft)
    else:
        cancel_roll(draft)


@move_kind
def clear_result(draft: Draft) -> None:
    """Stop showing the newest result. Its offers stay open, except those marked `lapses`."""
    if last := draft.campaign.last:
        _retire_result(draft, last.but(answered=True))


def _retire_result(draft: Draft, last: Roll) -> None:
    """Remove the newest result, but keep it among the waiting rolls if it still has offers."""
    draft.remove(LAST_ROLL)
    if last.kind in draft.rules.rolls and waiting_offers(draft, last):
        keep_waiting(draft, last)


@move_kind
def set_roll(draft: Draft, key: str, value: Setting) -> None:
    """Change a control. Dice already thrown stay if they still make the pool."""
    old = _open(draft)
    controls = roll_controls(draft, old)
    roll = _settled(draft, with_setting(old, controls, key, value))
    # A toggle that has gone from view must not go on costing or giving anything.
    gone = {one.key for one in controls if isinstance(one, Toggle)}
    gone -= {one.key for one in roll_controls(draft, roll)}
    if gone:
        kept = {name: setting for name, setting in roll.settings.items() if name not in gone}
        roll = _settled(draft, roll.but(settings=kept))
    pool = roll_pool(draft, roll)
    check_count(pool.size)
    if roll.throw and pool != roll_pool(draft, old):
        roll = roll.but(throw=_refitted(roll.throw, pool))
    others = tuple(one for one in roll.entered if one != key)
    entered = (*others, key) if draft.seat else others
    _resolve_unless_choice(draft, roll.but(begun=True, entered=entered))


@move_kind
def throw_dice(draft: Draft, throw: Throw) -> None:
    """Give the open roll its dice. With nothing to choose, it resolves at once."""
    _resolve_unless_choice(draft, _open(draft).but(throw=throw, begun=True))


@move_kind
def discard_throw(draft: Draft) -> None:
    draft.put(_open(draft).but(throw=None))


@point
def all_choices(game: Game, roll: Roll) -> list[Choice]:
    return legal_choices(roll.throw.dice, roll_pool(game, roll).is_zero) if roll.throw else []


def best_choices(game: Game, roll: Roll) -> list[Choice]:
    """The plain choice, and those that beat it in some way (BEAST-3). The rest stay legal."""
    kind, choices = kind_of_roll(game, roll), all_choices(game, roll)
    return put_forward(choices, lambda choice: kind.merit(game, roll, choice)) if choices else []


@move_kind
def choose(draft: Draft, choice: Choice) -> None:
    roll = _open(draft)
    if choice not in all_choices(draft, roll):
        raise RuleError("Those dice do not give that result.")
    kind = kind_of_roll(draft, roll)
    title, headline = kind.title(draft, roll), kind.headline(draft, roll, choice)
    meaning, detail = kind.meaning(draft, roll, choice), kind.detail(draft, roll)
    story = tuple(draft.tie(Line(text=text)) for text in roll_story(draft, roll))
    draft.name(f"{title}: {roll.throw}. {headline}", roll.is_secret)
    first_line, zero = len(draft.lines), roll_pool(draft, roll).is_zero
    draft.remove(OPEN_ROLL)
    resolve_roll(draft, roll, choice)
    lines = tuple(draft.lines[first_line:])
    result = RollResult(
        choice=choice,
        title=title,
        headline=headline,
        meaning=meaning,
        lines=lines,
        zero=zero,
        detail=draft.tie(Line(text=capital(detail))) if detail else None,
        story=story,
    )
    # Resolving may have used up a prompt that the roll was about.
    about = tuple(id for id in roll.about if draft.campaign.get(id))
    draft.resolved = roll.but(id=LAST_ROLL, about=about, result=result)
    if last := draft.campaign.last:
        _retire_result(draft, last)
    if all(map(draft.campaign.get, draft.resolved.needs())):
        draft.put(draft.resolved)


@move_kind
def on_roll(draft: Draft, serial: int, change: Move) -> None:
    """Play a move on one particular open roll, whichever is in hand."""
    if draft.before.roll and draft.before.roll.serial == serial:
        draft.keeps_hand = False  # whatever follows from the roll in hand takes its place
    take_in_hand(draft, serial)
    change(draft)


@move_kind
def set_on(draft: Draft, serial: int, key: str, value: Setting) -> None:
    """Change a control of one particular open roll, as its player may."""
    roll = find_open(draft, serial)
    if roll.throw and key not in kind_of_roll(draft, roll).after_the_throw:
        raise RuleError("The dice have been thrown already.")
    on_roll(draft, serial, move(set_roll, key, value))


@move_kind
def from_seat(draft: Draft, seat: Id, change: Move, dice_down: bool = False) -> None:
    """Play a player's move. If the GM has a roll in hand, it stays there and the player's waits.

    The player's roll also waits if `dice_down`, or it would be given the dice in the GM's tray.
    """
    draft.seat, draft.dice_down = seat, dice_down
    draft.keeps_hand = dice_down or draft.campaign.roll is not None
    change(draft)


@RULES.after(finish)
def _give_back_the_hand(draft: Draft) -> None:
    if not draft.keeps_hand:
        return
    if (held := draft.before.roll) is None:
        set_aside(draft)
    elif any(one.serial == held.serial for one in draft.campaign.open_rolls):
        take_in_hand(draft, held.serial)


@point
def after_amending(draft: Draft) -> None:
    """Runs when the last roll has been replayed alone, and the other open rolls are back."""


def replay(draft: Draft, last: Roll, change: Move) -> None:
    """Amend a roll whose effects have been taken back: reopen it, change it, resolve it again.

    The player's choice stands while the dice do. The roll stays open if it now needs other
    dice, or a new choice.
    """
    draft.put(last.but(id=OPEN_ROLL, result=None))
    change(draft)
    roll = draft.campaign.roll
    if draft.resolved or roll is None or last.result is None or roll.throw != last.throw:
        return
    if last.result.choice in all_choices(draft, roll):
        choose(draft, last.result.choice)


def _open(game: Game) -> Roll:
    if game.campaign.roll is None:
        raise RuleError("No roll is open. Click an action or an attribute first.")
    return game.campaign.roll


def _settled(game: Game, roll: Roll) -> Roll:
    return settled(roll, lambda one: roll_controls(game, one))


def _resolve_unless_choice(draft: Draft, roll: Roll) -> None:
    """Store the roll, and resolve it if its dice can sensibly be read in only one way."""
    choices = best_choices(draft, draft.put(roll))
    if len(choices) == 1:
        choose(draft, choices[0])


def _refitted(throw: Throw, pool: Pool) -> Throw | None:
    """The throw if it still fits the new pool, else None. A pool with no moon dice drops them."""
    dice = tuple(die for die in throw.dice if pool.moon or not die.is_moon)
    ordinary, moon = tally(dice)
    within = ordinary <= pool.ordinary and moon <= pool.moon
    stands = within if throw.called else pool.fits(dice)
    return throw.but(dice=dice) if dice and stands else None


@RULES.after(finish)
def _keep_rolls_legal(draft: Draft) -> None:
    for roll in (*draft.campaign.open_rolls, *draft.campaign.results):
        if roll.kind not in draft.rules.rolls:
            draft.remove(roll.id)
        elif roll.result is None:
            if (legal := _settled(draft, roll)) is not roll:
                draft.put(legal)
        elif roll.id != LAST_ROLL and not waiting_offers(draft, roll):
            draft.remove(roll.id)
