"""What the player in one seat may do: start a roll, go on with their own, or answer a prompt."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from moondice.rules.core.rolls.traits import roll_trait
from moondice.rules.dice import Pool, Throw
from moondice.rules.engine.controls import Control, Offer
from moondice.rules.engine.game import Game, play
from moondice.rules.engine.moves import Move, move
from moondice.rules.engine.prompts import answer, show_prompt, waiting
from moondice.rules.engine.roll_kind import kind_of_roll, roll_controls, roll_pool
from moondice.rules.engine.rolling import best_choices, choose, on_roll, set_roll, throw_dice
from moondice.rules.engine.waiting import take_in_hand
from moondice.rules.frozen import Id
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES
from moondice.rules.model.pending import Prompt, Roll, Setting
from moondice.rules.views.audience import Audience, Viewer
from moondice.rules.views.roll import SeenRoll, seen_roll
from moondice.rules.words import capital


@dataclass(frozen=True)
class SeatControl:
    """A control that is the player's to set, with its value."""

    control: Control
    value: Setting


@dataclass(frozen=True)
class SeatRoll:
    """An open roll of the player's own. Its moves are wrapped in `on_roll`, with its serial."""

    serial: int
    seen: SeenRoll
    pool: Pool
    controls: tuple[SeatControl, ...]
    choices: tuple[Offer, ...]  # in the order of `seen.choices`

    def allows(self, change: Move) -> bool:
        arguments: dict[str, Any] = dict(change.arguments)
        if self.seen.dice:
            return False  # once the dice are down, only the choice is left
        if change.name == set_roll.name:
            return _may_set(self.controls, {arguments["key"]: arguments["value"]})
        if change.name == throw_dice.name:
            throw: Throw = arguments["throw"]
            return self.pool.fits(throw.dice)
        return False


@dataclass(frozen=True)
class SeatPrompt:
    """A waiting prompt, with only those of its options that are this player's to take."""

    id: Id
    title: str
    controls: tuple[SeatControl, ...]
    options: tuple[Offer, ...]

    def allows(self, sent: Move) -> bool:
        arguments: dict[str, Any] = dict(sent.arguments)
        bare = replace(sent, arguments=sent.arguments.but(answers=None))
        offered = any(one.move == bare for one in self.options)
        return offered and _may_set(self.controls, arguments["answers"] or {})


@dataclass(frozen=True)
class SeatOptions:
    """All that one player may do just now."""

    traits: tuple[Offer, ...]
    rolls: tuple[SeatRoll, ...]
    prompts: tuple[SeatPrompt, ...]

    def allow(self, sent: Move) -> bool:
        arguments: dict[str, Any] = dict(sent.arguments)
        offers = (*self.traits, *(choice for roll in self.rolls for choice in roll.choices))
        if any(one.move == sent for one in offers):
            return True
        if sent.name == on_roll.name:
            named = (one for one in self.rolls if one.serial == arguments["serial"])
            return any(one.allows(arguments["change"]) for one in named)
        return sent.name == answer.name and any(one.allows(sent) for one in self.prompts)


def seat_options(game: Game, seat: Id) -> SeatOptions:
    if all(one.id != seat for one in game.at_table):
        return SeatOptions((), (), ())
    viewer = Viewer(game, Audience(seat=seat))
    traits = (Offer(capital(one), move(roll_trait, seat, one)) for one in (*ACTIONS, *ATTRIBUTES))
    open_rolls = sorted(game.campaign.open_rolls, key=lambda one: one.serial)
    rolls = (_roll(viewer, one) for one in open_rolls if _thrower(game, one) == seat)
    prompts = (_prompt(viewer, one) for one in waiting(game) if viewer.sees_prompt(one))
    options = SeatOptions(tuple(traits), tuple(filter(None, rolls)), tuple(filter(None, prompts)))
    return viewer.veiled(options)


def _thrower(game: Game, roll: Roll) -> Id:
    return kind_of_roll(game, roll).roller(game, roll) or roll.who


def _roll(viewer: Viewer, waiting_roll: Roll) -> SeatRoll | None:
    # Choices are previewed on the roll in hand, so look at the game as if it were.
    in_hand = play(viewer.game, take_in_hand, waiting_roll.serial).campaign
    game, roll = Game(in_hand, viewer.game.rulebook), in_hand.roll
    if roll is None or (seen := seen_roll(Viewer(game, viewer.audience), roll)) is None:
        return None
    choices = (
        Offer(shown.headline, move(on_roll, roll.serial, move(choose, choice)))
        for shown, choice in zip(seen.choices, best_choices(game, roll), strict=True)
    )
    controls = _controls(roll_controls(game, roll), roll.settings)
    return SeatRoll(roll.serial, seen, roll_pool(game, roll), tuple(controls), tuple(choices))


def _prompt(viewer: Viewer, prompt: Prompt) -> SeatPrompt | None:
    card, seat = show_prompt(viewer.game, prompt.id), viewer.audience.seat
    decider = prompt.who if card.kind.for_player else ""
    # An option's own move may hold secrets, so the player gets one that only points at it.
    options = tuple(
        replace(one, move=move(answer, prompt.id, index, label=one.label))
        for index, one in enumerate(card.options)
        if (one.by or decider) == seat and not one.for_gm and viewer.words(one.label)
    )
    controls = _controls(card.controls if decider == seat else [], card.prompt.settings)
    title = viewer.words(card.title)
    return SeatPrompt(prompt.id, title, tuple(controls), options) if options and title else None


def _controls(controls: Iterable[Control], values: Mapping[str, Setting]) -> Iterator[SeatControl]:
    return (SeatControl(one, one.fit(values.get(one.key))) for one in controls if one.for_player)


def _may_set(controls: Iterable[SeatControl], values: Mapping[str, Setting]) -> bool:
    return values.keys() <= {one.control.key for one in controls}
