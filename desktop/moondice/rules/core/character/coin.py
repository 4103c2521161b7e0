"""Coin and stash (CORE-COIN-1 to CORE-COIN-3). A holder is a character or the crew."""

from moondice.rules.core.perks import bonus
from moondice.rules.engine.additions import character_offers, crew_offers
from moondice.rules.engine.controls import Control, Count, Offer, Pick, named
from moondice.rules.engine.game import Draft, Game, tidy
from moondice.rules.engine.moves import move, move_kind, move_point
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import PromptKind, ask, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id, Whole, clamp
from moondice.rules.model.character import MOST_STASH, Character
from moondice.rules.model.crew import CREW, Crew
from moondice.rules.model.pending import Prompt

RULES = Rules()

MOST_CARRIED_COIN = 4
STASH_PER_COIN = 2


class MoveCoinSettings(CommonSettings):
    """How much coin goes from whom to whom."""

    holder: Id = ""
    amount: Whole = 0
    to: Id = ""


class SpareCoinSettings(MoveCoinSettings):
    """The settings for placing coin that its holder has no room for."""

    coin: Whole = 0  # how much is still to be placed


def holder_of(game: Game, id: Id) -> Character | Crew:
    return game.crew if id == CREW else game.character(id)


@point
def coin_limit(game: Game, holder: Id) -> int:
    """Each vault doubles what the crew can keep."""
    vaults = clamp(bonus(game, "vaults"), 0, 4) if holder == CREW else 0
    return MOST_CARRIED_COIN << vaults


def coin_room(game: Game, holder: Id) -> int:
    return max(0, coin_limit(game, holder) - holder_of(game, holder).coin)


@move_kind
def set_coin(draft: Draft, holder: Id, coin: int) -> None:
    sheet = holder_of(draft, holder)
    if coin != sheet.coin:
        draft.put(sheet.but(coin=coin))
        draft.say(f"{sheet.name}: coin {sheet.coin} → {coin}", sheet)


@move_kind
def gain_coin(draft: Draft, holder: Id, amount: int) -> None:
    """Coin over the holder's limit waits in a `SpareCoin` prompt, so that none is lost."""
    kept = clamp(amount, 0, coin_room(draft, holder))
    set_coin(draft, holder, holder_of(draft, holder).coin + kept)
    if amount > kept:
        draft.say(f"{draft.name_of(holder)} cannot keep {amount - kept} more coin")
        ask(draft, SpareCoin.id, holder=holder, coin=amount - kept)


def loose_coin(game: Game, holder: Id) -> int:
    """The holder's coin that is waiting in `SpareCoin` prompts. It can still be spent."""
    return sum(SpareCoinSettings.of(prompt).coin for prompt in _spare_coin_prompts(game, holder))


def coin_held(game: Game, holder: Id) -> int:
    return holder_of(game, holder).coin + loose_coin(game, holder)


@point
def coin_set_aside(game: Game, holder: Id) -> int:
    """Coin that is to pay for rolls which have been thrown, but not yet finished."""
    return 0


def spendable(game: Game, holder: Id) -> int:
    return max(0, coin_held(game, holder) - coin_set_aside(game, holder))


def payers(game: Game) -> list[Id]:
    """Who pays a price that the crew owes: the crew first, then its members, richest first."""
    members = sorted(game.at_table, key=lambda one: -spendable(game, one.id))
    return [CREW, *(one.id for one in members)]


@move_kind
def spend_coin(draft: Draft, holder: Id, amount: int) -> None:
    """Spend the holder's `loose_coin` first, and then the coin on their sheet."""
    if amount > (has := spendable(draft, holder)):
        short = f"That takes {amount} coin, and {draft.name_of(holder)} has {has}."
        if aside := coin_held(draft, holder) - has:
            short += f" {aside} more is set aside for a roll that has been thrown."
        raise RuleError(short)
    for spare in _spare_coin_prompts(draft, holder):
        if taken := clamp(amount, 0, SpareCoinSettings.of(spare).coin):
            _take_from(draft, spare.id, taken)
            draft.say(f"{taken} loose coin is spent")
            amount -= taken
    set_coin(draft, holder, holder_of(draft, holder).coin - max(0, amount))


@move_point
def gain_stash(draft: Draft, who: Id, amount: int) -> None:
    """A negative amount takes stash away."""
    character = draft.character(who)
    stash = clamp(character.stash + amount, 0, MOST_STASH)
    if stash != character.stash:
        draft.put(character.but(stash=stash))
        draft.say(f"{character.name}: stash {character.stash} → {stash}", character)


@move_kind
def deposit(draft: Draft, who: Id, coin: int) -> None:
    if refusal := _stash_refusal(draft, who, coin):
        raise RuleError(refusal)
    spend_coin(draft, who, coin)
    gain_stash(draft, who, coin)


@move_kind
def withdraw(draft: Draft, who: Id, coin: int) -> None:
    character, cost = draft.character(who), coin * STASH_PER_COIN
    if cost > character.stash:
        raise RuleError(f"That takes {cost} stash, and {character.name} has {character.stash}.")
    gain_stash(draft, who, -cost)
    gain_coin(draft, who, coin)


@move_kind
def hand_over(draft: Draft, giver: Id, taker: Id, coin: int) -> None:
    spend_coin(draft, giver, coin)
    gain_coin(draft, taker, coin)


def retirement(stash: int) -> str:
    """The standard of living that this much stash retires on."""
    if stash <= 10:
        return "poor"
    if stash <= 20:
        return "meager"
    return "modest" if stash < MOST_STASH else "fine"


def _spare_coin_prompts(game: Game, holder: Id) -> list[Prompt]:
    prompts = (one for one in game.campaign.prompts.values() if one.kind == SpareCoin.id)
    return [one for one in prompts if SpareCoinSettings.of(one).holder == holder]


def _take_from(draft: Draft, id: Id, coin: int) -> None:
    spare = draft.find(id, Prompt)
    if left := SpareCoinSettings.of(spare).coin - coin:
        draft.put(spare.set(coin=left))
    else:
        draft.remove(id)


def _stash_refusal(game: Game, who: Id, coin: int) -> str:
    if who == CREW:
        return "Only a character has a stash."
    room = MOST_STASH - game.character(who).stash
    return f"{game.name_of(who)}’s stash has room for {room}." if coin > room else ""


def _holders(game: Game) -> dict[Id, str]:
    return named([*game.active, game.crew])


@move_kind
def _place(draft: Draft, spare: Id, holder: Id, coin: int, stashed: bool) -> None:
    _take_from(draft, spare, coin)
    if stashed:
        gain_stash(draft, holder, coin)
    elif holder:
        gain_coin(draft, holder, coin)
    else:
        draft.say(f"{coin} loose coin is spent")


@move_kind
def _share_out(draft: Draft, spare: Id, each: int) -> None:
    draft.name(f"{each} coin each")
    _take_from(draft, spare, each * len(draft.at_table))
    for character in draft.at_table:
        gain_coin(draft, character.id, each)


@RULES.prompt
class SpareCoin(PromptKind):
    """Holds coin that its holder has no room for, until it is shared, stashed or spent."""

    id = "spare coin"
    for_player = True
    dismissible = False
    settings = SpareCoinSettings

    def decider(self, game: Game, prompt: Prompt) -> Id:
        return SpareCoinSettings.of(prompt).holder

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{SpareCoinSettings.of(prompt).coin} coin to place"

    def text(self, game: Game, prompt: Prompt) -> str:
        holder = game.name_of(SpareCoinSettings.of(prompt).holder) or "Its owner"
        return f"{holder} can keep no more. Share it, stash it or spend it."

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        settings = SpareCoinSettings.of(prompt)
        coin, holder = settings.coin, settings.holder
        return [
            Count("amount", "Coin", 1, coin, coin, row="Place", for_player=True),
            Pick(
                "to",
                "With",
                _holders(game),
                holder if holder != CREW else None,
                row="With",
                for_player=True,
            ),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = SpareCoinSettings.of(prompt)
        coin, to = settings.amount, settings.to
        name, room = game.name_of(to), coin_room(game, to)
        given, each = min(coin, room), settings.coin // max(1, len(game.at_table))
        shares = [Offer(f"Share out {each} each", move(_share_out, prompt.id, each), keeps=True)]
        return [
            *(shares if each and len(game.at_table) > 1 else []),
            Offer(
                f"Give {given or coin} to {name}",
                move(_place, prompt.id, to, given, False),
                refusal="" if room else f"{name} can keep no more coin.",
                keeps=True,
            ),
            Offer(
                f"Stash {coin}",
                move(_place, prompt.id, to, coin, True),
                refusal=_stash_refusal(game, to, coin),
                keeps=True,
            ),
            Offer(f"Spend {coin}", move(_place, prompt.id, "", coin, False), keeps=True),
        ]


@RULES.prompt
class MoveCoin(PromptKind):
    """The form for gaining, spending, giving, stashing and withdrawing coin."""

    id = "move coin"
    settings = MoveCoinSettings

    def title(self, game: Game, prompt: Prompt) -> str:
        holder = MoveCoinSettings.of(prompt).holder or CREW
        return f"{game.name_of(holder)}: {spendable(game, holder)} coin"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        holder = MoveCoinSettings.of(prompt).holder
        others = {id: name for id, name in _holders(game).items() if id != holder}
        takers = [Pick("to", "To", others, menu=True, row="Move")] if others else []
        return [Count("amount", "Coin", 1, 99, 1, row="Move"), *takers]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = MoveCoinSettings.of(prompt)
        holder, coin, to = settings.holder or CREW, settings.amount, settings.to
        short = "There is not that much coin." if coin > spendable(game, holder) else ""
        offers = [
            Offer("Gain", move(gain_coin, holder, coin)),
            Offer("Spend", move(spend_coin, holder, coin), refusal=short),
        ]
        if to:
            give = move(hand_over, holder, to, coin)
            offers.append(Offer(f"Give to {game.name_of(to)}", give, refusal=short))
        if holder != CREW:
            cost, full = coin * STASH_PER_COIN, _stash_refusal(game, holder, coin)
            low = "There is not that much stash." if cost > game.character(holder).stash else ""
            offers += [
                Offer("Stash", move(deposit, holder, coin), refusal=short or full),
                Offer(f"Withdraw, for {cost} stash", move(withdraw, holder, coin), refusal=low),
            ]
        return offers


@move_kind
def open_purse(draft: Draft, holder: Id) -> None:
    ask_once(draft, MoveCoin.id, holder, holder=holder)


@RULES.amend(character_offers)
def _offer_to_character(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [*offers, Offer("Coin and stash…", move(open_purse, character.id))]


@RULES.amend(crew_offers)
def _offer_to_crew(offers: list[Offer], game: Game) -> list[Offer]:
    return [*offers, Offer("Move coin…", move(open_purse, CREW))]


@RULES.after(tidy)
def _spill_from_a_lost_vault(draft: Draft) -> None:
    if CREW not in draft.touched:
        return
    coin, limit = draft.crew.coin, coin_limit(draft, CREW)
    if coin > limit and limit < coin_limit(Game(draft.before, draft.rulebook), CREW):
        set_coin(draft, CREW, limit)
        gain_coin(draft, CREW, coin - limit)
