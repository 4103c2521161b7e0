"""What an activity costs, and what every downtime roll shares (CORE-DT-1, CORE-DT-2)."""

from dataclasses import replace
from typing import ClassVar, Literal

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.character.coin import spend_coin, spendable
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.crew.factions import war_bites
from moondice.rules.core.crew.rep import gain_rep
from moondice.rules.core.perks import bonus, bonus_on
from moondice.rules.core.rolls.effort import push_cost
from moondice.rules.engine.controls import Control, Count, Offer, Pick, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.points import point
from moondice.rules.engine.roll_kind import RollKind, Term, Verdict
from moondice.rules.engine.settings import CommonSettings, RollSettings, Settings
from moondice.rules.errors import RuleError
from moondice.rules.frozen import Id, Whole, clamp
from moondice.rules.model.character import Character
from moondice.rules.model.crew import CREW
from moondice.rules.model.pending import Pending, Roll
from moondice.rules.model.table import Deed
from moondice.rules.words import capital, uncapital

# The deeds by which activities are counted. Every activity is noted as TAKEN. A free one is also
# noted under the allowance that it used: the character's, the crew's or the hunting grounds'.
TAKEN, FREE, SPARE, GROUNDS = "activity", "free activity", "spare activity", "grounds activity"
WAIVED = "waived"


class PaySettings(CommonSettings):
    """For any roll or prompt that spends a downtime activity."""

    # How an extra activity is paid for; empty for the cheapest way.
    pay: Literal[
        "",
        "free activity",
        "spare activity",
        "grounds activity",
        "coin",
        "crew coin",
        "rep",
        "waived",
    ] = ""


class ActivitySettings(RollSettings, PaySettings):
    """What every downtime roll has."""

    friend: bool = False
    push: bool = False
    coin: Whole = 0  # spent on raising the result


@point
def activities(game: Game, character: Character) -> list[Offer]:
    """What this character could spend an activity on."""
    return []


@point
def free_activities(game: Game, character: Character) -> int:
    """How many activities a character can take in a downtime without paying."""
    return (1 if war_bites(game) else 2) + bonus(game, "activities", character)


@point
def activities_left(game: Game, character: Character) -> int | None:
    """The free activities left; None for no limit. Outside downtime (in a flashback) it is 0."""
    if not game.table.in_downtime:
        return 0
    used = len(game.table.done("downtime", FREE, character.id))
    return max(0, free_activities(game, character) - used)


def activities_taken(game: Game, who: Id) -> list[Deed]:
    return game.table.done("downtime", TAKEN, who)


def _spare_activities(game: Game) -> int:
    """How many are left of the free activities that an ability lets any one member take."""
    given = sum(bonus(game, "crew_activities", one) for one in game.at_table)
    return given - len(game.table.done("downtime", SPARE)) if game.table.in_downtime else 0


def grounds_activity_left(game: Game) -> bool:
    """Whether this score still has the free activity of the hunting grounds (CORE-NEW-4)."""
    score = game.table.score
    return score.on_grounds and not (score.over or game.table.done("score", GROUNDS))


def _payment_labels(character: Character) -> dict[str, str]:
    """Every way of paying for an extra activity, cheapest first."""
    return {
        SPARE: "The crew’s spare activity",
        GROUNDS: "Free on the hunting grounds",
        "coin": f"1 of {character.name}’s coin",
        "crew coin": "1 of the crew’s coin",
        "rep": "1 rep",
        WAIVED: "Waived by the GM",
    }


def ways_to_pay(game: Game, character: Character) -> dict[str, str]:
    """The ways to pay for the next activity, cheapest first. Empty if that activity is free."""
    if activities_left(game, character) != 0:
        return {}
    possible = {
        SPARE: _spare_activities(game) > 0,
        GROUNDS: grounds_activity_left(game),
        "coin": spendable(game, character.id) > 0,
        "crew coin": spendable(game, CREW) > 0,
        "rep": game.crew.rep > 0,
        WAIVED: True,
    }
    return {way: label for way, label in _payment_labels(character).items() if possible[way]}


def _chosen_way(ways: dict[str, str], wanted: str) -> str:
    return wanted if wanted in (*ways, FREE) else next(iter(ways), FREE)


def apart_from(game: Game, pending: Pending) -> Game:
    """The game without this thrown roll, so that what is set aside for it counts as available."""
    if isinstance(pending, Roll) and any(
        one.id == pending.id and one.throw for one in game.campaign.open_rolls
    ):
        return Game(game.campaign.replacing({pending.id: None}), game.rulebook)
    return game


def pay_controls(game: Game, pending: Pending) -> list[Control]:
    """The control for how to pay for an extra activity. Pass its `pay` to `spend_activity`."""
    settings = PaySettings.of(pending)
    if settings.pay == FREE:
        return []  # already counted as free, by a downtime that has since ended
    character = game.campaign.characters.get(pending.who)
    ways = ways_to_pay(apart_from(game, pending), character) if character else {}
    if character and isinstance(pending, Roll) and pending.result:
        # A finished roll shows what was paid, whatever the next activity would cost.
        paid = settings.pay
        known = _payment_labels(character).items() if paid else ()
        ways = {way: label for way, label in known if way == paid or way in ways}
    pay = Pick(
        "pay", "Extra activity", ways, menu=True, gm_only=(WAIVED,), row="Cost", for_player=True
    )
    return [pay] if ways else []


@point
def spend_activity(draft: Draft, who: Id, name: str, pay: str = "") -> None:
    """Use a free activity if one is left. Otherwise pay by `pay`, or else in the cheapest way."""
    character = draft.character(who)
    ways = ways_to_pay(draft, character)
    way = _chosen_way(ways, pay)
    draft.put(draft.table.noting("downtime", TAKEN, who, name))
    if way in (FREE, SPARE, GROUNDS):
        draft.put(draft.table.noting("score" if way == GROUNDS else "downtime", way, who))
    if way in ("coin", "crew coin"):
        draft.say(f"{character.name} buys an extra activity")
        spend_coin(draft, who if way == "coin" else CREW, 1)
    elif way == "rep":
        draft.say(f"{character.name} buys an extra activity")
        gain_rep(draft, -1)
    elif way != FREE:
        draft.say(f"{character.name}’s extra activity: {uncapital(ways[way])}")


def purse(game: Game, who: Id) -> int:
    """The coin that a character can lay hands on: their own and the crew's."""
    return spendable(game, who) + spendable(game, CREW)


def pay_from_purse(draft: Draft, who: Id, amount: int) -> None:
    """Spend the character's own coin first, and then the crew's."""
    if amount > purse(draft, who):
        raise RuleError(f"That takes {amount} coin, and there is only {purse(draft, who)}.")
    own = min(amount, spendable(draft, who))
    for holder, share in ((who, own), (CREW, amount - own)):
        if share:
            spend_coin(draft, holder, share)


def ticks_for(outcome: Outcome) -> int:
    """The ticks on a project, healing or faction clock; also the heat that is removed."""
    return outcome.pick(1, 2, 3, 5)


class Activity(RollKind):
    """A downtime roll: a friend can help, and coin can lift the result afterwards."""

    label: ClassVar[str]  # as the checklist shows it
    settings: ClassVar[type[Settings]] = ActivitySettings
    after_the_throw = ("coin",)

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        return []

    def own_terms(self, game: Game, roll: Roll) -> list[Term]:
        raise NotImplementedError

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        raise NotImplementedError

    def most_coin(self, game: Game, roll: Roll) -> int:
        return 3

    def takes_an_activity(self, roll: Roll) -> bool:
        return True

    def _can_push(self, game: Game, roll: Roll) -> bool:
        """Only a character who rolls their own action rating can push (CORE-ACT-4)."""
        return self.own_rating and self.roller(game, roll) == roll.who

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        controls = [
            *self.own_controls(game, roll),
            Toggle(
                "friend",
                "A friend helps",
                row="Dice",
                hint="+1d, from a friend or contact",
                for_player=True,
            ),
        ]
        if self._can_push(game, roll):
            controls.append(
                Toggle("push", "Push", row="Dice", hint="+1d for 2 stress", for_player=True)
            )
        most = min(self._spare_coin(apart_from(game, roll), roll), self.most_coin(game, roll))
        if roll.result:
            # A finished roll's coin has left the purse, but the control must still show it.
            most = max(most, ActivitySettings.of(roll).coin)
        hint = "Lifts the result, before or after the throw. Their own coin goes first"
        controls.append(Count("coin", "Coin", 0, most, row="Spend", hint=hint, for_player=True))
        return controls + pay_controls(game, roll) if self.takes_an_activity(roll) else controls

    def _spare_coin(self, game: Game, roll: Roll) -> int:
        """The coin that is left once the activity itself is paid for."""
        way = _chosen_way(
            ways_to_pay(game, game.character(roll.who)), ActivitySettings.of(roll).pay
        )
        bought = self.takes_an_activity(roll) and way in ("coin", "crew coin")
        return purse(game, roll.who) - bought

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        settings = ActivitySettings.of(roll)
        terms = [*self.own_terms(game, roll)]
        if settings.friend:
            terms.append(Term("friend", 1))
        if settings.push and self._can_push(game, roll):
            terms.append(Term("push", 1))
        return terms

    def rank(self, game: Game, roll: Roll, choice: Choice) -> int:
        """The result before coin, from 0 to 3."""
        rank = choice.outcome.rank + bonus_on(game, roll, "result")
        return clamp(rank, 0, Outcome.CRITICAL.rank)

    def coin_used(self, game: Game, roll: Roll, choice: Choice) -> int:
        """The coin that is really spent: any that could not raise the result is kept."""
        room = Outcome.CRITICAL.rank - self.rank(game, roll, choice)
        return min(ActivitySettings.of(roll).coin, room)

    def lifted(self, game: Game, roll: Roll, choice: Choice) -> Outcome:
        rank = self.rank(game, roll, choice) + ActivitySettings.of(roll).coin
        return list(Outcome)[min(rank, Outcome.CRITICAL.rank)]

    def verdict(self, game: Game, roll: Roll, choice: Choice) -> Verdict:
        return replace(super().verdict(game, roll, choice), outcome=self.lifted(game, roll, choice))

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        return capital(self.lifted(game, roll, choice))

    def pay(self, draft: Draft, roll: Roll) -> None:
        if self.takes_an_activity(roll):
            spend_activity(draft, roll.who, self.label, ActivitySettings.of(roll).pay)

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        coin = self.coin_used(draft, roll, choice)
        self.pay(draft, roll)
        pay_from_purse(draft, roll.who, coin)
        self.carry_out(draft, roll, choice)
        if self._can_push(draft, roll):
            take_stress(draft, roll.who, push_cost(draft, roll))
