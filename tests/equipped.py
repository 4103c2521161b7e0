"""A table whose sheets are filled from the shipped packs."""

from moondice.rules.content import content, copy_as
from moondice.rules.core.character.abilities import take_ability
from moondice.rules.core.character.creation import Concept, create_character
from moondice.rules.core.crew.claims import add_claim
from moondice.rules.core.crew.factions import add_faction
from moondice.rules.core.crew.founding import Charter, found_crew
from moondice.rules.core.crew.upgrades import set_upgrade
from moondice.rules.core.table.edits import edit
from moondice.rules.engine.prompts import show_prompt
from moondice.rules.engine.roll_kind import roll_controls
from moondice.rules.engine.rolling import set_roll
from moondice.rules.model.crew import Upgrade
from moondice.rules.model.perk import Perk
from tests.playing import Playing


class Equipped(Playing):
    def make(self, playbook="", name="Wren", **choices):
        self.do(create_character, Concept(name=name, playbook=playbook, **choices))
        return list(self.campaign.characters)[-1]

    def found(self, crew_type="", **choices):
        self.do(found_crew, Charter(name="The Moths", type=crew_type, **choices))

    def faction(self, name="The Dockers", **fields):
        self.do(add_faction, name, **fields)
        return list(self.campaign.factions)[-1]

    def set(self, id, /, **fields):
        self.do(edit, id, **fields)

    def give(self, name, who=None):
        """Any ability, upgrade or claim, by name."""
        packs = content(self)
        if name in packs.abilities:
            self.do(take_ability, who, copy_as(Perk, packs.abilities[name]))
        elif name in packs.crew_abilities:
            self.do(take_ability, "crew", copy_as(Perk, packs.crew_abilities[name]))
        elif name in packs.upgrades:
            upgrade = copy_as(Upgrade, packs.upgrades[name])
            marked = sum(one.marked for one in self.crew.upgrades if one.name == name)
            self.do(set_upgrade, upgrade, marked + upgrade.boxes)
        else:
            assert name in packs.claims, f"no pack has {name}"
            self.do(add_claim, packs.claim(name, held=True))

    def toggles(self, label):
        """The keys of the open roll's controls that bear this label."""
        return [one.key for one in roll_controls(self, self.campaign.roll) if one.label == label]

    def switch(self, label, value=True):
        self.do(set_roll, self.toggles(label)[0], value)

    def card(self, kind, /, **answers):
        return show_prompt(self, self.prompts(kind)[0].id, answers)

    def labels(self, kind, /, **answers):
        """The answers that can be taken, apart from the GM's waiver."""
        card = self.card(kind, **answers)
        waiver = getattr(card.kind, "waiver", "")
        return [one.label for one in card.options if not one.refusal and one.label != waiver]

    def place_of(self, claim):
        return [one.name for one in self.crew.claims].index(claim)

    @property
    def said(self):
        return [self.receipt.title, *(line.text for line in self.receipt.lines)]
