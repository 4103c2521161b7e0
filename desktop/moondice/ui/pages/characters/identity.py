"""The head of a character's sheet: who they are."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt

from moondice.rules.content import content
from moondice.rules.core.character.coin import retirement
from moondice.rules.core.character.creation import set_playbook
from moondice.rules.core.character.stress import set_standing
from moondice.rules.core.table.edits import delete, edit
from moondice.rules.engine.additions import character_badges, character_offers
from moondice.rules.frozen import Id
from moondice.rules.model.character import Character, Standing
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.badge import BadgeView
from moondice.ui.pages.shared.portrait import Portrait
from moondice.ui.pages.shared.sections import Blank, Section, writing
from moondice.ui.view import View
from moondice.ui.widgets import theme
from moondice.ui.widgets.buttons import Chip, MenuChip, MenuItem
from moondice.ui.widgets.layout import Card, Flow, Keyed, boxed, column, row
from moondice.ui.widgets.text import Editable

_BLANKS = ("alias", "player", "heritage", "background", "vice", "purveyor", "look")


def standing_of(character: Character) -> str:
    if character.standing == "active":
        return "In play" if character.present else "Absent"
    if character.standing == "retired":
        return f"Retired to a {retirement(character.stash)} life"
    return "In prison" if character.standing == "prison" else capital(character.standing)


class Identity(View):
    """The head of a sheet: portrait, name, playbook, badges and particulars."""

    watches = ("crew",)

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who)
        self.portrait = Portrait(desk, who)
        self.name = Editable(writing(desk, who, "name"), "Name", "title")
        self.playbook = MenuChip("", self._playbooks, look="plain")
        self.standing = MenuChip("", self._standings, look="plain")
        self.more = MenuChip("More", self._menu, look="plain")
        self.badges: Keyed[int, BadgeView] = Keyed(row(12), lambda _: BadgeView(desk))
        self.blanks = {key: Blank(capital(key), writing(desk, who, key)) for key in _BLANKS}
        pairs = Flow(gap=2, cell=245)
        for key in _BLANKS[:-1]:
            pairs.addWidget(self.blanks[key])
        top = Flow(gap=4)
        for piece in (
            self.name,
            self.playbook,
            self.standing,
            self.more,
            boxed(self.badges.layout),
        ):
            top.addWidget(piece)
        body = row(self.portrait, gap=theme.PAD, pad=theme.PAD)
        body.setAlignment(self.portrait, Qt.AlignmentFlag.AlignTop)
        body.addLayout(column(top, pairs, self.blanks["look"], gap=2), 1)
        self.setLayout(column(Card(body)))

    def refresh(self) -> None:
        character, packs = self.game.character(self.subject), content(self.game)
        self.portrait.show_portrait(character.portrait)
        self.name.set_text(character.name)
        self.playbook.set_text(character.playbook or "No playbook")
        self.standing.tone = None if character.standing == "active" else "warning"
        self.standing.set_text(standing_of(character))
        badges = character_badges(self.game, character)
        for index, view in self.badges.show(range(len(badges))).items():
            view.show_badge(badges[index])
        for key, blank in self.blanks.items():
            blank.show_text(getattr(character, key), packs.words(key + "s"))

    def _playbooks(self) -> list[MenuItem]:
        become = self.desk.doing(set_playbook, self.subject)
        names = (*content(self.game).playbooks, "")
        return [(name or "Blank", partial(become, name)) for name in names]

    def _standings(self) -> list[MenuItem]:
        do, character = self.desk.do, self.game.character(self.subject)
        others = [one for one in get_args(Standing) if one != character.standing]
        turn_up = partial(do, edit, character.id, present=not character.present)
        return [
            ("Absent this evening" if character.present else "Here this evening", turn_up),
            ("", None),
            *(
                (
                    standing_of(character.but(standing=one, present=True)),
                    partial(do, set_standing, character.id, one),
                )
                for one in others
            ),
        ]

    def _menu(self) -> list[MenuItem]:
        character = self.game.character(self.subject)
        return [
            *self.desk.menu_of(character_offers(self.game, character)),
            ("", None),
            (f"Delete {character.name}", partial(self.desk.do, delete, self.subject)),
        ]


class PlaybookLines(Section):
    """A list that only some playbooks have: a hull's functions, a vampire's strictures."""

    def __init__(self, desk: Desk, who: Id) -> None:
        super().__init__(desk, who)
        self.add = Chip("Add", self._ask, look="plain", role="small")
        self.chips: Keyed[str, Chip] = Keyed(
            Flow(gap=5), lambda word: Chip(word, partial(self._toggle, word))
        )
        self.lay_out("", self.chips.layout, tools=[self.add])

    def refresh(self) -> None:
        if blanks := self.game.character(self.subject).blanks:
            due = f" ({len(blanks.filled)} of {blanks.count})" if blanks.count else ""
            self.title.set_text(blanks.label + due)
            for word, chip in self.chips.show((*blanks.options, *blanks.filled)).items():
                chip.set_on(word in blanks.filled)

    def _ask(self) -> None:
        self.desk.ask_words(self.title.text(), self._toggle)

    def _toggle(self, word: str) -> None:
        if (blanks := self.game.character(self.subject).blanks) and (word := word.strip()):
            others = tuple(one for one in blanks.filled if one != word)
            filled = others if word in blanks.filled else (*others, word)
            self.write("blanks")(blanks.but(filled=filled))
