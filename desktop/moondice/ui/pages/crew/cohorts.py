"""The crew's gangs and experts."""

from functools import partial

from moondice.rules.core.crew import cohorts
from moondice.rules.core.crew.cohort_action import action_offer
from moondice.rules.core.crew.rep import people_at
from moondice.rules.core.table.edits import delete
from moondice.rules.engine.prompts import ask_once
from moondice.rules.frozen import Id
from moondice.rules.model.cohort import CONDITIONS, DEAD, EDGES, FLAWS, GANG_TYPES, Cohort
from moondice.rules.model.crew import CREW
from moondice.rules.words import capital
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.sections import Section, hint, section_button, writing
from moondice.ui.view import View
from moondice.ui.widgets.buttons import Chip, MenuChip, MenuItem
from moondice.ui.widgets.gauges import Dots, Track
from moondice.ui.widgets.layout import STRETCH, Flow, Keyed, column, row
from moondice.ui.widgets.text import Editable, Label, set_tip

_LISTS = {"types": GANG_TYPES, "edges": EDGES, "flaws": FLAWS}


class CohortView(View):
    """One gang or expert: its traits, harm and armor, and a button to roll for it."""

    watches = ("crew", "faction", "character")

    def __init__(self, desk: Desk, id: Id) -> None:
        super().__init__(desk, id)
        self.name = Editable(writing(desk, id, "name"), "Name", "name")
        self.roll = Chip("", lambda: desk.take(action_offer(self.game, self.cohort)))
        self.more = MenuChip("", self._menu, look="plain")
        self.facts = Label("", "small", "quiet", wrap=True)
        self.lists = {key: MenuChip("", partial(self._words, key), look="plain") for key in _LISTS}
        self.harm = Track("Harm", desk.doing(cohorts.set_cohort_harm, id), height=14)
        self._condition = Label("", "small")
        self.armor = Dots("Armor used", writing(desk, id, "armor_used"), tone="ember")
        set_tip(self.armor, "Armor")
        self.warning = Label("", "small", "warning", wrap=True)
        traits = Flow(gap=2)
        for chip in self.lists.values():
            traits.addWidget(chip)
        self.setLayout(
            column(
                row(self.name, self.more, STRETCH, self.roll, gap=2),
                self.facts,
                traits,
                row(self.harm, self._condition, STRETCH, self.armor),
                self.warning,
                gap=2,
            )
        )

    @property
    def cohort(self) -> Cohort:
        return self.game.find(self.subject, Cohort)

    def refresh(self) -> None:
        game, cohort = self.game, self.cohort
        self.name.set_text(cohort.name)
        self.more.setAccessibleName(f"More for {cohort.name}")
        self.roll.set_text(
            f"Roll {max(0, sum(one.dice for one in cohorts.cohort_terms(game, cohort)))}d"
        )
        scale = cohorts.cohort_scale(game, cohort)
        facts = [
            capital(f"elite {cohort.kind}" if cohorts.is_elite(game, cohort) else cohort.kind),
            f"quality {cohorts.cohort_quality(game, cohort)}",
        ]
        if cohort.kind == "gang":
            facts.append(f"scale {scale} ({people_at(game, scale)} people)")
        self.facts.set_text(" · ".join(facts))
        shown = {
            "types": cohorts.cohort_types(game, cohort),
            "edges": cohort.edges,
            "flaws": cohort.flaws,
        }
        for key, chip in self.lists.items():
            chip.tone = "text" if shown[key] else None
            chip.set_text(", ".join(shown[key]) or capital(key))
        self.harm.set_value(cohort.harm, DEAD)
        self._condition.set_text(
            capital(CONDITIONS[cohort.harm]), "warning" if cohort.harm else "quiet"
        )
        self.armor.set_value(cohort.armor_used, cohorts.cohort_armor(game, cohort))
        self.warning.show_text(cohorts.cohort_warning(cohort))

    def _words(self, key: str) -> list[MenuItem]:
        had, toggle = getattr(self.cohort, key), partial(self._toggle, key)
        words = dict.fromkeys((*_LISTS[key], *had))
        return [
            *((f"Not {word}" if word in had else word, partial(toggle, word)) for word in words),
            ("One of your own…", partial(self.desk.ask_words, capital(key[:-1]), toggle)),
        ]

    def _toggle(self, key: str, word: str) -> None:
        had, word = getattr(self.cohort, key), word.strip()
        others = tuple(one for one in had if one != word)
        writing(self.desk, self.subject, key)(others if word in (*had, "") else (*others, word))

    def _menu(self) -> list[MenuItem]:
        return [(f"Delete {self.cohort.name}", partial(self.desk.do, delete, self.subject))]


class Cohorts(Section):
    """The section of the crew's sheet that lists its cohorts."""

    watches = ("cohort",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, CREW)
        self.add = section_button("Add", partial(desk.do, ask_once, cohorts.NewCohort.id))
        self.views: Keyed[Id, CohortView] = Keyed(column(gap=14), partial(CohortView, desk))
        self._none = hint("None yet. Add a gang or an expert who works for the crew.")
        self.lay_out("Cohorts", self._none, self.views.layout, tools=[self.add])

    def refresh(self) -> None:
        self._none.setVisible(not self.views.show(self.game.campaign.cohorts))
