"""A table that plays with house rules."""

from moondice.rules.core.character.load import carry
from moondice.rules.core.clocks.progress import add_clock
from moondice.rules.core.downtime.activities import activities
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.switches import switch_variant
from moondice.rules.engine.additions import character_badges, character_offers
from moondice.rules.engine.rolling import set_roll
from tests.evening import Evening


class House(Evening):
    def flip(self, variant):
        """Switch a variant, and give what the receipt says that it did."""
        self.do(switch_variant, variant, variant not in self.table.variants)
        return self.said[1:]

    def tick(self, **settings):
        for key, value in settings.items():
            self.do(set_roll, key, value)

    def threaten(self, who, level, sort="harm"):
        self.do(threaten, who, sort, level)

    def menu(self, who):
        return [one.label for one in character_offers(self, self.character(who))]

    def from_menu(self, who, label):
        self.take(character_offers(self, self.character(who)), label)

    def activities(self, who):
        return [one.label for one in activities(self, self.character(who))]

    def activity(self, who, label):
        self.take(activities(self, self.character(who)), label)

    def badges(self, who):
        return [one.name for one in character_badges(self, self.character(who))]

    def carry(self, who, name):
        self.do(carry, who, [one.name for one in self.character(who).items].index(name), True)

    def carried(self, who):
        return [one.name for one in self.character(who).items if one.carried]

    def clock(self, name, size, owner):
        self.do(add_clock, name, size, owner=owner)
        return self.newest_clock.id

    @property
    def newest_clock(self):
        return list(self.campaign.clocks.values())[-1]

    def filled(self, *clocks):
        return [self.campaign.clocks[id].filled for id in clocks]

    def purse(self, who):
        """Their coin, and their stash."""
        return self.character(who).coin, self.character(who).stash
