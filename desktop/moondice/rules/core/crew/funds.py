"""A price that the crew owes. Its own coin goes first, and its members make up the rest."""

from moondice.rules.core.character.coin import payers, spend_coin, spendable
from moondice.rules.engine.game import Draft, Game


def pooled_coin(game: Game) -> int:
    return sum(spendable(game, holder) for holder in payers(game))


def pay_together(draft: Draft, owed: int) -> None:
    for holder in payers(draft):
        paid = min(owed, spendable(draft, holder))
        spend_coin(draft, holder, paid)
        owed -= paid
