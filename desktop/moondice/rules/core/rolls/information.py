"""Gathering information (CORE-INFO-1, CORE-NEW-4)."""

from moondice.rules.choices import Choice, Outcome
from moondice.rules.core.rolls.action import ActionRoll, ActionSettings, at_table_with, effect_of
from moondice.rules.engine.additions import character_offers, roll_offers
from moondice.rules.engine.controls import Control, Offer, Pick, Toggle, Words, labelled
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move
from moondice.rules.engine.points import Rules
from moondice.rules.engine.roll_kind import Term
from moondice.rules.engine.rolling import open_roll
from moondice.rules.model.actions import ACTIONS
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Roll
from moondice.rules.words import capital

RULES = Rules()


class InformationSettings(ActionSettings):
    """What is asked, and what helps or hinders the asking."""

    question: str = ""
    obstructed: bool = False  # something stands in the way, so it is an action roll
    grounds: bool = False  # on the crew's hunting grounds


def _obstructed(roll: Roll) -> bool:
    return InformationSettings.of(roll).obstructed


@RULES.roll
class GatherInformation(ActionRoll):
    """A fortune roll on an action, or a full action roll if something stands in the way."""

    id = "gather information"
    name = "Gather information"
    settings = InformationSettings
    several = True

    def title(self, game: Game, roll: Roll) -> str:
        return f"{game.name_of(roll.who)} gathers information"

    def counts_as(self, game: Game, roll: Roll) -> tuple[str, ...]:
        return (self.id, ActionRoll.id) if _obstructed(roll) else (self.id,)

    def detail(self, game: Game, roll: Roll) -> str:
        return super().detail(game, roll) if _obstructed(roll) else ""

    def controls(self, game: Game, roll: Roll) -> list[Control]:
        score = game.table.score
        ours: list[Control] = [
            Pick("who", "Who", at_table_with(game, roll.who), menu=True, row="Roll"),
            Pick("trait", "Action", labelled(ACTIONS), "study", menu=True, row="Roll"),
            Toggle("obstructed", "Obstructed", row="Roll", hint="Then it is an action roll"),
            Toggle("grounds", "Hunting grounds", score.on_grounds and not score.over, row="Edges"),
            Words("question", "What do they ask?", folded=True),
        ]
        rest = [one for one in super().controls(game, roll) if one.key not in ("who", "trait")]
        if not _obstructed(roll):
            rest = [one for one in rest if one.key in ("harm_1", "harm_2", "push_effect")]
        return [*ours, *rest]

    def terms(self, game: Game, roll: Roll) -> list[Term]:
        terms, grounds = super().terms(game, roll), InformationSettings.of(roll).grounds
        return [*terms, Term("hunting grounds", 1)] if grounds else terms

    def _detail_found(self, game: Game, roll: Roll, choice: Choice) -> str:
        level = choice.outcome.pick("limited", "standard", "great", "great")
        level = effect_of(game, roll.set(effect=level, trade=""))
        return {"zero": "no", "extreme": "great"}.get(level, level)

    def headline(self, game: Game, roll: Roll, choice: Choice) -> str:
        if _obstructed(roll):
            return super().headline(game, roll, choice)
        return f"{capital(self._detail_found(game, roll, choice))} detail"

    def meaning(self, game: Game, roll: Roll, choice: Choice) -> str:
        if not _obstructed(roll):
            return ""
        if choice.outcome is Outcome.FAILURE:
            return super().meaning(game, roll, choice)
        cost = ", with a consequence" if choice.outcome is Outcome.PARTIAL else ""
        return f"{capital(effect_of(game, roll, choice.outcome))} detail{cost}."

    def outcome(self, game: Game, roll: Roll, choice: Choice) -> Outcome | None:
        return choice.outcome if _obstructed(roll) else None

    def resolve(self, draft: Draft, roll: Roll, choice: Choice) -> None:
        if question := InformationSettings.of(roll).question.strip():
            draft.say(f"The question: {question}")
        if _obstructed(roll):
            super().resolve(draft, roll, choice)


@RULES.amend(roll_offers)
def _roll(offers: list[Offer], game: Game) -> list[Offer]:
    gather = Offer(GatherInformation.name, move(open_roll, GatherInformation.id))
    return [*offers, gather] if game.at_table else offers


@RULES.amend(character_offers)
def _menu(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    roll = move(open_roll, GatherInformation.id, who=character.id)
    gather = Offer(GatherInformation.name, roll, by=character.id)
    return [*offers, gather] if character.standing == "active" else offers
