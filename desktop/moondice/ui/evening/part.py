"""What the phases of an evening add to the window."""

from collections.abc import Iterator
from functools import partial

from moondice.rules.core.table.checklist import steps_in_hand
from moondice.ui.desk import Desk
from moondice.ui.evening.checklist import Checklist
from moondice.ui.evening.records import Assets, Recipes
from moondice.ui.parts import Found


def install(desk: Desk) -> None:
    desk.parts.fill("table", partial(Checklist, desk))
    desk.parts.fill("character sheet", partial(Recipes, desk))
    desk.parts.fill("crew sheet", partial(Assets, desk))
    desk.parts.finders.append(partial(_findable, desk))


def _findable(desk: Desk) -> Iterator[Found]:
    for step in steps_in_hand(desk.game):
        for offer in step.offers:
            yield Found(f"{step.title}: {offer.label}", "checklist", partial(desk.take, offer))
