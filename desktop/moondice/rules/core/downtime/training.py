"""Training (CORE-DT-6)."""

from moondice.rules.core.character.xp import mark_xp
from moondice.rules.core.downtime.activities import (
    PaySettings,
    activities,
    pay_controls,
    spend_activity,
)
from moondice.rules.core.perks import bonus
from moondice.rules.engine.controls import Control, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.frozen import Id
from moondice.rules.model.actions import XP_TRACKS
from moondice.rules.model.character import Character
from moondice.rules.model.pending import Prompt
from moondice.rules.words import capital

RULES = Rules()

TRAIN = "Train"


def _xp_from_training(game: Game, who: Id, track: str) -> int:
    return 1 + bonus(game, "training", game.character(who), track)


@move_kind
def train(draft: Draft, who: Id, track: str, pay: str = "") -> None:
    draft.name(f"{draft.name_of(who)} trains {capital(track)}")
    spend_activity(draft, who, TRAIN, pay)
    draft.put(draft.table.noting("downtime", f"train {track}", who))
    mark_xp(draft, who, track, _xp_from_training(draft, who, track))


@RULES.prompt
class Train(PromptKind):
    """Asks which xp track a character trains."""

    id = "train"
    settings = PaySettings
    for_player = True

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"{game.name_of(prompt.who)} trains"

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return pay_controls(game, prompt)

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        who, again = prompt.who, "Each track can be trained once in a downtime."
        return [
            Offer(
                f"{capital(track)} +{_xp_from_training(game, who, track)}",
                move(train, who, track, PaySettings.of(prompt).pay),
                refusal=again if game.table.done("downtime", f"train {track}", who) else "",
            )
            for track in XP_TRACKS
        ]


@RULES.amend(activities)
def _offer(offers: list[Offer], game: Game, character: Character) -> list[Offer]:
    return [
        *offers,
        Offer(TRAIN, move(ask_once, Train.id, who=character.id), hint="Marks xp on one track"),
    ]
