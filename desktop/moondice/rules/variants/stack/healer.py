"""One healer's roll for the whole crew, and the recoveries that it gives (STACK-4 to STACK-6)."""

from dataclasses import replace

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.character.stress import take_stress
from moondice.rules.core.downtime.activities import (
    PaySettings,
    pay_controls,
    spend_activity,
    ways_to_pay,
)
from moondice.rules.core.downtime.healing import (
    UNTREATED,
    HealerSettings,
    Recover,
    RecoverSettings,
    healer_controls,
    healer_term,
    healers,
    recovery_offers,
    treatment_stress,
)
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.roll_kind import Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Pending, Prompt, Roll
from moondice.rules.variants.stack.abilities import can_recover, free_offers, healer_dice
from moondice.rules.variants.stack.slots import recover
from moondice.rules.words import capital, count

RULES = Rules()

_TREATED = "treated"


class VisitSettings(PaySettings, HealerSettings):
    """Which healer a character sees, and how the activity is paid for."""

    healer_bargain: bool = False  # on a 4–5, they take a Devil’s Bargain for the bonus recovery


class HealersRollSettings(RecoverSettings, VisitSettings):
    """A recovery roll's settings, with the healer's bargain."""


def _rolled(game: Game, healer: str) -> Outcome | None:
    """The outcome of this healer's roll in this downtime, if it has been made."""
    deeds = game.table.done("downtime", f"healer {healer}")
    return Outcome(deeds[0].note) if deeds else None


def _was_treated(game: Game, character: Character) -> bool:
    return bool(game.table.done("downtime", _TREATED, character.id))


def bonus_recoveries(outcome: Outcome, bargain: bool) -> int:
    return outcome.pick(0, int(bargain), 1, 2)


def _gives(outcome: Outcome) -> str:
    if outcome is Outcome.PARTIAL:
        return "1 bonus recovery, for a Devil’s Bargain"
    return count(bonus_recoveries(outcome, False), "bonus recovery", "bonus recoveries")


def _bargain() -> Toggle:
    return Toggle(
        "healer_bargain",
        "Devil’s Bargain",
        row="On a 4–5",
        hint="It buys the bonus recovery",
        for_player=True,
    )


def _treat(draft: Draft, visit: Pending, outcome: Outcome) -> None:
    """Recover. Bonus recoveries, and any stress, come only with the downtime's first treatment."""
    first = not _was_treated(draft, draft.character(visit.who))
    extra = bonus_recoveries(outcome, VisitSettings.of(visit).healer_bargain) if first else 0
    if extra:
        draft.say(count(extra, "bonus recovery", "bonus recoveries"))
    if extra and outcome is Outcome.PARTIAL:
        draft.say("The bargain’s price is owed")
    recover(draft, visit.who, 1 + extra)
    if first:
        draft.put(draft.table.noting("downtime", _TREATED, visit.who))
        take_stress(draft, visit.who, treatment_stress(visit))


@RULES.roll
class HealersRoll(Recover):
    """A healer's one roll of the downtime. `who` is the first character to see them."""

    settings = HealersRollSettings

    def counts_as(self, game: Game, roll: Roll) -> tuple[str, ...]:
        # Take no published bonuses: `healer_dice` gives the dice instead (STACK-6).
        return ()

    def own_controls(self, game: Game, roll: Roll) -> list[Control]:
        pick, *others = healer_controls(game, roll)
        chosen = HealerSettings.of(roll).healer
        unrolled = {
            id: name
            for id, name in healers(game, game.character(roll.who)).items()
            if not _rolled(game, id) or (roll.result and id == chosen)
        }
        assert isinstance(pick, Pick)
        return [replace(pick, options=unrolled), *others, _bargain()]

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        return [one for one in super().controls(game, roll) if one.key != "coin"]

    def coin_used(self, game: Game, roll: Roll, choice: Choice) -> int:
        """Coin buys further recoveries, and never a better roll (STACK-5)."""
        return 0

    def lifted(self, game: Game, roll: Roll, choice: Choice) -> Outcome:
        return choice.outcome

    def own_terms(self, game: Game, roll: Roll) -> list[Term]:
        return [healer_term(game, roll), *healer_dice(game, HealerSettings.of(roll).healer)]

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        untreated = HealerSettings.of(roll).healer == UNTREATED
        whom = "them alone" if untreated else "all who see this healer"
        return f"For {whom}: {_gives(self.lifted(game, roll, choice))}."

    def carry_out(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        healer, outcome = HealerSettings.of(roll).healer, self.lifted(draft, roll, choice)
        if healer != UNTREATED:
            draft.put(draft.table.noting("downtime", f"healer {healer}", note=outcome.value))
        _treat(draft, roll, outcome)

    def next_steps(self, game: Game, roll: Roll, choice: Choice) -> list[Offer]:
        healer = HealerSettings.of(roll).healer
        wounded = (one for one in game.at_table if can_recover(game, one))
        return [
            Offer(f"{one.name} recovers", move(_seek_care, one.id), by=one.id)
            for one in wounded
            if not _was_treated(game, one) and _rolled(game, healer)
        ]


def _spend_on_recovery(draft: Draft, who: Id, pay: str) -> None:
    draft.name(f"{draft.name_of(who)} recovers")
    spend_activity(draft, who, Recover.label, pay)


@move_kind
def _visit(draft: Draft, visit: Pending, outcome: Outcome) -> None:
    _spend_on_recovery(draft, visit.who, VisitSettings.of(visit).pay)
    _treat(draft, visit, outcome)


@move_kind
def _recover_again(draft: Draft, who: Id, pay: str = "") -> None:
    _spend_on_recovery(draft, who, pay)
    recover(draft, who)


@move_kind
def _seek_care(draft: Draft, who: Id) -> None:
    """Recover at once if nothing is left to choose. Otherwise open a prompt, or the roll."""
    character = draft.character(who)
    again = _was_treated(draft, character)
    if again and not ways_to_pay(draft, character):
        _recover_again(draft, who)
    elif again or any(_rolled(draft, id) for id in healers(draft, character)):
        ask_once(draft, Visit.id, who=who)
    else:
        open_roll(draft, Recover.id, who=who)


@RULES.prompt
class Visit(PromptKind):
    """Asks which healer a character sees, once some healer has been rolled in this downtime."""

    id = "see the healer"
    settings = VisitSettings
    for_player = True

    def _again(self, game: Game, prompt: Prompt) -> bool:
        return _was_treated(game, game.character(prompt.who))

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} recovers"

    def text(self, game: Game, prompt: Prompt) -> str:
        if self._again(game, prompt):
            return "One more slot. The healer’s bonus came with their first recovery."
        outcome = _rolled(game, VisitSettings.of(prompt).healer)
        return f"{capital(outcome)}, rolled already: {_gives(outcome)}." if outcome else ""

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not can_recover(game, game.character(prompt.who))

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        if self._again(game, prompt):
            return pay_controls(game, prompt)
        known = healers(game, game.character(prompt.who))
        usual = next((id for id in known if _rolled(game, id)), None)
        outcome = _rolled(game, VisitSettings.of(prompt).healer)
        return [
            Pick("healer", "Healer", known, usual, menu=True, row="Healer", for_player=True),
            *([_bargain()] if outcome is Outcome.PARTIAL else []),
            *(pay_controls(game, prompt) if outcome else []),
        ]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        settings = VisitSettings.of(prompt)
        if self._again(game, prompt):
            return [Offer("Recover", move(_recover_again, prompt.who, settings.pay))]
        healer = settings.healer
        if outcome := _rolled(game, healer):
            return [Offer("Recover", move(_visit, prompt, outcome))]
        return [Offer("Roll", move(open_roll, Recover.id, who=prompt.who, healer=healer))]


@RULES.replace(recovery_offers)
def _offers(game: Game, character: Character) -> list[Offer]:
    if not can_recover(game, character):
        return []
    return [Offer(Recover.label, move(_seek_care, character.id)), *free_offers(game, character)]
