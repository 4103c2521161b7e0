"""The guide to a new character (CORE-NEW-1)."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtWidgets import QWidget

from moondice.rules.content import content
from moondice.rules.core.character import creation
from moondice.rules.core.character.creation import Concept
from moondice.rules.core.crew.npcs import suggest_names
from moondice.rules.core.perks import perk_summary
from moondice.rules.engine.controls import with_setting
from moondice.rules.frozen import Id
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES
from moondice.rules.model.pending import Prompt, Setting
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.guide import AnswerLine, Guide, Tiles, stage
from moondice.ui.widgets.form import Form
from moondice.ui.widgets.gauges import Dots
from moondice.ui.widgets.layout import STRETCH, Card, column, row
from moondice.ui.widgets.text import Label, heading


class CharacterGuide(Guide):
    """Leads a player from a playbook to a name. Variants may add stages of their own."""

    def __init__(self, desk: Desk, on_close: Callable[[Id], object]) -> None:
        super().__init__(desk, "A new character", lambda: on_close(""))
        self._on_made = on_close
        self.concept = Concept()
        # `concept.playbook` is "" both for the blank playbook and before any is chosen.
        self._playbook_chosen = False
        names = suggest_names(desk.game, Random(), 12)
        self._names = {"name": names[::3], "friend": names[1::3], "rival": names[2::3]}
        self.playbooks, self.abilities = Tiles(self._pick_playbook), Tiles(self._pick_ability)
        ask = self.answers = {
            key: AnswerLine(capital(key), hint, partial(self._set, key))
            for key, hint in creation.HINTS.items()
        }
        self.dots = {one: Dots(capital(one), partial(self._rate, one), pitch=19) for one in ACTIONS}
        attributes = row()
        for name in ATTRIBUTES:
            attributes.addWidget(self._attribute(name), 1)
        self._own_stages = {
            "Playbook": stage("What kind of scoundrel are they?", self.playbooks),
            "Actions": stage(
                "Add a dot for their heritage, one for their background, and the rest freely.",
                ask["heritage"],
                ask["background"],
                attributes,
            ),
            "Ability": stage("Pick one. If in doubt, take the first.", self.abilities),
            "Ties": stage(
                "Who matters to them, and what do they crave?",
                *(ask[key] for key in ("friend", "rival", "vice", "purveyor")),
            ),
            "Name": stage(
                "And who are they?", *(ask[key] for key in ("name", "alias", "look", "player"))
            ),
        }
        self.forms: dict[str, Form] = {}
        self._extra_stages: dict[str, QWidget] = {}

    def refresh(self) -> None:
        game, concept, packs = self.game, self.concept, content(self.game)
        if concept.playbook not in ("", *packs.playbooks):
            concept = self.concept = concept.but(playbook="")
        books = creation.playbook_choices(game)
        self.playbooks.set_options(books, concept.playbook if self._playbook_chosen else None)
        offered = packs.playbook_abilities(concept.playbook)
        perks = {one.name: perk_summary(game, one) for one in offered}
        self.abilities.set_options(perks, concept.ability.name if concept.ability else None)
        for key, answer in self.answers.items():
            answer.show_answer(
                getattr(concept, key), self._names.get(key) or packs.words(key + "s")
            )
        self.answers["alias"].setVisible(creation.asks_for_alias(game))
        actions = creation.starting_actions(game, concept)
        for action, dots in self.dots.items():
            dots.set_value(actions.get(action, 0), 3)
        extra = creation.extra_stages(game, concept)
        self.show_stages(self._own_stages | {one.title: self._extra(one) for one in extra})
        self.advice.set_text(
            "" if self.current == "Playbook" else creation.dot_advice(game, concept)
        )

    def finish(self) -> None:
        name = self.concept.name.strip() or next(iter(self._names["name"]), "A stranger")
        if self.desk.do(creation.create_character, self.concept.but(name=name)):
            self._on_made(list(self.game.campaign.characters)[-1])

    def _attribute(self, name: str) -> Card:
        lines = (
            row(Label(capital(one)), STRETCH, self.dots[one], gap=0) for one in ATTRIBUTES[name]
        )
        return Card(column(heading(name), *lines, gap=4, pad=9))

    def _extra(self, one: creation.GuideStage) -> QWidget:
        if one.title not in self.forms:
            form = self.forms[one.title] = Form(partial(self._answer, one.title), eager=True)
            self._extra_stages[one.title] = stage(one.text, form)
        self.forms[one.title].show_controls(one.controls, self.concept.answers)
        return self._extra_stages[one.title]

    def _answer(self, title: str, key: str, value: Setting) -> None:
        stages = creation.extra_stages(self.game, self.concept)
        controls = [control for one in stages if one.title == title for control in one.controls]
        so_far = Prompt(id="prompt-0", kind="", settings=self.concept.answers)
        self._set("answers", with_setting(so_far, controls, key, value).settings)

    def _set(self, key: str, value: object) -> None:
        self.concept = self.concept.but(**{key: value})
        self.refresh()

    def _pick_playbook(self, name: str) -> None:
        if name != self.concept.playbook:
            self.concept = self.concept.but(playbook=name, dots={}, ability=None)
        self._playbook_chosen = True
        self.go("Actions")

    def _pick_ability(self, name: str) -> None:
        perks = content(self.game).playbook_abilities(self.concept.playbook)
        self.concept = self.concept.but(ability=next(one for one in perks if one.name == name))
        self.go("Ties")

    def _rate(self, action: str, dots: int) -> None:
        preset = creation.playbook_of(self.game, self.concept.playbook).actions.get(action, 0)
        self._set("dots", {**self.concept.dots, action: max(0, dots - preset)})
