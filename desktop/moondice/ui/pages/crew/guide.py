"""The guide to a new crew (CORE-NEW-2, CORE-NEW-3)."""

from functools import partial
from random import Random

from moondice.rules.content import content
from moondice.rules.core.crew.founding import Charter, crew_type_of, found_crew, known_faction
from moondice.rules.core.crew.npcs import suggest_names
from moondice.rules.core.perks import perk_summary
from moondice.rules.core.table.homebrew import situation_offers
from moondice.rules.words import NUMERALS, count
from moondice.ui.desk import Desk
from moondice.ui.pages.shared.guide import AnswerLine, Guide, Tiles, asked, stage
from moondice.ui.pages.shared.sections import SPACE, Boxes
from moondice.ui.widgets.buttons import Action, Chip, Chips
from moondice.ui.widgets.layout import STRETCH, Card, Flow, Keyed, column, row
from moondice.ui.widgets.text import set_tip

_LINES = {
    "name": ("Name", "What the city will call them"),
    "reputation": ("Reputation", "What they are known for"),
    "lair": ("Lair", "Where they hide"),
    "hunting_grounds": ("Grounds", "The streets that they work"),
    "preferred_operation": ("Preferred", "The kind of job that they do there"),
    "contact": ("Contact", "The one they trust most"),
    "landlord": ("Landlord", "The faction whose streets those are"),
    "helper": ("Helped", "A faction that helped with an upgrade"),
    "wronged": ("Wronged", "A faction that lost by one"),
    "contact_ally": ("Their ally", "A faction that likes the contact"),
    "contact_enemy": ("Their enemy", "A faction that does not"),
}
_TERMS = {
    "tribute": ("Pay nothing: −1", "Pay 1 coin: 0", "Pay 2 coin: +1"),
    "helper_paid": ("Thank them: +1", "Pay 1 coin: +2"),
    "wronged_paid": ("Shrug: −2", "Pay 1 coin: −1"),
    "contact_matters": ("A little: +1 and −1", "A lot: +2 and −2"),
}
_FACTIONS = ("landlord", "helper", "wronged", "contact_ally", "contact_enemy")
_MOST_SUGGESTED = 8


class CrewGuide(Guide):
    """Leads the table from a crew type to the factions that the new crew helps and wrongs."""

    def __init__(self, desk: Desk, on_close: Action) -> None:
        super().__init__(desk, "A new crew", on_close)
        self.charter = Charter()
        self._type_chosen = False
        self._contacts = suggest_names(desk.game, Random(), 4)
        self.situations = self.offer_row()
        self.types, self.abilities = Tiles(self._pick_type), Tiles(self._pick_ability)
        ask = self.answers = {
            key: AnswerLine(*words, partial(self._set, key)) for key, words in _LINES.items()
        }
        self.terms = {key: Chips(partial(self._agree, key)) for key in _TERMS}
        terms = {key: asked("", chips) for key, chips in self.terms.items()}
        self.tiers = {key: Chips(partial(self._rank, key)) for key in _FACTIONS}
        tier = self._tier_rows = {key: asked("Their Tier", self.tiers[key]) for key in _FACTIONS}
        self.lines: Keyed[str, AnswerLine] = Keyed(
            column(gap=SPACE),
            lambda caption: AnswerLine(caption, "", partial(self._write, caption)),
        )
        self.upgrades: Keyed[str, Boxes] = Keyed(
            Flow(gap=2, cell=190), lambda name: Boxes(partial(self._mark, name))
        )
        self.cohort = Chip("A new cohort, for both boxes", self._want_cohort)
        self._own_stages = {
            "Type": stage("What kind of crew is it?", self.types),
            "Name": stage(
                "Who are they, and where?",
                *(ask[key] for key in ask if key not in _FACTIONS),
                self.lines.layout,
            ),
            "Ability": stage("Pick one. If in doubt, take the first.", self.abilities),
            "Upgrades": stage(
                "Mark two boxes, beside those that the crew starts with.",
                Card(column(self.upgrades.layout, pad=10)),
                row(self.cohort, STRETCH),
            ),
            "Factions": stage(
                "Nobody starts without treading on toes. New factions are added to the list.",
                self.situations,
                column(ask["landlord"], tier["landlord"], terms["tribute"], gap=5),
                column(ask["helper"], tier["helper"], terms["helper_paid"], gap=5),
                column(ask["wronged"], tier["wronged"], terms["wronged_paid"], gap=5),
                column(
                    ask["contact_ally"],
                    tier["contact_ally"],
                    ask["contact_enemy"],
                    tier["contact_enemy"],
                    terms["contact_matters"],
                    gap=5,
                ),
            ),
        }

    def refresh(self) -> None:
        charter, packs = self.charter, content(self.game)
        if charter.type not in ("", *packs.crews):
            charter = self.charter = charter.but(type="", upgrades=())
        types = {name: crew.summary for name, crew in packs.crews.items()}
        types[""] = "No type: any ability, and a map to write in."
        self.types.set_options(types, charter.type if self._type_chosen else None)
        offered = packs.crew_type_abilities(charter.type)
        perks = {one.name: perk_summary(self.game, one) for one in offered}
        self.abilities.set_options(perks, charter.ability.name if charter.ability else None)
        for key, answer in self.answers.items():
            answer.show_answer(getattr(charter, key), self._suggestions(key))
        for key, chips in self.terms.items():
            options = {str(index): label for index, label in enumerate(_TERMS[key])}
            chips.set_options(options, str(int(getattr(charter, key))))
        tiers = {str(tier): name for tier, name in enumerate(NUMERALS)}
        for key, chips in self.tiers.items():
            name = getattr(charter, key).strip()
            chips.set_options(tiers, str(charter.tier_of(name)))
            self._tier_rows[key].setVisible(bool(name) and not known_faction(self.game, name))
        kind = crew_type_of(self.game, charter.type)
        for caption, answer in self.lines.show(kind.lines).items():
            answer.show_answer(charter.lines.get(caption, ""))
        marked = (*kind.starts_with, *charter.upgrades)
        upgrades = {one.name: one for one in packs.crew_type_upgrades(charter.type)}
        for name, line in self.upgrades.show(upgrades).items():
            line.show_boxes(name, marked.count(name), upgrades[name].boxes * upgrades[name].times)
            set_tip(line, upgrades[name].summary)
        self.cohort.set_on(charter.cohort)
        self.situations.show_offers(situation_offers(self.game))
        self.show_stages(self._own_stages)
        self.advice.set_text(self._advice())

    def finish(self) -> None:
        if self.desk.do(found_crew, self.charter):
            self.on_close()

    def _advice(self) -> str:
        boxes, coin = self.charter.boxes_left, self.charter.coin_left
        if coin < 0:
            return f"That is {-coin} coin more than the crew has."
        if boxes < 0 or (boxes and self.current == "Upgrades"):
            return f"{count(abs(boxes), 'box', 'boxes')} {'to mark' if boxes > 0 else 'too many'}."
        return f"{coin} coin left." if self.current == "Factions" else ""

    def _suggestions(self, key: str) -> list[str]:
        if key not in _FACTIONS:
            return self._contacts if key == "contact" else content(self.game).words(key + "s")
        typed = getattr(self.charter, key).casefold()
        names = [one.name for one in self.game.campaign.factions.values()]
        if len(names) > _MOST_SUGGESTED:
            names = [name for name in names if typed in name.casefold()]
        return names[:_MOST_SUGGESTED]

    def _set(self, key: str, value: object) -> None:
        self.charter = self.charter.but(**{key: value})
        self.refresh()

    def _write(self, caption: str, words: str) -> None:
        self._set("lines", {**self.charter.lines, caption: words})

    def _rank(self, key: str, tier: str) -> None:
        self.charter = self.charter.with_tier(key, int(tier))
        self.refresh()

    def _agree(self, key: str, index: str) -> None:
        self._set(key, int(index))

    def _pick_type(self, name: str) -> None:
        if name != self.charter.type:
            self.charter = self.charter.but(type=name, ability=None, upgrades=())
        self._type_chosen = True
        self.go("Name")

    def _pick_ability(self, name: str) -> None:
        perks = content(self.game).crew_type_abilities(self.charter.type)
        self.charter = self.charter.but(ability=next(one for one in perks if one.name == name))
        self.go("Upgrades")

    def _want_cohort(self) -> None:
        self.charter = self.charter.but(upgrades=())
        self._set("cohort", not self.charter.cohort)

    def _mark(self, name: str) -> None:
        line, chosen = self.upgrades[name], self.charter.upgrades
        undo = line.marked == line.size_ or (name in chosen and self.charter.boxes_left <= 0)
        self.charter = self.charter.but(cohort=False)
        self._set(
            "upgrades", tuple(one for one in chosen if one != name) if undo else (*chosen, name)
        )
