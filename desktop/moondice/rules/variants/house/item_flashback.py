"""An item that can be had only through a flashback (HOUSE-10, HOUSE-16)."""

from moondice.rules.core.character.load import set_carried
from moondice.rules.core.score.flashbacks import flash_back, open_any_action
from moondice.rules.engine.controls import Control, Count, Offer
from moondice.rules.engine.game import Draft, Game
from moondice.rules.engine.moves import move, move_kind, record
from moondice.rules.engine.points import Rules
from moondice.rules.engine.prompts import PromptKind, ask_once
from moondice.rules.engine.settings import CommonSettings
from moondice.rules.frozen import Whole
from moondice.rules.model.character import Character, Item
from moondice.rules.model.pending import Prompt

RULES = Rules()


class ItemFlashbackSettings(CommonSettings):
    """The item that is wanted, and what it takes to have it."""

    item: str = ""  # the item's name
    why: str = ""  # why it takes a flashback
    stress: Whole = 0
    rolled: bool = False  # the stress is paid, and an action roll decides


def by_flashback(character: Character, item: Item, why: str, stress: int) -> Offer:
    asking = move(
        ask_once, ItemFlashback.id, who=character.id, item=item.name, why=why, stress=stress
    )
    return Offer("Flashback…", asking, hint=why)


def _item_index(game: Game, prompt: Prompt) -> int | None:
    wanted = ItemFlashbackSettings.of(prompt).item
    items = enumerate(game.character(prompt.who).items)
    return next((n for n, one in items if one.name == wanted and not one.carried), None)


@move_kind
def _take_item(draft: Draft, prompt: Prompt, index: int) -> None:
    settings = ItemFlashbackSettings.of(prompt)
    if not settings.rolled:
        flash_back(draft, prompt.who, settings.stress, settings.item)
    set_carried(draft, prompt.who, index, True)


@move_kind
def _roll_for_item(draft: Draft, prompt: Prompt) -> None:
    settings = ItemFlashbackSettings.of(prompt)
    flash_back(draft, prompt.who, settings.stress, settings.item)
    draft.put(prompt.set(rolled=True))
    open_any_action(draft, prompt.who)


@RULES.prompt
class ItemFlashback(PromptKind):
    """Asks what the flashback for an item costs, and whether it needs a roll."""

    id = "item flashback"
    settings = ItemFlashbackSettings
    for_player = True
    on_screen = False
    gm_settles = True

    def title(self, game: Game, prompt: Prompt) -> str:
        item = ItemFlashbackSettings.of(prompt).item
        return f"How does {game.name_of(prompt.who)} come to have {item}?"

    def text(self, game: Game, prompt: Prompt) -> str:
        settings = ItemFlashbackSettings.of(prompt)
        return "The roll decides." if settings.rolled else settings.why

    def public(self, game: Game, prompt: Prompt) -> bool:
        return True

    def stale(self, game: Game, prompt: Prompt) -> bool:
        return _item_index(game, prompt) is None

    def controls(self, game: Game, prompt: Prompt) -> list[Control]:
        rolled = ItemFlashbackSettings.of(prompt).rolled
        return [] if rolled else [Count("stress", "Stress", 0, 9, row="Cost")]

    def options(self, game: Game, prompt: Prompt) -> list[Offer]:
        if (index := _item_index(game, prompt)) is None:
            return []
        have = Offer("They have it", move(_take_item, prompt, index))
        settings = ItemFlashbackSettings.of(prompt)
        if settings.rolled:
            news = f"{game.name_of(prompt.who)} does without {settings.item}"
            return [have, Offer("They do not", move(record, news))]
        return [have, Offer("It needs a roll", move(_roll_for_item, prompt), keeps=True)]
