"""Resisting with lifestyle, at a cost in coin (HOUSE-8)."""

from moondice.rules.choices import Choice
from moondice.rules.core.character.coin import STASH_PER_COIN, gain_stash, spend_coin, spendable
from moondice.rules.core.handbook.reference import RuleEntry, with_reference
from moondice.rules.core.owed import Owed
from moondice.rules.core.rolls.action import roller_pick
from moondice.rules.core.rolls.forecasts import caveat, expected, percent
from moondice.rules.core.rolls.resistance import ResistanceRoll
from moondice.rules.core.score.consequences import ConsequenceSettings, resist_offers
from moondice.rules.dice import Pool
from moondice.rules.engine.additions import character_offers
from moondice.rules.engine.controls import Control, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, record
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.engine.variant import Variant
from moondice.rules.frozen import Id, Natural
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt, Roll

RULES = Rules()

_LABEL, _HINT = "Grease palms", "Where money could help: roll lifestyle, and pay coin"


def _price(choice: Choice) -> int:
    return choice.outcome.pick(2, 1, 0, 0)


@point
def fall_short(draft: Draft, who: Id, owed: int) -> None:
    """What happens when a bribe costs more coin than the character has."""
    draft.say(f"{draft.name_of(who)} is {owed} coin short")
    ask(draft, ShortOfCoin.id, who=who, coin=owed)


@RULES.roll
class GreasePalms(RollKind):
    """A resistance roll made with lifestyle, whose price is coin."""

    id = "grease palms"
    name = "Greasing palms"
    own_rating = True
    graded = False

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} greases palms"

    def counts_as(self, game: Game, roll: Roll) -> tuple[str, ...]:
        return (self.id, ResistanceRoll.id)

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        return [roller_pick(game, roll)]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return [Term("Lifestyle", game.character(roll.who).lifestyle)]

    def forecast(self, game: Game, roll: Roll, pool: Pool) -> str:
        coin = spendable(game, roll.who)
        risk = expected(pool, lambda one: _price(one) > coin)
        short = f"{percent(risk)} that {coin} coin is too little" if risk else "they can pay"
        return f"Expect {float(expected(pool, _price)):.1f} coin · {short}{caveat(pool)}"

    def merit(self, game: Game, roll: Roll, choice: Choice) -> tuple[int, ...]:
        return (-_price(choice),)

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return f"{_price(choice) or 'No'} coin"

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        paid = min(_price(choice), spendable(draft, roll.who))
        spend_coin(draft, roll.who, paid)
        if owed := _price(choice) - paid:
            fall_short(draft, roll.who, owed)


class ShortOfCoinSettings(CommonSettings):
    """The coin that is still owed."""

    coin: Natural = 0


@RULES.prompt
class ShortOfCoin(Owed):
    """Asks how a character covers the part of a bribe that they could not pay."""

    id = "short of coin"
    settings = ShortOfCoinSettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} is {ShortOfCoinSettings.of(prompt).coin} coin short"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "The crew’s coin will not do."

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        character, stash = (
            game.character(prompt.who),
            ShortOfCoinSettings.of(prompt).coin * STASH_PER_COIN,
        )
        low = "There is not that much stash." if stash > character.stash else ""
        other = move(record, f"{character.name} pays in some other way")
        return [
            Offer(f"Take {stash} from stash", move(gain_stash, prompt.who, -stash), refusal=low),
            Offer("The GM finds another price", other, for_gm=True),
        ]


@RULES.amend(resist_offers)
def _resist(offers: list[Offer], game: Game, prompt: Prompt) -> list[Offer]:
    protecting, private = ConsequenceSettings.of(prompt).protecting, prompt.is_secret
    roll = move(
        open_roll, GreasePalms.id, prompt.id, who=prompt.who, protecting=protecting, private=private
    )
    return [*offers, Offer(_LABEL, roll, keeps=True, hint=_HINT)]


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    grease = Offer(
        _LABEL, move(open_roll, GreasePalms.id, who=character.id), hint=_HINT, by=character.id
    )
    return [*offers, grease] if character.standing == "active" else offers


VARIANT = with_reference(
    Variant(
        id="greasing-palms",
        name="Greasing palms",
        summary="Where money could help, resist with lifestyle and pay coin in place of stress.",
        group="Money",
        rules=(RULES,),
    ),
    RuleEntry(
        "Greasing palms",
        "Consequences",
        "Where money could help, resist with lifestyle. The price is the character’s own coin.",
        ids=("HOUSE-8",),
        table=(("Die", "1–3", "4–5", "6, or a critical"), ("Coin", "2", "1", "0")),
        phases=("score",),
    ),
)
