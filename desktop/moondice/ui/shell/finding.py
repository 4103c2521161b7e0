"""Ctrl+K: lists what the host's search finds, and carries out the result that is chosen."""

from functools import partial
from typing import assert_never

from moondice.host import search
from moondice.host.search import (
    GoTo,
    MakeMove,
    PutUp,
    RunCommand,
    SearchResult,
    SetOnPrompt,
    SetOnRoll,
)
from moondice.rules.errors import Stale
from moondice.ui.desk import Desk
from moondice.ui.roll_panel.prompts import PromptsView
from moondice.ui.shell.quick import QuickLine
from moondice.ui.widgets.buttons import native_keys


class Finder:
    """One search, over a list of everything findable that is made when the search opens."""

    def __init__(self, desk: Desk, prompts: PromptsView) -> None:
        self._desk, self._prompts = desk, prompts
        commands = [
            SearchResult(one.title, native_keys(one.keys) or "command", RunCommand(one.title))
            for one in desk.parts.commands
            if desk.file or not one.needs_campaign
        ]
        self.everything = search.everything(desk.host, prompts.entered(), commands)
        if desk.file:
            sections = desk.parts.settings
            self.everything += [
                SearchResult(one, "settings", GoTo("Settings", one)) for one in sections
            ]

    def lines(self, words: str) -> list[QuickLine]:
        return [
            QuickLine(one.title, one.kind, partial(self._choose, one.target))
            for one in search.matching(self.everything, words)
        ]

    def _choose(self, target: search.Target) -> None:
        self._desk.attempt(partial(self._carry_out, target))

    def _carry_out(self, target: search.Target) -> None:
        desk = self._desk
        match target:
            case MakeMove() if target.refusal:
                desk.tell(target.refusal, bad=True)
            case MakeMove() if view := self._prompts.view_of(target.prompt):
                view.answer_with(target.move, target.seen)
            case MakeMove():
                desk.submit(target.move, target.seen)
            case SetOnRoll():
                if desk.dice.roll is None or desk.dice.roll.serial != target.serial:
                    raise Stale
                desk.dice.set_control(target.key, target.value)
            case SetOnPrompt():
                if (view := self._prompts.view_of(target.prompt)) is None:
                    raise Stale
                view.fill_in(target.key, target.value)
            case GoTo():
                desk.show_page(target.page, target.subject)
            case PutUp():
                desk.screen.put_up(target.poster)
            case RunCommand():
                next(one for one in desk.parts.commands if one.title == target.title).run()
            case _:
                assert_never(target)
