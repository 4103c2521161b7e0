"""Vice and overindulgence (CORE-VICE-1 to CORE-VICE-3)."""

from moondice.rules.choices import Choice
from moondice.rules.core.aftermath.answer_order import HEAT, PAYOFF, first_answer
from moondice.rules.core.character.harm import FATAL
from moondice.rules.core.character.stress import set_standing, take_stress, trauma_count
from moondice.rules.core.crew.heat import add_heat
from moondice.rules.core.downtime.activities import (
    PaySettings,
    activities,
    pay_controls,
    spend_activity,
)
from moondice.rules.core.owed import WAIVE, Owed
from moondice.rules.core.perks import bonus, bonus_on
from moondice.rules.core.rolls.forecasts import caveat, expected, percent
from moondice.rules.core.table.scenes import downtime_ending
from moondice.rules.dice import Pool
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules, point
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import RollKind, Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.engine.settings import RollSettings
from moondice.rules.frozen import Id, Whole
from moondice.rules.model.actions import ATTRIBUTES
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt, Roll
from moondice.rules.words import capital

RULES = Rules()

INDULGE = "Indulge vice"


@point
def vice_rating(game: Game, character: Character) -> Term:
    lowest = min(ATTRIBUTES, key=character.rating)
    return Term(f"{capital(lowest)} (lowest)", character.rating(lowest))


@point
def stress_cleared(game: Game, character: Character, amount: int) -> int:
    """The stress that indulging clears, after variants adjust it. This decides overindulgence."""
    return amount


@point
def indulge(draft: Draft, who: Id, amount: int) -> None:
    """Every way of indulging ends here, rolled or not."""
    draft.put(draft.table.noting("downtime", INDULGE, who))
    take_stress(draft, who, -amount)


def has_indulged(game: Game, character: Character) -> bool:
    """A vice roll counts once it is thrown, even while a choice of dice is still to be made."""
    thrown = (one.who for one in game.campaign.open_rolls if one.kind == ViceRoll.id and one.throw)
    done = game.table.done("downtime", INDULGE, character.id)
    return character.vice_sated or bool(done) or character.id in thrown


def _without_a_roll(game: Game, character: Character) -> int | None:
    """The stress that a ghost or a hull clears with no roll; None for anyone who rolls."""
    if bonus(game, "vice_halves", character):
        return character.stress // 2
    return bonus(game, "vice_clears", character) or None


@move_kind
def _indulge_unrolled(draft: Draft, who: Id, amount: int) -> None:
    draft.name(f"{draft.name_of(who)} indulges")
    spend_activity(draft, who, INDULGE)
    indulge(draft, who, stress_cleared(draft, draft.character(who), amount))


class ViceSettings(RollSettings, PaySettings):
    """For a character whose ability lets them adjust the die."""

    shift: Whole = 0


@RULES.roll
class ViceRoll(RollKind):
    """Rolls the lowest attribute, and clears the best die in stress."""

    id = "vice"
    name = INDULGE
    own_rating = True
    graded = False
    settings = ViceSettings
    after_the_throw = ("shift",)

    def title(self, game: Game, roll: Roll) -> str:
        character = game.character(roll.who)
        return f"{character.name} indulges" + (f" in {character.vice}" if character.vice else "")

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        reach = bonus_on(game, roll, "vice_shift")
        hint = "Before or after the throw"
        shift = Count(
            "shift", "Move the die", -reach, reach, row="Result", hint=hint, for_player=True
        )
        return [shift, *pay_controls(game, roll)] if reach > 0 else pay_controls(game, roll)

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        return [vice_rating(game, game.character(roll.who))]

    def cleared(self, game: Game, roll: Roll, choice: Choice) -> int:
        shift = ViceSettings.of(roll).shift if bonus_on(game, roll, "vice_shift") else 0
        return stress_cleared(game, game.character(roll.who), max(0, choice.value + shift))

    def too_much(self, game: Game, roll: Roll, choice: Choice) -> bool:
        over = self.cleared(game, roll, choice) > game.character(roll.who).stress
        return over and not bonus_on(game, roll, "no_overindulgence")

    def relief(self, game: Game, roll: Roll, choice: Choice) -> int:
        return min(self.cleared(game, roll, choice), game.character(roll.who).stress)

    def forecast(self, game: Game, roll: Roll, pool: Pool) -> str:
        mean = expected(pool, lambda one: self.relief(game, roll, one))
        risk = expected(pool, lambda one: self.too_much(game, roll, one))
        excess = f"{percent(risk)} overindulgence" if risk else "no risk of overindulging"
        return f"Expect to clear {float(mean):.1f} · {excess}{caveat(pool)}"

    def merit(self, game: Game, roll: Roll, choice: Choice) -> tuple[int, ...]:
        return (self.relief(game, roll, choice), not self.too_much(game, roll, choice))

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        if self.too_much(game, roll, choice):
            return "Overindulgence"
        return f"Clear {self.relief(game, roll, choice)} stress"

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        too_much = self.too_much(draft, roll, choice)
        amount = self.cleared(draft, roll, choice)
        spend_activity(draft, roll.who, INDULGE, ViceSettings.of(roll).pay)
        indulge(draft, roll.who, amount)
        if too_much:
            draft.put(draft.table.noting("evening", Overindulgence.id, roll.who))
            ask(draft, Overindulgence.id, who=roll.who, private=roll.is_secret)


@move_kind
def _attract_trouble(draft: Draft, who: Id) -> None:
    draft.say(f"{draft.name_of(who)} attracts trouble")
    open_roll(draft, "entanglement", private=draft.secret)


@move_kind
def _brag(draft: Draft, who: Id) -> None:
    draft.say(f"{draft.name_of(who)} brags")
    add_heat(draft, 2)


def _heals_by_resting(game: Game, who: Id) -> bool:
    """A vampire heals by feeding, and in no other way (PB-VAM, STACK-7)."""
    return not bonus(game, "feeding", game.character(who))


@move_kind
def _vanish(draft: Draft, who: Id) -> None:
    """Harm heals while they are away. It is cleared at once, since they are out of play."""
    if draft.character(who).standing == "active":  # they may have retired or died meanwhile
        set_standing(draft, who, "away")
    character = draft.character(who)
    news = f"{character.name} is lost in their vice for weeks"
    if _heals_by_resting(draft, who):
        fatal = tuple(one for one in character.harm if one.level == FATAL)  # this never heals
        draft.put(character.but(harm=fatal, healing=0))
        news += ", and will return healed"
    draft.say(news)


@move_kind
def _lose_purveyor(draft: Draft, who: Id) -> None:
    character = draft.character(who)
    draft.put(character.but(purveyor=""))
    draft.say(f"{character.name} is cut off by {character.purveyor or 'their purveyor'}")


@RULES.prompt
class Overindulgence(Owed):
    """Asks what comes of clearing more stress than was marked."""

    id = "overindulgence"
    waiver = WAIVE
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} overindulges"

    def public(self, game: Game, prompt: Prompt) -> bool:
        return not prompt.is_secret

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        who = prompt.who
        rest = "They return with all harm healed" if _heals_by_resting(game, who) else ""
        return [
            Offer(
                "Attract trouble",
                move(_attract_trouble, who),
                hint="An extra entanglement",
                refusal=first_answer(game, PAYOFF, HEAT),
            ),
            Offer("Brag", move(_brag, who), hint="+2 heat"),
            Offer("Vanish for weeks", move(_vanish, who), hint=rest),
            Offer("Lose the purveyor", move(_lose_purveyor, who)),
        ]


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    amount = _without_a_roll(game, character)
    if amount is None:
        return [
            *offers,
            Offer(
                INDULGE,
                move(open_roll, ViceRoll.id, who=character.id),
                hint="Clears stress. Too much is overindulging",
            ),
        ]
    unrolled = move(_indulge_unrolled, character.id, amount)
    return [*offers, Offer(INDULGE, unrolled, hint=f"Clears {amount}")]


@RULES.after(downtime_ending)
def _abstain(draft: Draft) -> None:
    for character in draft.at_table:
        draft.put(character.but(vice_sated=False))
        if not has_indulged(draft, character) and (cost := trauma_count(draft, character)):
            draft.say(f"{character.name} went without their vice", character)
            take_stress(draft, character.id, cost)
