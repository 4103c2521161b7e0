"""An ability that gives a choice in each downtime: an extra activity, or +1d on each one."""

from moondice.rules.core.downtime.activities import Activity, free_activities
from moondice.rules.core.downtime.vice import ViceRoll
from moondice.rules.core.owed import Owed
from moondice.rules.core.perks import bonus
from moondice.rules.core.table.scenes import begin_downtime
from moondice.rules.engine.controls import Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import ask
from moondice.rules.engine.roll_kind import Term, kind_of_roll, roll_terms
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt, Roll

RULES = Rules()

_GUILE_ACTIVITY, _GUILE_DICE = "guile for time", "guile for dice"


@RULES.after(begin_downtime)
def _ask_for_choices(draft: Draft) -> None:
    for character in draft.at_table:
        if bonus(draft, "guile", character):
            ask(draft, Guile.id, who=character.id)


@move_kind
def _choose_guile(draft: Draft, who: Id, gift: str, words: str) -> None:
    draft.put(draft.table.noting("downtime", gift, who))
    draft.say(f"{draft.name_of(who)} takes {words}")


@RULES.prompt
class Guile(Owed):
    """Asks which of the two benefits a character takes in this downtime."""

    id = "guile"
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)}’s guile, this downtime"

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return not game.table.in_downtime

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        gifts = {_GUILE_ACTIVITY: "An extra activity", _GUILE_DICE: "+1d on every activity"}
        return [
            Offer(words, move(_choose_guile, prompt.who, gift, words.lower()))
            for gift, words in gifts.items()
        ]


@RULES.amend(free_activities)
def _guile_activity(number: int, game: Game, character: Character) -> int:
    return number + len(game.table.done("downtime", _GUILE_ACTIVITY, character.id))


@RULES.amend(roll_terms)
def _guile_dice(terms: list[Term], game: Game, roll: Roll) -> list[Term]:
    is_activity = isinstance(kind_of_roll(game, roll), Activity | ViceRoll)
    if is_activity and game.table.done("downtime", _GUILE_DICE, roll.who):
        return [*terms, Term("guile", 1)]
    return terms
