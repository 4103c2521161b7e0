"""An item that can be had only through a flashback (HOUSE-10, HOUSE-16)."""

from moondice.rules.core.character.load import set_carried
from moondice.rules.core.score.flashbacks import flash_back, open_any_action
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, record
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.model.character import Character, Item
from moondice.rules.model.pending import Prompt

RULES = Rules()


def by_flashback(character: Character, item: Item, why: str, stress: int) -> Offer:
    asking = move(
        ask_once, ItemFlashback.id, who=character.id, item=item.name, why=why, stress=stress
    )
    return Offer("Flashback…", asking, hint=why)


def _place(game: Game, prompt: Prompt) -> int | None:
    items = enumerate(game.character(prompt.who).items)
    return next(
        (n for n, one in items if one.name == prompt.text("item") and not one.carried), None
    )


@move_kind
def _have(draft: Draft, prompt: Prompt, place: int) -> None:
    if not prompt.on("rolled"):
        flash_back(draft, prompt.who, prompt.number("stress"), prompt.text("item"))
    set_carried(draft, prompt.who, place, True)


@move_kind
def _roll(draft: Draft, prompt: Prompt) -> None:
    flash_back(draft, prompt.who, prompt.number("stress"), prompt.text("item"))
    draft.put(prompt.set(rolled=True))
    open_any_action(draft, prompt.who)


@RULES.prompt
class ItemFlashback(PromptKind):
    id = "item flashback"

    def title(self, game: Game, prompt: Prompt) -> str:
        return f"How does {game.name_of(prompt.who)} come to have {prompt.text('item')}?"

    def text(self, game: Game, prompt: Prompt) -> str:
        return "The roll decides." if prompt.on("rolled") else prompt.text("why")

    def public(self, game: Game, prompt: Prompt) -> bool:
        return True

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return _place(game, prompt) is None

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        return [] if prompt.on("rolled") else [Count("stress", "Stress", 0, 9, row="Cost")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        if (place := _place(game, prompt)) is None:
            return []
        have = Offer("They have it", move(_have, prompt, place))
        if prompt.on("rolled"):
            news = f"{game.name_of(prompt.who)} does without {prompt.text('item')}"
            return [have, Offer("They do not", move(record, news))]
        return [have, Offer("It needs a roll", move(_roll, prompt), keeps=True)]
