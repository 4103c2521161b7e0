"""For the GM: which players the table is waiting for."""

from collections.abc import Iterator

from moondice.rules.core.table.checklist import current_checklist
from moondice.rules.engine.game import Game
from moondice.rules.engine.prompts import PromptCard, kind_of_prompt, show_prompt, waiting
from moondice.rules.frozen import Id
from moondice.rules.views.seat.prompts import is_being_rolled, part_in
from moondice.rules.views.seat.throws import thrower
from moondice.rules.words import capital


def awaited(game: Game) -> dict[Id, str]:
    """Each character whose player the table is waiting for, and the most pressing reason why."""

    def work_out() -> dict[Id, str]:
        reasons: dict[Id, str] = {}
        for who, words in _reasons(game):
            if who in game.campaign.characters:
                name = game.name_of(who)
                reasons.setdefault(
                    who, capital(words.removeprefix(f"{name}: ").removeprefix(f"{name} "))
                )
        return reasons

    return game.remembered("awaited", work_out)


def _reasons(game: Game) -> Iterator[tuple[Id, str]]:
    for roll in game.campaign.open_rolls:
        if not roll.is_secret:
            yield thrower(game, roll), "Choosing a result" if roll.throw else "To throw"
    for card, who in game.remembered_across_rolls(_unanswered, lambda: list(_unanswered(game))):
        if not is_being_rolled(game, card.prompt):
            yield who, card.title
    for item in current_checklist(game):
        if item.who and not item.done:
            yield item.who, item.question or item.title


def _unanswered(game: Game) -> Iterator[tuple[PromptCard, Id]]:
    for prompt in reversed(waiting(game)):
        if kind_of_prompt(game, prompt).for_player and not prompt.is_secret:
            card = show_prompt(game, prompt.id)
            for who in game.campaign.characters:
                if part_in(game, card, who).awaited:
                    yield card, who
