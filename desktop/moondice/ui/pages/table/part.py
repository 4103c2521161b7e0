"""What the Table page adds to the window."""

from functools import partial

from moondice.ui.desk import Desk
from moondice.ui.pages.shared.clocks import ask_for_clock
from moondice.ui.pages.table.checklist import Checklist
from moondice.ui.pages.table.page import TablePage, ask_for_character
from moondice.ui.parts import Command


def install(desk: Desk) -> None:
    desk.parts.pages["Table"] = partial(TablePage, desk)
    desk.parts.fill("table", partial(Checklist, desk))
    command = partial(Command, menu="Play", asks_words=True)
    desk.parts.commands += [
        command("New clock", partial(ask_for_clock, desk), keys="C"),
        command("New hidden clock", partial(ask_for_clock, desk, "hidden"), keys="Shift+C"),
        command("New character, by name alone", partial(ask_for_character, desk)),
    ]
