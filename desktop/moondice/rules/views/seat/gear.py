"""The Gear tab: a player's load, items, coin and stash."""

from collections.abc import Iterator

from moondice.rules.core.character import coin, load
from moondice.rules.core.downtime.drawbacks import use_offer
from moondice.rules.core.score.plan import load_refusal
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.game import Game
from moondice.rules.engine.moves import move
from moondice.rules.model.character import MOST_STASH, Character, Item
from moondice.rules.model.crew import CREW
from moondice.rules.views.audience import Viewer, from_the_sheets, veiling
from moondice.rules.views.options import Cost
from moondice.rules.views.seat.header import absence
from moondice.rules.views.seat.pieces import Button, SeatCard, SeatRow
from moondice.rules.views.seat.rows import not_empty
from moondice.rules.views.sheet import Marks
from moondice.rules.words import capital, dotted


@from_the_sheets
@veiling
def seat_gear(viewer: Viewer) -> tuple[SeatCard, ...]:
    """An item keeps its place when it is declared, so that nothing moves under a finger."""
    game = viewer.game
    one = game.character(viewer.audience.seat)
    rows = [(item.special, _item(game, one, place)) for place, item in enumerate(one.items)]
    return not_empty(
        _load(game, one),
        SeatCard("Your own items", tuple(row for special, row in rows if special)),
        SeatCard("Standard items", tuple(row for special, row in rows if not special)),
        SeatCard("Coin and stash", tuple(_wealth(game, one))),
        SeatCard("Give coin", tuple(_gifts(game, one)), folded=True),
    )


def _load(game: Game, one: Character) -> SeatCard:
    carried, allowed = load.load_carried(game, one), load.load_allowed(game, one)
    choices = tuple(
        Button(
            f"{capital(each)} {load.load_limit(game, one, each)}",
            move(load.set_load, one.id, each),
            chosen=each == one.load,
            refusal=load_refusal(game, one, each),
        )
        for each in load.LOADS
        if not (absence(one) or load.load_is_fixed(game, one))
    )
    declared = ", ".join(item.name for item in one.items if item.carried)
    warning = load.load_warning(game, one)
    rows = (
        *([SeatRow("Choose a load", buttons=choices)] if choices else []),
        SeatRow(
            "Carrying", declared or "Nothing yet", Marks(carried, allowed) if allowed else None
        ),
        *([SeatRow(warning, grave=True)] if warning else []),
    )
    title = "No load chosen" if allowed is None else f"Load {carried} of {allowed}"
    return SeatCard(title, rows, caption=f"{one.load} load" if one.load and allowed else "")


def _item(game: Game, one: Character, place: int) -> SeatRow:
    item = one.items[place]
    text = dotted(
        "Declared" if item.carried else "",
        f"load {item.load}",
        f"quality {item.quality}" if item.quality is not None else "",
        f"{max(0, item.uses - item.used)} of {item.uses} uses left" if item.uses else "",
        ", ".join(item.drawbacks),
    )
    if absence(one):
        return SeatRow(item.name, capital(text))
    buttons = _in_use(one, place, item) if item.carried else [_declaring(game, one, place)]
    return SeatRow(item.name, capital(text), buttons=tuple(buttons))


def _declaring(game: Game, one: Character, place: int) -> Button:
    hurdle = load.item_hurdle(game, one, one.items[place])
    costs = [Cost(hurdle.label)] if hurdle and not hurdle.refusal else []
    if warning := load.warning_if_declared(game, one, place):
        costs.append(Cost(warning, grave=True))
    declare = move(load.carry, one.id, place, True)
    return Button("Declare", declare, tuple(costs), refusal=hurdle.refusal if hurdle else "")


def _in_use(one: Character, place: int, item: Item) -> Iterator[Button]:
    if use := use_offer(one.id, place, item):
        yield Button("Use", use.move, (Cost(use.hint),), refusal=use.refusal)
    elif item.used < item.uses:
        yield Button("Use one", move(load.use_item, one.id, place, item.used + 1))
    if not load.has_been_used(one, item):
        yield Button("Put back", move(load.carry, one.id, place, False), filled=True)


def _wealth(game: Game, one: Character) -> Iterator[SeatRow]:
    def offered(*buttons: tuple[object, Button]) -> tuple[Button, ...]:
        return () if absence(one) else tuple(button for able, button in buttons if able)

    spend = Button("Spend 1", move(coin.spend_coin, one.id, 1))
    stash = Button("Stash 1", move(coin.deposit, one.id, 1))
    buttons = offered((one.coin, spend), (one.coin and one.stash < MOST_STASH, stash))
    yield SeatRow("Coin", marks=Marks(one.coin, coin.coin_limit(game, one.id)), buttons=buttons)
    if one.coin:
        brought = min(one.coin_carried, one.coin)
        leave = Button("Leave 1", move(edit, one.id, coin_carried=max(0, brought - 1)))
        bring = Button("Bring 1", move(edit, one.id, coin_carried=brought + 1))
        buttons = offered((brought, leave), (brought < one.coin, bring))
        yield SeatRow("Coin on the score", f"{brought} brought, at 1 load each", buttons=buttons)
    price = (Cost(f"{coin.STASH_PER_COIN} stash"),)
    withdraw = Button("Take out 1 coin", move(coin.withdraw, one.id, 1), price)
    able = one.stash >= coin.STASH_PER_COIN and coin.coin_room(game, one.id)
    fate = f"a {coin.retirement(one.stash)} retirement"
    text = dotted(f"{one.stash} of {MOST_STASH}", f"lifestyle {one.lifestyle}", fate)
    yield SeatRow("Stash", text, buttons=offered((able, withdraw)))


def _gifts(game: Game, one: Character) -> Iterator[SeatRow]:
    takers = [CREW, *(other.id for other in game.active if other.id != one.id)]
    for taker in takers if one.coin and not absence(one) else ():
        give = Button("Give 1", move(coin.hand_over, one.id, taker, 1))
        room = coin.coin_room(game, taker)
        buttons = (give,) if room > 0 else ()
        yield SeatRow(game.name_of(taker), "" if room else "Has no room", buttons=buttons)
